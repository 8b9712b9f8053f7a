"""The day's five, and each person's streak of them."""

import re
from collections.abc import Sequence
from datetime import date, timedelta
from itertools import count

from engine.errors import Refused
from engine.names import same_name, seat_name
from engine.text import counted, folded, folded_digits, listed, quoted
from saves.book import book_or_blank
from saves.training import Day, Training, TrainingFile
from tui.client.narration import Sentence
from tui.learning.drill import NATURAL, Puzzles
from tui.learning.saved import DAILY, daily_puzzles

_MOST_NAMED = 8


class Streaks:
    """Each person's days, under the name that the club has for them now.

    The file keeps the names as they were written, so that a merge can be undone.
    """

    def __init__(self, file: TrainingFile, people: Sequence[str]) -> None:
        """Set up for the `people` who have played here, with whoever has played most first."""
        self._file, self._people, self._called = file, people, book_or_blank()[0].person

    @property
    def names(self) -> list[str]:
        """Everyone who may take the five. The first is meant by default, and may have no name."""
        kept = self._file.training
        names: dict[str, str] = {}
        for name in map(self._called, (self._owner(kept), *self._people, *kept.others)):
            names.setdefault(folded(name), name)
        return list(names.values())

    def named(self, typed: str | None) -> str:
        """The person who is meant. Until somebody has played a game, any name will do."""
        names = self.names
        if typed is None:
            return names[0]
        name = seat_name(self._called(typed), names)
        if self._people and same_name(name, names) is None:
            known = listed(names[:_MOST_NAMED], "or")
            raise Refused(f"Nobody called {quoted(typed)} has played here. Try {known}.")
        return name

    def tries(self, name: str, day: date) -> list[bool]:
        return self._days(self._file.training, name).get(day, Day()).tries[:DAILY]

    def streak(self, name: str, today: date) -> int:
        """How many days running the five were finished in time, up to today or else yesterday."""
        days = self._days(self._file.training, name)
        kept = {day for day, result in days.items() if _counts(result, day, today)}
        last = today if today in kept else today - timedelta(1)
        return next(back for back in count() if last - timedelta(back) not in kept)

    def in_brief(self, today: date) -> str:
        """Say how today's five stand, for whoever is meant by default."""
        tries = self.tries(self.names[0], today)
        if len(tries) == DAILY:
            return f"Today's five: {sum(tries)} right."
        return (
            f"Today's five: {DAILY - len(tries)} to go." if tries else "Today's five are waiting."
        )

    def result_line(self, name: str, day: date, today: date) -> str:
        """A day's result as one line that gives no answer away; empty until the five are done."""
        tries = self.tries(name, day)
        if len(tries) < DAILY:
            return ""
        marks = "".join("+" if is_right else "-" for is_right in tries)
        streak = f", streak {counted(self.streak(name, today), 'day')}" if day == today else ""
        return f"Bones daily {day}: {sum(tries)}/{DAILY} {marks}{streak}"

    def record(self, name: str, day: date, today: date, tries: Sequence[bool]) -> None:
        """Keep a person's tries at a day's five, unless another Bones has kept as many."""

        def change(kept: Training) -> None:
            kept.owner = self._owner(kept)
            was = self._days(kept, name).get(day, Day())
            result = Day([*was.tries, *tries[len(was.tries) :]])
            result.in_streak = was.in_streak or _counts(result, day, today)
            is_owner = self._is(kept.owner, name)
            (kept.days if is_owner else kept.others.setdefault(name, {}))[day] = result

        self._file.change(change)

    def _owner(self, kept: Training) -> str:
        return kept.owner or next(iter(self._people), "")

    def _is(self, written: str, name: str) -> bool:
        return folded(self._called(written)) == folded(self._called(name))

    def _days(self, kept: Training, name: str) -> dict[date, Day]:
        """A person's days under all their names. Of two goes at one day, the further stands."""
        records = [(self._owner(kept), kept.days), *kept.others.items()]
        goes = [go for written, days in records if self._is(written, name) for go in days.items()]
        return dict(sorted(goes, key=lambda go: (go[1].in_streak, len(go[1].tries))))


def _counts(result: Day, day: date, today: date) -> bool:
    """Whether five were finished on their own date or before it."""
    return result.in_streak or (len(result.tries) >= DAILY and day >= today)


class Daily(Puzzles):
    """One person's five. Each try is stored at once, so that leaving gives no second one."""

    has_second_tries = False

    def __init__(self, streaks: Streaks, name: str, day: date, today: date) -> None:
        self._streaks, self._name, self._day, self._today = streaks, name, day, today
        so_far = streaks.tries(name, day)
        if len(so_far) == DAILY and day >= today:
            # A release kept five that were played early as no part of a streak.
            streaks.record(name, day, today, so_far)
        super().__init__(five_of(name, day), daily_puzzles(day), results=so_far)

    def record(self, at: int, *, is_right: bool) -> None:
        self._streaks.record(self._name, self._day, self._today, self.results)

    def about_the_mistake(self, at: int) -> str:
        return NATURAL

    def summary(self) -> list[Sentence]:
        day, today = self._day, self._today
        self.line_to_share = self._streaks.result_line(self._name, day, today)
        if day == today:
            after = "Five more tomorrow."
        elif day > today:
            after = "They count for your streak when their day comes."
        else:
            after = "Five that are played late add nothing to a streak."
        return [Sentence(self.line_to_share, "gold"), Sentence(after)]


def five_of(name: str, day: date) -> str:
    return f"{name}'s five of {day}" if name else f"The five of {day}"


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
