"""Cattle Baron's rules, beyond the worked cases."""

from collections import Counter
from itertools import combinations_with_replacement
from random import Random

import pytest

from engine.errors import IllegalMove, Refused
from engine.games.cattle_baron.cows import FACES, colour_of, cow_of, penned, read_cows
from engine.games.cattle_baron.events import (
    Claimed,
    HerdThrown,
    LinedUp,
    RoundedUp,
    Sheltered,
    Switched,
    Threw,
    Took,
)
from engine.moves import Move
from engine.notation import spell_move
from engine.rules import Choose, Over
from tests.support import enter, open_table, play_out, step
from tests.tables import tables

GAME = "cattle-baron"
OPENING = ("colour red", "colour blue", "6521", "6431", "5441", "stud r1", "stud b1", "stud w1")
"""Leaves r6 r5 r2, b6 b4 b3 and w5 w4 w4."""


def ranch(*lines, seats=3):
    return enter(open_table(GAME, seats), *OPENING, *lines)


def small_ranch(*lines):
    """A herd of r6, b5 and w2, and then a turn that leaves only r6."""
    table = open_table(GAME, per_colour=2)
    enter(table, "colour red", "colour blue", "61", "51", "21", "stud r1", "stud b1", "stud w1")
    return enter(table, "1", "1", "1", "pass", "take b5", "take w2", *lines)


def offered(table):
    return [spell_move(move, table.game.names) for move in table.turn().moves]


def told(table, kind):
    return [e for entry in table.game.entries for e in entry.events if isinstance(e, kind)]


def test_dice_are_conserved():
    rng = Random(2)
    for table in list(tables(GAME))[::2]:
        game = table.game
        while not isinstance(game.pending, Over):
            step(table, rng)
            state = game.state
            cows = sum((*state.stocks, *state.swiss), (*state.herd, *filter(None, state.studs)))
            thrown = [colour for colour in game.rules.colours if colour not in state.unthrown]
            assert Counter(map(colour_of, cows)) == dict.fromkeys(thrown, game.rules.per_colour)
            assert all(pen == penned(pen) for pen in (state.herd, *state.stocks, *state.swiss))


def test_every_move_is_offered_or_refused_with_a_reason():
    game = play_out(open_table(GAME, seed=4)).game
    rules = game.rules
    cows = [cow_of(colour, face) for colour in rules.colours for face in FACES]
    things = [(), *((cow,) for cow in cows), *combinations_with_replacement(penned(cows[:6]), 2)]
    things += [("red",), ("cyan",), *((at, cow) for at in ("herd", "stock") for cow in cows)]
    verbs = [verb.word for verb in rules.about.verbs]
    moves = [Move(verb, words=words) for verb in verbs for words in things]
    moves += [Move(verb, seat) for verb in verbs for seat in range(4)]
    for state in game.states:
        if isinstance(rules.pending(state), Choose):
            for move in set(moves) - set(rules.moves(state)):
                with pytest.raises(IllegalMove, match=r"\w+ \w+"):
                    rules.decide(state, move)


def test_colours_are_one_a_seat_unless_set():
    assert open_table(GAME, 4).game.rules.colours == ("red", "blue", "white", "green")
    assert len(open_table(GAME, 4, colours=8).game.rules.colours) == 8
    with pytest.raises(Refused, match="4 seats need a colour each"):
        open_table(GAME, 4, colours=3)


def test_the_herd_is_dealt_but_a_stud_is_thrown():
    table = enter(open_table(GAME), "color white", "COLOUR r")
    assert table.game.state.claims == ("white", "red", "blue")
    assert (table.game.pending.dealt, table.game.pending.purpose) == (True, "the red herd")
    assert not ranch().game.pending.dealt


def test_lowest_face_acts_first_then_youngest_then_seat_order():
    seats = ["Ann,age=40", "Bo,age=9", "Cy,age=40"]
    assert ranch("5", "5", "5", seats=seats).game.state.order == (1, 0, 2)
    assert ranch("5", "5", "1", seats=seats).game.state.order == (2, 1, 0)


@pytest.mark.parametrize(
    ("face", "moves"),
    [
        ("1", "take r6, take r5, take r2"),
        ("2", "take r6 r5, take r6 r2, take r5 r2, take r6, take r5, take r2"),
        ("3", "switch Bo, switch Cy"),
        ("4", ", ".join(f"swap herd {cow}" for cow in read_cows("r6r5r2 b6b4b3 w5w4"))),
        ("5", ", ".join(f"take {cow}" for cow in read_cows("r6r5r2 b6b4b3 w5w4"))),
        ("6", ", ".join(f"keep {cow}" for cow in read_cows("r6r5r2 b6b4b3 w5w4"))),
    ],
)
def test_what_each_face_allows(face, moves):
    assert offered(ranch(face, "6", "6")) == [*moves.split(", "), "pass"]


def test_a_switch_trades_stocks_and_spares_swiss_stock():
    table = ranch("2", "5", "6", "take r5 r6", "take b6", "pass")
    enter(table, "5", "6", "6", "take w5", "pass", "pass")
    state = enter(table, "3", "3", "6", "swiss red", "switch Ann").game.state
    assert state.stocks == (("b6",), ("w5",), ())
    assert state.swiss == (("r6", "r5"), (), ())
    assert told(table, Switched) == [Switched(1, 0, gave=6, got=5)]


def test_a_swap_changes_colour_and_leaves_a_four():
    table = ranch("4", "5", "6", "swap herd b6", "take r2", "pass")
    assert table.game.state.studs[0] == "b6"
    assert table.game.state.herd == read_cows("r6 r5 r4 b4 b3 w5 w4 w4")
    enter(table, "1", "4", "6")
    assert offered(table) == ["take b4", "take b3", "pass"]
    state = enter(table, "pass", "swap stock r2").game.state
    assert (state.studs[1], state.stocks[1]) == ("r2", ("b4",))


def test_a_kept_six_is_replaced_from_the_herd():
    state = ranch("6", "6", "6", "keep w4").game.state
    assert (state.studs[0], state.stocks[0], state.herd.count("w4")) == ("w4", ("r6",), 1)


@pytest.mark.parametrize(
    ("lines", "move", "reason"),
    [
        (["1", "6", "6"], "take r3", "There is no r3 in the herd"),
        (["1", "6", "6"], "take b6", "b6 is the wrong colour: yours is red"),
        (["1", "6", "6"], "take r6 r5", "A 1 takes one die"),
        (["2", "6", "6"], "take r6 r6", "only one r6 in the herd"),
        (["2", "6", "6"], "take r6 r5 r2", "A 2 takes one or two dice"),
        (["2", "6", "6"], "switch Bo", "switch needs a 3, and you threw a 2"),
        (["2", "6", "6"], "take x6", "initial and its face"),
        (["2", "6", "6"], "take r7", "initial and its face"),
        (["3", "6", "6"], "switch Ann", "cannot switch stocks with yourself"),
        (["3", "6", "6"], "swiss red", "no red dice in your stock"),
        (["3", "6", "6"], "swiss pink", "is not a colour"),
        (["4", "6", "6"], "swap stock r6", "no r6 in your stock"),
        (["6", "6", "6"], "keep", "Name one herd die"),
        (["6", "6", "6"], "stud r6", "You cannot stud now"),
    ],
)
def test_refusals_give_the_reason_and_change_nothing(lines, move, reason):
    table = ranch(*lines)
    before = table.stamp, table.game.state
    with pytest.raises(IllegalMove, match=reason):
        enter(table, move)
    assert (table.stamp, table.game.state) == before


def test_nothing_touches_a_swiss_stock():
    table = ranch("1", "6", "6", "take r6", "pass", "pass", "3", "6", "6", "swiss red")
    enter(table, "pass", "pass", "4", "5", "6")
    with pytest.raises(IllegalMove, match="in a Swiss stock"):
        enter(table, "swap stock r6")
    with pytest.raises(IllegalMove, match="in a Swiss stock"):
        enter(table, "pass", "take r6")


def test_refusals_while_setting_up():
    table = enter(open_table(GAME), "colour red")
    for move, reason in (("colour red", "Red is taken"), ("colour cyan", "not in this game")):
        with pytest.raises(IllegalMove, match=f"{reason}. You can have blue or white"):
            enter(table, move)
    with pytest.raises(IllegalMove, match="wrong colour"):
        enter(table, *OPENING[1:5], "stud b1")


@pytest.mark.parametrize("typed", ["r6 r5", "r5 r6", "r5,r6", "r6r5", "red 5 and red 6", "r5-r6"])
def test_dice_are_read_as_people_type_them(typed):
    assert read_cows(typed) == ("r6", "r5")


@pytest.mark.parametrize(
    ("face", "verb"), [("1", "take"), ("2", "take"), ("5", "take"), ("6", "keep")]
)
def test_however_the_herd_empties_a_later_six_may_still_be_kept(face, verb):
    table = small_ranch(face, "6", "6", f"{verb} r6")
    assert (table.game.state.herd, table.game.state.stocks[0]) == ((), ("r6",))
    assert offered(table) == ["keep", "pass"]
    with pytest.raises(IllegalMove, match="The herd is empty"):
        enter(table, "keep b5")
    enter(table, "keep", "pass")
    assert table.game.state.waiting == (0, 2)
    enter(table, "5", "1")
    assert table.game.rules.scores(table.game.state) == (11, 11, 3)
    assert table.game.ended.winners == (0, 1)
    assert table.game.ended.purses == (505, 505, 490)


def test_a_pair_can_empty_the_herd():
    table = enter(open_table(GAME, per_colour=3), "colour red", "colour blue", "111", "222", "333")
    enter(table, "2", "2", "2", "take r1 r1", "take b2 b2", "take w3 w3")
    assert (table.game.state.phase, told(table, RoundedUp)) == ("last", [RoundedUp(False)])


@pytest.mark.parametrize("face", ["1", "2", "3", "5"])
def test_with_no_herd_most_faces_do_nothing(face):
    state = small_ranch("1", face, face, "take r6").game.state
    assert (state.phase, state.stocks) == ("last", (("r6",), ("b5",), ("w2",)))


def test_with_no_herd_a_four_swaps_only_with_its_stock():
    table = small_ranch("1", "3", "4", "take r6")
    assert offered(table) == ["swap stock w2", "pass"]
    assert enter(table, "swap stock w2").game.state.stocks[2] == ("w4",)


def test_twenty_turns_without_the_herd_shrinking_end_the_game():
    idle = ("4", "5", "5", "swap herd b4", "pass", "pass", "4", "5", "5", "swap herd r4", "pass")
    table = ranch(*[*idle, "pass"] * 9, "5", "5", "5", "pass", "pass", "pass")
    assert (table.game.state.phase, table.game.state.turns_left) == ("throw", 1)
    enter(table, "5", "5", "5", "pass", "pass", "pass")
    assert told(table, RoundedUp) == [RoundedUp(stalled=True)]
    assert enter(table, "2", "6", "3").game.ended.winners == (1,)


def test_taking_a_die_starts_the_twenty_turns_again():
    idle = ("5", "5", "5", "pass", "pass", "pass")
    table = ranch(*idle * 19, "5", "5", "5", "take r6", "pass", "pass", *idle * 19)
    assert table.game.state.phase == "throw"
    assert enter(table, *idle).game.state.phase == "last"


@pytest.mark.parametrize(
    "event",
    [
        Took(0, ("r3",)),
        Took(1, ("r6",)),
        Sheltered(0, ("r6",)),
        Claimed(0, "red"),
        HerdThrown(("r6",)),
        Threw(0, "r1"),
        LinedUp((0, 1, 2)),
        RoundedUp(False),
    ],
)
def test_a_saved_event_with_no_place_is_not_booked(event):
    game = ranch("1", "6", "6").game
    with pytest.raises(ValueError, match=r"not in list|out of turn"):
        game.rules.apply(game.state, event)
