"""What a throw means in Triples, and how likely each end to a turn is."""

from functools import cache

from engine.records import Record
from engine.tavern.odds import throw_odds

DICE = 3
THROWS = 3
WINS, OUT = (1, 2, 3), (4, 5, 6)
TRIPLES = range(7)
"""By face; 0 is no triple."""


def triple(faces: tuple[int, ...]) -> int:
    """The face of three of a kind, or 0."""
    return faces[0] if len(set(faces)) == 1 else 0


def is_run(faces: tuple[int, ...], run: tuple[int, ...]) -> bool:
    return tuple(sorted(faces)) == run


class Outlook(Record):
    """The chance of each way in which a turn may end."""

    wins: float
    out: float
    best: tuple[float, ...]
    """The chance of still being in with each of `TRIPLES` as the best."""


@cache
def outlook(best: int, throws: int) -> Outlook:
    """How a turn may end, for a seat that holds this triple and has so many throws to come."""
    if not throws:
        return Outlook(0.0, 0.0, tuple(float(face == best) for face in TRIPLES))
    odds = dict(throw_odds(DICE))
    wins, out, ends = odds.pop(WINS), odds.pop(OUT), [0.0 for _ in TRIPLES]
    for faces, chance in odds.items():
        then = outlook(max(best, triple(faces)), throws - 1)
        wins += chance * then.wins
        out += chance * then.out
        ends = [so_far + chance * more for so_far, more in zip(ends, then.best, strict=True)]
    return Outlook(wins, out, tuple(ends))
