"""What must hold for the board of every registered game."""

from contextlib import suppress
from random import Random

import pytest
from rich.cells import cell_len

from engine import games
from engine.errors import IllegalMove
from engine.moves import Amounts, Move
from engine.records import replace
from engine.rules import Choose, Over
from tests.gallery.cuts import cut_in, missing
from tests.support import NAMES, is_offered, open_table, step
from tests.tui.board.windows import INK_CONSOLE, laid_out, text_of
from tests.tui.pilot import board_at, hit, key_clashes
from tui.board.amount import AmountPicker
from tui.drawing.actions import Unbound, action_for
from tui.drawing.layout import Size
from tui.drawing.lines import BLANK
from tui.drawing.panel import Panel
from tui.widgets.terminal import AsciiFilter

every_game = pytest.mark.parametrize("name", games.NAMES)
SCREEN_KEYS = {"h", "?", "q", "u", "l"}


def panels(board, room):
    """Each panel's lines, with the room that it has."""
    shape = board.shape(room)
    low = room.height - shape.top - shape.tray
    for draw, width, height in (
        (board.table, room.width - shape.bets, shape.top),
        (board.bets, shape.bets, shape.top),
        (board.tray, room.width, shape.tray - 1),
        (board.stock, shape.stock, low),
    ):
        size = Size(width - 4, height - 2)
        yield draw(size), size


def moments(table, every):
    rng = Random(4)
    while not isinstance(table.game.pending, Over):
        if table.game.position % every == 0:
            yield board_at(table)
        step(table, rng)
    yield board_at(table)


def table_for(name, seats):
    options = {"farked": {"target": 2000}, "barbudi": {"shooters_call": True}}
    return open_table(name, seats, seed=6, **options.get(name, {}))


@every_game
@pytest.mark.parametrize("room", [Size(80, 22), Size(140, 43)])
def test_nothing_is_cut_off_with_the_most_seats(name, room):
    for board in moments(table_for(name, games.find(name).about.most), every=7):
        for lines, size in panels(board, room):
            assert len(lines) <= size.height
            assert all(len(each.plain.rstrip()) <= size.width for each in lines)


@every_game
@pytest.mark.parametrize("seats", ["three", "most"])
def test_a_small_window_has_the_whole_game(name, seats):
    about = games.find(name).about
    names = [each.ljust(11, "e") for each in NAMES[: about.most if seats == "most" else 3]]
    for board in moments(table_for(name, names), every=5):
        for room in (Size(40, 18), Size(45, 28), Size(60, 18)):
            shown, scene = laid_out(board, room), board.scene
            rows = text_of(shown)
            text = "\n".join(rows)
            assert len(rows) == room.height, text
            assert not cut_in(shown), text
            assert not missing(board.buttons(), text), text
            assert not any(each.overflows for each in (shown.table, shown.tray, shown.stock)), text
            assert f"has {scene.coins.purses[scene.viewer]:,} " in rows[0], text
            assert f"Pot {scene.coins.staked:,} " in rows[0] or not scene.coins.staked, text
            assert "Bo: hello" in text
            if scene.moves and (question := board.prompt()):
                assert " ".join(question.plain.split()) in " ".join(text.split())


@every_game
def test_the_fullest_purses_lose_no_digit_in_the_smallest_window(name):
    seats = [f"{each.ljust(16, '雷')},purse=1000000000" for each in NAMES]
    for board in moments(table_for(name, seats[: games.find(name).about.most]), every=23):
        shown = laid_out(board, Size(40, 18))
        text = "\n".join(text_of(shown))
        assert not cut_in(shown), text
        assert not missing(board.buttons(), text), text


@every_game
def test_a_game_ends_on_its_winner_whatever_its_last_throw(name):
    *_, board = moments(table_for(name, 3), every=10_000)
    winners = [board.names[seat] for seat in board.scene.winners]
    wanted = "★ A shared win ★" if winners[1:] else f"★ {winners[0]} wins ★"
    assert board.final_shout().words == wanted


@every_game
def test_a_board_has_known_inks_and_an_ascii_form(name):
    for board in moments(table_for(name, 3), every=5):
        for text in (each for lines, _ in panels(board, Size(140, 43)) for each in lines):
            panel = Panel(lambda size, text=text: [text])
            panel.place(0, 0, Size(140, 1))
            panel.draw()
            plain = AsciiFilter().apply(panel.segments(0, INK_CONSOLE), None)
            assert all(segment.text.isascii() for segment in plain)


@every_game
def test_the_longest_names_and_fullest_purses_stay_inside_the_panels(name):
    seats = [f"{each.ljust(16, '雷')},purse=1000000000" for each in NAMES]
    for board in moments(table_for(name, seats[: games.find(name).about.most]), every=23):
        for lines, size in panels(board, Size(80, 22)):
            assert all(cell_len(each.plain.rstrip()) <= size.width for each in lines)


@pytest.mark.parametrize("name", [n for n in games.NAMES if games.find(n).about.verbs])
def test_any_keys_give_a_legal_move_a_reason_or_nothing(name):
    table, rng = table_for(name, 3), Random(8)
    wild = ["left", "right", "up", "down", "tab", "escape", "enter", "space", *"1234567[]x"]
    while not isinstance(table.game.pending, Over):
        if not isinstance(table.game.pending, Choose) or table.game.forced_move():
            step(table, rng)
            continue
        board, stamp = board_at(table), table.stamp
        for _ in range(2000):
            offered = [action.key for action in board.offered_actions() if action.key]
            assert all(isinstance(action_for(key, board.actions()), Unbound) for key in SCREEN_KEYS)
            assert not key_clashes(board.actions())
            try:
                if move := hit(board, rng.choice(wild + offered * 3)):
                    table.play(table.game.pending.seat, move)
                    assert is_offered(move, board.scene.moves)
                    break
            except IllegalMove as why:
                assert str(why)  # noqa: PT017 - any key may or may not be refused
        assert table.stamp > stamp


@pytest.mark.parametrize("name", [n for n in games.NAMES if games.find(n).about.verbs])
def test_a_button_is_among_the_actions_and_its_key_does_the_same(name):
    rng, checked = Random(8), 0
    for board in moments(table_for(name, 3), every=3):
        for _ in range(3 if board.scene.moves else 0):
            drawn = [each for lines, _ in panels(board, Size(80, 22)) for each in lines]
            buttons = {run[2] for each in (*drawn, board.prompt() or BLANK) for run in each.runs}
            for action in {*buttons, *board.offered_actions()} - {None}:
                if action.key:
                    assert action in board.actions()
                    by_key = action_for(action.key, board.actions())
                    assert replace(by_key, label="") == replace(action, label="")
                    checked += 1
            with suppress(IllegalMove):
                board.perform(rng.choice(board.actions()))
    assert checked


def test_an_amount_is_typed_nudged_or_set_to_an_end():
    picker, values = AmountPicker(Amounts(Move("raise"), 2, 1234), 20), []
    for key in ("up", "down", "down", "]", "up", "[", "down", "7", "5", "backspace"):
        hit(picker, key)
        values.append(picker.value)
    assert values == [25, 20, 15, 1234, 1234, 2, 2, 7, 75, 7]
    for key in "000":
        hit(picker, key)
    with pytest.raises(IllegalMove, match="2 to 1,234, not 7,000"):
        picker.move()


def test_new_digits_replace_an_amount_that_was_refused():
    picker = AmountPicker(Amounts(Move("raise"), 1, 15), 5)
    for key in "20":
        hit(picker, key)
    with pytest.raises(IllegalMove):
        picker.submit()
    for key in "12":
        hit(picker, key)
    assert picker.submit().amount == 12
