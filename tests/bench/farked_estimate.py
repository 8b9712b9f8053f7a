"""Measure Farked's estimate: against solutions at two seats, and against playouts at more.

    python -m tests.bench.farked_estimate [solutions] [playouts]

Positions come from games among casual bots, and an error is that of the seat it is worst for, in
points of chance. The seed is fixed, so the figures are the same on every machine. The exit status
is 1 if a table is out by more than 2 points on average, or 6 at worst.
"""

import sys
from functools import reduce
from operator import sub
from random import Random
from statistics import fmean, stdev
from unittest.mock import patch

from engine.bots import TurnOf, find_bot
from engine.coach import find_coach
from engine.games.farked.about import BOXED, CLASSIC
from engine.games.farked.outlook import Outlook
from engine.games.farked.solution import LONGEST, shipped_for
from engine.games.farked.solver import solve
from engine.games.farked.terms import Terms
from tests.support import open_table, play_out

MEAN, WORST = 2, 6
SOLVED = {
    "Farked": {},
    "Classic Farkle": CLASSIC.values,
    "Boxed Farkle": BOXED.values,
    "Hot dice": {"hot_dice": True},
    "No steals": {"steals": False},
    "No steals, last round": {"steals": False, "last_round": True},
    "Least bank 350": {"min_bank": 350},
    "Classic, least bank 1,000": {**CLASSIC.values, "min_bank": 1000},
}
TARGETS = [1000] * 20 + [2500] * 10 + [10_000] * 5
# A name, the options, the seats of each game, and the playouts from a position.
CROWDED = [
    ("Farked to 2,500", {"target": 2500}, [3, 4, 5, 6, 7, 8] * 2, 32),
    ("Farked to 10,000", {}, [3, 4, 6], 32),
    ("Last round, to 2,500", {"target": 2500, "last_round": True}, [3, 4, 6, 8], 32),
    ("Classic Farkle to 1,000", {**CLASSIC.values, "target": 1000}, [3, 4, 5, 6, 7, 8], 12),
    ("Classic Farkle to 10,000", CLASSIC.values, [3, 4, 8], 12),
]


def game_of(seats, seed, options):
    table = open_table("farked", seats, seed=seed, **options)
    return play_out(table, steps=100_000, bot=find_bot("farked", "casual")).game


def distance(chances, others):
    return 100 * max(map(abs, map(sub, chances, others)))


def against_solution(options):
    """The errors at every position, and how often a move's cost is within its margin."""
    errors, covered, solution = [], [], None
    for seed, target in enumerate(TARGETS):
        game = game_of(2, seed, {**options, "target": target})
        rules = game.rules
        solution = solution or shipped_for(rules) or solve(Terms.under(rules.options), LONGEST)
        with patch("engine.games.farked.coach.solution_for", return_value=None):
            coach, truth = find_coach(rules), Outlook(rules, solution)
        for state in game.states[:-1]:
            errors.append(distance(coach.worth(state), truth.chances(state)))
            if state.phase != "throw":
                best, *others = coach.advise(TurnOf.at(rules, state, state.seat)).ranked
                for other in others:
                    cost = truth.chance_after(state, best.move) - truth.chance_after(
                        state, other.move
                    )
                    covered.append(abs(best.value - other.value - cost) <= other.margin)
    return errors, f"{fmean(covered):.0%} of costs within their margins"


def playout(coach, state, rng):
    """Each seat's result when experts play on, less the luck of every throw.

    Luck averages nothing however good the estimate is, so this has the same mean as the result
    itself, and far less spread.
    """
    rules, expert, result = coach.rules, find_bot("farked", "expert"), [0.0] * len(state.scores)
    while state.phase != "over":
        if state.phase == "throw":
            mean, faces = coach.mean_worth(state), tuple(rng.choices(range(1, 7), k=state.cup))
            state = reduce(rules.apply, rules.thrown(state, faces), state)
            result = list(map(sub, result, map(sub, coach.worth(state), mean)))
        else:
            move = expert(TurnOf.at(rules, state, state.seat), rng)
            state = reduce(rules.apply, rules.decide(state, move), state)
    return [sum(parts) for parts in zip(result, coach.worth(state), strict=True)]


def against_playouts(options, tables, playouts):
    """The errors at the start of each game's last three turns, within one, and at any moment."""
    errors, noise, rng = [], [], Random(1)
    for seed, seats in enumerate(tables):
        game = game_of(seats, seed, options)
        coach, states = find_coach(game.rules), game.states[:-1]
        ending = [state for state in states if state.turn > states[-1].turn - 3]
        starts = {state.turn: state for state in reversed(ending)}.values()
        for state in (*starts, rng.choice(ending), rng.choice(states)):
            by_seat = list(zip(*(playout(coach, state, rng) for _ in range(playouts)), strict=True))
            errors.append(distance(coach.worth(state), map(fmean, by_seat)))
            noise.append(100 * max(map(stdev, by_seat)) / playouts**0.5)
    return errors, f"the playouts' own standard error is {fmean(noise):.1f}"


def measured(parts):
    if "solutions" in parts:
        yield from ((name, *against_solution(options)) for name, options in SOLVED.items())
    if "playouts" in parts:
        yield from ((name, *against_playouts(*table)) for name, *table in CROWDED)


def main(parts):
    print("| Table | Positions | Mean | Worst | |\n| --- | --- | --- | --- | --- |")
    missed = False
    for name, errors, note in measured(parts or ("solutions", "playouts")):
        mean, worst = fmean(errors), max(errors)
        print(f"| {name} | {len(errors):,} | {mean:.1f} | {worst:.1f} | {note} |", flush=True)
        missed |= mean > MEAN or worst > WORST
    return missed


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
