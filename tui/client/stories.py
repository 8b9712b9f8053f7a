"""One game's story as each viewer at a terminal knows it, and how far each has read."""

from collections.abc import Iterable

from engine.hosting.story import Happening
from engine.hosting.updates import Update
from engine.records import replace
from engine.rules import ONLOOKER


class Stories:
    """Each viewer's story and their place in it, so that all are told what they have missed."""

    def __init__(self) -> None:
        self._stories: dict[int, list[Happening]] = {}
        self._read: dict[int, int] = {}
        self._public_read: dict[int, int] = {}
        """How far each viewer has read the public part of their story."""
        self._table_read: dict[int, int] = {}
        """How much of the table's story each seat knows."""

    def __getitem__(self, viewer: int) -> list[Happening]:
        return self._stories[viewer]

    def take_in(self, update: Update) -> list[Happening] | None:
        """Add an update's news. After an undo, give what everyone at the terminal saw of it."""
        taken_back = None
        for viewer, sight in update.sights.items():
            story = self._stories.setdefault(viewer, [])
            if 0 < sight.kept < len(story):
                taken_back = story[sight.kept :] if viewer < 0 else taken_back or []
            story[sight.kept :] = sight.news
            self._rewind(viewer, sight.kept)
        return taken_back

    def take_news(self, viewer: int) -> list[Happening]:
        """What a viewer has not been told yet, which is then marked as read.

        Of steps whose public part they have seen, it gives only the secret part.
        """
        story, read = self._stories[viewer], self._read.get(viewer, 0)
        public_read = max(read, self._public_read.get(viewer, 0))
        self._read[viewer], self._table_read[viewer] = len(story), len(self._stories[ONLOOKER])
        secrets = (_secret_part(each) for each in story[read:public_read] if each.has_secrets)
        return [*secrets, *story[public_read:]]

    def everyone_looked(self) -> None:
        """Mark all that is public as read by every viewer."""
        for viewer, story in self._stories.items():
            self._public_read[viewer] = len(story)
            self._table_read[viewer] = len(self._stories[ONLOOKER])

    def turn_to_table(self, seats: Iterable[int]) -> None:
        """Start the table's view at the earliest place at which one of these seats left it."""
        start = self._public_read.get(ONLOOKER, 0)
        self._read[ONLOOKER] = min(self._table_read.get(seat, start) for seat in seats)

    def start_near_the_end(self, happenings: int) -> None:
        """Mark all but the last few happenings as read, for a game that is joined under way."""
        for viewer, story in self._stories.items():
            self._read[viewer] = self._public_read[viewer] = max(0, len(story) - happenings)

    def _rewind(self, viewer: int, kept: int) -> None:
        """Move a viewer's place back to at most `kept` happenings, as after an undo."""
        for marks in (self._read, self._public_read):
            marks[viewer] = min(marks.get(viewer, 0), kept)
        if viewer == ONLOOKER:
            self._table_read = {seat: min(at, kept) for seat, at in self._table_read.items()}


def _secret_part(step: Happening) -> Happening:
    events = tuple(each for each in step.events if each not in step.public)
    return replace(step, events=events, outcome=None)
