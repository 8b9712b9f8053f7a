"""Several people at one keyboard: whose view is up, and how far each has read."""

from collections.abc import Iterable, Mapping, Sequence, Sized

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


class Bookmarks:
    """Each viewer's place in their own story, so that all are told what they have missed."""

    def __init__(self, stories: Mapping[int, Sized]) -> None:
        self._stories = stories
        self._read: dict[int, int] = {}
        self._public_read: dict[int, int] = {}
        """How far each viewer has read the public part of their story."""
        self._table_read: dict[int, int] = {}
        """How much of the table's story each seat knows."""

    def unread(self, viewer: int) -> tuple[int, int]:
        """Where the viewer's unread secrets start, and where all else that is unread does."""
        read = self._read.get(viewer, 0)
        return read, max(read, self._public_read.get(viewer, 0))

    def looked(self, viewer: int) -> None:
        self._read[viewer] = len(self._stories[viewer])
        self._table_read[viewer] = len(self._stories[ONLOOKER])

    def everyone_looked(self) -> None:
        """Mark all that is public as read by every viewer."""
        for viewer, story in self._stories.items():
            self._public_read[viewer] = len(story)
            self._table_read[viewer] = len(self._stories[ONLOOKER])

    def turn_to_table(self, seats: Iterable[int]) -> None:
        """Start the table's view at the earliest place at which one of these seats left it."""
        start = self._public_read.get(ONLOOKER, 0)
        self._read[ONLOOKER] = min(self._table_read.get(seat, start) for seat in seats)

    def rewind(self, viewer: int, kept: int) -> None:
        """Move a viewer's place back to at most `kept` happenings, as after an undo."""
        for marks in (self._read, self._public_read):
            marks[viewer] = min(marks.get(viewer, 0), kept)
        if viewer == ONLOOKER:
            self._table_read = {seat: min(at, kept) for seat, at in self._table_read.items()}

    def start_near_the_end(self, happenings: int) -> None:
        """Mark all but the last few happenings as read, for a game that is joined under way."""
        for viewer, story in self._stories.items():
            self._read[viewer] = self._public_read[viewer] = max(0, len(story) - happenings)
