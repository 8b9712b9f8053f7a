"""A game's fullest board and nothing else. Every key makes a step.

python -m tests.bench.one_board GAME canvas|widgets
"""

import gc
import sys
from random import Random

from rich.console import Console
from textual.app import App

from engine.bots import find_bot
from engine.hosting.scenes import scene_at
from engine.hosting.story import Story
from engine.hosting.summaries import summary_of
from engine.rules import ONLOOKER
from tests.bench.panel_widgets import WidgetBoard
from tests.bench.tables import fullest_table
from tests.support import step
from tui.app.themes import theme_of
from tui.app.views.log import latest_steps
from tui.app.widgets.board_view import BoardView
from tui.client.narration import Narrator
from tui.drawing.inks import PALETTES, inks
from tui.drawing.lines import line
from tui.games import board_for

WAYS = {"canvas": BoardView, "widgets": WidgetBoard}


class OneBoard(App):
    # The margin leaves the rows of the table's two bars.
    CSS = "Screen > * { height: 1fr; margin: 1 0; }"

    def __init__(self, game, way):
        super().__init__()
        self.register_theme(theme_of("tavern", PALETTES["tavern"]))
        self.theme = "tavern"
        self.ink_console = Console(theme=inks(PALETTES["tavern"]))
        self._table, self._rng, self._bot = fullest_table(game), Random(1), find_bot(game, "casual")
        self._start()
        board = board_for(self._table.game.rules)
        board.show(self._scene())
        self._view = WAYS[way](board, self._draw_log, self._prompt, board.buttons, lambda: None)

    def compose(self):
        yield self._view

    def on_key(self):
        table = self._table
        if table.game.ended:
            table.again()
            self._start()
        else:
            step(table, self._rng, self._bot)
        self._story.catch_up()
        scene = self._scene()
        self._view.show(scene, self._narrator.shout(scene.events))
        self._view.redraw()

    def _start(self):
        self._narrator = Narrator(summary_of(self._table.game))
        self._story = Story(self._table.game, ONLOOKER)
        self._story.catch_up()

    def _scene(self):
        return scene_at(self._table.game, self._table.game.position, ONLOOKER)

    def _draw_log(self, size):
        return latest_steps(self._narrator, self._story.happenings, 1, size)

    def _prompt(self):
        turn = self._view.board.scene.turn
        return line("" if turn is None else f"{self._table.game.names[turn]} is playing…")


if __name__ == "__main__":
    app = OneBoard(*sys.argv[1:])
    # As Bones has it.
    gc.freeze()
    gc.set_threshold(10_000)
    app.run()
