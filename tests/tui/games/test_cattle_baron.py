import re
from functools import partial
from random import Random

import pytest

from engine.bots import find_bot
from engine.coach import Chances
from engine.errors import IllegalMove
from engine.games.cattle_baron.rules import PASS
from engine.moves import Move
from engine.notation import read_move, spell_move
from engine.records import replace
from engine.rules import ONLOOKER, Choose
from saves import library
from saves.reading import load
from tests.engine.games.test_cattle_baron import GAME, OPENING, ranch, small_ranch
from tests.support import enter, open_table, play_out, step
from tests.tui.pilot import (
    LARGE,
    SMALL,
    board_at,
    click_on,
    hit,
    in_app,
    picture,
    press,
    running,
    screen_text,
)
from tui.board.board import button_rows
from tui.client.table import Wait
from tui.drawing.layout import Size, width_of
from tui.games import wording_for
from tui.games.cattle_baron.picker import ChooseCow, ChooseSeat

RICH_ANN = ("2", "5", "6", "take r6 r5", "take b6", "pass")
LARGEST = {"colours": 8, "per_colour": 12}


def do(board, key_or_click):
    act = partial(hit, board) if isinstance(key_or_click, str) else board.perform
    return act(key_or_click)


def chosen(table, *keys):
    board = board_at(table)
    for key in keys:
        assert do(board, key) is None
    return spell_move(hit(board, "enter"), table.game.names)


def panels(board, terminal):
    """Each panel's lines, and the room that it has for them."""
    width, height = terminal[0], terminal[1] - 2
    shape = board.shape(Size(width, height))
    rooms = {
        board.table: Size(width - shape.bets - 4, shape.top - 2),
        board.bets: Size(shape.bets - 4, shape.top - 2),
        board.tray: Size(width - 4, shape.tray - 3 - button_rows(Size(width, height))),
        board.stock: Size(shape.stock - 4, height - shape.top - shape.tray - 2),
    }
    return [(draw(room), room) for draw, room in rooms.items()]


def in_mid_game(seats, steps, face, **options):
    """A table at which a seat that threw `face` is to choose."""
    casual, rng = find_bot(GAME, "casual"), Random(0)
    table = play_out(open_table(GAME, seats, seed=3, **options), steps=steps, bot=casual)
    while table.game.state.phase != "act" or table.game.state.stud[1] != str(face):
        step(table, rng, casual)
    return table


@pytest.mark.parametrize(
    ("face", "keys", "move"),
    [
        ("1", ["enter"], "take r6"),
        ("1", ["5"], "take r5"),
        ("1", ["right", "left"], "take r2"),
        ("2", ["enter"], "take r6 r5"),
        ("2", ["2", "6"], "take r6 r2"),
        ("2", ["enter", "6"], "take r5"),
        ("2", ["enter", ChooseCow("herd", "r2")], "take r6 r2"),
        ("3", ["s", "down"], "switch Cy"),
        ("3", [ChooseSeat(2)], "switch Cy"),
        ("4", ["enter", "down", "down"], "swap herd w5"),
        ("5", ["6", "6"], "take b6"),
        ("6", [ChooseCow("herd", "w4"), "escape", ChooseCow("herd", "b3")], "keep b3"),
    ],
)
def test_choosing(face, keys, move):
    assert chosen(ranch(face, "6", "6"), *keys) == move


def test_like_dice_are_picked_one_at_a_time():
    table = ranch("6", "6", "2")
    assert chosen(table, "4") == "take w4"
    assert chosen(table, "4", "4") == "take w4 w4"


def test_tab_goes_between_kinds():
    assert chosen(ranch(*RICH_ANN, "3", "6", "6"), "s", "tab") == "swiss red"
    assert chosen(ranch(*RICH_ANN, "3", "6", "6"), "w") == "swiss red"
    assert chosen(ranch(*RICH_ANN, "4", "6", "6"), "enter", "tab") == "swap stock r6"


def test_the_pens_and_the_arrows_follow_the_brands():
    table = open_table(GAME, brands="green,black,red", per_colour=2)
    assert chosen(table, "2") == "colour black"
    assert "black ▐ ?▌▐ ?▌" in board_at(table).table(Size(48, 6))[2].plain
    enter(table, "colour g", "colour k", "61", "51", "41", "stud g1", "stud k1", "stud r1", *"566")
    moves = [chosen(table, *["right"] * presses) for presses in (2, 3, 4)]
    assert moves == ["take k5", "take r4", "take g6"]


def test_the_opening_by_keys():
    assert chosen(open_table(GAME), "3") == "colour white"
    assert chosen(enter(open_table(GAME), *OPENING[:5]), "enter") == "stud r1"


@pytest.mark.parametrize("face", range(1, 7))
def test_the_arrows_and_the_mouse_each_reach_every_move(face):
    table = ranch(*RICH_ANN, "6", str(face), "6")
    legal, board = set(table.turn().moves) - {PASS}, board_at(table)
    by_arrows = {(hit(board, "right"), board.picker.chosen)[1] for _ in legal}
    assert by_arrows == legal
    runs = [run for lines, _ in panels(board, SMALL) for text in lines for run in text.runs]
    clicks = {action for _, _, action in runs if action}
    by_mouse = set()
    for first in clicks:
        for second in clicks:
            hit(board, "escape")
            for click in (first, second):
                try:
                    board.perform(click)
                except IllegalMove:
                    break
                by_mouse.add(board.picker.chosen)
    assert by_mouse - {None} == legal


@pytest.mark.parametrize(
    ("face", "key", "reason"),
    [
        ("1", ChooseCow("herd", "b6"), "wrong colour"),
        ("1", "3", "None of the dice that you may choose shows 3"),
        ("1", "s", "switch needs a 3"),
        ("3", ChooseCow("herd", "r6"), "take needs a 1, 2 or 5"),
        ("3", ChooseSeat(0), "with yourself"),
        ("1", "w", "swiss needs a 3"),
        ("3", "w", "Your stock is empty"),
        ("5", "space", "Press enter"),
    ],
)
def test_a_key_that_cannot_work_says_why(face, key, reason):
    with pytest.raises(IllegalMove, match=reason):
        do(board_at(ranch(face, "6", "6")), key)


def test_only_legal_targets_are_lit():
    assert board_at(ranch("1", "6", "6")).picker.lit["herd"] == {"r6", "r5", "r2"}
    assert board_at(ranch("3", "6", "6")).picker.lit["herd"] == set()


def test_the_result_is_shown_before_it_is_confirmed():
    board = board_at(ranch(*RICH_ANN, "6", "3", "6"))
    hit(board, "s")
    assert board.prompt().plain.startswith("Switch stocks with Ann: stock 6 → 11.")
    _, ann, bo, _ = (text.plain for text in board.stock(Size(41, 4)))
    assert (ann.endswith("↓6"), bo.endswith("↑11")) == (True, True)
    assert hit(board, "p") == PASS
    board = board_at(small_ranch("1", "2", "6", "take r6"))
    assert "no last throw" in board.prompt().plain
    assert hit(board, "enter") == Move("keep")


@pytest.mark.parametrize(
    ("seats", "options", "every"),
    [(3, {}, 2), (4, {"colours": 7}, 5), (5, {"per_colour": 8}, 9), (6, {}, 3), (6, LARGEST, 17)],
)
def test_nothing_is_cut_off(seats, options, every):
    table, rng = open_table(GAME, seats, seed=seats, **options), Random(1)
    while not table.game.ended:
        for _ in range(every):
            if not table.game.ended:
                step(table, rng)
        board = board_at(table)
        if board.scene.moves:
            assert board.prompt().width <= 76
            hit(board, "right")
            assert board.prompt().width <= 76
        for terminal in (SMALL, LARGE):
            for lines, room in panels(board, terminal):
                assert len(lines) <= room.height
                assert width_of(lines) <= room.width
                assert "…" not in "".join(text.plain for text in lines)


def test_six_ordinary_names_are_shown_whole():
    names = ["Marigold", "Barnaby", "Thomas", "Vex", "Isabella", "Mott"]
    for lines, _ in panels(board_at(in_mid_game(names, 40, 3)), SMALL)[1:]:
        assert all(name in "".join(text.plain for text in lines) for name in names)


@pytest.mark.parametrize("options", [{}, LARGEST])
def test_six_long_names_are_ruled_off_above_their_studs(options):
    table = in_mid_game([f"Bartholomew{seat}" for seat in range(6)], 40, 3, **options)
    table.away("Bartholomew2")
    names, studs = panels(board_at(table), SMALL)[2][0]
    assert (names.plain.count("│"), names.plain.count("away")) == (5, 1)
    assert all(stud in studs.plain for stud in table.game.state.studs)


def test_a_chance_says_what_it_is_of():
    board = board_at(ranch())
    board.show(replace(board.scene, chances=Chances((0.35, 0.649, 0.001), exact=False)))
    ann, _, cy = (" ".join(each.plain.split()) for each in board.bets(Size(24, 3)))
    assert (ann, cy) == ("Ann 490 about 35% to win", "Cy 490 <1% to win")


def test_every_forced_move_says_why():
    reasons = set()
    for seed in range(40):
        game = play_out(open_table(GAME, seed=seed, per_colour=2)).game
        for state in game.states:
            if isinstance(game.rules.pending(state), Choose) and len(game.rules.moves(state)) == 1:
                why = wording_for(game.rules).why_forced(state, state.seat)
                reasons.add(re.sub(r"Ann|Bo|Cy|red|blue|white|\d", "_", why))
                assert ("empty" in why) == (state.phase == "act" and not state.herd)
    assert reasons == {
        "Only one colour is left for _.",
        "_'s dice all show the same, so any will do as stud.",
        "_'s _ takes only _, and the herd has none left.",
        "The herd and _'s stock are empty, so a _ has nothing to swap with.",
        "The herd is empty, so _'s _ does nothing.",
    }


def test_long_names_and_big_purses_give_way():
    names = [f"{'牧場主' * 5}{seat},purse=1000000000" for seat in range(6)]
    board = board_at(in_mid_game(names, 60, 3), ONLOOKER)
    table, _, tray, stock = panels(board, SMALL)
    for lines, room in (table, tray, stock):
        assert (len(lines) <= room.height, width_of(lines) <= room.width) == (True, True)


def test_a_crowded_stock_scrolls_to_the_chosen_die():
    board = board_at(in_mid_game(3, 200, 4, **LARGEST))
    assert len(board.view.stocks[board.view.seat]) > 12
    for cow in board.view.stocks[board.view.seat]:
        board.perform(ChooseCow("stock", cow))
        assert any(f"▸{cow}" in text.plain for text in board.stock(Size(41, 4)))


def test_the_log_shouts_three_and_says_who_lost_how_much():
    game = ranch(*RICH_ANN, "6", "3", "6", "switch Ann").game
    wording = wording_for(game.rules)
    three, switch = game.entries[-3].events[0], game.entries[-1].events[0]
    assert (wording.tell(three), wording.shout(three).words) == ("Bo throws a 3. THREE!", "THREE!")
    assert wording.tell(switch) == "Bo switches with Ann, 6 for 11. Ann loses 5 pips."


def test_every_step_is_put_into_plain_words():
    game = play_out(open_table(GAME, 4, seed=2)).game
    wording = wording_for(game.rules)
    lines = [wording.verdict(game.state, game.ended.winners)]
    for position, state in enumerate(game.states):
        lines += [*map(wording.tell, game.seen(position, ONLOOKER)), *wording.table(state)]
        if isinstance(game.rules.pending(state), Choose):
            lines.append(wording.ask(state, state.seat))
            described = [wording.describe(move, state) for move in game.rules.moves(state)]
            assert len(set(described)) == len(described)
    assert all(each.isascii() and each.endswith((".", "!")) for each in lines)


def test_a_plain_question_names_its_moves_in_words_that_can_be_typed():
    game = play_out(open_table(GAME, 4, seed=2, colours=8)).game
    rules, wording = game.rules, wording_for(game.rules)
    for state in (each for each in game.states if isinstance(rules.pending(each), Choose)):
        question, legal = wording.ask(state, state.seat), rules.moves(state)
        assert not re.search(r"\b[a-z][1-6]\b", question)
        offered = re.search(r"Type (?:a move such as )?([^.;]*)", question)[1]
        for typed in re.split(", | or ", offered):
            assert read_move(typed, game.about.verbs, game.names, legal) in legal


@in_app
async def test_a_whole_game_by_keyboard():
    table = open_table(GAME, ["Ann", "Bo,bot=casual", "Cy,bot=casual"], seed=3)
    async with running(table) as pilot:
        client = pilot.app.screen.client
        while client.wait is not Wait.NEXT_GAME:
            await press(pilot, "space" if client.wait is Wait.THROW else "enter")
        await pilot.pause()
        winner = table.game.names[table.game.ended.winners[0]]
        assert f"{winner} is the Cattle Baron" in screen_text(pilot)
    assert load(library.latest()).session.purses()[winner] == 520


@in_app
async def test_a_turn_by_mouse():
    table = ranch("2", "3", "5")
    async with running(table) as pilot:
        for text in ("r6", "r2", "accept", "✓ Ann", "accept", "pass  "):
            await click_on(pilot, text)
    assert table.game.state.stocks == ((), ("r6", "r2"), ())


@pytest.mark.parametrize("colour", ["colour", "no_colour"])
def test_picture_of_taking_two(snap_compare, monkeypatch, colour):
    if colour == "no_colour":
        monkeypatch.setenv("NO_COLOR", "1")
    assert picture(snap_compare, ranch(*RICH_ANN, "5", "2", "3"), "enter")


@pytest.mark.parametrize("colour", ["colour", "no_colour"])
def test_picture_of_a_switch_with_six_seats(snap_compare, monkeypatch, colour):
    if colour == "no_colour":
        monkeypatch.setenv("NO_COLOR", "1")
    assert picture(snap_compare, in_mid_game(6, 40, 3), "s")


def test_picture_of_the_largest_herd(snap_compare):
    assert picture(snap_compare, in_mid_game(6, 50, 5, **LARGEST), "5")


def test_picture_of_a_swap_on_a_large_terminal(snap_compare):
    assert picture(snap_compare, ranch(*RICH_ANN, "4", "6", "5"), "6", size=LARGE)
