"""How often each bot clears the road, and how long its runs would take a person.

The runs are those of `bones simulate road` with the same seed.
"""

import argparse
from statistics import mean, quantiles

from engine.games import parts_of
from engine.road.runs import RoadSimulation
from engine.study.simulation import Tally, tally_of


def minutes_of(session):
    """Estimate a session's length from its steps, as the games' lengths are."""
    seconds = (g.position * parts_of(g.about.name).seconds_a_step for g in session.games)
    return sum(seconds) / 60


def report(bot, runs):
    """Sum up runs, each given as its houses won, whether it was cleared, and its minutes."""
    tallies = (tally_of(0, [is_cleared], [0]) for _, is_cleared, _ in runs)
    result = sum(tallies, Tally(0, 0, (0,), (0,), (0,))).result(0)
    low, high = result.win_ci95
    print(f"{bot}: clears {result.win_share:.1%} ({low:.1%} to {high:.1%}) of {len(runs)} runs")
    print("  by houses won:", [sum(won == each for won, _, _ in runs) for each in range(8)])
    cleared = [minutes for _, is_cleared, minutes in runs if is_cleared]
    for label, minutes in (("all", [minutes for _, _, minutes in runs]), ("cleared", cleared)):
        if minutes[1:]:
            first, _, third = quantiles(minutes)
            print(f"  minutes, {label}: mean {mean(minutes):.0f}, half in {first:.0f}-{third:.0f}")


def played(bot, seed, number):
    session = RoadSimulation(bot, seed).play(number)
    return session.run.won, session.run.is_cleared, minutes_of(session)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bots", nargs="*", default=["random", "casual", "expert"])
    parser.add_argument("--runs", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    for bot in given.bots:
        report(bot, [played(bot, given.seed, number) for number in range(given.runs)])
