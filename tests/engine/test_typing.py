"""Reading names, seats, options, moves and faces as people type them."""

import pytest

from engine import games
from engine.errors import IllegalMove, Refused
from engine.moves import Amounts, Move
from engine.notation import HowMuch, OneOf, SomeDice, Verb, Who, read_faces, read_move
from engine.players import Player, read_player
from engine.text import whole_number
from tests.support import open_table

VERBS = (
    Verb("roll 1 5", "", (SomeDice(),)),
    Verb("raise 20", "", (HowMuch(),)),
    Verb("peek Bo force", "", (Who(), OneOf(("force", "gambling")))),
    Verb("colour", "", also=("color",)),
)
NAMES = ("Mary Ann", "Mary", "李雷", "force")


def typed(text):
    return read_move(text, VERBS, NAMES, [Amounts(Move("raise"), 1, 5000)])


@pytest.mark.parametrize(
    "text", ["6 2 4", "6,2,4", "6-2-4", "624", " 6,  2 , 4 ", "６２４", "6\t2\t4"]
)
def test_faces(text):
    assert read_faces(text, (6, 6, 6)) == (6, 2, 4)


@pytest.mark.parametrize(
    ("text", "sides", "reason"),
    [
        ("6 2", (6, 6, 6), "of 3 dice, not 2"),
        ("6 2 7", (6, 6, 6), "shows 1 to 6, not 7"),
        ("0", (6,), "shows 1 to 6, not 0"),
        ("-1 2", (6, 6), "like 6 2 4"),
        ("1.5", (6, 6), "like 6 2 4"),
        ("12", (20, 20), "of 2 dice, not 1"),
        ("8 6", (6, 8), "die of 6 sides shows 1 to 6, not 8"),
    ],
)
def test_wrong_faces(text, sides, reason):
    with pytest.raises(IllegalMove, match=reason):
        read_faces(text, sides)


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("ROLL  5 1", Move("roll", dice=(1, 5))),
        ("roll 515", Move("roll", dice=(1, 5, 5))),
        ("raise 1,000", Move("raise", amount=1000)),
        ("peek mary  ann Force", Move("peek", 0, ("force",))),
        ("peek Mary gambling", Move("peek", 1, ("gambling",))),
        ("peek 李雷 force", Move("peek", 2, ("force",))),
        ("peek force force", Move("peek", 3, ("force",))),
        ("Color", Move("colour")),
    ],
)
def test_moves(text, move):
    assert typed(text) == move


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("raise 2.5", r"whole number \(1 to 5,000\)"),
        ("raise -5", r"whole number \(1 to 5,000\)"),
        ("raise", r"whole number \(1 to 5,000\)"),
        ("roll", "as in: roll 1 5"),
        ("peek Zed force", "Nobody in this game is called"),
        ("peek Mary sideways", "force or gambling"),
        ("colour me", "takes nothing after it"),
        ("\x1b[2J", r'"\\x1b\[2j" is not a move. You can raise'),
    ],
)
def test_wrong_moves(text, reason):
    with pytest.raises(IllegalMove, match=reason):
        typed(text)


@pytest.mark.parametrize("text", ["1,00", "1.000", "1 000", "1e3", "1_000", "", "9" * 5000])
def test_an_ambiguous_number_is_not_guessed_at(text):
    assert whole_number(text) is None


def test_a_seat_with_everything():
    seat = read_player("Mary Ann, Purse=1,000 ,bot=EXPERT,age=34,gambling=6d+1")
    assert seat == Player("Mary Ann", 1000, "expert", {"age": 34, "gambling": "6D+1"})


@pytest.mark.parametrize("name", ["[/b]", "a[b=", "李雷", "x" * 16, "می\u200cخواهم"])
def test_names_stay_as_typed(name):
    assert open_table("farked", [name, "Bo"]).game.names[0] == name


@pytest.mark.parametrize(
    ("seat", "reason"),
    [
        ("", "blank"),
        ("\u200d", "blank"),
        ("x" * 17, "at most 16"),
        ("A\x1b[31m", "control characters"),
        ("A\u202eB", "control characters"),
        ("A\nB", "control characters"),
        ("BO", "Two seats are called"),
        ("Ann,purse=1000000001", "0 to 1,000,000,000"),
        ("Ann,bot=clever", "random, casual or expert"),
        ("Ann,height=2", "It may have purse, bot, age"),
        ("Ann,bot", "KEY=VALUE"),
    ],
)
def test_wrong_seats(seat, reason):
    with pytest.raises(Refused, match=reason):
        open_table("farked", ["Bo", seat])


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"goal": "5"}, "It has target, hot_dice, ante"),
        ({"target": "0"}, "from 50 to 100,000"),
        ({"hot_dice": "maybe"}, "on or off"),
        ({"ante": True}, "whole number"),
        ({"forfeit": "a\x07"}, "control characters"),
    ],
)
def test_wrong_options(options, reason):
    with pytest.raises(Refused, match=reason):
        open_table("farked", **options)


def test_a_game_is_found_by_its_title_too():
    assert games.find("Ship, Captain and Crew") is games.find("ship-captain-crew")
