"""The offer of a game's lesson. It asks nothing, and is made once for each game."""

from engine import games
from engine.errors import Refused
from tui.client import settings
from tui.client.table import TableClient
from tui.games import has_lesson

_OFFERED = "lessons"


class LessonOffer:
    """Tracks whether to offer a lesson. A guest has no files, so for them it is once a visit."""

    def __init__(self, client: TableClient) -> None:
        self._client = client
        self._offered = _recall() if client.update.role.keyboard else set()

    @property
    def is_due(self) -> bool:
        game = self._client.game
        is_playing = bool(self._client.update.seats) and not game.outcome
        return is_playing and game.about.name not in self._offered and has_lesson(game.about.name)

    def withdraw(self) -> None:
        game = self._client.game.about.name
        self._offered.add(game)
        if self._client.update.role.keyboard:
            never_offer(game)


def never_offer(game: str) -> None:
    settings.remember(_OFFERED, sorted(_recall() | {game}))


def _recall() -> set[str]:
    try:
        return settings.recall(_OFFERED, _games_in) or set()
    except Refused:
        return set()


def _games_in(saved: object) -> set[str]:
    return {name for name in games.NAMES if isinstance(saved, list) and name in saved}
