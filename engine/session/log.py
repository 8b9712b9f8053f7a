"""The log of a session: its entries, and the events that belong to no one game."""

from typing import Annotated, Literal

from msgspec import Meta

from engine.dice import SEED_BYTES, Code
from engine.moves import Move
from engine.options import MOST_COINS, Value
from engine.records import MOST_SEATS, Amount, Event, Faces, Record, Seat, Seats
from engine.rules import WholeTurn
from engine.session.route import HouseChosen, Retired, RunBegan, ThrowStaked, WareBought

Seed = Annotated[bytes, Meta(min_length=SEED_BYTES, max_length=SEED_BYTES)]
Purse = Annotated[int, Meta(ge=0, le=MOST_COINS)]
MOST_KNOCKOUT_GAMES = 16
LONGEST_TALK, LONGEST_STORY = 120, 400
Story = Annotated[str, Meta(min_length=1, max_length=LONGEST_STORY)]
Doer = Annotated[str, Meta(max_length=16)]
"""Who did something to another's seat, code or purse. Empty if it was their own, or unshared."""
GuestKind = Literal["seat", "watch", "gm", "owner"]
_YEAR_3000 = 32_503_680_000
SECOND = 1_000_000
"""In the microseconds that a log is dated in."""


class Guest(Record, order=True):
    """A place at the table that whoever has its code may take."""

    kind: GuestKind
    name: str = ""
    """Of the seat, as the roster spells it."""

    @property
    def title(self) -> str:
        titles = {"watch": "Spectators", "gm": "The game master", "owner": "The owner"}
        return titles.get(self.kind, self.name)


SPECTATORS, GUEST_GAME_MASTER, OWNER = Guest("watch"), Guest("gm"), Guest("owner")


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

    @property
    def whole_turn(self) -> WholeTurn | None:
        """The score that was typed in place of a throw, which then has no faces."""
        first = self.events[0] if self.faces == () and self.events else None
        return first if isinstance(first, WholeTurn) else None


class Opened(Event, tag="opened"):
    seed: Seed
    manual_dice: bool
    date: Annotated[int, Meta(ge=0, le=_YEAR_3000)]
    """Seconds since 1970."""


class Dated(Event, tag="dated"):
    """What follows happened from this time on."""

    date: Annotated[int, Meta(ge=0, le=_YEAR_3000 * SECOND)]
    """Microseconds since 1970, so that the sessions of a script keep their order."""


class SeedChosen(Event, tag="seed_chosen"):
    """Somebody asked for this seed, so the table keeps it even when it is shared."""


class Branched(Event, tag="branched"):
    """What came before was copied from another session. From here on the dice have this seed."""

    seed: Seed


class Unseeded(Event, tag="unseeded"):
    """The table has been shared. From here on each throw and each bot's whim is drawn afresh."""


class Joined(Event, tag="joined", omit_defaults=True):
    """A player sits down. One who comes back adds `purse` to the coins they left with."""

    name: str
    purse: Purse
    bot: str | None
    traits: dict[str, Value]
    by: Doer = ""
    waits: bool = False
    """Whether a game was in play, which they wait out."""


class Left(Event, tag="left", omit_defaults=True):
    name: str
    by: Doer = ""


class BoughtIn(Event, tag="bought_in", omit_defaults=True):
    name: str
    coins: Purse
    by: Doer = ""


class Recast(Event, tag="recast", omit_defaults=True):
    """A seat has another bot, or other traits, from now on."""

    name: str
    bot: str | None
    traits: dict[str, Value]
    by: Doer = ""


class CashedOut(Event, tag="cashed_out", omit_defaults=True):
    name: str
    coins: Amount
    by: Doer = ""


class Gave(Event, tag="gave", omit_defaults=True):
    name: str
    to: str
    coins: Amount
    by: Doer = ""


class KnockoutBegan(Event, tag="knockout_began"):
    games: Annotated[tuple[str, ...], Meta(min_length=1, max_length=MOST_KNOCKOUT_GAMES)]
    ante: Annotated[int, Meta(ge=1, le=MOST_COINS)]
    """The ante in the first pass through the games."""
    options: dict[str, Value]
    """Each is for those of the games that have it."""


class KnockoutStopped(Event, tag="knockout_stopped"):
    """A knockout is given up undecided."""


class Reordered(Event, tag="reordered", omit_defaults=True):
    """Everyone who is seated, in their new order. The first of them starts the next game."""

    names: tuple[str, ...]
    by: Doer = ""


class DiceChosen(Event, tag="dice_chosen"):
    """From the next game on, the dice are real, or else the table's own."""

    manual: bool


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


class WentAway(Aside, tag="went_away", omit_defaults=True):
    """A bot stands in for a person from the next step on."""

    name: str
    bot: str
    by: Doer = ""


class CameBack(Aside, tag="came_back", omit_defaults=True):
    name: str
    by: Doer = ""


class RanOut(Aside, tag="ran_out"):
    """A person's time is up, and a stand-in makes this turn."""

    name: str
    away: bool
    """Whether it is the second time running, so that the stand-in stays until they come back."""


class Paused(Aside, tag="paused"):
    """The turn clock is stopped, or started again."""

    stopped: bool
    by: Doer


class Speech(Aside):
    """Words for people to read. A screen shows them whole, as soon as they are said."""


class Leaving(Aside, tag="leaving"):
    """A seat leaves when the game in play ends. Until then a stand-in plays for a person."""

    name: str
    by: Doer


class Talked(Speech, tag="talked"):
    speaker: Annotated[str, Meta(min_length=1, max_length=16)]
    text: Annotated[str, Meta(min_length=1, max_length=LONGEST_TALK)]


class Revealed(Aside, tag="revealed"):
    """The secrets of a game that is over are open to every guest."""

    game: Annotated[int, Meta(ge=1)]


class Noted(Speech, tag="noted"):
    """A game master's line of story."""

    text: Story


class Whispered(Speech, tag="whispered", omit_defaults=True):
    """A game master's line of story, for one seat or a few."""

    name: str
    text: Story
    others: Annotated[tuple[str, ...], Meta(max_length=MOST_SEATS)] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.others)

    def known_to(self, name: str | None) -> bool:
        return name in self.names


class Confided(Speech, tag="confided"):
    """A player's whisper to the game master."""

    name: str
    text: Story

    def known_to(self, name: str | None) -> bool:
        return name == self.name


class StoryRolled(Speech, tag="story_rolled"):
    """A game master's skill roll for the story. It is no throw of any game."""

    faces: Annotated[Faces, Meta(min_length=1)]
    """The wild die comes first."""
    again: Faces
    """The wild die's further throws."""
    pips: Annotated[int, Meta(ge=0, le=2)]

    @property
    def code(self) -> Code:
        return Code(len(self.faces), self.pips)

    @property
    def total(self) -> int:
        return sum(self.faces + self.again) + self.pips

    def known_to(self, name: str | None) -> bool:
        return False


class TookOver(Aside, tag="took_over"):
    """The game master plays a bot's seat from now on, or has stopped."""

    name: str
    playing: bool

    def known_to(self, name: str | None) -> bool:
        return False


class Advised(Aside, tag="advised"):
    """The coach helped with the choice that is due, by a hint or as the tutor. Nobody is told."""

    name: str


class GuestChange(Aside):
    """A change in who holds a place, or in its code. The codes themselves are never saved."""

    kind: GuestKind
    name: Annotated[str, Meta(max_length=16)]
    by: Doer

    @property
    def guest(self) -> Guest:
        return Guest(self.kind, self.name)


class Invited(GuestChange, tag="invited"):
    """The seat, or the game master's chair, is a guest's from now on."""

    def known_to(self, name: str | None) -> bool:
        """Whether it is told to anyone, as it is not for a guest from the start (no `by`)."""
        return bool(self.by)


class Uninvited(GuestChange, tag="uninvited"):
    """The place is back at the host's keyboard."""


class Recoded(GuestChange, tag="recoded"):
    """The place has a new code."""

    stays: bool
    """Whether a seat's guest is still connected, so that it changes hands when the code is used."""


class Ejected(GuestChange, tag="ejected"):
    """The guest has been sent away, and the place has a new code."""


class HandedOver(Aside, tag="handed_over"):
    """Somebody else may hold the seat from now on, and is shown none of its secrets so far."""

    name: str
    in_hand: bool
    """Whether a hidden hand was being played, which a stand-in then finishes."""

    def known_to(self, name: str | None) -> bool:
        return self.in_hand


class Rebought(Interjection, tag="rebought", omit_defaults=True):
    """A seat buys in during the game."""

    seat: Seat
    coins: Annotated[int, Meta(ge=1, le=MOST_COINS)]
    by: Doer = ""


class Ruled(Interjection, tag="ruled", omit_defaults=True):
    """A game master's ruling. The others learn of it only from the game's events that follow."""

    ruling: Move
    by: Doer = ""


class Abandoned(Interjection, tag="abandoned"):
    """The game stops without a winner, and this is where its coins go."""

    purses: tuple[Amount, ...]
    house: Amount


RosterEvent = Joined | Left | BoughtIn | Recast | Reordered | CashedOut | Gave | DiceChosen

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
    Invited,
    Uninvited,
    Recoded,
    Ejected,
    HandedOver,
    DiceChosen,
    Leaving,
    Dated,
    Advised,
    RanOut,
    Paused,
    Confided,
    StoryRolled,
    RunBegan,
    HouseChosen,
    ThrowStaked,
    WareBought,
    Retired,
)
