"""How a game of Barbudi stands, and where in it each event of an untrusted save can come."""

from operator import add
from typing import Literal

from engine.games.barbudi.bets import Book, Side
from engine.games.barbudi.events import (
    Backed,
    Called,
    Covered,
    Passed,
    RoundBegan,
    SetBanco,
    Settled,
    Threw,
    ThrewForRank,
    Tied,
    Uncovered,
    Unmatched,
)
from engine.records import Event, Record, replace, swapped

Phase = Literal["rank", "banco", "cover", "back", "call", "throw", "settled", "over"]

# Ties and rounds can go on for ever, so only the latest of their throws are remembered.
RANK_THROWS_KEPT = 4
THROWS_KEPT = 12

_PHASES: dict[type[Event], tuple[Phase, ...]] = {
    ThrewForRank: ("rank",),
    SetBanco: ("banco",),
    Covered: ("cover",),
    Backed: ("back",),
    Passed: ("cover", "back"),
    Called: ("call",),
    Threw: ("throw",),
}


class Ranking(Record):
    tiers: tuple[tuple[int, ...], ...]
    """The seats, highest first. Those that share a tier are tied."""
    faces: tuple[tuple[int, ...], ...]
    """Each seat's latest throws for rank."""

    @property
    def order(self) -> tuple[int, ...]:
        return tuple(seat for tier in self.tiers for seat in tier)

    @property
    def tie(self) -> tuple[int, ...]:
        """The highest tie; empty when there is none."""
        return next((tier for tier in self.tiers if len(tier) > 1), ())

    def after(self, seat: int, face: int) -> "Ranking":
        """The ranking after one more throw. The last throw of a tie sorts its seats."""
        faces = swapped(self.faces, seat, (*self.faces[seat], face)[-RANK_THROWS_KEPT:])
        tie = self.tie
        if seat != tie[-1]:
            return replace(self, faces=faces)
        thrown = sorted({faces[each][-1] for each in tie}, reverse=True)
        split = tuple(tuple(each for each in tie if faces[each][-1] == top) for top in thrown)
        at = self.tiers.index(tie)
        return Ranking(self.tiers[:at] + split + self.tiers[at + 1 :], faces)


class Round(Record):
    number: int
    queue: tuple[int, ...]
    book: Book = Book()
    mixed: bool = True
    """Whether 6-5 and 2-1 count."""
    throws: tuple[Threw, ...] = ()
    settled: Settled | None = None

    @property
    def shooter(self) -> int:
        return self.queue[0]

    @property
    def fader(self) -> int:
        return self.queue[1]

    @property
    def others(self) -> tuple[int, ...]:
        return self.queue[2:]

    def thrower(self, side: Side) -> int:
        return self.shooter if side == "shooter" else self.fader

    def rival(self, seat: int) -> int:
        """The other thrower."""
        return self.fader if seat == self.shooter else self.shooter


class State(Record):
    purses: tuple[int, ...]
    """Each seat's coins, leaving out those at stake."""
    carried: tuple[int, ...]
    """The hundredths of a coin in fees that each seat's next win will pay."""
    bought: tuple[int, ...]
    """What each seat has bought in for during the game."""
    reserve: tuple[int, ...]
    """The part of that which waits for the next round, and is not in `purses` yet."""
    ranking: Ranking
    round: Round
    """The round in play: round 0 during the throws for rank. Its book is empty once it is paid."""
    waiting: tuple[int, ...]
    """The seat to act, then those who follow it in this phase."""
    phase: Phase = "rank"
    house: int = 0
    last: Round | None = None
    """The latest round to be paid, with its bets and throws."""

    @property
    def funds(self) -> tuple[int, ...]:
        """The purses, with the buy-ins that wait."""
        return tuple(map(add, self.purses, self.reserve)) if any(self.reserve) else self.purses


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
