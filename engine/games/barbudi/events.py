"""What can happen in Barbudi."""

from typing import Annotated

from msgspec import Meta

from engine.games.barbudi.bets import Side
from engine.games.barbudi.throws import Result
from engine.records import Amount, Event, Gain, Seat

MOST_ROUNDS = 1000

Pips = Annotated[int, Meta(ge=1, le=6)]
Stake = Annotated[int, Meta(ge=1, le=2**53)]
Hundredths = Annotated[int, Meta(ge=0, le=99)]
_SEVERAL = Meta(min_length=2, max_length=8)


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
