"""The rules of Ship, Captain and Crew."""

from collections.abc import Mapping, Sequence

from engine.games.ship_captain_crew.events import EVENTS, Threw
from engine.games.ship_captain_crew.scoring import WATCHES, Hand, after, day_odds
from engine.options import ANTE, Preset, Switch
from engine.records import Event
from engine.rules import About, Setup
from engine.tavern.rules import Round, TavernRules

_SHIP_FIRST = "A captain counts only with or after the ship."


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
