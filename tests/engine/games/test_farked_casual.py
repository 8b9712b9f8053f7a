"""Farked's casual bot, which may be wrong but is never silly."""

from itertools import product

import pytest

from engine.games.farked.about import BOXED, CLASSIC
from engine.games.farked.casual import natural_move
from engine.games.farked.rules import BANK, STEAL, Loot, State
from engine.games.farked.scoring import every_throw
from engine.games.farked.throws import STEP, keeping
from engine.games.farked.turn import for_points, menus
from engine.moves import Move
from tests.support import open_table

TABLES = [
    {},
    CLASSIC.values,
    BOXED.values,
    {"multiples": "double", "three_pairs": 750, "four_and_pair": 500, "straight": 0},
    {"min_bank": 1000, "three_ones": 300},
]


def rules_for(**options):
    return open_table("farked", **options).game.rules


def picking(faces, points=0, scores=(0, 0), **rest):
    dice = tuple(map(int, faces))
    return State(scores, phase="pick", cup=len(dice), points=points, faces=dice, **rest)


def choices(rules, *stakes, scores=(0, 0), **rest):
    """Every throw that leaves a choice, with so many points at stake."""
    for points, cup in product(stakes, range(1, 7)):
        for faces in filter(rules.scoring.points, every_throw(cup)):
            state = picking(faces, points, scores, **rest)
            if len(rules.moves(state)) > 1:
                yield state


def test_it_takes_the_whole_straight():
    assert natural_move(rules_for(), picking("123456")) == BANK
    every_die = Move("roll", dice=(1, 2, 3, 4, 5, 6))
    assert natural_move(rules_for(**CLASSIC.values), picking("123456")) == every_die


@pytest.mark.parametrize("options", TABLES, ids=str)
def test_it_never_gives_up_more_than_100_of_a_turns_mean_or_keeps_less_for_nothing(options):
    rules = rules_for(**options, target=100_000)
    turn = for_points(menus(rules.scoring, rules.hot_dice), rules.min_bank // STEP)

    def mean(state, move):
        if move == BANK:
            return rules.bankable(state)
        take = keeping(rules.scoring, move.dice, state.cup)
        return turn.throw(state.points // STEP + take.steps, take.left) * STEP

    for state in choices(rules, 0, 200, 700, 2500):
        move, moves = natural_move(rules, state), rules.moves(state)
        assert max(mean(state, each) for each in moves) - mean(state, move) <= 101
        as_many = (each.dice for each in moves if len(each.dice) == len(move.dice))
        assert rules.scoring.kept_points(move.dice) == max(map(rules.scoring.kept_points, as_many))


@pytest.mark.parametrize("hot_dice", [False, True])
def test_it_always_takes_a_win(hot_dice):
    rules = rules_for(hot_dice=hot_dice)
    for state in choices(rules, 0, 200, scores=(9700, 0)):
        assert rules.bankable(state) < 300 or natural_move(rules, state) == BANK


def test_on_the_last_turn_it_banks_to_lead_and_never_to_lose():
    rules = rules_for(**CLASSIC.values)
    for state in choices(rules, 0, 900, scores=(9000, 10_025), closer=1):
        assert (natural_move(rules, state) == BANK) == (rules.bankable(state) > 1025)


def test_it_keeps_nothing_that_puts_the_opening_out_of_reach():
    state = picking("122234", unopened=(0,))
    assert natural_move(rules_for(opening=1100), state) == Move("roll", dice=(1,))


def test_it_goes_for_the_target_when_a_rival_is_all_but_there():
    assert natural_move(rules_for(), picking("1234", 300, (9500, 5000))) == BANK
    assert natural_move(rules_for(), picking("1234", 300, (9500, 9950))) != BANK


def test_it_does_not_begin_the_last_round_with_a_lead_that_will_not_last():
    rules = rules_for(**CLASSIC.values)
    assert natural_move(rules, picking("1234", 300, (9600, 5000))) == BANK
    assert natural_move(rules, picking("1234", 300, (9600, 9950))) != BANK


def test_it_steals_for_the_game_what_it_would_otherwise_let_go():
    rules, loot = rules_for(last_round=True), Loot(1, 550, 1)
    assert natural_move(rules, State((9000, 9000), phase="offer", loot=loot)) != STEAL
    assert natural_move(rules, State((9000, 10_000), phase="offer", loot=loot, closer=1)) == STEAL
