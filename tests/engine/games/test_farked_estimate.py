"""Farked's estimate, for the tables that have no solution."""

from itertools import pairwise
from random import Random

import pytest

from engine.coach import find_coach
from engine.games.farked.about import BOXED, CLASSIC
from engine.games.farked.outlook import Outlook
from engine.games.farked.rules import State
from engine.games.farked.solution import shipped_for
from engine.records import swapped
from tests.support import open_table, play_out


def coach_for(seats, **options):
    return find_coach(open_table("farked", seats, **options).game.rules)


def chances(coach, scores):
    return [figure.value for figure in coach.figures_at(scores)]


@pytest.mark.parametrize(
    ("seats", "options"),
    [
        (5, {"target": 1000, **CLASSIC.values}),
        (3, {}),
        (8, {"target": 2000, "last_round": True, "opening": 1000}),
        (2, {"target": 40_000, "hot_dice": True, "three_farks": 500}),
        (3, {"target": 5000, "min_bank": 2000}),
    ],
    ids=str,
)
def test_more_points_never_lower_a_chance(seats, options):
    coach, rng = coach_for(seats, **options), Random(1)
    every = range(0, coach.rules.target, 50)
    for seat in range(seats):
        scores = tuple(rng.choice((0, rng.choice(every), every[-1])) for _ in range(seats))
        rising = [chances(coach, swapped(scores, seat, score))[seat] for score in every]
        assert min(more - less for less, more in pairwise(rising)) > -1e-12
        assert rising[-1] > rising[0]


def test_the_only_scorer_has_more_than_an_even_share():
    coach = coach_for(5, target=1000, **CLASSIC.values)
    assert chances(coach, [0, 0, 0, 0, 0])[4] < 0.2 < chances(coach, [0, 0, 0, 0, 500])[4]


@pytest.mark.parametrize("options", [{}, CLASSIC.values, BOXED.values], ids=str)
def test_the_estimate_is_near_the_solution(options):
    errors = []
    for seed, target in enumerate((1000, 1000, 2500, 5000)):
        game = play_out(open_table("farked", seed=seed, target=target, **options)).game
        estimate, truth = Outlook(game.rules, None), Outlook(game.rules, shipped_for(game.rules))
        errors += [abs(estimate.chances(s)[0] - truth.chances(s)[0]) for s in game.states[-60:]]
    assert 0 < sum(errors) / len(errors) < 0.02
    assert max(errors) < 0.06


@pytest.mark.parametrize("options", [{}, CLASSIC.values], ids=str)
def test_a_long_race_joins_a_shorter_one_smoothly(options):
    coach = coach_for(3, target=100_000, **options)
    sliding = [chances(coach, [lead, lead - 2000, 0])[0] for lead in range(89_000, 91_000, 50)]
    assert max(abs(after - before) for before, after in pairwise(sliding)) < 0.01
    assert 1 / 3 < chances(coach, [0, 0, 0])[0] < 0.4


def test_the_last_round_is_followed_to_each_seat():
    coach = coach_for(4, **CLASSIC.values)
    state = State((9000, 9800, 5000, 10_000), closer=3)
    first, second, third, leader = coach.worth(state)
    assert second > first > third > 0
    assert 0 < leader < 0.1
