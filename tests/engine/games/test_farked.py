"""Farked's scoring and rules."""

from itertools import product

import pytest

from engine.errors import IllegalMove
from engine.games.farked.events import Banked, Farked, MissedSteal, Stole
from engine.games.farked.rules import BANK, FRESH, STEAL, Loot
from engine.games.farked.scoring import Prices, Scoring
from engine.moves import Move
from engine.rules import Choose, Over, Throw
from tests.support import enter, open_table

FACES = range(1, 7)
USUAL = Scoring(Prices("off", 1000, 1500, 0, 0, 0))
# Ann banks 200, and leaves three dice.
OPENING = ("522463", "roll 5", "15336", "bank")


def dice(text):
    return tuple(sorted(map(int, text)))


def play(*lines, seats=2, **options):
    return enter(open_table("farked", seats, **options), *lines)


def last_event(table):
    return table.game.entries[-1].events[-1]


@pytest.mark.parametrize(
    ("throw", "points"),
    [
        ("556332", 100),
        ("223344", 0),
        ("333324", 300),
        ("111123", 1100),
        ("555523", 550),
        ("222222", 400),
        ("111111", 2000),
        ("222333", 500),
        ("123455", 200),
        ("123456", 1500),
    ],
)
def test_examples_of_scoring(throw, points):
    assert USUAL.points(dice(throw)) == points


@pytest.mark.parametrize(("count", "farks"), list(enumerate([4, 16, 60, 204, 600, 1440], 1)))
def test_farks(count, farks):
    throws = product(FACES, repeat=count)
    assert sum(not USUAL.points(tuple(sorted(throw))) for throw in throws) == farks
    assert USUAL.fark_chance(count) == farks / 6**count


def test_a_fark_loses_the_turn_and_leaves_nothing_to_steal():
    table = play("111234", "roll 1 1 1", "234")
    assert last_event(table) == Farked(0, 1000)
    assert table.game.state.scores == (0, 0)
    assert table.game.pending == Throw(1, (6,) * 6)


def test_dice_do_not_make_a_triple_across_throws():
    assert play("112346", "roll 1 1", "1234", "bank").game.state.scores == (300, 0)


def test_banking_takes_every_scoring_die():
    assert last_event(play("222156", "bank")) == Banked(0, (1, 2, 2, 2, 5), 350, 1, 350)


def test_scoring_dice_may_go_back_in_the_cup():
    table = play("111523", "roll 5")
    assert (table.game.state.points, table.game.pending) == (50, Throw(0, (6,) * 5))


def test_like_dice_are_one_choice():
    rolls = [Move("roll", dice=dice(kept)) for kept in ("1", "5", "11", "15", "115")]
    assert list(play("151234").turn().moves) == [BANK, *rolls]


def test_dice_left_over_are_offered_to_the_next_seat():
    table = play(*OPENING)
    assert table.game.pending == Choose(1)
    assert set(table.turn().moves) == {FRESH, STEAL}
    assert table.game.state.loot == Loot(victim=0, points=200, dice=3)


def test_with_no_dice_left_over_there_is_no_steal():
    assert play("123456", "bank").game.pending == Throw(1, (6,) * 6)


def test_a_steal_moves_the_points_as_soon_as_it_scores():
    table = play(*OPENING, "steal")
    assert (table.game.state.scores, table.game.pending) == ((200, 0), Throw(1, (6,) * 3))
    enter(table, "441")
    assert last_event(table) == Stole(1, 0, 200)
    assert (table.game.state.scores, table.game.state.points) == ((0, 0), 200)
    assert enter(table, "bank").game.state.scores == (0, 300)


def test_a_steal_takes_only_the_last_turn():
    table = play("123456", "bank", "223344", *OPENING, "steal", "444")
    assert table.game.state.scores == (1500, 600)


def test_points_stolen_and_then_farked_are_gone_for_both():
    table = play(*OPENING, "steal", "144", "roll 1", "23")
    assert last_event(table) == Farked(1, 300)
    assert table.game.state.scores == (0, 0)


def test_after_a_failed_steal_the_victim_keeps_the_points_and_the_next_seat_starts_fresh():
    table = play(*OPENING, "steal", "234", seats=3)
    assert last_event(table) == MissedSteal(1, 0, 200)
    assert (table.game.state.scores, table.game.pending) == ((200, 0, 0), Throw(2, (6,) * 6))


@pytest.mark.parametrize(("seats", "scores"), [(2, (350, 0)), (3, (0, 0, 350))])
def test_stolen_points_can_be_stolen_again(seats, scores):
    table = play(*OPENING, "steal", "144", "bank", "steal", "52", "bank", seats=seats)
    assert table.game.state.scores == scores


def test_declining_the_dice_makes_the_points_safe():
    table = play(*OPENING, "fresh")
    assert table.game.pending == Throw(1, (6,) * 6)
    assert enter(table, "123346", "bank").game.state.scores == (200, 100)


def test_without_hot_dice_a_last_die_that_scores_is_banked():
    table = play("111552", "roll 1 1 1 5 5", "5")
    assert (table.game.state.scores, table.game.pending) == ((1150, 0), Throw(1, (6,) * 6))


def test_hot_dice_keep_the_points_at_risk():
    hot = ("222333", "roll 2 2 2 3 3 3")
    assert play(*hot, hot_dice=True).game.pending == Throw(0, (6,) * 6)
    assert play(*hot, "123346", "bank", hot_dice=True).game.state.scores == (600, 0)
    assert last_event(play(*hot, "223346", hot_dice=True)) == Farked(0, 500)


def test_a_thief_can_have_hot_dice():
    table = play(*OPENING, "steal", "444", "roll 4 4 4", hot_dice=True)
    assert (table.game.state.points, table.game.pending) == (600, Throw(1, (6,) * 6))


@pytest.mark.parametrize("target", [150, 175, 200])
def test_banking_to_the_target_wins_with_no_last_steal(target):
    game = play(*OPENING, target=target).game
    assert game.pending == Over((0,))
    assert game.ended.purses == (510, 490)


def test_points_short_of_the_target_or_not_yet_banked_do_not_win():
    assert play(*OPENING, target=201).game.pending == Choose(1)
    assert not play("111234", "roll 1 1 1", "234", target=1000).game.ended


@pytest.mark.parametrize(
    ("lines", "move", "reason"),
    [
        (["152346"], Move("roll", dice=dice("123456")), "Hot dice is off, so one die must be left"),
        (["152346"], Move("roll", dice=dice("12345")), "a 2, a 3 and a 4 must come in threes"),
        (["122346"], Move("roll"), "Set aside at least one scoring die"),
        (["122346"], Move("roll", dice=(5,)), "You cannot keep 5: the throw is 1 2 2 3 4 6"),
        (["122346"], Move("roll", dice=(1, 1)), "You cannot keep 1 1"),
        (["122346"], Move("roll", dice=(1, 2, 2)), "a 2 must come in threes"),
        (["333324"], Move("roll", dice=(3, 3, 3, 3)), "a 3 must come in threes"),
        (["122346"], STEAL, "You cannot steal now. You can bank or roll"),
        (["122346"], FRESH, "You cannot fresh now"),
        (OPENING, BANK, "You cannot bank now. You can fresh or steal"),
        (OPENING, Move("roll", dice=(1,)), "You cannot roll now"),
        ([], BANK, "waiting for a throw"),
    ],
)
def test_a_refusal_gives_its_reason_and_changes_nothing(lines, move, reason):
    table = play(*lines)
    before = table.game.state
    with pytest.raises(IllegalMove, match=reason):
        table.play(before.seat, move)
    assert table.game.state == before
