"""What can happen in High Rolls."""

from typing import Annotated

from msgspec import Meta

from engine.records import Event, Seat
from engine.tavern.events import NewRound, Thrown, Tied, Total, Won

Bout = Annotated[int, Meta(ge=1, le=4)]


class Threw(Thrown, tag="threw"):
    total: Total
    to_beat: Total
    """The best total so far; 0 for the first throw of a round."""


class TookBout(Event, tag="took_bout"):
    """A seat takes a bout of a best of three."""

    seat: Seat
    bout: Bout


class NextBout(NewRound, tag="next_bout"):
    bout: Bout


EVENTS = (Threw, Tied, TookBout, NextBout, Won)
