"""Learning at a plain table: hints, the lesson, the tutor, and a finished game's mistakes.

A pipe is offered nothing and has no tutor unless it asks, so a script's lines mean what they did.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from engine.coach import Progress
from engine.errors import Refused
from engine.moves import Move
from engine.options import HINTS
from engine.study.replay import Replay
from engine.study.review import Review, ReviewJob
from saves.errors import SaveError
from tui import settings
from tui.client.table import TableClient, Wait
from tui.games import has_lesson
from tui.host.thinking import Think, in_a_thread
from tui.learning.reviews import compute_review
from tui.learning.solving import SOLVED, can_solve, solve_table
from tui.learning.tutor import LessonOffer, Tutor, verdict_subject
from tui.learning.verdicts import verdicts
from tui.learning.words import worded
from tui.plain.lines import LineIO

T = TypeVar("T")

_FIRST_WORD, _BETWEEN_WORDS = 1.0, 5.0
"""In seconds. A screen reader must have time to speak each line."""


class PlainLearning:
    def __init__(self, client: TableClient, lines: LineIO) -> None:
        self._client, self._lines = client, lines
        self._keeps_settings = lines.is_terminal and client.update.role.keyboard
        chosen = (
            settings.load_settings()[0] if self._keeps_settings else settings.default_settings()
        )
        offers = lines.is_terminal and chosen.on(settings.LESSONS.key)
        self._offer = LessonOffer(client) if offers else None
        self._tutor, self._is_tutoring = Tutor(client), chosen.on(settings.TUTOR.key)
        self._held: Move | None = None
        self._summed_up: object = None
        client.holds_back = self._holds_back

    def looks(self) -> dict[str, Callable[[], Awaitable[None]]]:
        return {
            "hint": self._hint,
            "solve": self._solve,
            "lesson": self._lesson,
            "learn": self._learn,
            "tutor": self._tell_of_tutor,
            "tutor on": partial(self._set_tutor, on=True),
            "tutor off": partial(self._set_tutor, on=False),
        }

    def help(self) -> list[str]:
        game = self._client.game
        if game.about.is_pure_luck:
            return []
        if game.outcome:
            review = "review: Hear about its luck and its mistakes."
            return [review, "learn: Try again where you made mistakes."]
        lesson = "lesson: Play a short guided turn, apart from this game."
        tutor = "tutor on: Be stopped before a large mistake. Also tutor off."
        solve = (
            ["solve: Make the coach exact under these rules."] if can_solve(self._client) else []
        )
        return [lesson, tutor, *solve] if has_lesson(game.about.name) else [tutor, *solve]

    def offer(self) -> None:
        """Mention the game's lesson if that is due, without asking anything."""
        if self._offer and self._offer.is_due:
            self._offer.withdraw()
            title = self._client.game.about.title
            self._lines.say(f"New to {title}? Type lesson for a short guided turn.")

    async def weigh(self) -> None:
        """Play the move that the tutor has held back, or say why not."""
        move, self._held = self._held, None
        if move and (warning := await self._tutor.weigh(move)):
            again = "Not played yet. Type it again to play it anyway, or another move, or hint."
            self._lines.say(f"Tutor: {warning}", again)

    async def sum_up(self) -> None:
        """Give the verdict on a game that has just ended, unless its review is cancelled."""
        subject, connection = verdict_subject(self._client), self._client.connection
        if subject is None or subject == self._summed_up:
            return
        self._summed_up, replay = subject, connection.replay()
        if replay.people:
            with suppress(Refused):
                work = replay.reviewing()
                review = await compute_review_with_progress(work, self._lines, connection.think)
                self._lines.say_all(each.text for each in verdicts(replay, review))

    def _holds_back(self, move: Move) -> bool:
        self._held = move if self._is_tutoring and self._tutor.must_weigh(move) else None
        return self._held is not None

    async def _hint(self) -> None:
        client = self._client
        if client.wait is not Wait.CHOICE:
            self._lines.say("There is nothing to choose just now.")
            return
        hint = worded(await client.connection.hint(), client.rules, client.scene.view)
        offer = " Type solve to make them exact." if can_solve(client) else ""
        self._lines.say(*(" ".join(each).strip() for each in hint.moves), hint.footnote + offer)

    async def _solve(self) -> None:
        work = solve_table(self._client, _reporter("Solving", self._lines))
        try:
            await _unless_cancelled(work, "Solving", self._lines)
        except SaveError as error:
            raise Refused(str(error)) from error
        self._lines.say(SOLVED)

    async def _tell_of_tutor(self) -> None:
        now, other = ("on", "off") if self._is_tutoring else ("off", "on")
        self._lines.say(f"The tutor is {now}. Type tutor {other} to change that.")

    async def _set_tutor(self, *, on: bool) -> None:
        if on and not self._client.game.options.on(HINTS.key):
            raise Refused("Hints are off at this table, and so is the tutor.")
        self._is_tutoring = on
        if self._keeps_settings:
            chosen, _ = settings.load_settings()
            chosen[settings.TUTOR.key] = on
            settings.keep_settings(chosen)
        self._lines.say(f"The tutor is {'on' if on else 'off'}.")

    async def _lesson(self) -> None:
        from tui.learning.plain_drill import take_lesson

        client = self._client
        await take_lesson(
            client.game.about.name,
            self._lines,
            client.connection.think,
            is_ticked=client.update.role.keyboard,
        )
        self._lines.say("Back at your own game.")

    async def _learn(self) -> None:
        connection = self._client.connection
        await learn_from(connection.replay(), self._lines, connection.think)


async def learn_from(replay: Replay, lines: LineIO, think: Think) -> None:
    from tui.learning.plain_drill import PlainDrill
    from tui.learning.training import mistakes_of

    drill = await mistakes_of(replay, partial(compute_review_with_progress, lines=lines))
    await PlainDrill(drill, lines, think).run()


async def reviewed(replay: Replay, lines: LineIO) -> Review:
    return await compute_review_with_progress(replay.reviewing(), lines)


async def compute_review_with_progress(
    reviewing: ReviewJob, lines: LineIO, think: Think = in_a_thread
) -> Review:
    """Work out a review, reporting progress. Cancelling it leaves Bones running."""
    report = _reporter("Reviewing", lines)
    work = compute_review(reviewing, lambda so_far: report(so_far.done), think)
    return await _unless_cancelled(work, "The review", lines)


def _reporter(doing: str, lines: LineIO) -> Progress:
    """Make a function that tells a person, now and then, how far some work has got."""
    due = time.monotonic() + _FIRST_WORD

    def report(done: float) -> None:
        nonlocal due
        if lines.is_terminal and time.monotonic() >= due:
            lines.say(f"{doing}: {done:.0%}.{lines.how_to_cancel}")
            due = time.monotonic() + _BETWEEN_WORDS

    return report


async def _unless_cancelled(job: Awaitable[T], name: str, lines: LineIO) -> T:
    """Wait for long work. Raises Refused if the player cancels it."""
    work = asyncio.ensure_future(job)
    with lines.interrupts(work.cancel):
        try:
            await asyncio.wait([work])
        finally:
            work.cancel()
    if work.cancelled():
        raise Refused(f"{name} is cancelled.")
    return work.result()
