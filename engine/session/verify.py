"""Playing a saved session again by today's rules, and counting its dice."""

from collections import Counter, defaultdict
from statistics import NormalDist

from engine.errors import Impossible, Refused
from engine.records import Record
from engine.rules import Throw
from engine.session.game import Game
from engine.session.log import Branched, Entry, GameStarted, Interjection, TookBack, Unseeded
from engine.session.session import Session
from engine.session.table import Table

# With fewer throws of each face expected, the chi-squared test says nothing reliable.
_FEWEST_EXPECTED = 5


class FaceCount(Record):
    """How often each face of one kind of die came up."""

    counts: tuple[int, ...]

    @property
    def expected(self) -> float:
        return sum(self.counts) / len(self.counts)

    def chance_of_as_uneven(self) -> float | None:
        """How often fair dice are at least this uneven; None with too few throws to say.

        This is the chi-squared test, by Wilson and Hilferty's approximation.
        """
        if self.expected < _FEWEST_EXPECTED:
            return None
        freedom = len(self.counts) - 1
        chi_squared = sum((count - self.expected) ** 2 for count in self.counts) / self.expected
        variance = 2 / (9 * freedom)
        normal = NormalDist(1 - variance, variance**0.5)
        return 1 - normal.cdf((chi_squared / freedom) ** (1 / 3))


class ThrowCount(Record):
    """A session's throws, by where their faces came from. Only the seeded can be checked."""

    seeded: int
    fresh: int
    typed: int


def verify(session: Session) -> None:
    """Play a session again. Raises Impossible at the first entry that comes out otherwise."""
    table = Table(Session(session.opened))
    for at, entry in enumerate(session.log[1:], 1):
        try:
            _repeat(table, entry)
        except (Refused, Impossible) as error:
            # The cause could quote a hidden die, so it is left out while there are any.
            hidden = session.in_play and session.game.about.secrets
            cause = "" if hidden else f": {str(error).rstrip('.')}"
            raise Impossible(f"{_where(session, at)} is not as it should be{cause}") from error


def throw_count(session: Session) -> ThrowCount:
    """Count the throws that stand. A game that still has secrets is left out."""
    games = zip(session.games, session.places(), strict=True)
    is_typed = {at: g.manual_dice for g, places in games if not _has_secrets(g) for at in places}
    counts, is_fresh = Counter[str](), False
    for at, entry in enumerate(session.log):
        match entry:
            case Entry((Unseeded() | Branched() as event,)):
                is_fresh = isinstance(event, Unseeded)
            case Entry() if entry.faces and at in is_typed:
                counts["typed" if is_typed[at] else "fresh" if is_fresh else "seeded"] += 1
    return ThrowCount(counts["seeded"], counts["fresh"], counts["typed"])


def face_counts(session: Session) -> dict[int, FaceCount]:
    """Count the faces thrown, by number of sides, leaving out games that still have secrets."""
    faces: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for game in session.games:
        if _has_secrets(game):
            continue
        for state, entry in zip(game.states, game.entries[1:], strict=False):
            pending = game.rules.pending(state)
            if entry.faces and isinstance(pending, Throw):
                for sides, face in zip(pending.sides, entry.faces, strict=True):
                    faces[sides][face] += 1
    return {
        sides: FaceCount(tuple(faces[sides][face] for face in range(1, sides + 1)))
        for sides in sorted(faces)
    }


def _has_secrets(game: Game) -> bool:
    return game.about.secrets and not game.over


def _repeat(table: Table, entry: Entry) -> None:
    session = table.session
    match entry:
        case Entry(seat=int()) | Entry(events=(Interjection(), *_)):
            table.repeat(entry)
            if session.log[-1].faces != entry.faces:
                raise Impossible("its dice are not the seed's")
        case Entry(events=(GameStarted() as started, *opening)):
            table.start(started.game, started.options)
            # An old save lacks the options added since, so the events are not compared whole.
            dealt = table.game.started
            if (dealt.first, dealt.names) != (started.first, started.names):
                raise Impossible("the wrong seats are dealt in")
            pairs = zip(started.traits, dealt.traits, strict=True)
            if any(saved.items() - own.items() for saved, own in pairs):
                raise Impossible("its seats do not have those traits")
            entry = Entry((dealt, *opening))
        case Entry(events=(TookBack(),)):
            table.undo()
        case _:
            session.fold(entry)
    if session.log[-1] != entry:
        raise Impossible("the rules give another result")


def _where(session: Session, at: int) -> str:
    for number, places in enumerate(session.places(), 1):
        if at in places:
            return f"step {places.index(at)} of game {number}"
    return "a step that was taken back"
