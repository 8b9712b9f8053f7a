"""Farked in words."""

from collections.abc import Mapping, Sequence

from engine.games.farked.about import ABOUT, CLASSIC, HOUSE_RULES
from engine.games.farked.events import (
    Banked,
    Farked,
    FellShort,
    Kept,
    LastRound,
    MissedSteal,
    Penalised,
    Stole,
    Threw,
    TriedSteal,
    WentFresh,
)
from engine.games.farked.rules import BANK, FarkedRules, State
from engine.games.farked.scoring import DICE, STRAIGHT
from engine.moves import Move
from engine.notation import spell_move
from engine.options import Options, resolve
from engine.records import Event
from engine.text import counted, listed, percent, spaced
from tui.games.farked import page
from tui.words.phrases import dice
from tui.words.wording import Shout, Wording

NO_HOT_DICE = "Every die scores, but with hot dice off there is no going on with six."
A_FARK = "A fark is a throw in which nothing scores: it loses the turn's points."


def stuck(rules: FarkedRules, state: State) -> bool:
    """Whether every die scores, and a Farkle player would wrongly expect six more."""
    throw = tuple(sorted(state.faces))
    return not rules.hot_dice and rules.scoring.scoring_dice(throw) == throw


def risk(rules: FarkedRules, left: int) -> str:
    return f"{percent(rules.scoring.fark_chance(left))} to fark"


def pressures(rules: FarkedRules, state: State) -> list[str]:
    """What the house rules ask of the seat to move, in short sentences."""
    seat, notes = state.seat, []
    if seat in state.unopened and not (state.phase == "pick" and rules.may_bank(state)):
        notes.append(f"It takes {rules.opening:,} to open.")
    if penalty := rules.penalty(state, seat):
        notes.append(f"A third fark costs {penalty:,}.")
    if state.closer is not None:
        best = max(score for rival, score in enumerate(state.scores) if rival != seat)
        behind = best - state.scores[seat]
        notes.append(
            f"Last turn: it takes over {behind:,} to lead." if behind >= 0 else "Last turn."
        )
    return notes


class FarkedWording(Wording[FarkedRules, State]):
    @classmethod
    def page_tables(cls) -> Mapping[str, str]:
        return cls.page_tables_under(resolve(ABOUT.options, {}, ABOUT.title))

    @classmethod
    def page_tables_under(cls, options: Options) -> Mapping[str, str]:
        return page.parts(options)

    def headline(self) -> str:
        rules, options = self.rules, self.rules.options
        usual = {option.key: option.default for option in HOUSE_RULES}
        if (usual | dict(CLASSIC.values)).items() <= options.items():
            return f"{CLASSIC.name} to {rules.target:,}"
        parts = [f"Farked to {rules.target:,}"]
        if rules.hot_dice:
            parts.append("hot dice")
        if not usual.items() <= options.items():
            parts.append("house rules")
        return ", ".join(parts)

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
            case FellShort(seat, points):
                return (
                    f"{names[seat]} has {points:,} of the {self.rules.opening:,} that it takes to "
                    "open, and no die to throw on with."
                )
            case Penalised(seat, lost):
                cost = f"loses {lost:,}" if lost else "has no score to lose"
                return f"Three farks running: {names[seat]} {cost}."
            case LastRound(seat):
                return f"LAST ROUND! Everyone else has one turn to beat {names[seat]}."
        return ""

    def shout(self, event: Event) -> Shout | None:
        match event:
            case Farked() | MissedSteal():
                return Shout("FARKED!", "bad")
            case Stole():
                return Shout("STOLEN!", "gold")
            case LastRound():
                return Shout("LAST ROUND!", "gold")
            case Kept(left=0):
                return Shout("HOT DICE!", "good")
            case Threw(faces=faces) if tuple(sorted(faces)) == STRAIGHT:
                return Shout("STRAIGHT!", "good")
        return None

    def ask(self, view: State, seat: int) -> str:
        sentences = [f"{self.names[seat]}, {self._choices(view)}.", *pressures(self.rules, view)]
        if not view.loot and stuck(self.rules, view):
            sentences.append(NO_HOT_DICE)
        if view.turn <= len(self.names):
            sentences.append(A_FARK)
        return " ".join(sentences)

    def table(self, view: State) -> Sequence[str]:
        scores = listed(
            f"{name} {score:,}" for name, score in zip(self.names, view.scores, strict=True)
        )
        lines = [f"Scores: {scores}. The target is {self.rules.target:,}."]
        if view.phase != "over":
            lines += self._house_rules(view)
        if view.loot:
            lines.append(f"{self.names[view.loot.victim]}'s {view.loot.points:,} can be stolen.")
        if view.points:
            lines.append(f"{self.names[view.seat]} has {view.points:,} at risk this turn.")
        if view.phase == "pick":
            lines.append(f"The throw is {spaced(view.faces)}.")
        return lines

    def verdict(self, view: State, winners: Sequence[int]) -> str:
        score = view.scores[winners[0]]
        if len(winners) > 1:
            return f"{self.who(winners)} share the win with {score:,} each."
        if self.rules.last_round:
            return f"{self.who(winners)} wins with {score:,}, the highest after the last round."
        return f"{self.who(winners)} wins with {score:,}, the first to reach {self.rules.target:,}."

    def final(self, view: State, seat: int) -> str:
        return f"{view.scores[seat]:,}"

    def describe(self, move: Move, view: State) -> str:
        if move.verb == "roll":
            return f"Keep {spaced(move.dice)} and throw {dice(view.cup - len(move.dice) or DICE)}"
        if move.verb == "bank":
            return f"Bank {self.rules.bankable(view):,}"
        if view.loot and move.verb == "steal":
            return f"Steal {view.loot.points:,} with {dice(view.loot.dice)}"
        return "Start fresh with six dice"

    def _choices(self, view: State) -> str:
        rules = self.rules
        if loot := view.loot:
            return (
                f"you may steal {loot.points:,} from {self.names[loot.victim]} by throwing "
                f"{dice(loot.dice)}, {risk(rules, loot.dice)}. Type steal, or fresh for six dice"
            )
        rolls = listed((spell_move(m, self.names) for m in rules.moves(view) if m != BANK), "or")
        if rules.may_bank(view):
            return f"type bank for {rules.bankable(view):,}, or go on with {rolls}"
        return f"{rules.bankable(view):,} is too little to bank, so go on with {rolls}"

    def _house_rules(self, view: State) -> list[str]:
        lines = []
        if view.unopened:
            lines.append(f"Yet to open with {self.rules.opening:,}: {self.who(view.unopened)}.")
        runs = (f"{self.names[s]} {counted(n, 'fark')}" for s, n in enumerate(view.farks) if n)
        if running := listed(runs):
            lines.append(f"Running: {running}. The third costs {self.rules.three_farks:,}.")
        if view.closer is not None:
            lines.append(f"This is the last round, which {self.names[view.closer]} began.")
        return lines

    def _left(self, left: int, score: int) -> str:
        rules = self.rules
        if score >= rules.target and not rules.last_round:
            return ""
        if not left and not rules.hot_dice:
            return f" {NO_HOT_DICE}"
        if not rules.steals:
            return ""
        return f" {dice(left).capitalize()} left." if left else " No dice are left to steal with."
