"""Typing and pasting in the full screen, and keys that do nothing."""

import pytest
from textual._xterm_parser import XTermParser

from engine.errors import IllegalMove
from engine.moves import Amounts, Move
from tests.support import enter, open_table
from tests.tui.pilot import (
    LARGE,
    hit,
    in_app,
    key_clashes,
    press,
    running,
    screen_text,
    settle,
    until,
)
from tui.board.actions import Pasted
from tui.board.amount import AmountPicker
from tui.board.faces import FacesEntry
from tui.drawing.actions import Action


async def send(pilot, sequence):
    """As a terminal sends it, all at once."""
    for event in XTermParser().feed(sequence):
        pilot.app.post_message(event)
    await settle(pilot)


def pasted(text):
    return f"\x1b[200~{text}\x1b[201~"


def words(pilot):
    return " ".join(screen_text(pilot).split())


def a_bet():
    table = open_table("sabacc", ["Ann,purse=5k", "Bo,bot=casual,purse=5k"], limit=2000)
    return enter(table, "2 3 5 5 6", "1 4 4 4 6")


def moves(table):
    return [entry.move for entry in table.game.entries if getattr(entry, "move", None)]


@pytest.mark.parametrize(
    ("typed", "amount"),
    [
        ("1k", 1000),
        ("1.5K", 1500),
        ("1,500", 1500),
        ("٢٥", 25),
        ("ra", 2000),
        ("rall in", 2000),
        ("ra75", 75),
        ("rby 20", 20),
        ("rto 60", 60),
        ("r" + pasted("1.2k\n"), 1200),
    ],
)
@in_app
async def test_a_raise_is_what_was_typed(typed, amount):
    table = a_bet()
    async with running(table) as pilot:
        await send(pilot, f"{typed}\r")
    assert moves(table)[0] == Move("raise", amount=amount)


@in_app
async def test_a_first_games_lesson_does_not_take_the_k_from_an_amount():
    table = a_bet()
    async with running(table, lessons=True) as pilot:
        assert "Press k" in words(pilot)
        await send(pilot, "r1.5")
        assert "Press k" not in words(pilot)
        await send(pilot, "k\r")
    assert moves(table)[0] == Move("raise", amount=1500)


@pytest.mark.parametrize(
    ("opening", "start"),
    [
        (a_bet, "r"),
        (lambda: enter(open_table("barbudi", 2), "6", "1"), "2"),
        (lambda: enter(open_table("farked"), "1 5 3 3 6 2", "roll 1"), "2"),
    ],
)
@in_app
async def test_no_letter_is_the_tables_while_a_field_is_typed_in(opening, start):
    table = opening()
    async with running(table, LARGE, lessons=True) as pilot:
        screen, stamp = pilot.app.screen, table.stamp
        await send(pilot, f"{start}hkloquz")
        assert (pilot.app.screen, table.stamp, screen.inset()) == (screen, stamp, None)
        assert "q leave" not in words(pilot)
        await press(pilot, "escape")
        assert "q leave" in words(pilot)


def test_two_actions_that_want_one_key_are_noticed():
    bet, throw = Action(key="enter", label="bet"), Action(key="space", other_keys=("enter",))
    assert key_clashes([bet, throw, bet]) == {"enter": [bet, throw]}


@pytest.mark.parametrize("typed", ["25²", "1e3", "25a", "1.5", "1.0005k", "2m", "0" * 15 + "123"])
@in_app
async def test_what_is_no_raise_is_not_made_into_one(typed):
    table = a_bet()
    async with running(table) as pilot:
        await send(pilot, f"{typed}\r")
        assert "1 to 2,000" in words(pilot)
    assert moves(table) == []


def test_an_amount_shows_how_it_is_read_and_can_be_mended():
    picker = AmountPicker(Amounts(Move("raise"), 1, 5000), 20)
    for key in ("1", ".", "5", "j", "backspace", "k"):
        hit(picker, key)
    assert " 1.5k = 1,500 " in picker.draw().plain
    picker.perform(Pasted("\x1b[2J"))
    assert "\x1b" not in picker.draw().plain


@pytest.mark.parametrize(
    ("sides", "keys", "faces"),
    [
        ((10, 10), "07", (10, 7)),
        ((10, 10, 10), "101,0", (10, 1, 10)),
        ((100, 100, 100), "0007100", (100, 7, 100)),
    ],
)
def test_faces_that_are_printed_as_zero(sides, keys, faces):
    entry = FacesEntry(sides)
    for key in keys:
        hit(entry, key)
    assert hit(entry, "enter") == faces


def test_a_paste_completes_the_faces_or_replaces_them_or_is_refused_whole():
    entry = FacesEntry((6, 6, 6))
    hit(entry, "1")
    for text, typed in (("2", "1 2 "), ("6,5,4\r\n", "6 5 4 ")):
        entry.perform(Pasted(text))
        assert entry.typed == typed
    for text in ("1 2 3 4", "1 2 7", "dice"):
        with pytest.raises(IllegalMove):
            entry.perform(Pasted(text))
    assert hit(entry, "enter") == (6, 5, 4)


@in_app
async def test_a_paste_keeps_its_place_among_keys():
    table = open_table("farked")
    async with running(table) as pilot:
        await send(pilot, f"१५{pasted('3 3 6 2')}\rb")
    assert table.game.state.scores == (150, 0)


@pytest.mark.parametrize("opening", [lambda: None, lambda: open_table("farked", seed=1)])
@in_app
async def test_a_key_that_does_nothing_says_which_keys_work(opening):
    async with running(opening()) as pilot:
        for typed, said in (
            ("&", '"&" does nothing here. Try'),
            ("ф", "Latin"),
            (pasted("x"), "pasted"),
        ):
            await send(pilot, typed)
            assert said in words(pilot)


@in_app
async def test_a_refusal_gives_the_prompt_back_by_itself(monkeypatch):
    monkeypatch.setattr("tui.widgets.board_screen.REFUSAL_SECONDS", 0.01)
    async with running(open_table("farked", seed=1)) as pilot:
        refused = []
        refuse = pilot.app.screen.refuse
        monkeypatch.setattr(pilot.app.screen, "refuse", lambda why: refused.append(refuse(why)))
        await send(pilot, "&")
        await until(lambda: refused and "Ann to throw" in words(pilot), "the prompt came back")


@in_app
async def test_a_key_that_a_widget_takes_is_not_called_useless():
    async with running() as pilot:
        await press(pilot, "down", "tab", "end")
        await settle(pilot)
        assert "does nothing" not in words(pilot)


@in_app
async def test_shift_or_caps_lock_alone_does_nothing():
    async with running(enter(open_table("farked"), "1 5 3 3 6 2")) as pilot:
        await send(pilot, "h")
        hinted = screen_text(pilot)
        await send(pilot, "\x1b[57441;2u\x1b[57358;65u\x1b[57358;66u\x1b[57448;5u\x1b[57453u")
        assert screen_text(pilot) == hinted
        await send(pilot, "x")
        assert screen_text(pilot) != hinted
        assert "does nothing" not in words(pilot)
