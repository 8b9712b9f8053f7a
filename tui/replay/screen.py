"""Replaying a game on its own board."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.timer import Timer
from textual.widget import Widget

from engine.errors import Refused
from engine.rules import ONLOOKER
from engine.session.log import Speech
from engine.study.replay import Replay
from engine.study.review import Review, ReviewJob
from engine.study.viewpoints import ALL, Viewpoint
from tui.client.narration import Narrator
from tui.drawing.actions import DIGITS, Action, Common, Digit, Legend, NextOrPrevious
from tui.drawing.buttons import Button
from tui.drawing.layout import Size
from tui.drawing.lines import Line, line, wrapped
from tui.drawing.panel import Inset, Overlay
from tui.learning.drill_screen import open_mistakes
from tui.learning.reviews import compute_review
from tui.learning.training import is_flawless
from tui.learning.words import go_to_next_mistake, mistake
from tui.replay.panels import draw_games, draw_heading, draw_review, heading_rows
from tui.widgets.actions import ChangeSpeed, GoToGame, GoToStep, InReplay, Scroll
from tui.widgets.board_screen import SCROLLING, BoardScreen, steps_around
from tui.widgets.jobs import start_job
from tui.words import evening

_SPEEDS = (0.5, 1, 2, 4, 10)
"""Steps a second."""

_BUTTONS = (
    (InReplay.START, "|◂"),
    (InReplay.PREVIOUS_CHAPTER, "◂◂"),
    (InReplay.PREVIOUS_STEP, "◂"),
    (InReplay.NEXT_STEP, "▸"),
    (InReplay.NEXT_CHAPTER, "▸▸"),
    (InReplay.END, "▸|"),
)
_WIDTH_FOR_ENDS = 60
_MOST_DIGITS = 7
_VIEWS = (InReplay.NEXT_VIEW, InReplay.REVEAL, InReplay.CONCEAL)


class Autoplay:
    def __init__(self, owner: Widget, tick: Callable[[], None]) -> None:
        self._owner, self._tick = owner, tick
        self._speed = 1
        self._timer: Timer | None = None

    @property
    def is_playing(self) -> bool:
        return self._timer is not None

    @property
    def steps_a_second(self) -> float:
        return _SPEEDS[self._speed]

    def play(self, faster_by: int = 0) -> None:
        self.pause()
        self._speed = max(0, min(len(_SPEEDS) - 1, self._speed + faster_by))
        self._timer = self._owner.set_interval(1 / self.steps_a_second, self._tick)

    def pause(self) -> None:
        if self._timer:
            self._timer.stop()
            self._timer = None


class Reviewer:
    """Works out one review at a time."""

    def __init__(self, owner: Widget, show: Callable[[Review], None]) -> None:
        """Set up for a screen. `show` is given the review as it grows, and then whole."""
        self._owner, self._show = owner, show
        self.is_busy = False

    def start(self, work: ReviewJob, then: Callable[[], None]) -> None:
        if not self.is_busy:
            self.is_busy = True
            start_job(self._owner, "review", partial(self._run, work, then))

    def cancel(self) -> None:
        self.is_busy = False
        self._owner.workers.cancel_group(self._owner, "review")

    async def _run(self, work: ReviewJob, then: Callable[[], None]) -> None:
        review = await compute_review(work, self._show)
        self.is_busy = False
        self._show(review)
        then()


class ReplayScreen(BoardScreen):
    def __init__(self, replay: Replay, *, review: bool = False) -> None:
        super().__init__(replay.rules, replay.scene())
        self.replay = replay
        self.review: Review | None = None
        self._so_far: Review | None = None
        """The part of a review that is still being worked out."""
        self._open_with_review = review
        self._opened_by: Action | None = None
        """The action whose overlay is open."""
        self._typed = ""
        self._autoplay = Autoplay(self, self._tick)
        self._reviewer = Reviewer(self, self._take_review)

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
        self.header.styles.height = heading_rows(self.app.size.height)

    def draw_header(self, size: Size) -> Sequence[Line]:
        return draw_heading(self.replay, self.review, size)

    def draw_log(self, size: Size) -> Sequence[Line]:
        return steps_around(self.narrator, self.replay, size)

    def inset(self) -> Inset | None:
        """Give a step in which something was said all the room that it needs."""
        happenings = self.replay.happenings(self.replay.step)
        if not any(isinstance(event, Speech) for each in happenings for event in each.events):
            return None
        told = [sentence for each in happenings for sentence in self.narrator.tell(each)]

        def draw(size: Size) -> list[Line]:
            return [
                row for each in told for row in wrapped((each.text, each.tone or ""), size.width)
            ]

        rows = len(draw(Size(self.app.size.width - 4, 0)))
        return Inset(f"Step {self.replay.step}", draw, wide=True, rows=rows)

    def prompt(self) -> Line:
        replay, game = self.replay, self.replay.summary
        if self._reviewer.is_busy:
            done = f"{self._so_far.done if self._so_far else 0:.0%}"
            return line("Reviewing the game: ", (done, "turn"), ". Press esc to cancel.")
        if self._typed:
            return line("Go to step ", (f" {self._typed}_ ", "shout.gold"), " and press enter.")
        mistakes = self.review.mistakes if self.review else ()
        slip = next((each for each in mistakes if each.position == replay.step + 1), None)
        if slip and self.review:
            return line((mistake(replay, self.review, slip), "bad"))
        notes = [f"{game.about.chapter} {replay.chapter()}"]
        if replay.has_secrets:
            notes.append(evening.viewpoint(game.names, replay.viewpoint))
        if self._autoplay.is_playing:
            notes.append(f"{self._autoplay.steps_a_second:g} steps a second")
        return line((", ".join(notes), "soft"))

    def buttons(self) -> Sequence[Button]:
        step, last = self.replay.step, self.replay.last
        back = [Button(*each, enabled=step > 0) for each in _BUTTONS[:3]]
        on = [Button(*each, enabled=step < last) for each in _BUTTONS[3:]]
        play = InReplay.PAUSE if self._autoplay.is_playing else InReplay.PLAY
        buttons = [*back, Button(play, width=len(InReplay.PAUSE.label)), *on]
        # The timeline's ends do for the first and the last.
        return buttons if self.size.width >= _WIDTH_FOR_ENDS else buttons[1:-1]

    def actions(self) -> Sequence[Action]:
        do = InReplay
        escape = do.CANCEL if self._reviewer.is_busy else do.CLOSE if self._opened_by else do.ESCAPE
        moving = (do.STEPS, Legend(shown_as="↑↓", label=self.replay.summary.about.chapter))
        speed = (do.FASTER, do.SLOWER)
        reveal = do.CONCEAL if self.replay.viewpoint == ALL else do.REVEAL
        playing = (do.PAUSE if self._autoplay.is_playing else do.PLAY, *speed)
        review = (do.NEXT_MISTAKE, do.REVIEW, do.LEARN)
        scrolling = (do.SCROLL_UP, do.SCROLL_DOWN) if self._opened_by else ()
        taken = {each.key for each in scrolling}
        return (
            *(escape, *scrolling, *playing, Common.LEAVE, *SCROLLING, reveal, do.NEXT_VIEW),
            *(() if self.replay.summary.about.is_pure_luck else review),
            *(*moving, do.PLAY_ON, do.GAMES),
            *(do.TYPE_NUMBER, *DIGITS, Common.ERASE, do.GO_TO_NUMBER, Common.RULES),
            *(action for action, _ in _BUTTONS if action.key not in taken),
        )

    def is_offered(self, action: Action) -> bool:
        replay, game = self.replay, self.replay.summary
        can_reveal = replay.has_secrets and ALL in replay.viewpoints
        if self._opened_by == InReplay.REVIEW and action in _VIEWS and len(replay.viewpoints) > 1:
            return len(self._ring()) > 1 if action == InReplay.NEXT_VIEW else can_reveal
        if self._opened_by or self._reviewer.is_busy:
            return action in (InReplay.CANCEL, InReplay.CLOSE, InReplay.SCROLL_DOWN, Common.RULES)
        match action:
            case ChangeSpeed():
                return self._autoplay.is_playing
            case InReplay.REVEAL | InReplay.CONCEAL:
                applies = can_reveal
            case InReplay.NEXT_VIEW:
                applies = len(self._ring()) > 1
            case InReplay.NEXT_MISTAKE:
                applies = bool(self.review and self.review.mistakes)
            case InReplay.LEARN:
                applies = bool(self.review and not is_flawless(replay, self.review))
            case InReplay.REVIEW:
                applies = bool(game.outcome and not game.outcome.abandoned)
            case InReplay.PLAY_ON:
                applies = replay.can_play_on
            case InReplay.GAMES:
                applies = replay.game_count > 1
            case InReplay.TYPE_NUMBER | Scroll():
                applies = super().is_offered(action)
            case _:
                return True
        return applies and not self._autoplay.is_playing

    def takes_any_key(self) -> bool:
        return self._autoplay.is_playing

    def overlay(self) -> Overlay | None:
        if self._opened_by == InReplay.REVIEW and (review := self.review or self._so_far):
            drawing = partial(draw_review, self.replay, review)
            title = "Review" if self.review else f"Reviewing the game: {review.done:.0%}"
            return Overlay(title, drawing, max(80, self.size.width * 4 // 5))
        if self._opened_by == InReplay.GAMES:
            return Overlay("Games", partial(draw_games, self.replay, self._typed))
        return None

    def perform(self, action: Action) -> None:
        if isinstance(action, Scroll):
            self.board_view.scroll_rows(action.rows)
            return
        self.refusal = ""
        match action:
            case Digit() if len(self._typed) == _MOST_DIGITS:
                raise Refused(f"A number has at most {_MOST_DIGITS} digits here.")
            case Digit(digit):
                self._typed += str(digit)
            case Common.ERASE:
                self._typed = self._typed[:-1]
            case InReplay.GO_TO_NUMBER if self._typed:
                number, self._typed = int(self._typed), ""
                is_game = self._opened_by == InReplay.GAMES
                self.perform(GoToGame(number) if is_game else GoToStep(number))
            case InReplay.CANCEL | InReplay.CLOSE | InReplay.ESCAPE if (
                self._opened_by or self._typed or self._reviewer.is_busy
            ):
                self._stop()
                self._opened_by, self._typed = None, ""
            case ChangeSpeed(by):
                self._autoplay.play(by)
            case InReplay.PLAY:
                self._opened_by = None
                self.replay.seek(0 if self.replay.step == self.replay.last else self.replay.step)
                self._autoplay.play()
            case _:
                self._autoplay.pause()
                if not self._go(action):
                    self._command(action)
        self._show()

    def _go(self, action: Action) -> bool:
        """Go to the step that an action asks for. False if it is another kind of action."""
        replay = self.replay
        match action:
            case NextOrPrevious(by):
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
            case InReplay.REVIEW if not self.review:
                self._reviewer.start(replay.reviewing(), self.redraw)
                self._opened_by = action
            case InReplay.NEXT_MISTAKE | InReplay.LEARN if not self.review:
                then = partial(self.attempt, partial(self.perform, action))
                self._reviewer.start(replay.reviewing(), then)
            case InReplay.REVIEW | InReplay.GAMES:
                self._opened_by = None if self._opened_by == action else action
            case InReplay.NEXT_MISTAKE if self.review:
                go_to_next_mistake(replay, self.review)
                self._go(GoToStep(replay.step))
            case InReplay.LEARN:
                start_job(self, "mistakes", partial(open_mistakes, self.app, replay))
            case InReplay.NEXT_VIEW:
                views = self._ring()
                self._view_as(views[(views.index(replay.viewpoint) + 1) % len(views)])
            case InReplay.REVEAL:
                self._view_as(ALL)
            case InReplay.CONCEAL:
                self._view_as(replay.viewpoints[0])
            case InReplay.PLAY_ON:
                self.app.play_on_from(replay)
            case Common.RULES:
                self.open_rules(replay.summary)
            case Common.LEAVE | InReplay.ESCAPE:
                self.app.go_back()

    def _ring(self) -> Sequence[Viewpoint]:
        """The views that tab goes round. It leads to no seat's secrets until all are revealed."""
        views = self.replay.viewpoints
        if views[0] == ALL:
            return views
        safe = [each for each in views if each.viewer in (ONLOOKER, views[0].viewer)]
        return safe if self.replay.viewpoint in safe else [v for v in views if v not in safe]

    def _view_as(self, viewpoint: Viewpoint) -> None:
        """Change the view, and work out any open review again for the new one."""
        if viewpoint == self.replay.viewpoint:
            return
        self.replay.view_as(*viewpoint)
        was_open, self._opened_by, self.review = self._opened_by, None, None
        self._stop()
        if was_open == InReplay.REVIEW:
            self._command(InReplay.REVIEW)

    def _show(self, *, tumble: bool = False) -> None:
        scene = self.replay.scene()
        self.show(self.replay.rules, scene, self.narrator.shout(scene.events), tumble=tumble)

    def _tick(self) -> None:
        replay = self.replay
        replay.seek(replay.step + 1)
        if replay.step == replay.last:
            self._autoplay.pause()
        slow = self._autoplay.steps_a_second <= 2
        self._show(tumble=slow and replay.happenings(replay.step)[0].dice_fell)

    def _stop(self) -> None:
        self._autoplay.pause()
        self._reviewer.cancel()
        self._so_far = None
        if not self.review and self._opened_by == InReplay.REVIEW:
            self._opened_by = None

    def _take_review(self, review: Review) -> None:
        self.review, self._so_far = (None, review) if self._reviewer.is_busy else (review, None)
        self.redraw()
