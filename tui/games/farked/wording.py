"""Farked in words."""

from collections.abc import Mapping, Sequence

from engine.games.farked import scoring
from engine.games.farked.events import (
    Banked,
    Farked,
    Kept,
    MissedSteal,
    Stole,
    Threw,
    TriedSteal,
    WentFresh,
)
from engine.games.farked.rules import FarkedRules, State
from engine.games.farked.scoring import DICE
from engine.moves import Move
from engine.notation import spell_move
from engine.records import Event
from engine.text import listed, percent, spaced
from tui.words.phrases import dice, markdown_table
from tui.words.wording import Shout, Wording

NO_HOT_DICE = "Every die scores, but with hot dice off there is no going on with six."


def bankable(state: State) -> int:
    return state.points + scoring.points(tuple(sorted(state.faces)))


def stuck(rules: FarkedRules, state: State) -> bool:
    """Whether every die scores, and a Farkle player would wrongly expect six more."""
    throw = tuple(sorted(state.faces))
    return not rules.hot_dice and scoring.scoring_dice(throw) == throw


def risk(left: int) -> str:
    return f"{percent(scoring.fark_chance(left))} to fark"


class FarkedWording(Wording[FarkedRules, State]):
    @classmethod
    def page_tables(cls) -> Mapping[str, str]:
        throws = [(1,), (5,), *((face,) * 3 for face in (2, 3, 4, 5, 6, 1)), scoring.STRAIGHT]
        points = [(spaced(throw), f"{scoring.points(throw):,}") for throw in throws]
        cups = range(DICE, 0, -1)
        risks = [["Chance of a fark", *(percent(scoring.fark_chance(cup)) for cup in cups)]]
        return {
            "scoring": markdown_table(("Dice", "Points"), points),
            "risks": markdown_table(("Dice thrown", *map(str, cups)), risks),
        }

    def headline(self) -> str:
        return f"Farked to {self.rules.target:,}{', hot dice' if self.rules.hot_dice else ''}"

    def tell(self, event: Event) -> str:
        names = self.names
        match event:
            case Threw(seat, faces):
                return f"{names[seat]} throws {spaced(faces)}."
            case Farked(seat, lost):
                return f"FARKED! {names[seat]} {f'loses {lost:,}' if lost else 'scores nothing'}."
            case Kept(seat, kept, points, left):
                hot = "" if left else " Hot dice: six more to throw."
                return f"{names[seat]} keeps {spaced(kept)} for {points:,}.{hot}"
            case Banked(seat, _, points, left, score):
                return f"{names[seat]} banks {points:,} and has {score:,}.{self._left(left, score)}"
            case WentFresh(seat):
                return f"{names[seat]} starts fresh."
            case TriedSteal(seat, victim, points, cup):
                return f"{names[seat]} goes for {names[victim]}'s {points:,} with {dice(cup)}."
            case Stole(seat, victim, points):
                return f"STOLEN! {names[seat]} takes {points:,} from {names[victim]}."
            case MissedSteal(_, victim, points):
                return f"FARKED! The steal fails, and {names[victim]} keeps {points:,}."
        return ""

    def shout(self, event: Event) -> Shout | None:
        match event:
            case Farked() | MissedSteal():
                return Shout("FARKED!", "bad")
            case Stole():
                return Shout("STOLEN!", "gold")
            case Kept(left=0):
                return Shout("HOT DICE!", "good")
            case Threw(faces=faces) if tuple(sorted(faces)) == scoring.STRAIGHT:
                return Shout("STRAIGHT!", "good")
        return None

    def ask(self, view: State, seat: int) -> str:
        name = self.names[seat]
        if loot := view.loot:
            return (
                f"{name}, you may steal {loot.points:,} from {self.names[loot.victim]} by throwing "
                f"{dice(loot.dice)}, {risk(loot.dice)}. Type steal, or fresh for six dice."
            )
        rolls = [spell_move(move, self.names) for move in self.rules.moves(view)[1:]]
        choices = f"type bank for {bankable(view):,}, or go on with {listed(rolls, 'or')}"
        return f"{name}, {choices}.{f' {NO_HOT_DICE}' * stuck(self.rules, view)}"

    def table(self, view: State) -> Sequence[str]:
        scores = listed(
            f"{name} {score:,}" for name, score in zip(self.names, view.scores, strict=True)
        )
        lines = [f"Scores: {scores}. The target is {self.rules.target:,}."]
        if view.loot:
            lines.append(f"{self.names[view.loot.victim]}'s {view.loot.points:,} can be stolen.")
        if view.points:
            lines.append(f"{self.names[view.seat]} has {view.points:,} at risk this turn.")
        if view.phase == "pick":
            lines.append(f"The throw is {spaced(view.faces)}.")
        return lines

    def verdict(self, view: State, winners: Sequence[int]) -> str:
        score = view.scores[winners[0]]
        return f"{self.who(winners)} wins with {score:,}, the first to reach {self.rules.target:,}."

    def describe(self, move: Move, view: State) -> str:
        if move.verb == "roll":
            return f"Keep {spaced(move.dice)} and throw {dice(view.cup - len(move.dice) or DICE)}"
        if move.verb == "bank":
            return f"Bank {bankable(view):,}"
        if view.loot and move.verb == "steal":
            return f"Steal {view.loot.points:,} with {dice(view.loot.dice)}"
        return "Start fresh with six dice"

    def _left(self, left: int, score: int) -> str:
        if score >= self.rules.target:
            return ""
        if left:
            return f" {dice(left).capitalize()} left."
        if self.rules.hot_dice:
            return " No dice are left to steal with."
        return f" {NO_HOT_DICE}"


WORDING = FarkedWording
