"""What every table promises: dice to click, results that add up, and nothing covered."""

import re
from itertools import chain, product

import pytest
from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual import events

from engine import games
from engine.session.log import Left
from engine.study.replay import Replay
from tests.support import enter, open_table, play_out
from tests.tui.board.windows import INK_CONSOLE
from tests.tui.pilot import board_at, click_on, in_app, press, running, screen_text, settle
from tui.client.narration import Narrator
from tui.drawing.buttons import draw_buttons
from tui.drawing.charts import Series, line_chart, named_series
from tui.drawing.dice import LARGE, Die, draw_dice
from tui.drawing.inks import PALETTES
from tui.drawing.layout import Size
from tui.games import pages
from tui.widgets.board_screen import latest_steps
from tui.widgets.pages import page_lines
from tui.widgets.terminal import FewerColours


def inset_rows(pilot):
    return [row for row in screen_text(pilot).splitlines() if row.startswith("║")]


def gains(rows, column):
    """The signed figures of the results' rows, to the left of the chart."""
    figures = (re.findall(r"[+-]\d+|(?<= )0(?= )", re.split(r"\S*[│┤┼]", row)[0]) for row in rows)
    return [int(each[column]) for each in figures if each]


@pytest.mark.parametrize("game", ["farked", "fifteen", "triples", "ship-captain-crew"])
@in_app
async def test_a_click_on_unthrown_dice_throws_them(game):
    table = open_table(game, seed=1)
    async with running(table) as pilot:
        await click_on(pilot, "?   │")
    assert table.game.position == 1


@pytest.mark.parametrize("game", games.NAMES)
def test_the_buttons_keep_their_places_and_fit_through_a_whole_game(game):
    table, rows = open_table(game, games.find(game).about.most, seed=3), set()
    for seed in range(150):
        if play_out(table, steps=1, seed=seed).game.ended:
            break
        buttons = tuple(board_at(table).buttons())
        rows.add(tuple((each.action.key_text, each.caption_width) for each in buttons))
        assert len(draw_buttons(buttons, Size(76, 1))) == 1
    assert len(rows) == 1


@pytest.mark.parametrize("game", games.NAMES)
@in_app
async def test_the_results_of_a_full_table_name_everyone_under_the_verdict(game):
    # Short games, since the results wait for a review of every move.
    short = {"farked": {"target": 1000}, "cattle-baron": {"per_colour": 2}}.get(game, {})
    table = play_out(open_table(game, games.find(game).about.most, seed=3, **short))
    async with running(table) as pilot:
        rows, client = inset_rows(pilot), pilot.app.screen.client
        assert all(any(f" {name} " in row for row in rows) for name in table.game.names)
        assert client.narrator.verdict(client.game.outcome)[:30] in screen_text(pilot)
        assert "? rules" in screen_text(pilot).splitlines()[-1]


@in_app
async def test_gains_add_up_to_zero_with_the_house_and_somebody_who_left():
    table = play_out(open_table("barbudi", 4, seed=3, fee=5))
    table.reseat(Left("Bo"))
    table.start("fifteen", {})
    async with running(play_out(table), (160, 50)) as pilot:
        rows = inset_rows(pilot)
    assert any("Bo" in row and "left" in row for row in rows)
    assert any("The house" in row for row in rows)
    evening = gains(rows, -1)
    assert (len(evening), sum(evening)) == (5, 0)


@in_app
async def test_a_hint_leaves_the_dice_and_the_scores_in_view():
    async with running(enter(open_table("farked"), "1 5 3 3 6 2")) as pilot:
        await press(pilot, "1")  # The die that the hint will pick.
        picked = screen_text(pilot).partition("╭─ Stock")[0]
        await press(pilot, "1", "h")
        await settle(pilot)
        assert screen_text(pilot).partition("╔═ Hint")[0] == picked


@in_app
async def test_faces_and_amounts_are_pasted_and_a_move_is_typed_whole():
    async def paste(pilot, text):
        pilot.app.post_message(events.Paste(text))
        await settle(pilot)
        await press(pilot, "enter")

    table = enter(open_table("barbudi", ["Ann,purse=2000", "Bo,purse=2000"]), "6")
    async with running(table) as pilot:
        await paste(pilot, "5")
        await paste(pilot, "1.5k")
        assert "banco of 1,500" in screen_text(pilot)
        await press(pilot, ":")
        await settle(pilot)
        await press(pilot, *"cover 70", "enter")
        await settle(pilot)
        assert "covers 70" in screen_text(pilot)


@in_app
async def test_a_short_log_shows_no_sentence_without_its_beginning():
    async with running(play_out(open_table("ship-captain-crew", 3, seed=3))) as pilot:
        client = pilot.app.screen.client
    for last in range(1, len(client.story) + 1):
        story = client.story[:last]
        sentences = client.narrator.transcript(story)
        for size in (Size(24, 2), Size(30, 3), Size(46, 1)):
            first = latest_steps(client.narrator, story, 1, size)[0].plain.rstrip("…")
            assert any(each.startswith(first) for each in sentences)


def test_a_forced_move_is_told_with_its_reason():
    table = play_out(open_table("cattle-baron", 6, seed=3))
    replay = Replay(table.session)
    narrator = Narrator(replay.summary, replay.rules)
    story = (each for step in range(replay.last + 1) for each in replay.happenings(step))
    forced = next(each for each in story if each.forced_in is not None)
    why = narrator.wording.why_forced(forced.forced_in, forced.seat)
    assert why
    assert narrator.tell(forced)[0].text == why


@in_app
async def test_a_replay_refuses_an_eighth_digit():
    async with running(Replay(play_out(open_table("fifteen", seed=1)).session)) as pilot:
        await press(pilot, *"12345678")
        assert "at most 7 digits" in screen_text(pilot)


def test_a_chart_crosses_its_zero_line_where_the_values_do():
    series = (Series((10, -10)),)
    rows = [each.plain for each in line_chart(series, (-10, 10), Size(25, 5), "{:+g}".format)]
    assert [row[:4] for row in rows] == ["+10┤", "   │", " +0┼", "   │", "-10┤"]
    dots = [[at for at, glyph in enumerate(row[4:]) if glyph not in " ─"] for row in rows]
    assert (dots[0][0], dots[-1][-1]) == (0, 20)
    assert 10 in dots[2]


def test_a_colours_letter_is_not_among_the_pips():
    *face, edge = (each.plain for each in draw_dice([Die(1, "black", letter="k")], LARGE))
    assert ("k" in "".join(face), "k" in edge) == (False, True)


@pytest.mark.parametrize("theme", PALETTES)
def test_a_theme_for_256_colours_uses_only_those_and_can_be_read(theme):
    def light(colour):
        red, green, blue = ((part / 255) ** 2.2 for part in Color.parse(colour).get_truecolor())
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05

    def contrast(*pair):
        return max(map(light, pair)) / min(map(light, pair))

    ours = PALETTES[theme].within("256")
    grounds = (ours.room, ours.panel, ours.felt)
    words = (ours.text, ours.soft, ours.gold, ours.good, ours.bad)
    others = (ours.rail, ours.faint, ours.button, ours.button_off, *chain(*ours.dice.values()))
    for colour in map(Color.parse, (*grounds, *words, *others)):
        (sent,) = FewerColours("256").apply([Segment("x", Style(color=colour))], None)
        assert sent.style.color.get_truecolor() == colour.get_truecolor()
    pairs = [*product(words, grounds), (ours.text, ours.button), (ours.room, ours.gold)]
    assert min(contrast(*pair) for pair in pairs) >= 4.5
    assert min(contrast(*pair) for pair in ours.dice.values()) >= 3


@pytest.mark.parametrize("game", [None, *games.NAMES])
def test_a_rules_page_loses_no_word_on_a_phone(game):
    page = pages.rules_page(game, labelled=True) if game else pages.overview(labelled=True)
    page += pages.common_keys()
    narrow, wide = (
        set(re.findall(r"[\w%]+", "\n".join(row.plain for row in page_lines(page, n, INK_CONSOLE))))
        for n in (36, 100)
    )
    headings = set(re.findall(r"\w+", " ".join(re.findall(r"(?m)^\|.*\n(?=\| ?:?-)", page))))
    assert wide - headings <= narrow


@in_app
async def test_a_window_that_is_too_small_says_so_and_keeps_what_was_picked():
    async with running(enter(open_table("farked"), "1 5 3 3 6 2")) as pilot:
        await press(pilot, "1")
        for size in ((39, 30), (80, 8), (45, 16)):
            await pilot.resize_terminal(*size)
            assert "Too small: needs 40x20" in screen_text(pilot)
            assert ("Keep 1 for +100" if size == (45, 16) else "Nothing is lost") in screen_text(
                pilot
            )
        await pilot.resize_terminal(45, 20)
        assert "Too small" not in screen_text(pilot)
        assert "Keep 1 for +100" in screen_text(pilot)


@in_app
async def test_a_small_window_shows_your_own_purse_while_another_seat_throws():
    table = open_table("farked", ["Ann,purse=300", "Vex,bot=casual"])
    async with running(enter(table, "2 2 3 3 4 6"), (45, 30)) as pilot:
        assert "Vex to play" in screen_text(pilot)
        assert "Pot 20 · Ann has 290" in screen_text(pilot)


@in_app
async def test_a_turn_is_played_by_taps_in_the_smallest_window():
    table = enter(open_table("farked"), "1 5 3 3 6 2")
    async with running(table, (40, 20)) as pilot:
        for words in ("▐ 5 ▌", "throw   ", *["2  3  4"] * 5, "enter  done", "bank 250  "):
            await click_on(pilot, words)
    assert table.game.state.scores == (250, 0)


def test_a_name_keeps_its_ink_and_letter_whoever_leads():
    names = ["Bo", "Bartholomew", "Ann", "李"]
    one, other = (named_series(each, [()] * 4) for each in (names, names[::-1]))
    assert (one, [each.mark for each in one]) == (other[::-1], ["O", "B", "A", "C"])


@in_app
async def test_the_results_star_a_long_name_and_tell_the_wagers_to_come():
    table = enter(open_table("high-rolls", ["Bartholomew-Jane", "Bo"]), "66", "11")
    table.again()
    async with running(enter(table, "11", "66")) as pilot:
        await press(pilot, ":", *"wager", "space", *"Bo", "space", *"hat", "enter")
        await settle(pilot)
        assert "★ Bartholo" in screen_text(pilot)
        assert "Bo wagers on the next game: hat" in screen_text(pilot)


@in_app
async def test_faces_that_are_kept_show_beside_a_refusal():
    async with running(open_table("farked")) as pilot:
        await press(pilot, *"1123", "enter")
        assert "1 1 2 3 _ _     1  2  3  4  5  6" in screen_text(pilot)


@in_app
async def test_paging_through_a_hint_in_a_short_panel_skips_no_line():
    table = play_out(
        open_table("sabacc", ["Ann", *(f"B{n},bot=casual" for n in range(5))], seed=1), steps=6
    )
    async with running(table) as pilot:
        await press(pilot, "h")
        await settle(pilot)
        hint = [each.plain.strip() for each in pilot.app.screen.board_view.panels.log.lines]
        seen = ""
        for _ in hint:
            seen += screen_text(pilot)
            await press(pilot, "pagedown")
        assert pilot.app.screen.board_view.panels.log.overflows
        assert [each for each in hint if each not in seen] == []
