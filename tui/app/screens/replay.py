"""Replaying a game on its own board."""

import asyncio
import threading
from collections.abc import Sequence
from functools import partial

from textual.timer import Timer

from engine.errors import Refused
from engine.replay import Replay, Reviewing
from engine.review import Review
from engine.rules import REFEREE
from tui.app.screens.board import SCROLLING, BoardScreen
from tui.app.views import overlays
from tui.app.views.actions import ChangeSpeed, GoToGame, GoToStep, InReplay, Scroll
from tui.app.views.log import steps_around
from tui.app.views.timeline import timeline
from tui.app.widgets.jobs import start_job
from tui.client import coaching
from tui.client.narration import Narrator
from tui.drawing.actions import DIGITS, Action, Common, Digit, Legend, Step
from tui.drawing.layout import Size, fit
from tui.drawing.lines import BLANK, Line, clickable, joined, line
from tui.drawing.overlay import Overlay
from tui.words import evening

_SPEEDS = (0.5, 1, 2, 4, 10)
"""Steps a second."""
_CHART_FROM_ROWS, _CHART_ROWS = 38, 3
_BUTTONS = (
    (InReplay.START, "|◂"),
    (InReplay.PREVIOUS_CHAPTER, "◂◂"),
    (InReplay.PREVIOUS_STEP, " ◂"),
    (InReplay.NEXT_STEP, "▸ "),
    (InReplay.NEXT_CHAPTER, "▸▸"),
    (InReplay.END, "▸|"),
)
_VIEWS = (InReplay.NEXT_VIEW, InReplay.REVEAL, InReplay.CONCEAL)
_COUNTER_WIDTH = 15


class _Cancelled(Exception):
    pass


class ReplayScreen(BoardScreen):
    def __init__(self, replay: Replay, *, review: bool = False) -> None:
        super().__init__(replay.rules, replay.scene())
        self.replay = replay
        self.header.panel.drawing = self._heading
        self.review: Review | None = None
        self._open_with_review = review
        self._opened_by: Action | None = None
        """The action whose overlay is open."""
        self._typed = ""
        self._speed = 1
        self._playing: Timer | None = None
        self._cancel: threading.Event | None = None
        """Set to stop the review that is under way."""
        self._reviewed = 0.0

    @property
    def narrator(self) -> Narrator:
        return Narrator(self.replay.summary, self.replay.rules)

    def on_mount(self) -> None:
        self._show()
        if self._open_with_review:
            self.attempt(partial(self.perform, InReplay.REVIEW))

    def on_screen_suspend(self) -> None:
        self._stop()

    def on_unmount(self) -> None:
        self._stop()

    def on_resize(self) -> None:
        self.header.styles.height = self._heading_rows()

    def _heading_rows(self) -> int:
        return 1 + _CHART_ROWS if self.app.size.height >= _CHART_FROM_ROWS else 1

    def draw_log(self, size: Size) -> Sequence[Line]:
        return steps_around(self.narrator, self.replay, size)

    def prompt(self) -> Line:
        replay, game = self.replay, self.replay.summary
        if self._cancel:
            done = f"{self._reviewed:.0%}"
            return line("Reviewing the game: ", (done, "turn"), ". Press esc to cancel.")
        if self._typed:
            return line("Go to step ", (f" {self._typed}_ ", "shout.gold"), " and press enter.")
        mistakes = self.review.mistakes if self.review else ()
        slip = next((each for each in mistakes if each.position == replay.step + 1), None)
        if slip and self.review:
            return line((coaching.mistake(replay, self.review, slip), "bad"))
        buttons = joined(clickable((f" {face} ", "key"), action) for action, face in _BUTTONS)
        notes = [f"{game.about.chapter} {replay.chapter()}"]
        if game.about.secrets:
            notes.append(evening.viewpoint(game.names, replay.viewer))
        if self._playing:
            notes.append(f"{_SPEEDS[self._speed]:g} steps a second")
        return line(buttons, (f"   {', '.join(notes)}", "soft"))

    def actions(self) -> Sequence[Action]:
        do = InReplay
        escape = do.CANCEL if self._cancel else do.CLOSE if self._opened_by else do.ESCAPE
        moving = (do.STEPS, Legend(shown_as="↑↓", label=self.replay.summary.about.chapter))
        speed = (do.FASTER, do.SLOWER)
        reveal = do.CONCEAL if self.replay.viewer == REFEREE else do.REVEAL
        playing = (do.PAUSE, *speed, *moving) if self._playing else (*moving, do.PLAY, *speed)
        return (
            *(escape, *playing, Common.LEAVE, *SCROLLING),
            *(reveal, do.NEXT_VIEW, do.NEXT_MISTAKE, do.REVIEW, do.PLAY_ON, do.GAMES),
            *(do.TYPE_NUMBER, *DIGITS, Common.ERASE, do.GO_TO_NUMBER, Common.RULES),
            *(action for action, _ in _BUTTONS),
        )

    def is_offered(self, action: Action) -> bool:
        replay, game = self.replay, self.replay.summary
        can_reveal = game.about.secrets and REFEREE in replay.viewers()
        if self._opened_by == InReplay.REVIEW and action in _VIEWS and len(replay.viewers()) > 1:
            return can_reveal or action == InReplay.NEXT_VIEW
        if self._opened_by or self._cancel:
            return action in (InReplay.CANCEL, InReplay.CLOSE)
        match action:
            case ChangeSpeed():
                return self._playing is not None
            case InReplay.REVEAL | InReplay.CONCEAL:
                applies = can_reveal
            case InReplay.NEXT_VIEW:
                applies = len(replay.viewers()) > 1
            case InReplay.NEXT_MISTAKE:
                applies = bool(self.review and self.review.mistakes)
            case InReplay.REVIEW:
                applies = bool(game.outcome and not game.outcome.abandoned)
            case InReplay.PLAY_ON:
                applies = replay.can_play_on
            case InReplay.GAMES:
                applies = replay.game_count > 1
            case InReplay.TYPE_NUMBER | Common.RULES | Scroll():
                applies = super().is_offered(action)
            case _:
                return True
        return applies and not self._playing

    def overlay(self) -> Overlay | None:
        if self._opened_by == InReplay.REVIEW and self.review:
            drawing = partial(overlays.review, self.replay, self.review)
            return Overlay("Review", drawing, max(80, self.size.width * 4 // 5))
        if self._opened_by == InReplay.GAMES:
            return Overlay("Games", partial(overlays.games, self.replay, self._typed))
        return None

    def perform(self, action: Action) -> None:
        if isinstance(action, Scroll):
            self.board_view.scroll_rows(action.rows)
            return
        self.refusal = ""
        match action:
            case Digit(digit):
                self._typed = f"{self._typed}{digit}"[:7]
            case Common.ERASE:
                self._typed = self._typed[:-1]
            case InReplay.GO_TO_NUMBER if self._typed:
                number, self._typed = int(self._typed), ""
                is_game = self._opened_by == InReplay.GAMES
                self.perform(GoToGame(number) if is_game else GoToStep(number))
            case InReplay.CANCEL | InReplay.CLOSE | InReplay.ESCAPE if (
                self._opened_by or self._typed or self._cancel
            ):
                self._stop()
                self._opened_by, self._typed = None, ""
            case ChangeSpeed(by):
                self._speed = max(0, min(len(_SPEEDS) - 1, self._speed + by))
                self._play()
            case InReplay.PLAY:
                self._opened_by = None
                self.replay.seek(0 if self.replay.step == self.replay.last else self.replay.step)
                self._play()
            case _:
                self._pause()
                if not self._go(action):
                    self._command(action)
        self._show()

    def _go(self, action: Action) -> bool:
        """Whether the action was one that goes to another step."""
        replay = self.replay
        match action:
            case Step(by):
                replay.seek(replay.step + by)
            case InReplay.PREVIOUS_CHAPTER:
                replay.previous_chapter()
            case InReplay.NEXT_CHAPTER:
                replay.next_chapter()
            case InReplay.START:
                replay.seek(0)
            case InReplay.END:
                replay.seek(replay.last)
            case GoToStep(step) if step > replay.last:
                raise Refused(f"The steps run from 0 to {replay.last:,}.")
            case GoToStep(step):
                replay.seek(step)
            case GoToGame(number):
                self._stop()
                self.replay, self.review = replay.of_game(number), None
            case _:
                return False
        self._opened_by, self._typed = None, ""
        return True

    def _command(self, action: Action) -> None:
        replay = self.replay
        match action:
            case InReplay.REVIEW | InReplay.NEXT_MISTAKE if not self.review:
                work = replay.reviewing()
                if not self._cancel:
                    self._cancel = threading.Event()
                    start_job(self, "review", partial(self._analyse, work, self._cancel, action))
            case InReplay.REVIEW | InReplay.GAMES:
                self._opened_by = None if self._opened_by == action else action
            case InReplay.NEXT_MISTAKE if self.review:
                # Stop just before it, so that playing on from here tries it again.
                steps = [each.position - 1 for each in self.review.mistakes]
                if not steps:
                    raise Refused(coaching.no_mistakes(self.review))
                self._go(GoToStep(next((step for step in steps if step > replay.step), steps[0])))
            case InReplay.NEXT_VIEW:
                viewers = replay.viewers()
                self._view_as(viewers[(viewers.index(replay.viewer) + 1) % len(viewers)])
            case InReplay.REVEAL:
                self._view_as(REFEREE)
            case InReplay.CONCEAL:
                self._view_as(replay.viewers()[0])
            case InReplay.PLAY_ON:
                self.app.play_on_from(replay)
            case Common.RULES:
                self.app.open_rules(replay.summary.about.name)
            case Common.LEAVE | InReplay.ESCAPE:
                self.app.go_back()

    def _view_as(self, viewer: int) -> None:
        """A review belongs to one view, so one that is open is worked out again."""
        if viewer == self.replay.viewer:
            return
        self.replay.view_as(viewer)
        self._stop()
        was_open, self._opened_by, self.review = self._opened_by, None, None
        if was_open == InReplay.REVIEW:
            self._command(InReplay.REVIEW)

    def _show(self, *, tumble: bool = False) -> None:
        scene = self.replay.scene()
        self.show(self.replay.rules, scene, self.narrator.shout(scene.events), tumble=tumble)

    def _play(self) -> None:
        self._pause()
        self._playing = self.set_interval(1 / _SPEEDS[self._speed], self._tick)

    def _tick(self) -> None:
        replay = self.replay
        replay.seek(replay.step + 1)
        if replay.step == replay.last:
            self._pause()
        slow = _SPEEDS[self._speed] <= 2
        self._show(tumble=slow and replay.happenings(replay.step)[0].dice_fell)

    def _pause(self) -> None:
        if self._playing:
            self._playing.stop()
            self._playing = None

    def _stop(self) -> None:
        self._pause()
        if self._cancel:
            self._cancel.set()
            self._cancel = None

    async def _analyse(self, work: Reviewing, cancel: threading.Event, then: Action) -> None:
        def progress(done: float) -> None:
            if cancel.is_set():
                raise _Cancelled
            self._reviewed = done

        self._reviewed = 0
        ticker = self.set_interval(0.1, self.board_view.redraw)
        try:
            result = await asyncio.to_thread(work, progress)
        except _Cancelled:
            return
        finally:
            ticker.stop()
        if not cancel.is_set():
            self.review, self._cancel = result, None
            self.attempt(partial(self.perform, then))

    def _title_width(self) -> int:
        return self.app.size.width * 2 // 5

    def _timeline_size(self) -> Size:
        width, rows = self.app.size.width, self._heading_rows() - 1
        if rows:
            return Size(width - 2, rows)
        return Size(max(2, width - self._title_width() - _COUNTER_WIDTH), 1)

    def _heading(self, size: Size) -> Sequence[Line]:
        replay, game = self.replay, self.replay.summary
        seat = replay.followed_seat
        rows = timeline(replay, self.review, seat, self._timeline_size())
        subject = f"chart: {game.names[seat]}" if self.review else game.about.title
        title = line((f" Replay {game.number}", "turn"), (" · ", "faint"), (subject, "strong"))
        counter = fit((f"{replay.step:,}/{replay.last:,} ", "soft"), _COUNTER_WIDTH, "right")
        if size.height == 1:
            return [line(fit(title, self._title_width() - 1), " ", rows[0], counter)]
        margin = _CHART_ROWS // 2 if len(rows) == 1 else 0
        below = [BLANK] * margin + [line(" ", row) for row in rows]
        return [line(fit(title, size.width - _COUNTER_WIDTH), counter), *below]
