"""What can happen in any tavern game. A game tags its own kinds of `Thrown` and `NewRound`."""

from typing import Annotated

from msgspec import Meta

from engine.records import Event, Faces, Seat, Seats

Total = Annotated[int, Meta(ge=0, le=2000)]


class Thrown(Event):
    seat: Seat
    faces: Faces


class NewRound(Event):
    """The round is over, and these seats play another."""

    seats: Seats


class Tied(NewRound, tag="tied"):
    pass


class Won(Event, tag="won"):
    seat: Seat
