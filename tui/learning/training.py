"""The runs of puzzles: a game's mistakes, a round of training, and the day's five."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Mapping, Sequence
from datetime import date

from engine.errors import Refused
from engine.study.puzzles import Puzzle
from engine.study.replay import Replay
from engine.study.review import Review, ReviewJob
from engine.text import counted, folded, folded_digits, quoted
from saves.training import Day, Training, TrainingFile
from tui.client.narration import Sentence
from tui.learning.drill import Puzzles
from tui.learning.saved import DAILY, Gradebook, daily_puzzles, past_mistakes, solved_puzzles

ROUND = 10
_NATURAL = "The natural move"
_OWN_IN_A_ROUND = 7


async def mistakes_of(
    replay: Replay, work_out: Callable[[ReviewJob], Awaitable[Review]]
) -> Puzzles:
    """A drill of the mistakes of the player's own seats. Raises Refused if there are none."""
    own, puzzles = replay.own_mistakes(), list[Puzzle]()
    for seat in own.seats:
        review = await work_out(own.reviewing(seat))
        puzzles += await asyncio.to_thread(own.puzzles, seat, review)
    if not puzzles:
        raise Refused("Well played: there is no mistake here that is worth practising.")
    return Puzzles("Learn from your mistakes", puzzles, curtain=own.needs_curtain)


class TrainingRound(Puzzles):
    """A round of training: somebody's past mistakes, filled up with solved Farked."""

    def __init__(self, file: TrainingFile, own: Mapping[str, Puzzle], others: Sequence[Puzzle]):
        self._file, self._keys = file, list(own)
        super().__init__("Training", [*own.values(), *others])

    @classmethod
    async def gathered(
        cls,
        file: TrainingFile,
        name: str | None,
        progress: Callable[[int, int], object],
    ) -> "TrainingRound":
        own, solved = {}, file.training.solved
        if name:
            book = await asyncio.to_thread(Gradebook)
            own = await past_mistakes(book, name, solved, _OWN_IN_A_ROUND, progress)
        return cls(file, own, await asyncio.to_thread(solved_puzzles, ROUND - len(own)))

    def record(self, at: int, *, is_right: bool) -> None:
        if is_right and at < len(self._keys):
            self._file.change(lambda kept: kept.solved.add(self._keys[at]))

    def task_at(self, at: int) -> str:
        source = "From a past game." if at < len(self._keys) else "From solved Farked."
        return f"{source} {super().task_at(at)}"

    def about_the_mistake(self, at: int) -> str:
        return super().about_the_mistake(at) if at < len(self._keys) else _NATURAL

    def summary(self) -> list[Sentence]:
        own = self.results[: len(self._keys)]
        fate = f"Of your own mistakes, {sum(own)} put right and {own.count(False)} to come back."
        return [*super().summary(), Sentence(fate)] if own else super().summary()


class Daily(Puzzles):
    """The day's five. Each try is stored at once, so that leaving gives no second one."""

    has_second_tries = False

    def __init__(self, file: TrainingFile, day: date, today: date) -> None:
        self._file, self._day, self._today = file, day, today
        so_far = file.training.days.get(day, Day()).tries[:DAILY]
        super().__init__(f"The five of {day}", daily_puzzles(day), results=so_far)

    def record(self, at: int, *, is_right: bool) -> None:
        def add(kept: Training) -> None:
            day = kept.days.setdefault(self._day, Day())
            if len(day.tries) == at:
                day.tries.append(is_right)
                day.in_streak = len(day.tries) == DAILY and self._day == self._today

        self._file.change(add)

    def about_the_mistake(self, at: int) -> str:
        return _NATURAL

    def summary(self) -> list[Sentence]:
        self.line_to_share = result_line(self._file.training, self._day, self._today)
        after = "Five more tomorrow." if self._day == self._today else "Only today's make a streak."
        return [Sentence(self.line_to_share, "gold"), Sentence(after)]


def result_line(kept: Training, day: date, today: date) -> str:
    """A day's result as one line that gives no answer away; empty until the five are done."""
    tries = kept.days.get(day, Day()).tries[:DAILY]
    if len(tries) < DAILY:
        return ""
    marks = "".join("+" if is_right else "-" for is_right in tries)
    streak = f", streak {counted(kept.streak(today), 'day')}" if day == today else ""
    return f"Bones daily {day}: {sum(tries)}/{DAILY} {marks}{streak}"


def read_date(typed: str, today: date) -> date:
    if folded(typed) == "today":
        return today
    parts = re.fullmatch(r"([0-9]{4})-([0-9]{1,2})-([0-9]{1,2})", folded_digits(typed.strip()))
    if not parts:
        raise Refused(f"{quoted(typed)} is not a date. Give year, month and day, as in {today}.")
    try:
        return date(*map(int, parts.groups()))
    except ValueError as error:
        raise Refused(f"There is no date {quoted(typed)}: the {error}.") from None
