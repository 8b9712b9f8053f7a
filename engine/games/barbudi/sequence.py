"""Where in a game each event can come. A save is untrusted, and play may go on from it."""

from engine.games.barbudi.events import (
    Backed,
    Called,
    Covered,
    Passed,
    RoundBegan,
    SetBanco,
    Threw,
    ThrewForRank,
    Tied,
    Uncovered,
    Unmatched,
)
from engine.games.barbudi.state import Phase, State
from engine.records import Event

_PHASES: dict[type[Event], tuple[Phase, ...]] = {
    ThrewForRank: ("rank",),
    SetBanco: ("banco",),
    Covered: ("cover",),
    Backed: ("back",),
    Passed: ("cover", "back"),
    Called: ("call",),
    Threw: ("throw",),
}


def has_its_place(state: State, event: Event) -> bool:
    """Whether an event can come now. Seats act in turn, so none has two bets of a kind."""
    match event:
        case Covered(_, amount) if amount > state.round.book.uncovered:
            return False
        case Threw() | Covered() | Backed() | Passed() | SetBanco() | Called() | ThrewForRank():
            return state.phase in _PHASES[type(event)] and state.waiting[0] == event.seat
        case Tied(seats):
            return not state.waiting and seats == state.ranking.tie
        case RoundBegan(_, queue):
            return len({seat for seat in queue if state.funds[seat]}) == len(queue)
        case Uncovered() | Unmatched():
            return state.phase != "cover"
    return True
