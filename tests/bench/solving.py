"""Farked's solver and exact hints, beside those of the first release, in processor time.

Each side runs in a process of its own, in its own checkout.
"""

import os
import subprocess
import sys
from functools import partial
from pathlib import Path
from statistics import median

from tests.bench.rows import Row, in_turn

ROOT = Path(__file__).parents[2]

CLASSIC = """
from engine.games.farked.solution import LONGEST, SHIPPED
from engine.games.farked.solver import solve
terms = next(terms for terms, file in SHIPPED.items() if file == "classic.bin")
print(len(solve(terms, LONGEST).packed()))
"""
RELEASED = """
from tests.bench.solve_farked import solve
print(solve(200).nbytes)
"""
# The same games in any checkout, with a hint at every choice. The first game only warms up.
HINTS = """
import sys, time
from engine import simulate
from engine.coach import find_coach
times = []
def player(turn, rng):
    started = time.process_time()
    find_coach(turn.rules).advise(turn)
    times.append(time.process_time() - started)
    return turn.moves[0] if turn.view.cup < 5 else turn.moves[-1]
simulate(sys.argv[1], {"Ann": player, "Bo": player}, games=1, seed=1)
times.clear()
simulate(sys.argv[1], {"Ann": player, "Bo": player}, games=int(sys.argv[2]), seed=2)
print(1000 * sum(times) / len(times))
"""


def run(checkout, script, *arguments):
    """The number that a script prints, its milliseconds, and its peak megabytes."""
    command = [sys.executable, "-B", "-c", script, *arguments]
    environment = {**os.environ, "PYTHONPATH": str(checkout)}
    with subprocess.Popen(command, cwd=checkout, env=environment, stdout=subprocess.PIPE) as child:
        printed = child.stdout.read()
        _, _, used = os.wait4(child.pid, 0)
    kilobytes = used.ru_maxrss / (1024 if sys.platform == "darwin" else 1)
    return float(printed), 1000 * (used.ru_utime + used.ru_stime), kilobytes / 1024


def solving(other):
    (size, ours, memory), (_, theirs, _) = run(ROOT, CLASSIC), run(other, RELEASED)
    yield Row("solving Classic Farkle", ours, "its default Farked", theirs, "ms", 6)
    yield Row("  memory", memory, "the limit", 500, "MB", 1)
    yield Row("  the solution", size, "the limit", 200_000, "B", 1)
    for game, games in (("farked", "10"), ("farkle", "3")):
        sides = (partial(run, checkout, HINTS, game, games) for checkout in (ROOT, other))
        ours, theirs = (median(each[0] for each in side) for side in in_turn(3, *sides))
        yield Row(f"an exact hint, {game}", ours, str(other), theirs, "ms", 1)
