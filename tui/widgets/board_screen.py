"""What the table and the replay share: a board, its log, an overlay over it, and live odds."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from textual.app import ComposeResult
from textual.timer import Timer

from engine.hosting.scenes import Scene, live_chances
from engine.hosting.story import Happening
from engine.hosting.summaries import GameSummary
from engine.options import ODDS
from engine.records import replace
from engine.rules import AnyRules
from tui.client.narration import Narrator
from tui.drawing.actions import Action, Common
from tui.drawing.bars import footer_line
from tui.drawing.buttons import Button
from tui.drawing.layout import Size, clipped
from tui.drawing.lines import Line, clickable, line, wrapped
from tui.drawing.panel import Inset, Overlay
from tui.games import board_for
from tui.host.thinking import Think, in_a_thread
from tui.widgets.actions import GoToStep, Scroll
from tui.widgets.base_screen import BaseScreen
from tui.widgets.board_view import BoardView
from tui.widgets.jobs import start_job
from tui.widgets.textual_internals import paint_at_once
from tui.words.wording import Shout

if TYPE_CHECKING:
    from engine.study.replay import Replay

_ODDS_DELAY = 0.08
REFUSAL_SECONDS = 6.0
SCROLLING = (Scroll(5, key="pagedown", label="scroll", shown_as="PgDn"), Scroll(-5, key="pageup"))


def latest_steps(
    narrator: Narrator, story: Sequence[Happening], unread: int, size: Size
) -> list[Line]:
    """Draw the latest steps, with the last `unread` highlighted.

    If those do not all fit, the first line points to the rest.
    """
    lines: list[Line] = []
    shown = 0
    for happening in reversed(story):
        ink = "soft" if lines and shown >= unread else "strong"
        sentences = _sentences(narrator, [happening], ink, size.width)
        shown += len(lines) + sum(map(len, sentences)) <= size.height
        lines = _put_before(sentences, lines, size)
        if len(lines) >= size.height:
            break
    if unread > max(1, shown) and size.height > 1:
        more = line(("↑ l", "key"), (" for more since you last looked", "gold"))
        newest = _sentences(narrator, story[-shown - 1 :], "strong", size.width)
        lines = [more, *_put_before(newest, [], Size(size.width, size.height - 1))]
    return [clickable(each, Common.LOG) for each in lines]


def steps_around(narrator: Narrator, replay: "Replay", size: Size) -> list[Line]:
    """Draw the replay's step, those before it and a few to come. A click goes to one."""

    room = Size(size.width - 2, size.height)

    def drawn(step: int) -> list[list[Line]]:
        ink = "strong" if step == replay.step else "soft" if step < replay.step else "faint"
        mark = ("▶ " if step == replay.step else "  ", "turn")
        return [
            [clickable(line(mark, each), GoToStep(step)) for each in sentence]
            for sentence in _sentences(narrator, replay.happenings(step), ink, room.width)
        ]

    now = [each for sentence in drawn(replay.step) for each in sentence][: size.height]
    glimpse = (size.height - len(now)) // 3 if replay.step < replay.last else 0
    lines, earlier, later = now, replay.step, replay.step
    while earlier > 0 and len(lines) < size.height - glimpse:
        earlier -= 1
        lines = _put_before(drawn(earlier), lines, Size(size.width, size.height - glimpse))
    while later < replay.last and len(lines) < size.height:
        later += 1
        lines = lines + [each for sentence in drawn(later) for each in sentence]
    return lines[: size.height]


def _put_before(sentences: Sequence[list[Line]], lines: list[Line], size: Size) -> list[Line]:
    """Put sentences before the lines, the last first, for as long as they fit.

    One that fits only in part keeps its beginning.
    """
    for sentence in reversed(sentences):
        lines = clipped(sentence, Size(size.width, size.height - len(lines))) + lines
    return lines


def _sentences(
    narrator: Narrator, story: Sequence[Happening], ink: str, width: int
) -> list[list[Line]]:
    return [
        wrapped((told.text, ink if ink == "faint" else told.tone or ink), width)
        for happening in story
        for told in narrator.tell(happening)
    ]


class BoardScreen(BaseScreen):
    def __init__(self, rules: AnyRules, scene: Scene[Any], think: Think = in_a_thread) -> None:
        """Show a scene on its game's board. `rules` are as the scene's viewer knows them."""
        super().__init__()
        self._think = think
        board = board_for(rules)
        board.show(scene)
        self.board_view = BoardView(board, self.draw_log, self._prompt, self.buttons, self.redraw)
        self.footer.panel.drawing = self._draw_footer
        self.refusal = ""
        """Why the last key did nothing. It stands in for the prompt for a while."""
        self._refusal_timer: Timer | None = None
        self.odds_due: asyncio.TimerHandle | None = None

    def draw_log(self, size: Size) -> Sequence[Line]:
        raise NotImplementedError

    def prompt(self) -> Line:
        raise NotImplementedError

    def refusal_prompt(self) -> Line:
        return line((self.refusal, "bad"))

    def buttons(self) -> Sequence[Button]:
        return [replace(each, enabled=False) for each in self.board_view.board.buttons()]

    def overlay(self) -> Overlay | None:
        """The overlay that belongs on the board now."""
        raise NotImplementedError

    def inset(self) -> Inset | None:
        return None

    def tray_action(self) -> Action | None:
        """What a click on the dice does, if they have no action of their own."""
        return None

    def body(self) -> ComposeResult:
        yield self.board_view

    def on_resize(self) -> None:
        self.call_after_refresh(self.redraw)

    def is_offered(self, action: Action) -> bool:
        return not isinstance(action, Scroll) or self.board_view.overflows

    def attempt(self, work: Callable[[], None]) -> None:
        """Do what a key or a click asks, and show it at once unless more keys are waiting."""
        super().attempt(work)
        if not self.app.typeahead.has_more:
            paint_at_once(self)

    def refuse(self, reason: Exception) -> None:
        """Show a refusal in the prompt's place, or as a notice if an overlay may cover that."""
        if self.overlay():
            super().refuse(reason)
        else:
            self.refusal = " ".join(str(reason).splitlines())
            if self._refusal_timer:
                self._refusal_timer.stop()
            self._refusal_timer = self.set_timer(REFUSAL_SECONDS, self._withdraw_refusal)
        self.redraw()

    def open_rules(self, game: GameSummary) -> None:
        """Open the game's rules page, under the options in force."""
        from tui.widgets.pages import RulesScreen

        self.app.push_screen(RulesScreen(game.about.name, game.options))

    def redraw(self) -> None:
        """Draw the board and its surroundings again.

        An overlay or the footer would give away how the dice fall, so they wait for them to land.
        """
        view = self.board_view
        view.overlay = None if view.tumbling else self.overlay()
        view.inset = None if view.tumbling else self.inset()
        view.tray_action = None if view.tumbling else self.tray_action()
        view.redraw()
        if not view.tumbling:
            self.redraw_bars()

    def show(
        self, rules: AnyRules, scene: Scene[Any], shout: Shout | None, *, tumble: bool
    ) -> None:
        view = self.board_view
        view.end_tumble()
        before = view.board.scene
        if view.board.rules is not rules:
            view.board = board_for(rules)
        elif before.viewer == scene.viewer or not rules.about.secrets:
            # The last odds stay up until the new ones come, so that they do not blink.
            scene = replace(scene, chances=before.chances)
        view.show(scene, shout, tumble=tumble and self.app.tumbles_dice)
        self.redraw()
        self.update_odds()

    def update_odds(self) -> None:
        """Work out the odds afresh, once the screen is painted and the keys have paused."""
        self.workers.cancel_group(self, "odds")
        if self.odds_due:
            self.odds_due.cancel()
        # Not one of Textual's timers or workers, which would delay the frame.
        start = partial(self.call_later, self._start_on_the_odds)
        self.odds_due = asyncio.get_running_loop().call_later(_ODDS_DELAY, start)

    def _draw_footer(self, size: Size) -> Sequence[Line]:
        """Draw the footer, without the moves that have a button, so that it does not shift."""
        on_the_felt = () if self.board_view.overlay else [each.action for each in self.buttons()]
        keyed = set(self.keyed_actions()).difference(on_the_felt)
        listed = tuple(each for each in self.offered_actions() if each in keyed)
        return [footer_line(listed, size.width)]

    def _withdraw_refusal(self) -> None:
        self.refusal = ""
        self.redraw()

    def _prompt(self) -> Line:
        return self.refusal_prompt() if self.refusal else self.prompt()

    def _start_on_the_odds(self) -> None:
        self.odds_due = None
        if self.board_view.board.rules.options.on(ODDS.key):
            start_job(self, "odds", self._work_out_odds)

    async def _work_out_odds(self) -> None:
        board = self.board_view.board
        chances = await self._think(partial(live_chances, board.rules, board.scene.view))
        self.board_view.update_scene(chances=chances)
