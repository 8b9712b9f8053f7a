"""The games and contests of many sessions, each counted once, and the seasons that select them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from engine.evening.book import Book
from engine.evening.digest import Digest, GameResult
from engine.records import Record, replace
from engine.text import folded

KNOCKOUT, KNOCKOUT_TITLE = "knockout", "Knockout"


class Season(Record):
    """Which games count. Dates are as `Session.date` counts, and the end is left out."""

    start: int = 0
    end: int | None = None
    game: str = ""
    """A game's name, which takes in all of its variants; one variant's title; or `KNOCKOUT`."""
    currency: str = ""

    def holds(self, result: GameResult) -> bool:
        return (
            self.start <= result.date
            and (self.end is None or result.date < self.end)
            and (not self.currency or folded(self.currency) == folded(result.currency))
            and (not self.game or self.game in (result.game, result.title))
        )


class Counted(NamedTuple):
    result: GameResult
    source: int
    """Which of the digests holds it."""


class History:
    """The games and contests that count, oldest first, from digests that come latest first."""

    def __init__(self, digests: Sequence[Digest], book: Book) -> None:
        self.digests, self.person = digests, cache(book.person)
        self._are_as_saved = cache(self._need_no_change)
        self.games: list[Counted] = []
        """Every game, under the names in its save."""
        self.contests: list[Counted] = []
        """Each game or whole knockout, under today's names. With no winners, only coins count."""
        claimed: set[bytes] = set()
        # What several saves share is taken from the latest, and from a branch only if need be.
        for source, digest in sorted(enumerate(digests), key=lambda each: each[1].is_branch):
            fresh = [result for result in digest.results if result.contest not in claimed]
            claimed.update([each.id for each in digest.money])
            if digest.is_ranked and not book.skips(digest.id):
                self.games += [Counted(result, source) for result in fresh]
                self.contests += [Counted(result, source) for result in self._contests(fresh)]
        for counted in (self.games, self.contests):
            counted.sort(key=lambda each: (each.result.date, -each.source, each.result.number))

    @cached_property
    def currencies(self) -> list[str]:
        return sorted(
            {folded(each.result.currency): each.result.currency for each in self.games}.values()
        )

    @cached_property
    def titles(self) -> dict[str, list[str]]:
        """The titles under which each game has been a contest."""
        played = sorted({(each.result.game, each.result.title) for each in self.contests})
        return {game: [title for _, title in own] for game, own in groupby(played, itemgetter(0))}

    def _contests(self, results: Sequence[GameResult]) -> Iterator[GameResult]:
        for _, group in groupby(results, lambda each: (each.contest, folded(each.currency))):
            played = list(group)
            last = played[-1]
            if last.champions is not None:
                whole = self._merged(played, last.champions)
                contest = replace(whole, game=KNOCKOUT, title=KNOCKOUT_TITLE)
            elif self._are_as_saved(last.names):
                contest = last
            else:
                contest = self._merged(played, [last.names[seat] for seat in last.winners])
            if contest.winners or any(contest.gains):
                yield contest

    def _need_no_change(self, names: tuple[str, ...]) -> bool:
        return tuple(map(self.person, names)) == names and len({*map(folded, names)}) == len(names)

    def _merged(self, played: Sequence[GameResult], winners: Sequence[str]) -> GameResult:
        """These games as one, with a seat for each person however many names they sat under."""
        names: dict[str, str] = {}
        gains = Counter[str]()
        for result in played:
            for name, gain in zip(map(self.person, result.names), result.gains, strict=True):
                gains[names.setdefault(folded(name), name)] += gain
        won = {folded(self.person(name)) for name in winners}
        seats = tuple(seat for seat, key in enumerate(names) if key in won)
        return replace(played[0], names=tuple(gains), winners=seats, gains=tuple(gains.values()))
