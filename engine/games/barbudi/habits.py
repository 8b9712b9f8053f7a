"""The habits that rivals have at Barbudi. No bet has an edge, but its size decides who leads."""

from collections.abc import Iterator, Sequence
from random import Random

from engine.bots import Habit, TurnOf
from engine.games.barbudi.events import Covered
from engine.games.barbudi.rules import BarbudiRules
from engine.games.barbudi.state import State
from engine.moves import Amounts, Move
from engine.records import Event


def _proud(turn: TurnOf[BarbudiRules, State], rng: Random) -> Move | None:
    offer = turn.moves[0]
    return offer.of(offer.high) if isinstance(offer, Amounts) and offer.verb == "cover" else None


def _covered_it_all(events: Sequence[Event], seat: int) -> Iterator[bool]:
    return (not e.uncovered for e in events if isinstance(e, Covered) and e.seat == seat)


HABITS = {
    "proud": Habit(
        _proud,
        "Covers the whole banco, however large.",
        "You set the stakes: 1 while you lead, and when behind, enough to lead again.",
        _covered_it_all,
        "Covered all of {} bancos in {}.",
    ),
}
