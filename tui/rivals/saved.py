"""Everybody's cards, from the saves."""

from collections.abc import Sequence

from engine.evening.meetings import Card, Meeting, cards
from engine.text import folded
from saves.book import book_or_blank
from saves.cache import Progress
from saves.meetings import MEETINGS


def read_cards(
    progress: Progress = lambda done, total: None, first: Sequence[str] = ()
) -> dict[str, list[Card]]:
    """The cards of the people named `first`, then of whoever has met a rival, the latest first.

    If that is nobody, there are blank cards under an empty name.
    """
    book, _ = book_or_blank()
    people: dict[str, tuple[str, list[Meeting]]] = {}

    def meetings_of(name: str) -> list[Meeting]:
        name = book.person(name)
        return people.setdefault(folded(name), (name, []))[1]

    for name in first:
        meetings_of(name)
    for save in MEETINGS.every(progress):
        for meeting in save.value or ():
            meetings_of(meeting.person).append(meeting)
    return {name: cards(meetings) for name, meetings in people.values() or [("", [])]}
