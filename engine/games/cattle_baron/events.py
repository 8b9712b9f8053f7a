"""What can happen in Cattle Baron."""

from typing import Annotated, Literal

from msgspec import Meta

from engine.records import Event, Seat, Seats

Colour = Annotated[str, Meta(pattern=r"^(red|blue|white|green|yellow|purple|orange|cyan|black)\Z")]
Cow = Annotated[str, Meta(pattern=r"^[rbwgypock][1-6]\Z")]
Cows = Annotated[tuple[Cow, ...], Meta(min_length=1, max_length=12)]
Pips = Annotated[int, Meta(ge=0, le=8 * 12 * 6)]


class Claimed(Event, tag="claimed"):
    seat: Seat
    colour: Colour


class HerdThrown(Event, tag="herd"):
    """All the dice of one colour, as they fell."""

    cows: Cows


class ChoseStud(Event, tag="stud"):
    seat: Seat
    cow: Cow


class Threw(Event, tag="threw"):
    seat: Seat
    stud: Cow


class LinedUp(Event, tag="lined_up"):
    """Every stud is thrown, and this is the order of acting."""

    order: Seats


class Passed(Event, tag="passed"):
    seat: Seat


class Took(Event, tag="took"):
    seat: Seat
    cows: Cows


class Switched(Event, tag="switched"):
    seat: Seat
    other: Seat
    gave: Pips
    got: Pips


class Sheltered(Event, tag="swiss"):
    """Cows go from the stock to the Swiss stock."""

    seat: Seat
    cows: Cows


class Swapped(Event, tag="swapped"):
    seat: Seat
    place: Literal["herd", "stock"]
    old: Cow
    new: Cow


class Kept(Event, tag="kept"):
    seat: Seat
    old: Cow
    new: Cow | None
    """The new stud; None when the herd had no die left to be one."""


class RoundedUp(Event, tag="rounded_up"):
    """The turns are over, and the final throws begin."""

    stalled: bool
    """Whether the herd is not empty, but has stopped shrinking."""


class ThrewLast(Event, tag="threw_last"):
    seat: Seat
    stud: Cow
    score: Pips


EVENTS = (
    Claimed,
    HerdThrown,
    ChoseStud,
    Threw,
    LinedUp,
    Passed,
    Took,
    Switched,
    Sheltered,
    Swapped,
    Kept,
    RoundedUp,
    ThrewLast,
)
