"""One player's grades in a season, under whichever names they played."""

from engine.evening.fame import HallOfFame, Lifetime
from engine.study.grades import ReportCard
from tui.learning.saved import GradableGame, Gradebook


class PlayerGrades:
    def __init__(self, hall: HallOfFame, player: Lifetime) -> None:
        """Load the grades. It may read saves, so a screen does it in a thread."""
        self._hall, self._player, self._book = hall, player, Gradebook()
        marks = {each.result.mark for each in hall.games}
        self._games = [
            played
            for played in self._book.games
            if played.mark in marks and any(hall.is_player(name, player) for name in played.people)
        ]

    @property
    def cards(self) -> list[ReportCard]:
        """The oldest first."""
        cards = (card for each in self._games for card in self._book.cards.get(each.mark, ()))
        return [card for card in cards if self._hall.is_player(card.name, self._player)]

    @property
    def ungraded(self) -> list[GradableGame]:
        """The games that have no report card yet, the latest first."""
        return [each for each in reversed(self._games) if each.mark not in self._book.cards]

    async def grade(self) -> None:
        await self._book.grade(games=self.ungraded)
