"""Each game's estimate of its length, against games that are played."""

import pytest

from engine import games
from engine.games import expected_steps
from engine.options import resolve
from engine.session.players import Player
from engine.study.simulation import Simulation

CASES = [
    ("farked", 2, {}, 5),
    ("farked", 6, {"target": 2000}, 8),
    ("high-rolls", 8, {"best_of_three": True}, 20),
    ("fifteen", 3, {}, 100),
    ("ship-captain-crew", 5, {}, 10),
    ("triples", 4, {}, 60),
    ("barbudi", 6, {"rounds": 5}, 8),
    ("cattle-baron", 4, {"per_colour": 6}, 8),
    ("sabacc", 3, {"hands": 4, "passes": 2}, 4),
]


@pytest.mark.parametrize(("game", "seats", "options", "times"), CASES)
def test_the_estimate_is_within_a_third(game, seats, options, times):
    players = tuple(Player(f"Bot {seat}", 100_000, "casual") for seat in range(seats))
    played = Simulation(game, players, options, seed=2).run(range(times)).steps / times
    chosen = resolve(games.find(game).about.all_options, options, game)
    assert expected_steps(game, chosen, seats) == pytest.approx(played, rel=1 / 3)
