"""A drill on the game's own board: a lesson, or positions to find a move in."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from engine.errors import Refused
from engine.records import replace
from engine.study.replay import Replay
from engine.study.review import Review
from tui.client.narration import Narrator
from tui.drawing.actions import Action, Common
from tui.drawing.buttons import Button
from tui.drawing.layout import Size, double_spaced
from tui.drawing.lines import BLANK, Line, Part, joined, line, wrapped
from tui.drawing.panel import Inset, Overlay
from tui.host.thinking import Think, in_a_thread
from tui.learning.drill import Drill, GuidedTurn, Stage
from tui.learning.reviews import compute_review
from tui.learning.training import mistakes_of
from tui.widgets.actions import Scroll
from tui.widgets.base_app import BaseApp
from tui.widgets.board_screen import SCROLLING, BoardScreen, latest_steps
from tui.widgets.board_view import coach_inset
from tui.widgets.jobs import start_job
from tui.widgets.pages import LogScreen

_MARKS: dict[bool | None, Part] = {True: ("✓", "good"), False: ("✗", "bad"), None: ("·", "soft")}


class Do:
    ANSWER = Action(key="h", label="answer")
    DO_IT_FOR_ME = Action(key="h", label="do it for me")
    NEXT = Action(key="space", label="next", other_keys=("enter",))
    # Not the key that goes on, so that a held or doubled one shows nobody's dice.
    UNCOVER = Action(key="y", label="show my dice")
    SKIP = Action(key="n", label="skip them")
    FINISH = Action(key="space", label="done", other_keys=("enter", "escape"))
    COPY = Action(key="c", label="copy the result")


class DrillScreen(BoardScreen):
    def __init__(self, drill: Drill, think: Think = in_a_thread) -> None:
        self.drill, self._position = drill, drill.position
        super().__init__(self._position.rules, self._position.scene, think)
        self._narrator = Narrator(self._position.game, self._position.rules)
        self._is_judging = False
        self._is_untouched = True
        """Whether no key has gone to the board since the coach last spoke."""

    def on_mount(self) -> None:
        self._refresh()

    def headline(self) -> tuple[str, Part]:
        drill = self.drill
        game = "" if drill.is_guided else f"{self._narrator.wording.headline()} · "
        return game + drill.title, (drill.progress, "soft")

    def draw_log(self, size: Size) -> Sequence[Line]:
        view = self.board_view
        is_said = view.in_place_of_bets and view.panels.bets.size.height
        task = [] if is_said else self._task_lines(size.width)[: size.height - 1]
        room = Size(size.width, size.height - len(task))
        return task + latest_steps(self._narrator, self._position.story, 1, room)

    def prompt(self) -> Line:
        drill = self.drill
        if drill.stage is not Stage.ASKING:
            return BLANK
        if self._is_untouched and drill.is_guided:
            return line((drill.keys, "turn"))
        if self._is_untouched and drill.notes:
            return line("Try again, or ", ("h", "key"), " for the answer.")
        return self.board_view.board.prompt() or line(drill.task)

    def buttons(self) -> Sequence[Button]:
        if self.drill.stage is not Stage.ASKING:
            return [Button(action) for action in self._own_actions()]
        offered = self.board_view.board.offered_actions()
        return [replace(each, enabled=each.action in offered) for each in super().buttons()]

    def overlay(self) -> Overlay | None:
        return None

    def inset(self) -> Inset | None:
        drill = self.drill
        if not (drill.notes and (self._is_untouched or drill.is_guided)):
            return None
        notes = [(note.text, note.tone or "strong") for note in drill.notes]
        keys = "" if self._is_untouched else drill.keys  # Until then, the prompt has them.
        return coach_inset("Coach", notes, self.board_view, (keys, "gold"))

    def actions(self) -> Sequence[Action]:
        turn = self.board_view.board.actions() if self.drill.stage is Stage.ASKING else ()
        return (*turn, *self._own_actions(), *SCROLLING, Common.LEAVE, Common.LOG, Common.RULES)

    def is_offered(self, action: Action) -> bool:
        board = self.board_view.board
        if self.drill.stage is Stage.ASKING and action in board.actions():
            return board.is_offered(action)
        return super().is_offered(action)

    def perform(self, action: Action) -> None:
        drill, self.refusal = self.drill, ""
        match action:
            case Scroll(rows):
                self.board_view.scroll_rows(rows)
            case Common.LEAVE | Do.FINISH:
                self.app.go_back()
                return
            case Common.RULES:
                self.open_rules(self._position.game)
            case Common.LOG:
                self.app.push_screen(LogScreen(self._narrator, self._position.story))
            case _ if self._is_judging:
                pass
            case _ if drill.stage is Stage.ASKING:
                self._try(action)
            case Do.COPY:
                self.app.copy_to_clipboard(drill.line_to_share)
                self.app.notify("Copied, if this terminal allows it.")
            case Do.UNCOVER:
                drill.uncover()
                self._refresh()
            case Do.NEXT | Do.SKIP:
                drill.go_on()
                self._refresh()
        self.redraw()

    def _own_actions(self) -> Sequence[Action]:
        drill = self.drill
        match drill.stage:
            case Stage.COVERED:
                return (Do.UNCOVER, Do.SKIP)
            case Stage.ASKING:
                return (Do.DO_IT_FOR_ME if drill.is_guided else Do.ANSWER,)
            case Stage.TOLD:
                return (Do.NEXT,)
        return (Do.COPY, Do.FINISH) if drill.line_to_share else (Do.FINISH,)

    def _try(self, action: Action) -> None:
        """Pass an action to the board, and have the move judged if that completes one."""
        self._is_untouched = False
        if action in self._own_actions():
            work = partial(self.drill.give_up, self._think)
        elif move := self.board_view.board.perform(action):
            work = partial(self.drill.attempt, move, self._think)
        else:
            return
        self._is_judging = True
        start_job(self, "verdict", partial(self._judge, work))

    async def _judge(self, work: Callable[[], Awaitable[None]]) -> None:
        try:
            await work()
        except Refused as reason:
            self.refuse(reason)
        else:
            self.board_view.board.reset()
            self._refresh()
        finally:
            self._is_judging = False

    def _refresh(self) -> None:
        position = self._position = self.drill.position
        self._narrator = Narrator(position.game, position.rules)
        self._is_untouched = True
        drill, view = self.drill, self.board_view
        view.in_place_of_bets = None if drill.is_for_coins else Inset("Puzzle", self._draw_run)
        self.show(position.rules, position.scene, drill.shout, tumble=False)
        if drill.answer:
            view.board.suggest(drill.answer)
            self.redraw()

    def _task_lines(self, width: int) -> list[Line]:
        return wrapped((self.drill.task, "gold"), width) if self.drill.stage is Stage.ASKING else []

    def _draw_run(self, size: Size) -> Sequence[Line]:
        """Draw the task, and how the first tries have gone."""
        marks = self.drill.marks
        tried = [mark for mark in marks if mark is not None]
        score = f"{sum(tried)} of {len(tried)} right" if tried else "The first try counts"
        run = joined((_MARKS[mark] for mark in marks), " ")
        lines = [
            *self._task_lines(size.width),
            *(wrapped(run, size.width) if marks[1:] else ()),
            *wrapped((score, "soft"), size.width),
        ]
        return double_spaced(lines[: size.height], size.height)


def open_lesson(app: BaseApp, game: str) -> None:
    app.push_screen(DrillScreen(GuidedTurn(game, is_ticked=app.has_files)))


async def open_mistakes(
    app: BaseApp,
    replay: Replay,
    think: Think = in_a_thread,
    show: Callable[[Review], object] = lambda so_far: None,
) -> None:
    """Open a drill of the player's own mistakes, or say why there are none.

    `show` is given the review as it grows.
    """
    try:
        drill = await mistakes_of(replay, partial(compute_review, show=show))
    except Refused as reason:
        app.notify(str(reason), markup=False)
    else:
        app.push_screen(DrillScreen(drill, think))
