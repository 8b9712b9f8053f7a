"""What can happen in Barbudi, and what a throw of two dice means for its thrower."""

from itertools import product
from typing import Annotated, Literal

from msgspec import Meta

from engine.games.barbudi.bets import Side
from engine.records import Amount, Event, Gain, Seat

Result = Literal["wins", "loses"]
Pair = tuple[int, int]

EVERY_THROW = tuple(product(range(1, 7), repeat=2))

_DOUBLES: dict[Result, tuple[Pair, ...]] = {
    "wins": ((6, 6), (5, 5), (3, 3)),
    "loses": ((4, 4), (2, 2), (1, 1)),
}
_MIXED: dict[Result, Pair] = {"wins": (6, 5), "loses": (2, 1)}

MOST_ROUNDS = 1000

Pips = Annotated[int, Meta(ge=1, le=6)]
Stake = Annotated[int, Meta(ge=1, le=2**53)]
Hundredths = Annotated[int, Meta(ge=0, le=99)]
_SEVERAL = Meta(min_length=2, max_length=8)


def deciding(result: Result, mixed: bool) -> tuple[Pair, ...]:
    """The throws with this result, high die first. `mixed` is whether 6-5 and 2-1 count."""
    return (*_DOUBLES[result], _MIXED[result]) if mixed else _DOUBLES[result]


def result_of(faces: tuple[int, ...], mixed: bool) -> Result | None:
    pair = (max(faces), min(faces))
    return next((result for result in _DOUBLES if pair in deciding(result, mixed)), None)


def chance_of(result: Result, mixed: bool) -> float:
    """The chance that one throw has this result."""
    return sum(result_of(faces, mixed) == result for faces in EVERY_THROW) / len(EVERY_THROW)


class ThrewForRank(Event, tag="threw_for_rank"):
    seat: Seat
    face: Pips


class Tied(Event, tag="tied"):
    """These seats throw for rank again."""

    seats: Annotated[tuple[Seat, ...], _SEVERAL]


class RoundBegan(Event, tag="round_began"):
    number: Annotated[int, Meta(ge=1, le=MOST_ROUNDS)]
    queue: Annotated[tuple[Seat, ...], _SEVERAL]


class SetBanco(Event, tag="banco"):
    seat: Seat
    amount: Stake


class Covered(Event, tag="covered"):
    seat: Seat
    amount: Stake
    uncovered: Amount


class Backed(Event, tag="backed"):
    seat: Seat
    side: Side
    amount: Stake


class Passed(Event, tag="passed"):
    seat: Seat


class Uncovered(Event, tag="uncovered"):
    """The part of the banco that nobody covered goes back to the fader."""

    seat: Seat
    amount: Stake


class Unmatched(Event, tag="unmatched"):
    """The part of a side bet that nobody matched goes back."""

    seat: Seat
    amount: Stake


class Called(Event, tag="called"):
    seat: Seat
    mixed: bool
    """Whether 6-5 and 2-1 count."""


class Threw(Event, tag="threw"):
    seat: Seat
    faces: tuple[Pips, Pips]
    result: Result | None


class Settled(Event, tag="settled"):
    """The round is won by `seat`, who threw for `side`. The rest is by seat."""

    seat: Seat
    side: Side
    gains: Annotated[tuple[Gain, ...], _SEVERAL]
    """Each seat's gain, after the fee."""
    fees: Annotated[tuple[Amount, ...], _SEVERAL]
    carried: Annotated[tuple[Hundredths, ...], _SEVERAL]


class WentBroke(Event, tag="broke"):
    seat: Seat


class ToppedUp(Event, tag="topped_up"):
    """A buy-in, which waits for the next round."""

    seat: Seat
    coins: Stake


EVENTS = (
    ThrewForRank,
    Tied,
    RoundBegan,
    SetBanco,
    Covered,
    Backed,
    Passed,
    Uncovered,
    Unmatched,
    Called,
    Threw,
    Settled,
    WentBroke,
    ToppedUp,
)
