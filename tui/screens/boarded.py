"""What the table and the replay share: a board, a card over it, and live odds."""

import asyncio
from collections.abc import Sequence
from functools import partial
from typing import Any

from rich.text import Text
from textual import events
from textual.app import ComposeResult

from engine.coach import Chances, find_coach
from engine.game import Game
from engine.options import ODDS
from engine.records import replace
from tui import settings
from tui.drawing.layout import Size, line
from tui.drawing.scene import Scene
from tui.games import board_for
from tui.screens.keyed import KeyedScreen
from tui.widgets.board_view import BoardView
from tui.widgets.card import Card
from tui.widgets.jobs import start_job
from tui.words.wording import Shout

# The odds wait until the screen is painted and the keys have paused.
_ODDS_DELAY = 0.08


class BoardScreen(KeyedScreen):
    def __init__(self, game: Game, scene: Scene[Any]) -> None:
        super().__init__()
        board = board_for(game.rules)
        board.show(scene)
        self.board_view = BoardView(board, self.story, self._prompt)
        self.card = Card()
        self.refusal = ""
        """Why the last key did nothing. It stands in for the prompt until the next key."""

    def story(self, size: Size) -> Sequence[Text]:
        raise NotImplementedError

    def prompt(self) -> Text:
        raise NotImplementedError

    def lay_card(self) -> None:
        """Lay whichever card belongs on the board now, or none."""
        raise NotImplementedError

    def heading_rows(self) -> int:
        return 1

    def body(self) -> ComposeResult:
        self._fit()
        yield self.board_view
        yield self.card

    def on_resize(self, event: events.Resize) -> None:
        self._fit()
        self.lay_card()

    def refuse(self, reason: Exception) -> None:
        """In the prompt's place, unless a card may be covering that."""
        self.lay_card()
        if self.card.display:
            super().refuse(reason)
        else:
            self.refusal = " ".join(str(reason).splitlines())
        self.redraw()

    def scrolled(self, key: str) -> bool:
        if self.card.display and key in ("pageup", "pagedown"):
            self.card.move(5 if key == "pagedown" else -5)
            return True
        return self.board_view.page(key)

    def redraw(self) -> None:
        self.lay_card()
        self.board_view.dimmed = self.card.covers
        self.board_view.redraw()
        self.redraw_bars()

    def show(self, game: Game, scene: Scene[Any], shout: Shout | None, *, tumble: bool) -> None:
        view = self.board_view
        view.land()
        before = view.board.scene
        if view.board.rules is not game.rules:
            view.board = board_for(game.rules)
        elif before.viewer == scene.viewer or not game.about.secrets:
            # The last odds stay up until the new ones come, so that they do not blink.
            scene = replace(scene, chances=before.chances)
        view.show(scene, shout, tumble=tumble and self.app.settings.on(settings.ANIMATION.key))
        self.redraw()
        if game.options.on(ODDS.key):
            start_job(self, "odds", partial(self._work_out_odds, game, scene))

    def _prompt(self) -> Text:
        return line((self.refusal, "bad")) if self.refusal else self.prompt()

    def _fit(self) -> None:
        width, height = self.app.size
        self.top.styles.height = self.heading_rows()
        self.board_view.fit(Size(width, height - 1 - self.heading_rows()))

    async def _work_out_odds(self, game: Game, scene: Scene[Any]) -> None:
        def odds() -> Chances | None:
            coach = find_coach(game.rules)
            return coach.chances(scene.view) if coach else None

        await asyncio.sleep(_ODDS_DELAY)
        self.board_view.amend(chances=await asyncio.to_thread(odds))
