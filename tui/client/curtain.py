"""Several people at one keyboard: whose view is up, and who must be passed the keyboard."""

from collections.abc import Sequence

from engine.rules import ONLOOKER, REFEREE

QUIET_SECONDS = 0.75
"""The keyboard must rest this long before Enter lifts the curtain: longer than any system waits
before it repeats a held key."""


class Curtain:
    """Tracks who has the keyboard to themselves: nobody, a seat, or a referee who types dice."""

    def __init__(self) -> None:
        self.seats: Sequence[int] = ()
        """Those at this keyboard that have a view of their own."""
        self.lifted_for: int | None = None
        """A seat, or REFEREE, who is shown the table's view and the throws to type."""
        self._is_lent = False
        """A referee has been called, and no seat has had the keyboard back since."""

    @property
    def is_shared(self) -> bool:
        return len(self.seats) > 1

    @property
    def viewer(self) -> int:
        if self.is_shared or self._is_lent:
            seat = self.lifted_for
            return ONLOOKER if seat is None or seat == REFEREE else seat
        return self.seats[0] if self.seats else ONLOOKER

    def hides(self, person: int) -> bool:
        """Whether the keyboard must be passed before this seat or the referee is asked anything."""
        return (self.is_shared or self._is_lent) and self.lifted_for != person

    def lift(self, person: int) -> None:
        """A lone seat that has the keyboard back needs no curtain until the referee's next call."""
        self._is_lent = person == REFEREE
        self.lifted_for = person if self.is_shared or self._is_lent else None

    def serve(self, seats: Sequence[int], *, calls_referee: bool) -> None:
        """Set the seats that share the keyboard. Any change lowers the curtain."""
        if seats != self.seats or (self.lifted_for == REFEREE and not calls_referee):
            self.lifted_for = None
        self.seats = seats
        self._is_lent = bool(seats) and (self._is_lent or calls_referee)
