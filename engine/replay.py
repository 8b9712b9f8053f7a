"""Stepping through a game that has been played."""

from bisect import bisect_right

from engine.errors import Refused
from engine.game import Game
from engine.log import Entry
from engine.rules import ONLOOKER, REFEREE
from engine.session import Session


class Replay:
    """A place in one game, as one viewer saw it. Steps are numbered as that viewer counts them."""

    def __init__(self, session: Session, number: int | None = None) -> None:
        self.session = session
        self.game: Game = session.numbered(number)
        self.viewer = self.viewers()[0]
        self.positions = self.game.positions(self.viewer)
        self.step = 0

    @property
    def position(self) -> int:
        return self.positions[self.step]

    @property
    def last(self) -> int:
        return len(self.positions) - 1

    def viewers(self) -> tuple[int, ...]:
        """The views on offer. Until a game is over, its secrets are nobody's to see."""
        if not self.game.about.secrets:
            return (REFEREE,)
        return (REFEREE, ONLOOKER, *self.game.rules.seats) if self.game.ended else (ONLOOKER,)

    def view_as(self, viewer: int) -> None:
        if viewer not in self.viewers():
            secrets = self.game.about.secrets
            raise Refused(
                "The other views open when the game is over."
                if secrets
                else "This game has no secrets, so there is only one view."
            )
        position = self.position
        self.viewer, self.positions = viewer, self.game.positions(viewer)
        self.step = self.step_of(position)

    def step_of(self, position: int) -> int:
        return bisect_right(self.positions, position) - 1

    def seek(self, step: int) -> None:
        self.step = max(0, min(self.last, step))

    def chapter(self, step: int | None = None) -> int:
        position = self.positions[self.step if step is None else step]
        return self.game.rules.chapter(self.game.states[position])

    def next_chapter(self) -> None:
        here = self.chapter()
        later = (step for step in range(self.step, self.last) if self.chapter(step) != here)
        self.step = next(later, self.last)

    def previous_chapter(self) -> None:
        """To the start of this turn or hand; from there, to the start of the one before."""
        self.seek(self.step - 1)
        here = self.chapter()
        while self.step and self.chapter(self.step - 1) == here:
            self.step -= 1

    def log_so_far(self) -> list[Entry]:
        """The session's log up to this step, for a new session to go on from."""
        if self.viewers() == (ONLOOKER,):
            raise Refused("Playing on from here would give away secrets. Finish the game first.")
        return self.session.log[: self.session.places()[self.game.number - 1][self.position] + 1]
