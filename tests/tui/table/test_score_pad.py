"""Typing turns as scores, in both modes, and what undo then says."""

import pytest

from engine.errors import IllegalMove
from tests.support import open_table
from tests.tui.pilot import click_on, hit, in_app, press, running, screen_text
from tui.board.faces import FacesEntry
from tui.board.score_pad import read_faces_or_score

SIX = (6,) * 6


@pytest.mark.parametrize(
    ("typed", "read"),
    [("650", 650), ("0", 0), ("1,050", 1050), ("1.5k", 1500), ("153362", (1, 5, 3, 3, 6, 2))],
)
def test_one_short_number_is_a_score(typed, read):
    assert read_faces_or_score(typed, SIX) == read


@pytest.mark.parametrize("typed", ["15336", "153360", "1 5 0", ""])
def test_a_slip_in_the_faces_is_not_taken_for_a_score(typed):
    with pytest.raises(IllegalMove):
        read_faces_or_score(typed, SIX)


def test_an_evening_in_plain_mode_changes_to_real_dice_and_a_score_pad(bones):
    lines = [
        "dice manual",
        "next farkle target=1000",
        "650",
        "join Cy",
        "fark",
        "undo",
        "score 500",
    ]
    lines += ["400", "300"]
    ran = bones("play", "fifteen", "--seat=Ann", "--seat=Bo", "--plain", typed="\n".join(lines))
    assert (ran.err, "Taken back: FARKED! Ann scores nothing." in ran.out) == ("", True)
    assert "Bo wins with 1,050" in ran.out


@in_app
async def test_the_full_screen_takes_a_score_a_fark_or_the_faces():
    table = open_table("farkle", 2)
    async with running(table) as pilot:
        await press(pilot, "enter")
        assert "Type the score or the faces, or f for none." in screen_text(pilot)
        await press(pilot, *"650", "enter", "f", "u")
        assert "Taken back: FARKED! Bo" in screen_text(pilot)
        await press(pilot, *"111234", "enter", "b")
    assert table.game.state.scores == (650, 1000)


@in_app
async def test_a_phone_taps_a_score_and_a_fark():
    table = open_table("farkle", 2)
    async with running(table, (40, 20)) as pilot:
        for words in (
            "enter  done",
            "6  7",
            "7  8",
            "bksp  erase",
            "f  fark",
            "5  6",
            "0  1",
            "enter  done",
        ):
            await click_on(pilot, words)
        await click_on(pilot, "f  fark")
        assert "FARKED! Bo" in screen_text(pilot)
    assert table.game.state.scores == (650, 0)


@pytest.mark.parametrize(("sides", "keys"), [(SIX, "153362"), ((20, 20), "7 12")])
def test_the_digits_stay_under_the_finger_as_faces_are_typed(sides, keys):
    entry = FacesEntry(sides)
    width = entry.draw("Throw").width
    for key in keys:
        hit(entry, key.strip() or "space")
        assert entry.draw("Throw").width == width
