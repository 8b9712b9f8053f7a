"""Finding positions to train on: a person's past mistakes, and those of solved Farked."""

import asyncio
import secrets
from collections import Counter
from collections.abc import Callable, Container, Iterator
from datetime import date
from itertools import islice
from typing import NamedTuple

from engine import dice
from engine.errors import Refused
from engine.games.farked.puzzles import puzzles
from engine.puzzles import Puzzle, puzzle_at
from engine.text import folded, listed, quoted
from tui.host.grades import GradableGame, Gradebook

DAILY = 5
_NEW_GAMES_A_ROUND = 3
_MOST_NAMED = 8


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
    if name := next((each for each in known if folded(each) == folded(typed)), None):
        return name
    others = f" Try {listed(known[:_MOST_NAMED], 'or')}." if known else ""
    raise Refused(f"Nobody called {quoted(typed)} has finished a game with choices.{others}")


def unsolved(book: Gradebook, name: str, solved: Container[str]) -> Iterator[PastMistake]:
    """A player's mistakes in graded games that are not yet solved, the latest game first."""
    for played in reversed(book.games):
        for card in book.cards.get(played.mark, ()):
            if folded(card.name) == folded(name):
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
