"""Lines of inked text, in any script."""

import re

from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from tui.drawing.actions import Action
from tui.drawing.bars import header_line
from tui.drawing.layout import fit
from tui.drawing.lines import BREAK, clickable, cut, line, wrapped

words = st.text("ab 雷é[/]", max_size=8)
lines = st.lists(st.tuples(words, st.sampled_from(["", "gold", "bad"])), max_size=6).map(
    lambda parts: line(*parts)
)
widths = st.integers(1, 20)


def letters(*drawn):
    runs = (run for each in drawn for run in each.runs)
    return [(letter, ink, key) for text, ink, key in runs for letter in text if letter != " "]


@given(lines, widths, st.sampled_from(["left", "center", "right"]))
def test_a_fitted_line_is_exactly_as_wide_as_it_says(whole, width, align):
    fitted = fit(whole, width, align)
    assert fitted.width == cell_len(fitted.plain) == width
    assert ("…" in fitted.plain) == (cell_len(whole.plain.rstrip()) > width)


@given(lines, widths)
def test_wrapping_keeps_every_letter_with_its_ink_and_its_click(whole, width):
    whole = clickable(whole, Action(key="x"))
    rows = wrapped(whole, width)
    assert letters(*rows) == letters(whole)
    for row in rows:
        assert row.width == cell_len(row.plain)
        assert row.width <= max(2, width)


def test_half_a_wide_letter_is_left_out():
    assert fit(line("李", ("雷雷", "gold")), 4).plain == "李… "


def test_a_number_is_whole_or_left_out():
    assert [cut("Ann is +1,160 up tonight", width).plain for width in (9, 13, 14, 16)] == [
        *["Ann is …"] * 3,
        "Ann is +1,160 u…",
    ]


def test_a_line_is_wrapped_first_at_its_break():
    whole = line("Raise by", BREAK, "min 1 max 50")
    assert [each.plain for each in wrapped(whole, 20)] == ["Raise by", "min 1 max 50"]


def test_the_top_line_never_shows_part_of_a_number():
    for width in range(10, 70):
        top = header_line("Farked to 10,000, house rules · game 12", "saved", width)
        assert top.width == width
        assert set(re.findall(r"\d[\d,]*\d|\d", top.plain)) <= {"10,000", "12"}
