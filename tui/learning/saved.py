"""What the saves teach: everybody's grades, and the positions to train on."""

import asyncio
import secrets
from collections import Counter
from collections.abc import Callable, Container, Iterator, Sequence
from datetime import date
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from engine import dice
from engine.errors import Refused
from engine.evening.digest import mark_of
from engine.games.farked.puzzles import puzzles
from engine.session.game import Game
from engine.study.grades import report_cards, yardstick_of
from engine.study.puzzles import Puzzle, puzzle_at
from engine.study.review import ReviewJob
from engine.text import folded, listed, quoted
from saves.book import book_or_blank
from saves.cache import Progress
from saves.digests import DIGESTS
from saves.errors import SaveError
from saves.reading import load
from saves.report_cards import REPORT_CARDS
from tui.learning.reviews import compute_review

_GAMES_BETWEEN_WRITES = 20

DAILY = 5
_NEW_GAMES_A_ROUND = 3
_MOST_NAMED = 8


class GradableGame(NamedTuple):
    """A finished game of a kind that is graded, with a person in it."""

    mark: bytes
    path: Path
    number: int
    people: tuple[str, ...]
    """As they are called now."""


class Gradebook:
    def __init__(self, progress: Progress = lambda done, total: None) -> None:
        """Load the games and their grades. It may read saves, so a screen does it in a thread."""
        self.called = book_or_blank()[0].person
        """Gives the name that the club now has for a name in a save."""
        found: dict[bytes, GradableGame] = {}
        saves = [(each.save, each.value) for each in DIGESTS.every(progress) if each.value]
        for save, digest in reversed(saves):
            bots = {player.name for player in digest.players if player.bot}
            for result in digest.results:
                people = tuple(self.called(name) for name in result.names if name not in bots)
                if result.winners and people and yardstick_of(result.game):
                    found[result.mark] = GradableGame(result.mark, save.path, result.number, people)
        self.games = list(found.values())
        """The oldest first."""
        kept = REPORT_CARDS.read() or {}
        self.cards = {mark: cards for mark, cards in kept.items() if mark in found}
        self._load = lru_cache(maxsize=1)(load)

    @property
    def ungraded(self) -> list[GradableGame]:
        """The games that have no grade yet, the latest first."""
        return [each for each in reversed(self.games) if each.mark not in self.cards]

    async def grade(
        self,
        progress: Callable[[int, int], object] = lambda done, total: None,
        games: Sequence[GradableGame] | None = None,
    ) -> None:
        """Grade those games, or all the ungraded. If cancelled, it keeps the work so far."""
        games = self.ungraded if games is None else games
        try:
            for done, played in enumerate(games):
                progress(done, len(games))
                if game := await asyncio.to_thread(self.open, played):
                    self.cards[played.mark] = report_cards(
                        game, await compute_review(ReviewJob(game))
                    )
                if (done + 1) % _GAMES_BETWEEN_WRITES == 0:
                    REPORT_CARDS.write(self.cards)
        finally:
            if games:
                REPORT_CARDS.write(self.cards)

    def open(self, played: GradableGame) -> Game | None:
        """Load a game from its save; None if that has gone or changed since."""
        try:
            session = self._load(played.path).session
        except SaveError:
            return None
        same_number = session.games[played.number - 1 : played.number]
        return next((game for game in same_number if mark_of(session, game) == played.mark), None)


class PastMistake(NamedTuple):
    played: GradableGame
    step: int

    @property
    def key(self) -> str:
        return f"{self.played.mark.hex()}-{self.step}"


def daily_puzzles(day: date) -> list[Puzzle]:
    return list(islice(puzzles(dice.seed_from(day.year, day.month, day.day)), DAILY))


def solved_puzzles(number: int) -> list[Puzzle]:
    return list(islice(puzzles(secrets.token_bytes(dice.SEED_BYTES)), number))


def people(book: Gradebook) -> list[str]:
    """Everyone who has played a graded game: the most games first, then the latest."""
    names = [name for played in reversed(book.games) for name in played.people]
    spelled = {folded(name): name for name in reversed(names)}
    return [spelled[key] for key, _ in Counter(map(folded, names)).most_common()]


def person(book: Gradebook, typed: str | None) -> str | None:
    """The player to train: the one typed, or else the most frequent; None if there is none."""
    known = people(book)
    if typed is None:
        return next(iter(known), None)
    if name := next((each for each in known if folded(each) == folded(book.called(typed))), None):
        return name
    others = f" Try {listed(known[:_MOST_NAMED], 'or')}." if known else ""
    raise Refused(f"Nobody called {quoted(typed)} has finished a game with choices.{others}")


def unsolved(book: Gradebook, name: str, solved: Container[str]) -> Iterator[PastMistake]:
    """A player's mistakes in graded games that are not yet solved, the latest game first."""
    for played in reversed(book.games):
        for card in book.cards.get(played.mark, ()):
            if folded(book.called(card.name)) == folded(name):
                mistakes = (PastMistake(played, step) for step in card.mistakes)
                yield from (each for each in mistakes if each.key not in solved)


async def past_mistakes(
    book: Gradebook,
    name: str,
    solved: Container[str],
    most: int,
    progress: Callable[[int, int], object],
) -> dict[str, Puzzle]:
    """Puzzles of a player's unsolved mistakes, by key.

    The latest games are reviewed first, and older ones only if those have too few.
    """
    own = [each for each in book.ungraded if folded(name) in map(folded, each.people)]
    for first in range(0, len(own), _NEW_GAMES_A_ROUND):
        await book.grade(progress, own[first : first + _NEW_GAMES_A_ROUND])
        if next(unsolved(book, name, solved), None):
            break

    def opened() -> dict[str, Puzzle]:
        games = ((each, book.open(each.played)) for each in unsolved(book, name, solved))
        found = ((each.key, puzzle_at(game, each.step)) for each, game in games if game)
        return dict(islice(found, most))

    return await asyncio.to_thread(opened)
