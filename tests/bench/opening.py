"""Opening the app: from the start of the process to a painted screen, and what it then holds."""

import time
from functools import partial

from engine import games
from tests.bench.rows import Row, in_turn, medians
from tests.bench.stage import PEER, TABLE_PAINTED, fullest
from tests.bench.tables import fullest_flags

ROUNDS = 11
# A median of eleven starts can be a tenth out, which is more than their limit leaves.
STARTS = 61
IDLE_SECONDS = 4
# Long enough for the live odds to arrive, and so for the coach to be in memory.
_AT_REST = 0.2
# What two equal things may differ by, where the target is no difference.
NOISE = 1.1


def opened(launch, texts=TABLE_PAINTED):
    """Milliseconds to the painted screen, and resident megabytes once it is at rest."""
    with launch() as terminal:
        painted = terminal.wait_for(*texts)
        terminal.settle(_AT_REST)
        return painted, terminal.megabytes()


def resumed(stage, save):
    return opened(partial(stage.bones, "resume", home=stage.home([save])))


def start(stage):
    play = partial(stage.bones, "play", "farked", "--seed", 1)
    sides = (
        partial(opened, play),
        partial(opened, partial(play, "--set", "odds=off", "--set", "hints=off")),
        partial(opened, stage.peer, ["Press a key"]),
    )
    ours, uncoached, peer = map(medians, in_turn(STARTS, *sides))
    yield Row("start to a painted table", ours[0], PEER, peer[0], "ms", 1.25)
    yield Row("memory at the table", ours[1], PEER, peer[1], "MB", 1.3)
    yield Row("start with the coach", ours[0], "without it", uncoached[0], "ms", NOISE)


def idle(stage):
    with stage.bones("play", "farked", "--seed", 1) as terminal:
        terminal.wait_for(*TABLE_PAINTED)
        terminal.settle(0.5)
        before = terminal.cpu_seconds()
        time.sleep(IDLE_SECONDS)
        share = (terminal.cpu_seconds() - before) / IDLE_SECONDS
    yield Row("CPU while waiting for a person", share * 100, "one core", 100, "%", 0.01)


def resume(stage):
    for game in games.NAMES:
        new = partial(opened, partial(stage.bones, "play", *fullest_flags(game)))
        long = partial(resumed, stage, fullest(game, 10_000))
        ours, theirs = map(medians, in_turn(ROUNDS, long, new))
        yield Row(f"resume 10,000 steps, {game}", ours[0], "a new session", theirs[0], "ms", 1.5)


def linear(stage):
    sides = [partial(resumed, stage, fullest("farked", steps)) for steps in (100_000, 10_000)]
    ours, theirs = map(medians, in_turn(3, *sides))
    yield Row("resume 100,000 steps", ours[0], "10,000 steps", theirs[0], "ms", 10)
    yield Row("memory at 100,000 steps", ours[1], "10,000 steps", theirs[1], "MB", 10)


def disk(stage):
    for game in games.NAMES:
        save = fullest(game, 10_000)
        yield Row(f"a step on disk, {game}", len(save.data) / save.steps, "the limit", 100, "B", 1)
