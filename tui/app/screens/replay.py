"""Replaying a game on its own board."""

import asyncio
import threading
from collections.abc import Sequence
from functools import partial

from textual.timer import Timer

from engine.errors import Refused
from engine.replay import Replay
from engine.review import Review, review, reviewer
from saves.sitting import Sitting
from tui.app.screens.board import BoardScreen
from tui.app.views import notices
from tui.app.views.story import steps_around
from tui.app.views.timeline import step_at, timeline
from tui.app.widgets.jobs import start_job
from tui.board.board import Key
from tui.board.scene import scene_at
from tui.client import coaching
from tui.client.narration import Narrator
from tui.drawing.card import Card
from tui.drawing.layout import Size, fit
from tui.drawing.lines import BLANK, Line, joined, line, pressable
from tui.words import evening

_SPEEDS = (0.5, 1, 2, 4, 10)
"""Steps a second."""
_CHART_FROM_ROWS, _CHART_ROWS = 38, 3
_TRANSPORT = (
    ("home", "|◂"),
    ("up", "◂◂"),
    ("left", " ◂"),
    ("right", "▸ "),
    ("down", "▸▸"),
    ("end", "▸|"),
)
_COUNTER_WIDTH = 15


class _Cancelled(Exception):
    pass


class ReplayScreen(BoardScreen):
    def __init__(self, replay: Replay, *, review: bool = False) -> None:
        super().__init__(replay.game, scene_at(replay.game, replay.position, replay.viewer))
        self.replay, self.narrator = replay, Narrator(replay.game)
        self.top.pane.drawing = self._heading
        self.review: Review | None = None
        self._open_with_review = review
        self._card = ""
        self._typed = ""
        self._speed = 1
        self._playing: Timer | None = None
        self._cancel: threading.Event | None = None
        """Set to stop the review that is under way."""
        self._reviewed = 0

    def on_mount(self) -> None:
        self._show()
        if self._open_with_review:
            self.attempt(partial(self.press, "v"))

    def on_screen_suspend(self) -> None:
        self._stop()

    def on_unmount(self) -> None:
        self._stop()

    def on_resize(self) -> None:
        self.top.styles.height = self._heading_rows()

    def _heading_rows(self) -> int:
        return 1 + _CHART_ROWS * (self.app.size.height >= _CHART_FROM_ROWS)

    def story(self, size: Size) -> Sequence[Line]:
        return steps_around(self.narrator, self.replay, size)

    def prompt(self) -> Line:
        replay, game = self.replay, self.replay.game
        if self._cancel:
            done = f"{self._reviewed / max(1, game.position):.0%}"
            return line("Reviewing the game: ", (done, "turn"), ". Press esc to cancel.")
        if self._typed:
            return line("Go to step ", (f" {self._typed}_ ", "shout.gold"), " and press enter.")
        mistakes = self.review.mistakes if self.review else ()
        slip = next((each for each in mistakes if each.position == replay.position + 1), None)
        if slip and self.review:
            return line((coaching.mistake(game, self.review, slip), "bad"))
        buttons = joined(pressable((f" {face} ", "key"), key) for key, face in _TRANSPORT)
        notes = [f"{game.about.chapter} {replay.chapter()}"]
        notes += [evening.viewpoint(game, replay.viewer)] * game.about.secrets
        notes += [f"{_SPEEDS[self._speed]:g} steps a second"] * bool(self._playing)
        return line(buttons, (f"   {', '.join(notes)}", "soft"))

    def keys(self) -> Sequence[Key]:
        replay, game = self.replay, self.replay.game
        if self._card or self._cancel:
            return (Key("escape", "cancel" if self._cancel else "close", "esc"),)
        keys = [Key("", "step", "←→"), Key("", game.about.chapter, "↑↓")]
        if self._playing:
            return (
                Key("space", "pause"),
                Key("+", "faster"),
                Key("-", "slower"),
                *keys,
                Key("q", "leave"),
            )
        keys += [Key("space", "play"), Key("q", "leave"), *self.scroll_keys()]
        keys += [Key("tab", "view")] * (len(replay.viewers()) > 1)
        keys += [Key("m", "mistake")] * bool(self.review and self.review.mistakes)
        keys += [Key("v", "review")] * bool(game.ended)
        keys += [Key("o", "play on")] * bool(game.ended or not game.about.secrets)
        keys += [Key("g", "games")] * (len(replay.session.games) > 1)
        return (*keys, Key("", "go to", "0-9"), Key("?", "rules"))

    def card(self) -> Card | None:
        if self._card == "review" and self.review:
            drawing = partial(notices.review, self.narrator, self.review)
            return Card("Review", drawing, max(80, self.size.width * 4 // 5))
        if self._card == "games":
            return Card("Games", partial(notices.games, self.replay, self._typed))
        return None

    def press(self, key: str) -> None:
        if self.scrolled(key):
            return
        self.refusal = ""
        if key.isascii() and key.isdigit():
            self._typed = (self._typed + key)[:7]
        elif key == "backspace":
            self._typed = self._typed[:-1]
        elif key == "enter" and self._typed:
            number, self._typed = self._typed, ""
            self.press(f"{'game' if self._card == 'games' else 'step'} {number}")
        elif key == "escape" and (self._card or self._typed or self._cancel):
            self._stop()
            self._card = self._typed = ""
        elif key in ("+", "=", "-"):
            self._speed = max(0, min(len(_SPEEDS) - 1, self._speed + (-1 if key == "-" else 1)))
            self._play()
        elif key == "space" and not self._playing:
            self._card = ""
            self.replay.seek(0 if self.replay.step == self.replay.last else self.replay.step)
            self._play()
        else:
            self._pause()
            if not self._move(*key.partition(" ")[::2]):
                self._command(key)
        self._show()

    def _move(self, word: str, number: str) -> bool:
        """Whether the key was one that goes to another step."""
        replay = self.replay
        match word:
            case "left" | "right":
                replay.seek(replay.step + (1 if word == "right" else -1))
            case "up":
                replay.previous_chapter()
            case "down":
                replay.next_chapter()
            case "home" | "end":
                replay.seek(0 if word == "home" else replay.last)
            case "step" if int(number) > replay.last:
                raise Refused(f"The steps run from 0 to {replay.last:,}.")
            case "step":
                replay.seek(int(number))
            case "position":
                replay.seek(replay.step_of(int(number)))
            case "column":
                replay.seek(step_at(replay, int(number), self._timeline_size().width))
            case "game":
                self._stop()
                self.replay, self.review = Replay(replay.session, int(number)), None
                self.narrator = Narrator(self.replay.game)
            case _:
                return False
        self._card = self._typed = ""
        return True

    def _command(self, key: str) -> None:
        replay = self.replay
        if key in ("v", "m") and not self.review:
            reviewer(replay.game)
            if not self._cancel:
                self._cancel = threading.Event()
                start_job(self, "review", partial(self._analyse, self._cancel, key))
        elif key in ("v", "g"):
            wanted = "review" if key == "v" else "games"
            self._card = "" if self._card == wanted else wanted
        elif key == "m" and self.review:
            # Stop just before it, so that playing on from here tries it again.
            steps = [replay.step_of(each.position - 1) for each in self.review.mistakes]
            if not steps:
                raise Refused("Nobody made a mistake worth naming.")
            self._move("step", str(next((step for step in steps if step > replay.step), steps[0])))
        elif key == "tab":
            viewers = replay.viewers()
            replay.view_as(viewers[(viewers.index(replay.viewer) + 1) % len(viewers)])
        elif key == "o":
            self.app.sit(Sitting.branched(replay.log_so_far()))
        elif key == "?":
            self.app.open_rules(replay.game.about.name)
        elif key in ("q", "escape"):
            self.app.go_back()

    def _show(self, *, tumble: bool = False) -> None:
        replay = self.replay
        scene = scene_at(replay.game, replay.position, replay.viewer)
        self.show(
            replay.game, scene, self.narrator.shout(replay.position, replay.viewer), tumble=tumble
        )

    def _play(self) -> None:
        self._pause()
        self._playing = self.set_interval(1 / _SPEEDS[self._speed], self._tick)

    def _tick(self) -> None:
        replay = self.replay
        replay.seek(replay.step + 1)
        if replay.step == replay.last:
            self._pause()
        slow = _SPEEDS[self._speed] <= 2
        self._show(tumble=slow and replay.game.dice_seen(replay.position, replay.viewer))

    def _pause(self) -> None:
        if self._playing:
            self._playing.stop()
            self._playing = None

    def _stop(self) -> None:
        self._pause()
        if self._cancel:
            self._cancel.set()
            self._cancel = None

    async def _analyse(self, cancel: threading.Event, then: str) -> None:
        def progress(position: int) -> None:
            if cancel.is_set():
                raise _Cancelled
            self._reviewed = position

        self._reviewed = 0
        ticker = self.set_interval(0.1, self.board_view.redraw)
        try:
            result = await asyncio.to_thread(review, self.replay.game, progress)
        except _Cancelled:
            return
        finally:
            ticker.stop()
        if not cancel.is_set():
            self.review, self._cancel = result, None
            self.attempt(partial(self.press, then))

    def _title_width(self) -> int:
        return self.app.size.width * 2 // 5

    def _timeline_size(self) -> Size:
        width, rows = self.app.size.width, self._heading_rows() - 1
        if rows:
            return Size(width - 2, rows)
        return Size(max(2, width - self._title_width() - _COUNTER_WIDTH), 1)

    def _heading(self, size: Size) -> Sequence[Line]:
        replay, game = self.replay, self.replay.game
        seat = replay.viewer if replay.viewer >= 0 else next(iter(game.people), 0)
        rows = timeline(replay, self.review, seat, self._timeline_size())
        subject = f"chart: {game.names[seat]}" if self.review else game.about.title
        title = line((f" Replay {game.number}", "turn"), (" · ", "faint"), (subject, "strong"))
        counter = fit((f"{replay.step:,}/{replay.last:,} ", "soft"), _COUNTER_WIDTH, "right")
        if size.height == 1:
            return [line(fit(title, self._title_width() - 1), " ", rows[0], counter)]
        below = [BLANK] * (_CHART_ROWS // 2 * (len(rows) == 1)) + [line(" ", row) for row in rows]
        return [line(fit(title, size.width - _COUNTER_WIDTH), counter), *below]
