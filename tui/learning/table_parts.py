"""Learning at the table: hints, the tutor, and the ways to a lesson and to one's mistakes."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from engine.errors import Refused
from engine.moves import Move
from engine.options import HINTS
from saves.errors import SaveError
from tui import settings
from tui.client.table import TableClient, Wait
from tui.drawing.actions import Action
from tui.drawing.layout import Size, hanging
from tui.drawing.lines import BLANK, Line, clickable, line, wrapped
from tui.drawing.panel import Inset
from tui.games import has_lesson
from tui.learning.tutor import LessonOffer, Tutor, verdict_subject
from tui.widgets.actions import AtTable
from tui.widgets.board_screen import BoardScreen
from tui.widgets.board_view import coach_inset
from tui.widgets.jobs import start_job
from tui.widgets.table_part import TablePart

if TYPE_CHECKING:
    from tui.learning.words import WordedHint


PLAY_ANYWAY = Action(key="!", label="play it anyway")

SOLVE = Action(key="x", label="make it exact")
STOP_SOLVING = Action(key="x", label="stop solving")

TAKE_THE_LESSON = Action(key="k", label="lesson")
LESSON = Action(label="a lesson in this game")


class HintPart(TablePart):
    answers_the_table = True
    _hint: "WordedHint | None" = None
    _key: Action | None = None
    """What makes the best move, now that the board has its dice picked."""
    _can_solve = False
    _share_solved: float | None = None
    """How far the solver has got, while it runs. Play goes on meanwhile."""
    _moments = 0

    def begin_moment(self) -> None:
        self._hint = None
        self._moments += 1

    def before_action(self, action: Action) -> None:
        if action not in (SOLVE, STOP_SOLVING):
            self._hint = None

    def takes_any_key(self) -> bool:
        return self._hint is not None

    def actions(self) -> Sequence[Action]:
        hint = (AtTable.HINT,) if self.client.wait is Wait.CHOICE else ()
        if self._share_solved is not None:
            return (*hint, STOP_SOLVING)
        return (*hint, SOLVE) if self._hint and self._can_solve else hint

    def is_offered(self, action: Action) -> bool:
        return action == STOP_SOLVING or self.client.game.options.on(HINTS.key)

    def perform(self, action: Action) -> None:
        if action == SOLVE:
            self._share_solved = 0.0
            start_job(self.screen, "solving", self._solve)
        elif action == STOP_SOLVING:
            self._share_solved = None
            self.screen.workers.cancel_group(self.screen, "solving")
        else:
            start_job(self.screen, "hint", self._fetch)

    def status(self) -> Line:
        share = self._share_solved
        return BLANK if share is None else line((f"solving {share:.0%}", "gold"))

    def inset(self) -> Inset | None:
        if not self._hint:
            return None
        view = self.screen.board_view
        wide = view.board.hint_may_hide_stock and not self.screen.roomy
        hint = self._hint
        if self._can_solve:
            does = "to solve this table" if self._share_solved is None else "to stop solving"
            hint = hint._replace(footnote=f"{hint.footnote} Press {SOLVE.key} {does}.")
        return Inset("Hint", partial(_draw, hint, self._key), wide)

    async def _fetch(self) -> None:
        from tui.learning.solving import can_solve
        from tui.learning.words import worded

        client, moment = self.client, self._moments
        try:
            hint = await client.connection.hint()
        except Refused as reason:
            self.screen.refuse(reason)
            return
        if moment == self._moments:
            self._hint = worded(hint, client.rules, client.scene.view)
            ranked, board = hint.advice.ranked, self.screen.board_view.board
            self._key = board.suggest(ranked[0].move) if ranked else None
            self._can_solve = can_solve(client)
            self.screen.redraw()

    async def _solve(self) -> None:
        from tui.learning.solving import solve_table

        try:
            await solve_table(self.client, self._show_progress)
        except (Refused, SaveError) as reason:
            self.screen.refuse(reason)
        self._share_solved = None
        self.screen.update_odds()
        self.screen.redraw()
        if self._hint:
            await self._fetch()

    def _show_progress(self, share: float) -> None:
        self._share_solved = share
        self.screen.header.redraw()


def _draw(hint: "WordedHint", key: Action | None, size: Size) -> list[Line]:
    """Draw a hint. If it must scroll, its footnote comes straight after the best move."""
    press = clickable(line(" Press ", (key.key_text, "key"), "."), key) if key else BLANK
    moves = [
        hanging(
            ("· ", "soft") if rank else ("★ ", "turn"),
            line(
                (move, "strong") if rank else line((move, "turn"), press),
                (reason and f" {reason}", "soft"),
            ),
            size.width,
        )
        for rank, (move, reason) in enumerate(hint.moves)
    ]
    footnote = wrapped((hint.footnote, "soft"), size.width)
    fits = sum(map(len, moves)) + len(footnote) <= size.height
    moves.insert(len(moves) if fits else 1, footnote)
    return [each for lines in moves for each in lines]


class TutorPart(TablePart):
    answers_the_table = True
    _warning = ""
    _is_weighing = False

    def __init__(self, screen: BoardScreen, client: TableClient) -> None:
        super().__init__(screen, client)
        self._tutor = Tutor(client)
        client.holds_back = self._holds_back

    def begin_moment(self) -> None:
        self._warning = ""

    def before_action(self, action: Action) -> None:
        self._warning = ""

    def takes_any_key(self) -> bool:
        return bool(self._warning)

    def actions(self) -> Sequence[Action]:
        return (PLAY_ANYWAY,) if self._tutor.stopped else ()

    def perform(self, action: Action) -> None:
        if move := self._tutor.stopped:
            self.client.play(move)

    def prompt(self) -> Line:
        if not self._warning:
            return BLANK
        anyway = clickable(line((PLAY_ANYWAY.key, "key"), " to play it anyway"), PLAY_ANYWAY)
        return line(("Not played yet.", "bad"), " Choose again, or press ", anyway, ".")

    def inset(self) -> Inset | None:
        if not self._warning:
            return None
        return coach_inset("Tutor", [(self._warning, "strong")], self.screen.board_view)

    def _holds_back(self, move: Move) -> bool:
        """Whether to keep a move from the table while the tutor weighs it.

        A move that is made while another is being weighed is dropped, as a doubled key.
        """
        if self._is_weighing:
            return True
        if self.screen.app.settings.on(settings.TUTOR.key) and self._tutor.must_weigh(move):
            self._is_weighing = True
            start_job(self.screen, "tutor", partial(self._weigh, move))
        return self._is_weighing

    async def _weigh(self, move: Move) -> None:
        try:
            self._warning = await self._tutor.weigh(move)
        except Refused as reason:
            self.screen.refuse(reason)
        finally:
            self._is_weighing = False
        if self._warning:
            self.screen.redraw()


class LearningPart(TablePart):
    _has_been_asked = False
    _share_done: float | None = None
    """How much of the game has been reviewed, while its mistakes are being looked for."""
    _checked: object = None
    _is_flawless = False
    """Whether the finished game is known to hold nothing for this viewer to practise."""

    def __init__(self, screen: BoardScreen, client: TableClient) -> None:
        super().__init__(screen, client)
        self._offer = LessonOffer(client)

    @property
    def _is_offering(self) -> bool:
        return self.screen.app.settings.on(settings.LESSONS.key) and self._offer.is_due

    def begin_moment(self) -> None:
        """Withdraw the lesson's offer once a first choice has been made without it."""
        if self._has_been_asked and self._is_offering:
            self._offer.withdraw()
        self._has_been_asked = self.client.wait is Wait.CHOICE
        self._stop_looking()
        if (subject := verdict_subject(self.client)) != self._checked:
            self._checked, self._is_flawless = subject, False
            self.screen.workers.cancel_group(self.screen, "flawless")
            if subject:
                start_job(self.screen, "flawless", self._check_for_mistakes)

    def before_action(self, action: Action) -> None:
        self._stop_looking()

    def takes_any_key(self) -> bool:
        return self._share_done is not None

    def actions(self) -> Sequence[Action]:
        game, update = self.client.game, self.client.update
        lesson = (TAKE_THE_LESSON if self._is_offering else LESSON,)
        is_reviewable = game.outcome and not (game.outcome.abandoned or game.about.is_pure_luck)
        learn = (AtTable.LEARN,) if is_reviewable and update.role.seats & set(game.names) else ()
        return (*learn, *lesson) if has_lesson(game.about.name) else learn

    def is_offered(self, action: Action) -> bool:
        return not (action == AtTable.LEARN and self._is_flawless)

    def notices(self, width: int) -> Sequence[Line]:
        if not (self._is_offering and TAKE_THE_LESSON in self.screen.keyed_actions()):
            return ()
        key = (TAKE_THE_LESSON.key, "key")
        offer = line(("New here? Press ", "gold"), key, (" for a short lesson.", "gold"))
        return [clickable(each, TAKE_THE_LESSON) for each in wrapped(offer, width)]

    def prompt(self) -> Line:
        if self._share_done is None:
            return BLANK
        return line(f"Looking for mistakes: {self._share_done:.0%}. ", ("Any key stops.", "soft"))

    def perform(self, action: Action) -> None:
        if action == AtTable.LEARN:
            self._share_done = 0.0
            start_job(self.screen, "mistakes", self._learn)
            return
        from tui.learning.drill_screen import open_lesson

        self._offer.withdraw()
        open_lesson(self.screen.app, self.client.game.about.name)

    async def _check_for_mistakes(self) -> None:
        """Go by the verdict's review, which is worked out only once."""
        from tui.learning.reviews import compute_review
        from tui.learning.training import is_flawless

        connection = self.client.connection
        if (replay := connection.replay()).people:
            with suppress(Refused):  # The game may have no coach.
                review = await compute_review(replay.reviewing(), think=connection.think)
                self._is_flawless = is_flawless(replay, review)
                self.screen.redraw()

    async def _learn(self) -> None:
        from tui.learning.drill_screen import open_mistakes

        app, connection = self.screen.app, self.client.connection
        await open_mistakes(
            app,
            connection.replay(),
            connection.think,
            lambda so_far: self._show_progress(so_far.done),
        )
        self._show_progress(None)

    def _show_progress(self, share: float | None) -> None:
        self._share_done = share
        self.screen.redraw()

    def _stop_looking(self) -> None:
        if self._share_done is not None:
            self._share_done = None
            self.screen.workers.cancel_group(self.screen, "mistakes")
