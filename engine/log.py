"""The log of a session: its entries, and the events that belong to no one game."""

from typing import Annotated

from msgspec import Meta

from engine.dice import SEED_BYTES
from engine.moves import Move
from engine.options import MOST_COINS, Value
from engine.records import Amount, Event, Faces, Record, Seat, Seats

Seed = Annotated[bytes, Meta(min_length=SEED_BYTES, max_length=SEED_BYTES)]
Purse = Annotated[int, Meta(ge=0, le=MOST_COINS)]
_YEAR_3000 = 32_503_680_000


class Entry(Record):
    """What is saved at once, or not at all. An entry with a move or faces is a step."""

    events: tuple[Event, ...]
    seat: Seat | None = None
    move: Move | None = None
    faces: Faces | None = None


class Opened(Event, tag="opened"):
    seed: Seed
    manual_dice: bool
    date: Annotated[int, Meta(ge=0, le=_YEAR_3000)]
    """Seconds since 1970."""


class Branched(Event, tag="branched"):
    """What came before was copied from another session. The dice are fresh from here on."""

    seed: Seed


class Joined(Event, tag="joined"):
    """Somebody who comes back adds `purse` to the coins that they left with."""

    name: str
    purse: Purse
    bot: str | None
    traits: dict[str, Value]


class Left(Event, tag="left"):
    name: str


class BoughtIn(Event, tag="bought_in"):
    name: str
    coins: Purse


class Recast(Event, tag="recast"):
    """A seat has another bot, or other traits, from now on."""

    name: str
    bot: str | None
    traits: dict[str, Value]


class GameStarted(Event, tag="game_started"):
    game: str
    options: dict[str, Value]
    first: str
    """Whose turn it was to be first, even if they sit out."""
    names: tuple[str, ...]
    traits: tuple[dict[str, Value], ...]


class GameEnded(Event, tag="game_ended"):
    winners: Annotated[Seats, Meta(min_length=1)]
    purses: tuple[Amount, ...]
    house: Amount


class TookBack(Event, tag="took_back"):
    steps: Annotated[int, Meta(ge=1)]


RosterEvent = Joined | Left | BoughtIn | Recast

SESSION_EVENTS: tuple[type[Event], ...] = (
    Opened,
    Branched,
    Joined,
    Left,
    BoughtIn,
    Recast,
    GameStarted,
    GameEnded,
    TookBack,
)
