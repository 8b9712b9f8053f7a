"""What the table and the replay share: a board, a card over it, and live odds."""

import asyncio
from collections.abc import Sequence
from functools import partial
from typing import Any

from textual.app import ComposeResult

from engine.coach import Chances, find_coach
from engine.game import Game
from engine.options import ODDS
from engine.records import replace
from tui.app.screens.base import KeyedScreen
from tui.app.widgets.board_view import BoardView
from tui.app.widgets.jobs import start_job
from tui.board.board import Key
from tui.board.scene import Scene
from tui.client import settings
from tui.drawing.card import Card
from tui.drawing.layout import Size
from tui.drawing.lines import Line, line
from tui.games import board_for
from tui.words.wording import Shout

# The odds wait until the screen is painted and the keys have paused.
_ODDS_DELAY = 0.08
_PAGE = 5


class BoardScreen(KeyedScreen):
    def __init__(self, game: Game, scene: Scene[Any]) -> None:
        super().__init__()
        board = board_for(game.rules)
        board.show(scene)
        self.board_view = BoardView(board, self.story, self._prompt, self.redraw)
        self.refusal = ""
        """Why the last key did nothing. It stands in for the prompt until the next key."""

    def story(self, size: Size) -> Sequence[Line]:
        raise NotImplementedError

    def prompt(self) -> Line:
        raise NotImplementedError

    def card(self) -> Card | None:
        """The card that belongs on the board now."""
        raise NotImplementedError

    def body(self) -> ComposeResult:
        yield self.board_view

    def on_resize(self) -> None:
        self.call_after_refresh(self.redraw)

    def scroll_keys(self) -> Sequence[Key]:
        return [Key("pagedown", "scroll", "PgDn")] * self.board_view.overflows

    def refuse(self, reason: Exception) -> None:
        """In the prompt's place, unless a card may be covering that."""
        if self.card():
            super().refuse(reason)
        else:
            self.refusal = " ".join(str(reason).splitlines())
        self.redraw()

    def scrolled(self, key: str) -> bool:
        """Whether the key was one that scrolls."""
        if rows := {"pageup": -_PAGE, "pagedown": _PAGE}.get(key):
            self.board_view.move(rows)
        return bool(rows)

    def redraw(self) -> None:
        """A card or the footer would tell how the dice fall, so they wait for them to land."""
        view = self.board_view
        view.card = None if view.tumbling else self.card()
        view.redraw()
        if not view.tumbling:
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
        else:
            self.workers.cancel_group(self, "odds")

    def _prompt(self) -> Line:
        return line((self.refusal, "bad")) if self.refusal else self.prompt()

    async def _work_out_odds(self, game: Game, scene: Scene[Any]) -> None:
        def odds() -> Chances | None:
            coach = find_coach(game.rules)
            return coach.chances(scene.view) if coach else None

        await asyncio.sleep(_ODDS_DELAY)
        self.board_view.amend(chances=await asyncio.to_thread(odds))
