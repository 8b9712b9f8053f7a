"""The processor's time for a repaint: on the canvas, and with the panels as Textual widgets."""

from functools import partial

from engine import games
from tests.bench.rows import Row, in_turn
from tests.bench.stage import TABLE_PAINTED

WARM_UP = 20
STEPS = 150
# The canvas is kept only while widgets cost more than this many times as much.
WORTH_A_CANVAS = 1.25


def panels(stage):
    costs = {game: _costs(stage, game) for game in games.NAMES}
    for game, (widgets, canvas) in costs.items():
        yield Row(f"a repaint as widgets, {game}", widgets, "the canvas", canvas, "ms", None)
    widgets, canvas = (sum(side) / len(costs) for side in zip(*costs.values(), strict=True))
    yield Row(
        "  over all games", widgets, "the canvas", canvas, "ms", WORTH_A_CANVAS, at_least=True
    )


def _costs(stage, game):
    with stage.one_board(game, "widgets") as widgets, stage.one_board(game, "canvas") as canvas:
        both = (widgets, canvas)
        for terminal in both:
            terminal.wait_for(*TABLE_PAINTED)
        sides = [partial(_step, terminal) for terminal in both]
        in_turn(WARM_UP, *sides)
        before = [terminal.cpu_seconds() for terminal in both]
        in_turn(STEPS, *sides)
        return [(t.cpu_seconds() - was) * 1000 / STEPS for t, was in zip(both, before, strict=True)]


def _step(terminal):
    terminal.press("k")
    terminal.settle()
