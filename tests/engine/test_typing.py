"""Reading names, seats, options, moves and faces as people type them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import games
from engine.errors import IllegalMove, Refused
from engine.moves import Amounts, Move
from engine.notation import HowMuch, OneOf, SomeDice, Verb, Who, read_faces, read_move
from engine.session.players import Player, read_player
from engine.text import whole_number
from tests.support import enter, open_table

VERBS = (
    Verb("roll 1 5", "", (SomeDice(),)),
    Verb("raise 20", "", (HowMuch(),)),
    Verb("peek Bo force", "", (Who(), OneOf(("force", "gambling")))),
    Verb("colour", "", also=("color",)),
)
NAMES = ("Mary Ann", "Mary", "李雷", "force")


def typed(text):
    return read_move(text, VERBS, NAMES, [Amounts(Move("raise"), 1, 5000, on_top_of=15)])


@pytest.mark.parametrize(
    "text", ["6 2 4", "6,2,4", "6-2-4", "624", " 6,  2 , 4 ", "６２４", "٦،٢،٤", "६ २ ४", "6\t2\t4"]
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
        ("6 ²", (6, 6), "like 6 2 4"),
        ("0", (20,), "shows 1 to 20, not 0"),
        ("0", (100,), "shows 1 to 100, not 0"),
        ("00", (10,), "shows 1 to 10, not 0"),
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
        ("raise 1.5K", Move("raise", amount=1500)),
        ("All  in", Move("raise", amount=5000)),
        ("raise all", Move("raise", amount=5000)),
        ("raise all-in", Move("raise", amount=5000)),
        ("raise by 20", Move("raise", amount=20)),
        ("raise To 60", Move("raise", amount=45)),
        ("raise 9k", Move("raise", amount=9000)),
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
        ("raise 25²", 'not "25²"'),
        ("raise to 15", "comes to 16 to 5,015, not 15"),
        ("raise to 6k", "comes to 16 to 5,015, not 6,000"),
        ("raise to", "whole number"),
        ("roll", "as in: roll 1 5"),
        ("peek Zed force", "Nobody in this game is called"),
        ("peek Mary sideways", "force or gambling"),
        ("colour me", "takes nothing after it"),
        ("\x1b[2J", r'"\\x1b\[2j" is not a move. Type raise'),
    ],
)
def test_wrong_moves(text, reason):
    with pytest.raises(IllegalMove, match=reason):
        typed(text)


@pytest.mark.parametrize(
    ("text", "sides", "faces"),
    [("0 7", (10, 10), (10, 7)), ("00", (100,), (100,)), ("07 0 10", (100, 10, 10), (7, 10, 10))],
)
def test_a_face_that_is_printed_as_zero(text, sides, faces):
    assert read_faces(text, sides) == faces


@pytest.mark.parametrize(
    "text",
    ["1500", "1,500", "1.5k", "1,5K", "1.50 k", ".0015m", "١٬٥٠٠", "۱٫۵k", "१५००", "１．５ｋ"],
)
def test_ways_of_writing_an_amount(text):
    assert whole_number(text) == 1500
    assert read_player(f"Ann,purse={text.replace(',5K', '.5K')}").purse == 1500
    assert open_table("farked", target=text).game.options["target"] == 1500


@pytest.mark.parametrize(
    "text",
    [
        *("1,00", "1.000", "1 000", "1e3", "1_000", "", "9" * 5000, "9" * 5000 + "k"),
        *("1.0005k", "1,500k", "k", ".k", "1.k", "1k5", "1kk", "-1k", "25²", "2₅", "1½", "1½k"),
    ],
    ids=lambda text: text[:8],
)
def test_an_ambiguous_number_is_not_guessed_at(text):
    assert whole_number(text) is None


@given(st.integers(0, 10**12))
def test_a_shortened_amount_is_exact(number):
    assert whole_number(f"{number // 1000}.{number % 1000:03}k") == number
    assert whole_number(f"{number // 10**6}.{number % 10**6:06}m") == number


def read_at(table, text):
    return read_move(text, table.game.about.verbs, table.game.names, table.turn().moves)


@pytest.mark.parametrize(
    ("text", "meant"),
    [("keep 1 5", "roll 1 5"), ("hold 15", "roll 1 5"), ("R 5 1", "roll 1 5"), ("b", "bank")],
)
def test_farkeds_other_words(text, meant):
    table = enter(open_table("farked"), "1 5 3 3 6 2")
    assert read_at(table, text) == read_at(table, meant)


def test_all_in_at_barbudi():
    table = enter(open_table("barbudi", ["Ann", "Bo,purse=80", "Cy", "Di"]), *"6543")
    assert read_at(table, "all in") == Move("banco", amount=80)
    with pytest.raises(IllegalMove, match='not "to 60"'):
        read_at(table, "banco to 60")
    enter(table, "banco all", "cover all")
    assert read_at(table, "back fader all in") == Move("back", words=("fader",), amount=500)
    with pytest.raises(IllegalMove, match="back shooter all or back fader all"):
        read_at(table, "all in")


def test_a_raise_to_counts_the_call_and_not_the_ante():
    table = enter(open_table("sabacc"), "2 3 5 5 6", "1 4 4 4 6", "raise to 20")
    assert read_at(table, "raise to 60") == read_at(table, "raise by 40")
    assert enter(table, "raise to 60").game.state.felt.paid == (30, 70)


def test_all_in_at_sabacc_is_the_limit_or_else_a_call():
    table = enter(open_table("sabacc", ["Ann", "Bo,purse=30"]), "2 3 5 5 6", "1 4 4 4 6")
    assert read_at(table, "all in") == Move("raise", amount=50)
    assert read_at(enter(table, "all in"), "all in") == Move("call")
    with pytest.raises(IllegalMove, match="Calling takes all you have"):
        enter(table, "raise all")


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
        ("Ann,bot=clever", "random, casual, expert, mott"),
        ("Ann,height=2", "It may have purse, bot, .*age"),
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
