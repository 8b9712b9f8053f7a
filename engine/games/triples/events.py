"""What can happen in Triples."""

from typing import Annotated

from msgspec import Meta

from engine.records import Event, Seat
from engine.tavern.events import NewRound, Thrown, Tied, Won

Triple = Annotated[int, Meta(ge=0, le=6)]
"""The face of three of a kind; 0 for none."""


class Threw(Thrown, tag="threw"):
    triple: Triple


class WentOut(Event, tag="went_out"):
    seat: Seat
    voided: Triple


class NoTriple(NewRound, tag="no_triple"):
    pass


EVENTS = (Threw, WentOut, NoTriple, Tied, Won)
