"""The rules of Ship, Captain and Crew, with its scoring, events, length and feats."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Annotated

from msgspec import Meta

from engine.evening.feats import Feat, PublicGame
from engine.options import ANTE, Options, Preset, Switch
from engine.records import Event, Record
from engine.rules import About, Setup
from engine.tavern import Round, TavernRules, Thrown, Tied, Won, throw_odds

DICE = 5
SHIP, CAPTAIN = 6, 5
WATCHES = ("morning", "afternoon", "evening")
FULL_CREW = 18

Crew = Annotated[int, Meta(ge=0, le=FULL_CREW)]

_SHIP_FIRST = "A captain counts only with or after the ship."


class Hand(Record, order=True):
    """A seat's ship, captain and crew, which compare in that order.

    Saves hold these fields, in this order.
    """

    ship: bool = False
    captain: bool = False
    crew: Crew = 0
    """The best of the day."""

    @property
    def aside(self) -> tuple[int, ...]:
        return (SHIP,) * self.ship + (CAPTAIN,) * self.captain

    @property
    def dice_left(self) -> int:
        return DICE - self.ship - self.captain


def after(hand: Hand, faces: tuple[int, ...], *, ship_first: bool) -> tuple[Hand, int]:
    """The hand after one more throw, and the crew of that throw: 0 if it has none."""
    ship = hand.ship or SHIP in faces
    captain = hand.captain or (CAPTAIN in faces and (ship or not ship_first))
    crew = sum(hand.aside + faces) - SHIP - CAPTAIN if ship and captain else 0
    return Hand(ship, captain, max(hand.crew, crew)), crew


@lru_cache(maxsize=256)
def day_odds(hand: Hand, throws: int, *, ship_first: bool) -> Mapping[Hand, float]:
    """The chance of each hand that this one may become in so many more throws."""
    if not throws:
        return {hand: 1.0}
    odds: dict[Hand, float] = defaultdict(float)
    if throws == 1:
        for faces, chance in throw_odds(hand.dice_left).items():
            odds[after(hand, faces, ship_first=ship_first)[0]] += chance
    else:
        for then, chance in day_odds(hand, 1, ship_first=ship_first).items():
            for last, later in day_odds(then, throws - 1, ship_first=ship_first).items():
                odds[last] += chance * later
    return dict(odds)


class Threw(Thrown, tag="threw"):
    watch: Annotated[int, Meta(ge=0, le=2)]
    """Morning, afternoon or evening."""
    had: Hand
    has: Hand
    crew: Crew
    """This throw's; 0 without both ship and captain."""

    @property
    def found(self) -> tuple[int, ...]:
        """The faces that this throw set aside."""
        return tuple(face for face in self.has.aside if face not in self.had.aside)


EVENTS = (Threw, Tied, Won)


class State(Round[Threw]):
    """How a game of Ship, Captain and Crew stands. A round is a day."""


class ShipRules(TavernRules[State, Hand]):
    about = About(
        name="ship-captain-crew",
        title="Ship, Captain and Crew",
        summary="Three throws to find a ship, a captain and the biggest crew.",
        length="2 min",
        options=(Switch("ship_first", "Ship first", _SHIP_FIRST, False), ANTE),
        presets=(Preset("Ship first", _SHIP_FIRST, {"ship_first": True}),),
        chapter="day",
    )
    events = EVENTS
    state_type = State
    throws_a_turn = len(WATCHES)

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.ship_first = setup.options.on("ship_first")

    def cup(self, state: State) -> tuple[int, ...]:
        return (6,) * self.score(state, state.waiting[0]).dice_left

    def score(self, state: State, seat: int) -> Hand:
        day = state.turns[seat]
        return day[-1].has if day else Hand()

    def thrown(self, state: State, faces: tuple[int, ...]) -> Sequence[Event]:
        seat = state.waiting[0]
        had = self.score(state, seat)
        has, crew = after(had, faces, ship_first=self.ship_first)
        return (Threw(seat, faces, len(state.turns[seat]), had, has, crew),)

    def outlook(self, state: State) -> Mapping[Hand, float]:
        """The chance of each hand with which the seat that is to throw may end its day."""
        seat = state.waiting[0]
        left = self.throws_a_turn - len(state.turns[seat])
        return day_odds(self.score(state, seat), left, ship_first=self.ship_first)


def steps(options: Options, seats: int) -> float:
    return 3.3 * seats


def feats(table: PublicGame) -> Iterator[Feat]:
    for step, throw in table.saw(Threw):
        did = f"sailed with a crew of {throw.crew}"
        yield table.feat("Biggest crew", (throw.seat,), throw.crew, did, step, told_from=16)
