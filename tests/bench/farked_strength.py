"""Measure Farked's expert against the casual bot and against a player who maximises points.

    python -m tests.bench.farked_strength [GAMES]

One expert sits with copies of the rival, and the first seat rotates. The seed is fixed, so the
figures are the same on every machine.
"""

import sys
from functools import cache
from itertools import pairwise
from math import sqrt
from statistics import mean, stdev

from engine.coach import find_coach
from engine.games.farked.rules import BANK, FRESH, STEAL
from engine.games.farked.scoring import DICE
from engine.games.farked.throws import STEP, keeping
from engine.games.farked.turn import for_points, menus
from engine.session.players import read_player
from engine.study.simulation import Simulation

GAMES = 300
# The game, the seats, the rivals, and the part of GAMES to play: slow games are played less often.
TABLES = [
    ("farked", 2, "casual", 1),
    ("farked", 2, "maximiser", 1),
    ("farked", 3, "casual", 0.3),
    ("farkle", 2, "casual", 0.2),
]


@cache
def best_turn(scoring, hot_dice, least):
    return for_points(menus(scoring, hot_dice), least)


def maximiser(turn, rng):
    """Bank the most points a turn on average, stealing when that pays, and take a win on sight.

    In the last round it banks only to take the lead.
    """
    rules, state = turn.rules, turn.view
    least = rules.least_bank(state, turn.seat) // STEP
    best = best_turn(rules.scoring, rules.hot_dice, least)
    if state.loot:
        stolen = best.throw(state.loot.points // STEP, state.loot.dice)
        return STEAL if stolen > best.throw(0, DICE) else FRESH
    steps, banked = state.points // STEP, rules.bankable(state) // STEP
    goal = rules.target if state.closer is None else max(state.scores) + 1
    if BANK in turn.moves and state.scores[turn.seat] + banked * STEP >= goal:
        return BANK

    def points(move):
        if move == BANK:
            return banked if state.closer is None else 0
        take = keeping(rules.scoring, move.dice, state.cup)
        return best.throw(steps + take.steps, take.left)

    return max(turn.moves, key=points)


def without_luck(game, seats, rival, games):
    """The expert's share of wins, and its 95% margin.

    The dice swamp its edge, so each game's result is taken less the luck of every throw. Luck
    averages nothing however good the coach's estimates are, so the mean is left as it was.
    """
    rivals = [f"Rival {number}" for number in range(1, seats)]
    players = read_player("Expert,bot=expert"), *(read_player(f"{r},bot=casual") for r in rivals)
    own_bots = dict.fromkeys(rivals, maximiser) if rival == "maximiser" else {}
    simulation, results = Simulation(game, players, {}, 1, own_bots), []
    for number in range(games):
        played = simulation.play(number)
        expert, coach = played.names.index("Expert"), find_coach(played.rules)
        result = played.winners.count(expert) / len(played.winners)
        for (before, after), entry in zip(pairwise(played.states), played.entries[1:], strict=True):
            if entry.faces:
                result -= coach.worth(after)[expert] - coach.mean_worth(before)[expert]
        results.append(result)
    return mean(results), 1.96 * stdev(results) / sqrt(games)


def main(most_games=GAMES):
    print("| Game | Seats | Rivals | Games | Expert wins |\n| --- | --- | --- | --- | --- |")
    for game, seats, rival, part in TABLES:
        games = max(1, int(most_games * part) // seats) * seats
        share, margin = without_luck(game, seats, rival, games)
        figures = f"{games:,} | {share:.1%} ± {100 * margin:.1f}"
        print(f"| {game} | {seats} | {rival} | {figures} |", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
