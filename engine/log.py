"""The log of a session: its entries, and the events that belong to no one game."""

from typing import Annotated

from msgspec import Meta

from engine.dice import SEED_BYTES
from engine.moves import Move
from engine.options import MOST_COINS, Value
from engine.records import Amount, Event, Faces, Record, Seat, Seats

Seed = Annotated[bytes, Meta(min_length=SEED_BYTES, max_length=SEED_BYTES)]
Purse = Annotated[int, Meta(ge=0, le=MOST_COINS)]
MOST_KNOCKOUT_GAMES = 16
LONGEST_TALK, LONGEST_STORY = 120, 400
Story = Annotated[str, Meta(min_length=1, max_length=LONGEST_STORY)]
_YEAR_3000 = 32_503_680_000


class Aside(Event):
    """An entry by itself, in a game or between two, that changes no game and is never undone."""

    def known_to(self, name: str | None) -> bool:
        """Whether that player is told of it. None is the whole table."""
        return True


class Interjection(Event):
    """Something asked of a game out of turn. The game's own events follow it in its entry.

    The entry takes a position in the game, as a step does, but has no seat, move or faces.
    """


class Entry(Record):
    """What is saved at once, or not at all. An entry with a move or faces is a step."""

    events: tuple[Event, ...]
    seat: Seat | None = None
    move: Move | None = None
    faces: Faces | None = None

    @property
    def interjection(self) -> Interjection | None:
        first = self.events[0] if self.seat is None and self.events else None
        return first if isinstance(first, Interjection) else None


class Opened(Event, tag="opened"):
    seed: Seed
    manual_dice: bool
    date: Annotated[int, Meta(ge=0, le=_YEAR_3000)]
    """Seconds since 1970."""


class SeedChosen(Event, tag="seed_chosen"):
    """Somebody asked for this seed, so the table keeps it even when it is shared."""


class Branched(Event, tag="branched"):
    """What came before was copied from another session. From here on the dice have this seed."""

    seed: Seed


class Unseeded(Event, tag="unseeded"):
    """The table has been shared. From here on each throw and each bot's whim is drawn afresh."""


class Joined(Event, tag="joined"):
    """A player sits down. One who comes back adds `purse` to the coins they left with."""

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


class CashedOut(Event, tag="cashed_out"):
    name: str
    coins: Amount


class Gave(Event, tag="gave"):
    name: str
    to: str
    coins: Amount


class KnockoutBegan(Event, tag="knockout_began"):
    games: Annotated[tuple[str, ...], Meta(min_length=1, max_length=MOST_KNOCKOUT_GAMES)]
    ante: Annotated[int, Meta(ge=1, le=MOST_COINS)]
    """The ante in the first pass through the games."""
    options: dict[str, Value]
    """Each is for those of the games that have it."""


class KnockoutStopped(Event, tag="knockout_stopped"):
    """A knockout is given up undecided."""


class Reordered(Event, tag="reordered"):
    """Everyone who is seated, in their new order. The first of them starts the next game."""

    names: tuple[str, ...]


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


class WentAway(Aside, tag="went_away"):
    """A bot stands in for a person from the next step on."""

    name: str
    bot: str


class CameBack(Aside, tag="came_back"):
    name: str


class Talked(Aside, tag="talked"):
    speaker: Annotated[str, Meta(min_length=1, max_length=16)]
    text: Annotated[str, Meta(min_length=1, max_length=LONGEST_TALK)]


class Revealed(Aside, tag="revealed"):
    """The secrets of a game that is over are open to every guest."""

    game: Annotated[int, Meta(ge=1)]


class Noted(Aside, tag="noted"):
    """A game master's line of story."""

    text: Story


class Whispered(Aside, tag="whispered"):
    name: str
    text: Story

    def known_to(self, name: str | None) -> bool:
        return name == self.name


class TookOver(Aside, tag="took_over"):
    """The game master plays a bot's seat from now on, or has stopped."""

    name: str
    playing: bool

    def known_to(self, name: str | None) -> bool:
        return False


class Rebought(Interjection, tag="rebought"):
    """A seat buys in during the game."""

    seat: Seat
    coins: Annotated[int, Meta(ge=1, le=MOST_COINS)]


class Ruled(Interjection, tag="ruled"):
    """A game master's ruling. The others learn of it only from the game's events that follow."""

    ruling: Move


class Abandoned(Interjection, tag="abandoned"):
    """The game stops without a winner, and this is where its coins go."""

    purses: tuple[Amount, ...]
    house: Amount


RosterEvent = Joined | Left | BoughtIn | Recast | Reordered | CashedOut | Gave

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
    WentAway,
    CameBack,
    Rebought,
    Abandoned,
    Reordered,
    Talked,
    Revealed,
    Noted,
    Whispered,
    TookOver,
    CashedOut,
    Gave,
    KnockoutBegan,
    KnockoutStopped,
    Ruled,
    SeedChosen,
    Unseeded,
)
