"""Start, memory and key to repaint, beside those of another checkout.

Both are driven by their command lines alone, so their modules and saves need not be alike.
"""

from contextlib import ExitStack
from functools import partial

from engine import games
from tests.bench.opening import NOISE, STARTS, opened
from tests.bench.playing import KEYS_TIMED, Player, pooled
from tests.bench.rows import Row, in_turn, medians, p95
from tests.bench.terminal import ROOT

# Rounds that are not counted, in which each side compiles its modules.
_WARM_UP = 3


def _sides(stage, other):
    """Bytecode is kept apart, or a checkout that cannot be written would compile at every start."""
    return [{"checkout": each, "bytecode": stage.folder / "bytecode"} for each in (ROOT, other)]


def start(stage, other):
    play = partial(stage.bones, "play", "farked", "--seed", 1)
    sides = [partial(opened, partial(play, **where)) for where in _sides(stage, other)]
    in_turn(_WARM_UP, *sides)
    ours, theirs = map(medians, in_turn(STARTS, *sides))
    yield Row("start to a painted table", ours[0], str(other), theirs[0], "ms", NOISE)
    yield Row("memory at the table", ours[1], str(other), theirs[1], "MB", NOISE)


def keys(stage, other):
    with ExitStack() as stack:
        sides = [
            Player(stage, stack, game, **where).step
            for game in games.NAMES
            for where in _sides(stage, other)
        ]
        in_turn(_WARM_UP, *sides)
        samples = in_turn(KEYS_TIMED, *sides)
    ours, theirs = samples[::2], samples[1::2]
    yield Row("key to repaint, all games", pooled(ours), str(other), pooled(theirs), "ms", NOISE)
    # One game's 95th percentile rests on three keys, which is too few to hold to a limit.
    for game, here, there in zip(games.NAMES, ours, theirs, strict=True):
        yield Row(f"  {game}", p95(here), str(other), p95(there), "ms", None)
