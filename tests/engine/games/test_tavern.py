"""What holds for all four tavern games."""

from collections import Counter
from itertools import product
from math import prod, sqrt
from random import Random

import pytest

from engine.coach import find_coach
from engine.errors import Impossible
from engine.records import replace
from engine.rules import Over, Throw
from engine.session.log import Entry
from engine.tavern import Tied, throw_odds, total_odds
from tests.support import enter, open_table, play_out

TABLES = [
    ("high-rolls", 2, {}),
    ("high-rolls", 5, {"dice": "1d3"}),
    ("high-rolls", 2, {"dice": "1d4", "best_of_three": True}),
    ("high-rolls", 4, {"dice": "1d2+1d3", "best_of_three": True}),
    ("high-rolls", 12, {"dice": "1d2", "best_of_three": True}),
    ("fifteen", 3, {}),
    ("ship-captain-crew", 3, {}),
    ("ship-captain-crew", 2, {"ship_first": True}),
    ("triples", 2, {}),
    ("triples", 4, {}),
]
every_table = pytest.mark.parametrize(("name", "seats", "options"), TABLES, ids=str)

# Games whose rarer turns a seeded game may never take.
SCRIPTS = [
    ("triples", 3, "111 124 124 456"),
    ("triples", 3, "456 222"),
    ("triples", 4, "333 124 124 124 124 124 333 124 124 333 124 124 666"),
    ("triples", 8, "555 124 124 456 555 124"),
    ("ship-captain-crew", 3, "65444 111 111 65444 111 111 12344 12344 12344"),
]


def after(game, state, faces):
    return game.follow(state, game.rules.thrown(state, faces))[1]


def check_every_throw(game, state):
    """The chances are the mean of those after each throw. Only the true chances always are."""
    coach, sides = find_coach(game.rules), game.rules.pending(state).sides
    throws = product(*(range(1, each + 1) for each in sides))
    ways = Counter(tuple(sorted(faces)) if len(set(sides)) == 1 else faces for faces in throws)
    mean = [0.0] * len(game.names)
    for faces, count in ways.items():
        for seat, worth in enumerate(coach.worth(after(game, state, faces))):
            mean[seat] += worth * count / prod(sides)
    assert coach.worth(state) == pytest.approx(mean, abs=1e-12)
    assert sum(mean) == pytest.approx(1)


@every_table
def test_chances_are_the_mean_over_every_throw(name, seats, options):
    for seed in range(3):
        game = play_out(open_table(name, seats, seed=seed, **options)).game
        for state in game.states[:-1][-40 if name == "high-rolls" else -8 :]:
            check_every_throw(game, state)


@pytest.mark.parametrize(("name", "seats", "script"), SCRIPTS)
def test_chances_are_exact_after_ties_and_knock_outs(name, seats, script):
    game = enter(open_table(name, seats), *script.split()).game
    for state in game.states[-3:]:
        check_every_throw(game, state)


@every_table
def test_chances_agree_with_playing_the_game_out(name, seats, options):
    game = play_out(open_table(name, seats, seed=1, **options), steps=1).game
    rng, games, wins = Random(1), 400, Counter()
    for _ in range(games):
        state = game.state
        while isinstance(pending := game.rules.pending(state), Throw):
            state = after(game, state, tuple(rng.randint(1, each) for each in pending.sides))
        wins.update(pending.winners)
    chances = find_coach(game.rules).chances(game.state)
    assert chances.exact
    for seat, chance in enumerate(chances.values):
        assert abs(wins[seat] / games - chance) <= 4 * sqrt(chance * (1 - chance) / games)


@every_table
def test_worth_ends_as_the_result(name, seats, options):
    game = play_out(open_table(name, seats, seed=2, **options)).game
    (winner,) = game.ended.winners
    assert find_coach(game.rules).worth(game.state) == tuple(s == winner for s in range(seats))
    assert game.gains[winner] == 10 * (seats - 1)


def test_a_state_keeps_no_more_than_the_round_before():
    game = enter(open_table("fifteen"), *["1111"] * 20).game
    assert (game.rules.chapter(game.state), game.state.finished.finished) == (11, None)
    assert isinstance(hash(game.state), int)
    assert not isinstance(game.pending, Over)


@pytest.mark.parametrize("change", [{"seat": 1}, {"faces": (6,)}, {"faces": (1, 2, 3)}])
def test_a_saved_throw_must_be_the_one_that_was_due(change):
    game = open_table("high-rolls").game
    (threw,) = game.rules.thrown(game.state, (1, 2))
    assert game.fold(Entry((threw,), 0, None, (1, 2)))
    with pytest.raises(Impossible):
        game.fold(Entry((replace(threw, **change),), 0, None, (1, 2)))


def test_a_saved_round_needs_somebody_to_play_it():
    game = open_table("high-rolls").game
    with pytest.raises(Impossible):
        game.fold(Entry((Tied(()),), 0, None, (1, 2)))


@pytest.mark.parametrize("pool", [(2,), (6, 6), (6, 6, 8), (100, 2, 3)])
def test_total_odds_match_a_count(pool):
    ways = Counter(map(sum, product(*(range(1, sides + 1) for sides in pool))))
    assert total_odds(pool) == {total: count / prod(pool) for total, count in ways.items()}


def test_throw_odds_match_a_count():
    ways = Counter(tuple(sorted(faces)) for faces in product(range(1, 7), repeat=4))
    assert throw_odds(4) == pytest.approx({faces: n / 6**4 for faces, n in ways.items()})
