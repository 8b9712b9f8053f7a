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
from engine.study.simulation import Simulation, simulate

GAMES = 2000
# Seats, options, and the part of GAMES to play: the longer games are played less often.
TABLES = [
    (2, {}, 1),
    (3, {}, 1 / 4),
    (6, {}, 1 / 8),
    (2, {"hot_dice": True}, 1 / 4),
    (3, {"hot_dice": True}, 1 / 16),
    (2, {"target": 20_000}, 1 / 10),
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


def expert_against(rival, seats, games, options):
    table = {"Expert": "expert"} | {f"Rival {number}": rival for number in range(1, seats)}
    return simulate("farked", table, games=games, seed=1, options=options)["Expert"]


def without_luck(games):
    """The expert's share against the casual bot at Classic Farkle, and its 95% interval.

    The dice swamp its edge, so each game's result is taken less the luck of every throw. Luck
    averages nothing, so the mean is left as it was.
    """
    players = read_player("Expert,bot=expert"), read_player("Casual,bot=casual")
    simulation, results = Simulation("farkle", players, {}, 1), []
    for number in range(games):
        game = simulation.play(number)
        expert, coach = game.names.index("Expert"), find_coach(game.rules)
        result = game.winners.count(expert) / len(game.winners)
        for (before, after), entry in zip(pairwise(game.states), game.entries[1:], strict=True):
            if entry.faces:
                result -= coach.worth(after)[expert] - coach.mean_worth(before)[expert]
        results.append(result)
    share, error = mean(results), 1.96 * stdev(results) / sqrt(games)
    return share, share - error, share + error


def main(most_games=GAMES):
    print("| Seats | Options | Rivals | Games | Expert wins | 95% interval | Even share |")
    print("|---|---|---|---|---|---|---|")
    for seats, options, part in TABLES:
        games = max(1, int(most_games * part) // seats) * seats
        setting = ", ".join(f"{key}={value}" for key, value in options.items()) or "default"
        for name, rival in (("casual", "casual"), ("maximiser", maximiser)):
            result = expert_against(rival, seats, games, options)
            low, high = result.win_ci95
            figures = f"{result.win_share:.1%} | {low:.1%} to {high:.1%} | {1 / seats:.1%}"
            print(f"| {seats} | {setting} | {name} | {games:,} | {figures} |", flush=True)
    games = most_games // 10
    figures = "{:.1%} ({:.1%} to {:.1%})".format(*without_luck(games))
    print(f"\nClassic Farkle against casual, {games:,} games less their luck: {figures}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
