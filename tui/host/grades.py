"""Everybody's grades: at once for the games that have been graded, and the rest on request."""

import asyncio
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from engine.digest import mark_of
from engine.game import Game
from engine.grades import ReportCard, report_cards, yardstick_of
from engine.review import ReviewJob
from engine.text import folded
from saves.cache import Progress
from saves.digests import DIGESTS
from saves.errors import SaveError
from saves.reading import load
from saves.report_cards import REPORT_CARDS
from tui.host.reviews import compute_review

_GAMES_BETWEEN_WRITES = 20


class GradableGame(NamedTuple):
    """A finished game of a kind that is graded, with a person in it."""

    mark: bytes
    path: Path
    number: int
    people: tuple[str, ...]


class Gradebook:
    def __init__(self, progress: Progress = lambda done, total: None) -> None:
        """Load the games and their grades. It may read saves, so a screen does it in a thread."""
        found: dict[bytes, GradableGame] = {}
        saves = [(each.save, each.value) for each in DIGESTS.every(progress) if each.value]
        for save, digest in sorted(saves, key=lambda each: (each[1].opened, each[0].written)):
            bots = {player.name for player in digest.players if player.bot}
            for result in digest.results:
                people = tuple(name for name in result.names if name not in bots)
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

    def by_player(self) -> dict[str, list[ReportCard]]:
        """Each player's report cards, by folded name, the oldest first."""
        players: dict[str, list[ReportCard]] = {}
        for played in self.games:
            for card in self.cards.get(played.mark, ()):
                players.setdefault(folded(card.name), []).append(card)
        return players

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
