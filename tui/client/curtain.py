"""Whose view is on the screen, when several people share one keyboard."""

from engine.game import Game
from engine.rules import ONLOOKER

QUIET_SECONDS = 0.75
"""The keyboard must rest this long before Enter lifts the curtain: longer than any system waits
before it repeats a held key."""


class Curtain:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.needed = game.about.secrets and len(game.people) > 1
        self.lifted_for: int | None = None

    @property
    def viewer(self) -> int:
        game = self.game
        if self.needed:
            return ONLOOKER if self.lifted_for is None else self.lifted_for
        if game.about.secrets:
            return game.people[0] if game.people else ONLOOKER
        return ONLOOKER if game.to_play is None else game.to_play

    def hides(self, seat: int) -> bool:
        """Whether the keyboard must be passed before this seat is asked anything."""
        return self.needed and seat in self.game.people and self.lifted_for != seat

    @property
    def should_fall(self) -> bool:
        """Whether the turn has passed from the person who is looking."""
        return self.lifted_for not in (None, self.game.to_play)

    @property
    def has_news(self) -> bool:
        """Whether a step that came by itself showed the viewer what only they may read."""
        game, at = self.game, self.game.position
        chosen = game.entries[at].move is not None and game.forced_move(at - 1) is None
        return not chosen and game.seen(at, self.viewer) != game.seen(at, ONLOOKER)
