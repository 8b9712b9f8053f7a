"""The rules of Farked."""

from collections.abc import Sequence
from functools import cache
from typing import Literal

from engine.errors import IllegalMove
from engine.games.farked import scoring
from engine.games.farked.events import (
    EVENTS,
    Banked,
    Farked,
    Kept,
    MissedSteal,
    Stole,
    Threw,
    TriedSteal,
    WentFresh,
)
from engine.games.farked.scoring import DICE
from engine.moves import Legal, Move
from engine.notation import SomeDice, Verb
from engine.options import ANTE, Number, Preset, Switch
from engine.pots import AnteRules
from engine.records import Event, Record, added, replace, swapped, without
from engine.rules import About, Choose, Over, Pending, Setup, Throw
from engine.text import listed, spaced

BANK, FRESH, STEAL = Move("bank"), Move("fresh"), Move("steal")


class Loot(Record):
    """Points that were just banked with dice left over, and so can be stolen."""

    victim: int
    points: int
    dice: int


class State(Record):
    scores: tuple[int, ...]
    seat: int = 0
    phase: Literal["offer", "throw", "pick", "over"] = "throw"
    turn: int = 1
    cup: int = DICE
    """How many dice are to be thrown, or were just thrown."""
    points: int = 0
    """This turn's, not counting the throw on the table."""
    aside: tuple[int, ...] = ()
    faces: tuple[int, ...] = ()
    """The latest throw, as it fell. It lies there until the next."""
    loot: Loot | None = None
    """Set from the offer of a steal until the stealing throw."""


class FarkedRules(AnteRules[State]):
    about = About(
        name="farked",
        title="Farked",
        summary="Press your luck with six dice, and steal what the last seat banked.",
        length="20 min",
        options=(
            Number("target", "Target", "The score that wins.", 10_000, 50, 100_000),
            Switch("hot_dice", "Hot dice", "When every die has scored, go on with six.", False),
            ANTE,
        ),
        presets=(
            Preset("Short", "A race to 2,500.", {"target": 2500}),
            Preset("Hot dice", "Six fresh dice when all have scored.", {"hot_dice": True}),
        ),
        verbs=(
            Verb("roll 1 5", "Set these dice aside and throw the rest.", (SomeDice(),)),
            Verb("bank", "Take every scoring die, add the turn to your score and stop."),
            Verb("steal", "Throw the dice that the last seat left, to take its points."),
            Verb("fresh", "Let the steal go, and start with six dice."),
        ),
    )
    events = EVENTS

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.target = setup.options.number("target")
        self.hot_dice = setup.options.on("hot_dice")

    def start(self) -> State:
        return State(scores=(0,) * len(self.seats))

    def pending(self, state: State) -> Pending:
        if state.phase == "throw":
            return Throw(state.seat, (6,) * state.cup)
        return Over((state.seat,)) if state.phase == "over" else Choose(state.seat)

    def moves(self, state: State) -> Legal:
        if state.phase == "offer":
            return (FRESH, STEAL)
        return _picks(tuple(sorted(state.faces)), self.hot_dice)

    def decide(self, state: State, move: Move) -> Sequence[Event]:
        seat, loot = state.seat, state.loot
        if move not in self.moves(state):
            if state.phase == "pick" and move.verb == "roll":
                self._explain(state, move.dice)
            raise self.not_now(state, move)
        if move.verb == "roll":
            return (Kept(seat, move.dice, scoring.points(move.dice), state.cup - len(move.dice)),)
        if move.verb == "bank":
            dice = scoring.scoring_dice(tuple(sorted(state.faces)))
            points = state.points + scoring.points(dice)
            return (Banked(seat, dice, points, state.cup - len(dice), state.scores[seat] + points),)
        if loot and move.verb == "steal":
            return (TriedSteal(seat, loot.victim, loot.points, loot.dice),)
        return (WentFresh(seat),)

    def thrown(self, state: State, faces: tuple[int, ...]) -> Sequence[Event]:
        seat, loot = state.seat, state.loot
        threw, scored = Threw(seat, faces), scoring.points(tuple(sorted(faces)))
        if loot:
            return (threw, (Stole if scored else MissedSteal)(seat, loot.victim, loot.points))
        return (threw,) if scored else (threw, Farked(seat, state.points))

    def apply(self, state: State, event: Event) -> State:
        match event:
            case Threw():
                if len(event.faces) != state.cup:
                    raise ValueError("not the dice in the cup")
                return replace(state, phase="pick", faces=event.faces)
            case Kept():
                aside = state.aside + event.dice if event.left else ()
                points = state.points + event.points
                cup = event.left or DICE
                return replace(state, phase="throw", cup=cup, points=points, aside=aside)
            case Banked():
                return self._banked(state, event)
            case Farked() | MissedSteal():
                return self._next_turn(state, state.scores, None)
            case TriedSteal():
                return replace(state, phase="throw", cup=event.dice or DICE)
            case Stole():
                scores = added(state.scores, event.victim, -event.points)
                return replace(state, scores=scores, points=event.points, loot=None)
            case _:
                return replace(state, phase="throw", loot=None)

    def chapter(self, state: State) -> int:
        return state.turn

    def scores(self, state: State) -> tuple[int, ...]:
        return state.scores

    def _banked(self, state: State, event: Banked) -> State:
        scores = swapped(state.scores, event.seat, event.score)
        if event.score >= self.target:
            return replace(state, scores=scores, phase="over", points=0, aside=())
        loot = Loot(event.seat, event.points, event.left) if event.left else None
        return self._next_turn(state, scores, loot)

    def _next_turn(self, state: State, scores: tuple[int, ...], loot: Loot | None) -> State:
        seat = (state.seat + 1) % len(scores)
        phase: Literal["offer", "throw"] = "offer" if loot else "throw"
        return State(scores, seat, phase, state.turn + 1, faces=state.faces, loot=loot)

    def _explain(self, state: State, picked: tuple[int, ...]) -> None:
        """Raise the reason why these dice cannot be set aside."""
        dice = tuple(sorted(picked))
        if not dice:
            raise IllegalMove("Set aside at least one scoring die before you throw again.")
        try:
            left = without(state.faces, dice)
        except ValueError:
            throw = spaced(state.faces)
            raise IllegalMove(f"You cannot keep {spaced(dice)}: the throw is {throw}.") from None
        if idle := without(dice, scoring.scoring_dice(dice)):
            faces = listed(f"a {face}" for face in sorted(set(idle)))
            raise IllegalMove(f"Keep only dice that score: {faces} must come in threes.")
        if not left and not self.hot_dice:
            raise IllegalMove(
                "Hot dice is off, so one die must be left to throw. Or bank them all."
            )


@cache
def _picks(dice: tuple[int, ...], hot_dice: bool) -> tuple[Move, ...]:
    keeps = (kept for kept in scoring.keeps(dice) if hot_dice or len(kept) < len(dice))
    return (BANK, *(Move("roll", dice=kept) for kept in keeps))


RULES = FarkedRules
