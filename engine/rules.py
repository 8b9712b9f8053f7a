"""The interface of a game: a frozen state, and pure functions from one state to the next."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, Generic, Self, TypeVar

from engine.errors import IllegalMove, Refused
from engine.moves import Legal, Move
from engine.notation import Verb
from engine.options import TABLE_OPTIONS, Option, Options, Preset
from engine.records import Amount, Event, Record, Seat, replace
from engine.text import listed

State = TypeVar("State")
View = TypeVar("View")

# A viewer is a seat, or one of these.
ONLOOKER = -1
"""The viewer who sees what the whole table sees."""
REFEREE = -2
"""The viewer who sees everything."""


class Choose(Record):
    seat: int
    always_ask: bool = False
    """Whether to ask even with one legal move, because not asking would give a secret away."""


class Throw(Record):
    seat: int
    """Whose turn it is. Everyone sees this, so it must not depend on a secret."""
    sides: tuple[int, ...]
    purpose: str = ""
    """What the throw is for, if that is not obvious to whoever types real dice: "the red herd"."""
    dealt: bool = False
    """Whether seeded dice are thrown without waiting for a key."""


class AwaitRuling(Record):
    """Play stops until the game master has ruled."""

    seat: int
    """Whose turn it is, as everyone sees it."""


class Over(Record):
    winners: tuple[int, ...]


Pending = Choose | Throw | AwaitRuling | Over


class WholeTurn(Event):
    """A turn with real dice that was typed as its score alone. A game gives it a tag."""

    seat: Seat
    points: Amount


class Coins(Record):
    """Where every coin of one game is."""

    purses: tuple[int, ...]
    staked: int = 0
    house: int = 0


class Setup(Record):
    """What a game starts from, seat by seat in its seat order."""

    names: tuple[str, ...]
    purses: tuple[int, ...]
    traits: tuple[Options, ...]
    options: Options
    revealed: bool = False
    """Whether every viewer sees the hidden dice, in looking back on a finished game."""


class About(Record, kw_only=True):
    """What the lobby, the command line and the help know of a game."""

    name: str
    title: str
    summary: str
    length: str = ""
    """How long it takes, for a game that has no `length.py` to estimate that from the options."""
    fewest: int = 2
    most: int = 8
    options: tuple[Option, ...] = ()
    presets: tuple[Preset, ...] = ()
    traits: tuple[Option, ...] = ()
    """Options of a seat, such as its age."""
    secret_traits: tuple[str, ...] = ()
    """The keys of those that only the seat itself may know."""
    characters: tuple[Preset, ...] = ()
    """Ready-made sets of traits."""
    verbs: tuple[Verb, ...] = ()
    rulings: tuple[Verb, ...] = ()
    """What a game master may type, besides notes and whispers."""
    chapter: str = "turn"
    """What `Rules.chapter` counts."""
    secrets: bool = False
    no_score: str = ""
    """In a game that has `Rules.whole_turn`, what is typed for a turn that scores nothing."""

    @property
    def all_options(self) -> tuple[Option, ...]:
        return self.options + TABLE_OPTIONS

    @property
    def is_pure_luck(self) -> bool:
        """Whether nobody has a choice to make."""
        return not self.verbs


class Rules(ABC, Generic[State, View]):
    """One game's rules, for one setup. An instance never changes.

    `decide`, `thrown` and `consequences` do all the judging and put their results in events.
    `apply` only books those results, so that a saved game is not judged again when it is loaded.
    """

    about: ClassVar[About]
    events: ClassVar[tuple[type[Event], ...]]
    revealing: ClassVar[tuple[type[Event], ...]] = ()
    """Events that show somebody a secret, so that the step cannot be taken back."""

    takes_buy_ins: ClassVar[bool] = False
    """Whether `buy_in` is allowed during the game."""

    def __init__(self, setup: Setup) -> None:
        """Take a setup, or raise Refused if the options do not suit each other or the seats."""
        self.setup = setup
        self.names = setup.names
        self.options = setup.options
        self.seats = range(len(setup.names))
        self._seen_by: dict[int, Self] = {}

    @classmethod
    def price(cls, options: Options) -> int:
        """The coins that a seat needs to be dealt in."""
        return 1

    def seen_by(self, viewer: int) -> Self:
        """These rules as the viewer knows them: other seats' secret traits look ordinary."""
        about = self.about
        if viewer == REFEREE or not about.secret_traits:
            return self
        if viewer not in self._seen_by:
            usual = {t.key: t.default for t in about.traits if t.key in about.secret_traits}
            traits = tuple(
                own if seat == viewer else Options(own | usual)
                for seat, own in enumerate(self.setup.traits)
            )
            self._seen_by[viewer] = type(self)(replace(self.setup, traits=traits))
        return self._seen_by[viewer]

    @abstractmethod
    def start(self) -> State: ...

    @abstractmethod
    def pending(self, state: State) -> Pending: ...

    def moves(self, state: State) -> Legal:
        """The legal moves when a choice is pending, each of them once."""
        return ()

    def decide(self, state: State, move: Move) -> Sequence[Event]:
        """What a move does. Raises IllegalMove unless `moves` offers it."""
        raise self.not_now(state, move)

    @abstractmethod
    def thrown(self, state: State, faces: tuple[int, ...]) -> Sequence[Event]:
        """What the pending throw does. The faces are known to fit the dice."""

    def takes_whole_turn(self, state: State) -> bool:
        """Whether a score may be typed in place of the pending throw of real dice."""
        return False

    def whole_turn(self, state: State, points: int) -> Sequence[Event]:
        """What such a score does, starting with a `WholeTurn`. Raises IllegalMove."""
        raise NotImplementedError

    def consequences(self, state: State) -> Sequence[Event]:
        """What now happens by itself, such as a showdown. Asked again until it is nothing."""
        return ()

    @abstractmethod
    def apply(self, state: State, event: Event) -> State: ...

    @abstractmethod
    def coins(self, state: State) -> Coins: ...

    def payout(self, state: State, winners: tuple[int, ...]) -> Coins:
        """Where the coins go once the game is over, if they are not there already."""
        return self.coins(state)

    def refunded(self, state: State) -> Coins:
        """Where the coins go if the game is abandoned: every stake back to whoever paid it."""
        return Coins(self.setup.purses)

    def buy_in(self, state: State, seat: int, coins: int) -> Sequence[Event]:
        """What a buy-in during the game does. From then on `coins` counts it in that purse."""
        raise Refused(f"In {self.about.title}, buying in waits until the game is over.")

    def rulings(self, state: State) -> Legal:
        """What a game master may rule now. While `AwaitRuling` is pending, the mildest is first."""
        return ()

    def rule(self, state: State, ruling: Move) -> Sequence[Event]:
        """What a game master's ruling does. Raises IllegalMove unless `rulings` offers it."""
        raise IllegalMove(f"{self.about.title} has no rulings but notes and whispers.")

    @abstractmethod
    def view(self, state: State, viewer: int) -> View:
        """All that the viewer may know, and nothing else."""

    @abstractmethod
    def as_known(self, state: State, viewer: int) -> State:
        """The state with nothing in it beyond the viewer's `view`, for a review to weigh."""

    @abstractmethod
    def redact(self, event: Event, viewer: int) -> Event | None:
        """The event as the viewer sees it; None if they do not even learn that it happened."""

    @abstractmethod
    def chapter(self, state: State) -> int:
        """The number of the turn, round or hand, from 1."""

    def scores(self, state: State) -> tuple[int, ...] | None:
        """Each seat's points, in a game that has them."""
        return None

    def not_now(self, state: State, move: Move) -> IllegalMove:
        """The refusal for a move that is not on offer at all."""
        verbs = dict.fromkeys(offer.verb for offer in self.moves(state))
        how = "like that" if move.verb in verbs else "now"
        return IllegalMove(f"You cannot {move.verb} {how}. You can {listed(verbs, 'or')}.")


class OpenRules(Rules[State, State]):
    """A game without secrets, in which everyone's view is the state itself."""

    def view(self, state: State, viewer: int) -> State:
        return state

    def as_known(self, state: State, viewer: int) -> State:
        return state

    def redact(self, event: Event, viewer: int) -> Event | None:
        return event


AnyRules = Rules[Any, Any]
