"""The rules of High Rolls, with its pools of dice, events, length and feats."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from math import sqrt
from typing import Annotated

from msgspec import Meta

from engine.evening.feats import Feat, PublicGame
from engine.options import ANTE, Option, Options, Preset, Switch, Value
from engine.records import Event, Seat, replace
from engine.rules import About, Setup
from engine.tavern import NewRound, Round, TavernRules, Thrown, Tied, Total, Won
from engine.text import counted, folded

MOST_DICE = 20
FEWEST_SIDES, MOST_SIDES = 2, 100

_TERM = re.compile(r" ?([0-9]{0,3}) ?d ?([0-9]{1,3}) ?")

Bout = Annotated[int, Meta(ge=1, le=4)]

BOUTS = 3
"""How many bouts with different winners are played before those seats alone play a decider."""


def read_pool(text: str) -> tuple[int, ...]:
    """The sides of each die in the order written; none if the text is no pool."""
    pool: list[int] = []
    for term in folded(text).split("+"):
        written = _TERM.fullmatch(term)
        if written is None:
            return ()
        dice, sides = int(written[1] or 1), int(written[2])
        if not (1 <= dice <= MOST_DICE - len(pool) and FEWEST_SIDES <= sides <= MOST_SIDES):
            return ()
        pool += [sides] * dice
    return tuple(pool)


def spell_pool(pool: tuple[int, ...]) -> str:
    return "+".join(f"{len(list(alike))}d{sides}" for sides, alike in groupby(pool))


class Pool(Option):
    def allowed(self) -> str:
        return (
            f"1 to {MOST_DICE} dice of {FEWEST_SIDES} to {MOST_SIDES} sides, as in 2d6 or 2d6+1d8"
        )

    def parse(self, text: str) -> Value | None:
        return spell_pool(read_pool(text)) or None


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


def steps(options: Options, seats: int) -> float:
    bouts = 3 if options.on("best_of_three") else 1
    return 1.1 * seats * bouts


def feats(table: PublicGame) -> Iterator[Feat]:
    pool = read_pool(table.options.text("dice"))
    mean = sum(sides + 1 for sides in pool) / 2
    deviation = sqrt(sum(sides**2 - 1 for sides in pool) / 12)
    one_in_ten = min(sum(pool), mean + 1.28 * deviation)
    for step, throw in table.saw(Threw):
        did = f"threw {throw.total:,} with {counted(len(throw.faces), 'die', 'dice')}"
        yield table.feat(
            "Highest throw", (throw.seat,), throw.total, did, step, told_from=one_in_ten
        )
