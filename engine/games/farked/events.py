"""What can happen in Farked."""

from typing import Annotated

from msgspec import Meta

from engine.records import Amount, Event, Seat
from engine.rules import WholeTurn

Dice = Annotated[tuple[Annotated[int, Meta(ge=1, le=6)], ...], Meta(min_length=1, max_length=6)]
DiceLeft = Annotated[int, Meta(ge=0, le=6)]


class Threw(Event, tag="threw"):
    seat: Seat
    faces: Dice


class Farked(Event, tag="farked"):
    seat: Seat
    lost: Amount


class Kept(Event, tag="kept"):
    seat: Seat
    dice: Dice
    points: Amount
    left: DiceLeft
    """How many dice are left to throw; 0 means hot dice."""


class Banked(Event, tag="banked"):
    seat: Seat
    dice: Dice
    points: Amount
    """The whole turn's points."""
    left: DiceLeft
    score: Amount


class WentFresh(Event, tag="fresh"):
    seat: Seat


class TriedSteal(Event, tag="tried_steal"):
    seat: Seat
    victim: Seat
    points: Amount
    dice: DiceLeft


class Stole(Event, tag="stole"):
    seat: Seat
    victim: Seat
    points: Amount


class MissedSteal(Event, tag="missed_steal"):
    """The stealing throw farked."""

    seat: Seat
    victim: Seat
    points: Amount


class FellShort(Event, tag="fell_short"):
    """The throw scored, but too little to bank and with no die to spare. A fark follows."""

    seat: Seat
    points: Amount


class Penalised(Event, tag="penalised"):
    """A seat loses points for its third fark running."""

    seat: Seat
    lost: Amount


class LastRound(Event, tag="last_round"):
    """The first bank has reached the target, so every other seat has one more turn."""

    seat: Seat


class Scored(WholeTurn, tag="scored"):
    """A turn from the score pad. With no points, a fark follows."""

    score: Amount


EVENTS = (
    Threw,
    Farked,
    Kept,
    Banked,
    WentFresh,
    TriedSteal,
    Stole,
    MissedSteal,
    FellShort,
    Penalised,
    LastRound,
    Scored,
)
