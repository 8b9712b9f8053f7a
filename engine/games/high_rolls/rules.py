"""The rules of High Rolls."""

from collections.abc import Sequence

from engine.games.high_rolls.events import EVENTS, NextBout, Threw, TookBout
from engine.games.high_rolls.pool import Pool, read_pool
from engine.options import ANTE, Preset, Switch
from engine.records import Event, replace
from engine.rules import About, Setup
from engine.tavern.events import Won
from engine.tavern.rules import Round, TavernRules

BOUTS = 3
"""How many bouts with different winners are played before those seats alone play a decider."""


class State(Round[Threw]):
    bouts: tuple[int, ...] = ()
    """Who took each bout so far of a best of three."""


class HighRollsRules(TavernRules[State, int]):
    about = About(
        name="high-rolls",
        title="High Rolls",
        summary="Everyone throws the same dice once, and the highest sum wins.",
        length="1 min",
        most=12,
        options=(
            Pool("dice", "Dice", "What each seat throws, such as 3d6 or 2d6+1d8.", "2d6"),
            Switch("best_of_three", "Best of three", "The first to take two bouts wins.", False),
            ANTE,
        ),
        presets=(
            Preset("Best of three", "The first to take two bouts wins.", {"best_of_three": True}),
            Preset("Twenty", "One twenty-sided die.", {"dice": "1d20"}),
            Preset("Fistful", "Ten dice at once.", {"dice": "10d6"}),
            Preset(
                "Dice bag",
                "One of each, from four sides to twenty.",
                {"dice": "1d4+1d6+1d8+1d10+1d12+1d20"},
            ),
        ),
        chapter="round",
    )
    events = EVENTS
    state_type = State

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.pool = read_pool(setup.options.text("dice"))
        self.best_of_three = setup.options.on("best_of_three")

    def cup(self, state: State) -> tuple[int, ...]:
        return self.pool

    def score(self, state: State, seat: int) -> int:
        return sum(throw.total for throw in state.turns[seat])

    def thrown(self, state: State, faces: tuple[int, ...]) -> Sequence[Event]:
        to_beat = max(self.standings(state).values(), default=0)
        return (Threw(state.waiting[0], faces, sum(faces), to_beat),)

    def settle(self, state: State) -> Sequence[Event]:
        leaders = self.leaders(state)
        if len(leaders) > 1 or not self.best_of_three:
            return super().settle(state)
        seat, bout = leaders[0], len(state.bouts) + 1
        if seat in state.bouts:
            return (TookBout(seat, bout), Won(seat))
        seats = sorted((*state.bouts, seat)) if bout == BOUTS else self.seats
        return (TookBout(seat, bout), NextBout(tuple(seats), bout + 1))

    def apply(self, state: State, event: Event) -> State:
        if isinstance(event, TookBout):
            return replace(state, bouts=(*state.bouts, event.seat))
        return super().apply(state, event)
