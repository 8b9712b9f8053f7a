"""Changing the dice between games, joining and leaving in mid-game, and a knockout's places."""

import pytest

from engine.errors import Refused
from engine.session.log import DiceChosen, Joined, Leaving
from engine.session.verify import throw_count
from tests.support import enter, open_table, play_out, reloaded

WIN, MISS = "6 6 2 1", "1 1 1 1"


def seated(table):
    return [player.name for player in reloaded(table).roster.seated]


def test_each_game_keeps_the_dice_that_it_was_dealt_with():
    table = play_out(open_table("fifteen", seed=1))
    seeded = table.session.throws
    table.reseat(DiceChosen(True))
    table.again()
    with pytest.raises(Refused, match="between games"):
        table.reseat(DiceChosen(False))
    enter(table, MISS, WIN).reseat(DiceChosen(False))
    table.again()
    table.throw()
    counts = throw_count(reloaded(table))
    assert (counts.seeded, counts.typed) == (seeded + 1, 2)


def test_a_newcomer_is_dealt_into_the_next_game_and_a_leaver_is_finished_for():
    table = open_table("fifteen", 3)
    table.reseat(Joined("Di", 200, None, {}, waits=True))
    table.aside(Leaving("Bo", ""))
    assert (table.game.stand_ins, seated(table)) == (
        (None, "casual", None),
        ["Ann", "Bo", "Cy", "Di"],
    )
    assert seated(enter(table, MISS, WIN)) == ["Ann", "Cy", "Di"]
    table.undo()
    assert "Bo" in seated(table)
    table.redo()
    table.again()
    assert (table.game.names, table.session.purses()["Bo"]) == (("Cy", "Di", "Ann"), 520)


def test_a_leaver_who_is_here_after_all_stays():
    table = open_table("fifteen", 2)
    table.aside(Leaving("Bo", ""))
    table.here("Bo")
    assert seated(enter(table, WIN)) == ["Ann", "Bo"]


def test_a_slip_after_one_undo_too_many_loses_nothing_once_it_is_taken_back():
    lines = ("1 5 3 3 6 2", "roll 1", "5 5 2 3 4", "bank", "fresh", "1 2 3 4 6 6")
    table = enter(open_table("farked"), *lines)
    before = table.game.state
    for _ in range(5):
        table.undo()
    enter(table, "bank", "fresh").undo()
    table.undo()
    for _ in range(5):
        table.redo()
    assert reloaded(table).game.state == before


def test_a_knockout_places_the_rest_by_how_long_they_lasted_and_then_by_purse():
    purses = {"Ann": 100, "Bo": 10, "Cy": 25, "Di": 22, "Ed": 5}
    table = open_table("fifteen", [f"{name},purse={n}" for name, n in purses.items()], ante=0)
    enter(table, WIN).knock_out(["fifteen"], {"ante": 10})
    enter(table, MISS, MISS, MISS, WIN)
    assert reloaded(table).knockout_places() == {"Ann": 1, "Cy": 2, "Di": 3, "Bo": 4, "Ed": 5}


def test_again_after_a_knockout_is_at_the_ordinary_ante():
    table = enter(open_table("fifteen", 2, ante=0), WIN)
    table.knock_out(["fifteen"], {"ante": 300})
    enter(table, WIN).again()
    assert table.game.options["ante"] == 10
