"""Mending an old typo with real dice: undo, type it again, and redo the rest."""

import pytest

from engine.errors import Refused
from engine.moves import Move
from engine.rules import Choose
from engine.session.table import Table
from tests.support import can_redo, enter, make_forced_moves, open_table, reloaded

FARK = "2 2 3 3 4 6"
WITH_A_BOT = ["Ann", "Vex,bot=casual"]


def undo(table, times):
    for _ in range(times):
        table.undo()
    return table


def redo_all(table):
    """Redo as at a table whose bots and forced moves play themselves. Gives how many times."""
    for times in range(100):
        make_forced_moves(table)
        game = table.game
        while isinstance(game.pending, Choose) and game.played_by(game.to_play):
            table.play(game.to_play, table.bot_thought()())
        if not can_redo(table.session):
            return times
        table.redo()
    raise AssertionError("redo never ran out")


def test_an_old_typo_is_mended_without_typing_the_rest_again():
    rest = ["cover 5", "1 3", "2 5", "6 6"]
    table = undo(enter(open_table("barbudi"), "6", "1", "banco 5", *rest), 5)
    assert redo_all(enter(table, "banco 50")) == 4
    assert (
        table.game.entries == enter(open_table("barbudi"), "6", "1", "banco 50", *rest).game.entries
    )
    with pytest.raises(Refused, match="nothing to redo"):
        table.redo()


def test_redo_survives_quitting():
    table = undo(enter(open_table("fifteen", 3), "1 1 1 1", "2 2 2 2", "6 6 2 1"), 3)
    table.redo()
    resumed = Table(reloaded(table))
    assert (redo_all(resumed), resumed.game.winners) == (2, (2,))


def test_what_no_longer_fits_is_refused_and_can_be_typed_over():
    table = undo(enter(open_table("barbudi"), "6", "1", "banco 50", "cover 50", "6 6"), 3)
    log = list(enter(table, "banco 5").session.log)
    with pytest.raises(Refused, match=r"no longer fits.*1 to 5"):
        table.redo()
    assert (table.session.log, can_redo(table.session)) == (log, False)
    assert redo_all(enter(table, "cover 5")) == 1


def test_a_throw_is_never_redone_for_another_seat():
    table = undo(enter(open_table("barbudi"), "6", "1", "banco 5", "cover 5"), 4)
    enter(table, "1").redo()
    enter(table, "1")
    assert not can_redo(table.session)
    table = undo(enter(open_table("farked"), "1 1 1 5 2 3", "roll 1 1 1 5", "1 5"), 3)
    with pytest.raises(Refused, match="It is Bo's turn"):
        enter(table, FARK).redo()


def test_a_turn_that_grows_longer_leaves_the_next_turn_to_redo():
    table = undo(enter(open_table("farked"), FARK, "5 5 5 2 3 4", "bank"), 3)
    enter(table, "1 2 3 3 4 6", "roll 1", "2 2 3 4 6")
    assert (redo_all(table), table.game.state.scores) == (2, (0, 500))


def test_the_rest_of_a_turn_that_ends_sooner_is_dropped_once_play_goes_on():
    table = enter(open_table("farked"), "1 2 3 3 4 6", "roll 1", "2 2 3 4 6", "5 5 5 2 3 4", "bank")
    enter(undo(table, 5), FARK, "5 5 5 2 3 4")
    assert (redo_all(table), table.game.state.scores) == (1, (0, 500))


def test_a_bot_keeps_to_the_move_for_which_the_dice_were_thrown():
    # No bot of ours would throw on here, so only the log can have told it to.
    table = enter(open_table("farked", WITH_A_BOT), FARK, "1 1 1 1 1 3", "roll 1", "2 2 3 4 6")
    enter(undo(table, 3), "2 2 3 4 4 6")
    assert redo_all(table) == 2
    assert table.game.entries[3].move == Move("roll", dice=(1,))


def test_a_bot_thinks_afresh_about_a_retyped_throw_and_its_spare_throws_are_passed_over():
    table = enter(open_table("farked", WITH_A_BOT), FARK, "1 2 3 3 4 6", "roll 1", "2 2 3 4 6")
    enter(table, "5 5 5 2 3 4", "bank")
    enter(undo(table, 4), FARK)
    assert (redo_all(table), table.game.state.scores) == (2, (500, 0))
    enter(undo(table, 3), "1 1 1 1 1 3")
    redo_all(table)
    assert table.game.entries[3].move.verb == "bank"


def test_interjections_are_redone_in_their_places():
    table = enter(open_table("barbudi"), "6", "1")
    table.buy_in("Bo", 2000)
    enter(table, "banco 5").abandon()
    undo(table, 3).buy_in("Bo", 200)
    assert (redo_all(table), table.game.abandoned) == (2, True)
    assert reloaded(table).purses() == {"Ann": 500, "Bo": 700}


def test_a_forgotten_buy_in_replaces_no_step():
    table = undo(enter(open_table("barbudi"), "6", "1", "banco 5", "cover 5"), 2)
    table.buy_in("Bo", 200)
    assert redo_all(table) == 2


def test_playing_on_drops_an_abandon_that_was_taken_back():
    table = open_table("barbudi")
    table.abandon()
    assert not can_redo(enter(undo(table, 1), "6").session)


def test_a_new_game_has_nothing_to_redo():
    table = undo(enter(open_table("fifteen"), "1 1 1 1", "2 2 2 2"), 2)
    table.abandon()
    with pytest.raises(Refused, match="game is over"):
        table.redo()
    table.again()
    with pytest.raises(Refused, match="nothing to redo"):
        table.redo()


def test_seeded_dice_have_no_redo():
    table = open_table("farked", seed=1)
    table.throw()
    with pytest.raises(Refused, match="real dice"):
        undo(enter(table, "bank"), 1).redo()
