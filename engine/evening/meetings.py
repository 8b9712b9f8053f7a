"""What people have seen of the rivals, from the public side of the games that they finished."""

from collections.abc import Iterable, Iterator

from engine.bots import habit_of
from engine.evening.digest import mark_of
from engine.evening.feats import PublicGame
from engine.records import Event, Record
from engine.rivals import RIVALS, Rival
from engine.session.session import Session


class Meeting(Record):
    """One person and one rival, in one game that somebody won."""

    mark: bytes
    """The game's, which is the same in every save that holds it."""
    person: str
    rival: str
    won: bool
    """Whether the person won, and the rival did not."""
    shown: int
    chances: int
    """How often the rival showed its habit, and how often it could have."""


class Card(Record):
    """All of one person's meetings with a rival."""

    rival: Rival
    games: int = 0
    wins: int = 0
    shown: int = 0
    chances: int = 0


def meetings_in(session: Session) -> tuple[Meeting, ...]:
    return tuple(_meetings(session))


def cards(meetings: Iterable[Meeting]) -> list[Card]:
    """Every rival's card, from one person's meetings. A game in several saves counts once."""
    distinct, found = set(meetings), []
    for key, rival in RIVALS.items():
        own = [(1, each.won, each.shown, each.chances) for each in distinct if each.rival == key]
        found.append(Card(rival, *map(sum, zip(*own, strict=True))))
    return found


def _meetings(session: Session) -> Iterator[Meeting]:
    for game in session.games:
        rivals = {seat: RIVALS[bot] for seat, bot in enumerate(game.bots) if bot in RIVALS}
        people = [seat for seat, bot in enumerate(game.bots) if not bot]
        if not (rivals and people and game.winners) or game.retried:
            continue
        mark, events = mark_of(session, game), [event for _, event in PublicGame(game).saw(Event)]
        for seat, rival in rivals.items():
            is_at_home = rival.game == game.about.name
            seen = list(habit_of(rival).sightings(events, seat)) if is_at_home else []
            for person in people:
                won = person in game.winners and seat not in game.winners
                yield Meeting(mark, game.names[person], rival.key, won, sum(seen), len(seen))
