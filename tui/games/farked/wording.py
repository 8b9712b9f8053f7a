"""Farked in words, with the parts of its rules page that follow the options."""

from collections.abc import Mapping, Sequence

from engine.games.farked.about import ABOUT, HOUSE_RULES, preset_in, title
from engine.games.farked.events import (
    Banked,
    Farked,
    FellShort,
    Kept,
    LastRound,
    MissedSteal,
    Penalised,
    Scored,
    Stole,
    Threw,
    TriedSteal,
    WentFresh,
)
from engine.games.farked.rules import BANK, FarkedRules, State
from engine.games.farked.scoring import DICE, STRAIGHT, Dice, Scoring
from engine.moves import Move
from engine.notation import spell_move
from engine.options import Options, resolve
from engine.records import Event
from engine.text import counted, faces_in_words, listed, percent, spaced
from tui.words.phrases import dice, markdown_table
from tui.words.wording import Shout, Upset, Wording

_A_PITY = 200
"""The least that a fark must lose to be talked about."""

NO_HOT_DICE = "Every die scores, but with hot dice off there is no going on with six."
A_FARK = "A fark is a throw in which nothing scores: it loses the turn's points."


def stuck(rules: FarkedRules, state: State) -> bool:
    """Whether every die scores, and a Farkle player would wrongly expect six more."""
    throw = tuple(sorted(state.faces))
    return not rules.hot_dice and rules.scoring.scoring_dice(throw) == throw


def risk(rules: FarkedRules, left: int) -> str:
    return f"{percent(rules.scoring.fark_chance(left))} to fark"


def it_takes(rules: FarkedRules, state: State) -> str:
    """The least that the seat to move may bank, as a sentence."""
    least = rules.least_bank(state, state.seat)
    return f"It takes {least:,} to {'bank' if least == rules.min_bank else 'open'}."


def pressures(rules: FarkedRules, state: State) -> list[str]:
    """What the house rules ask of the seat to move, in short sentences."""
    seat, notes = state.seat, []
    if rules.least_bank(state, seat) and not (state.phase == "pick" and rules.may_bank(state)):
        notes.append(it_takes(rules, state))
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
        return parts(options)

    def headline(self) -> str:
        rules, options = self.rules, self.rules.options
        preset = preset_in(options)
        usual = {option.key: option.default for option in HOUSE_RULES}
        usual |= preset.values if preset else {}
        parts = [f"{title(options)} to {rules.target:,}"]
        if rules.hot_dice and not preset:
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
            case Scored(seat, points, score) if points:
                return f"{names[seat]} banks {points:,} and has {score:,}."
            case WentFresh(seat):
                return f"{names[seat]} starts fresh."
            case TriedSteal(seat, victim, points, cup):
                return f"{names[seat]} goes for {names[victim]}'s {points:,} with {dice(cup)}."
            case Stole(seat, victim, points):
                return f"STOLEN! {names[seat]} takes {points:,} from {names[victim]}."
            case MissedSteal(_, victim, points):
                return f"FARKED! The steal fails, and {names[victim]} keeps {points:,}."
            case FellShort(seat, points):
                is_any_bank = points < self.rules.min_bank
                least = self.rules.min_bank if is_any_bank else self.rules.opening
                return (
                    f"{names[seat]} has {points:,} of the {least:,} that it takes to "
                    f"{'bank' if is_any_bank else 'open'}, and no die to throw on with."
                )
            case Penalised(seat, lost):
                cost = f"loses {lost:,}" if lost else "has no score to lose"
                return f"Three farks running: {names[seat]} {cost}."
            case LastRound(seat):
                return f"LAST ROUND! Everyone else has one turn to beat {names[seat]}."
        return ""

    def upset(self, event: Event) -> Upset | None:
        match event:
            case Stole(seat, victim, points):
                return Upset(seat, victim, points)
            case MissedSteal(seat):
                return Upset(None, seat)
            case Farked(seat, lost) if lost >= _A_PITY:
                return Upset(None, seat, lost)
        return None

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
            case Threw(faces=faces) if (
                set(faces) == set(STRAIGHT) and self.rules.scoring.prices.straight
            ):
                return Shout("STRAIGHT!", "good")
        return None

    def ask(self, view: State, seat: int) -> str:
        return " ".join(
            [f"{self.names[seat]}, {self._choices(view)}.", *pressures(self.rules, view)]
        )

    def explain(self, view: State, seat: int) -> Sequence[str]:
        return [A_FARK, NO_HOT_DICE] if not view.loot and stuck(self.rules, view) else [A_FARK]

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
            left = view.cup - len(move.dice)
            kept = faces_in_words(move.dice) if left or view.cup == 1 else "them all"
            return f"Keep {kept}{',' if ' and ' in kept else ''} and throw {dice(left or DICE)}"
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


def parts(options: Options) -> dict[str, str]:
    scoring = Scoring.under(options)
    points = [(name, spaced(dice), _price(scoring, dice)) for name, dice in scoring.card()]
    cups = range(DICE, 0, -1)
    risks = [["Chance of a fark", *(percent(scoring.fark_chance(cup)) for cup in cups)]]
    return {
        "scoring": markdown_table(("Dice", "Such as", "Points"), points),
        "scoring_notes": _scoring_notes(scoring),
        "risks": markdown_table(("Dice thrown", *map(str, cups)), risks),
        "turn_notes": "\n\n".join(_turn_notes(options)),
        "steal": _STEAL if options.on("steals") else _NO_STEAL,
        "end": _end(options),
    }


_STEAL = """\
If the seat before you banked with dice left over, you may start fresh with six dice, or **steal**
by throwing those left-over dice.

- If that throw scores, they lose that turn's points at once. The points are now your turn's, and
  you play on as usual. Should you fark later, they are gone for both of you (house).
- If that throw farks, they keep their points, and the next seat starts fresh.
- Stolen points can be stolen again (house)."""

_NO_STEAL = "Steals are off (house): every turn starts with six dice, and a bank cannot be taken."


def _price(scoring: Scoring, dice: Dice) -> str:
    points = f"{scoring.kept_points(dice):,}"
    if scoring.prices.multiples == "double" and len(dice) > 3 and len(set(dice)) == 1:
        return f"{points} ({2 ** (len(dice) - 3)} times the triple)"
    return points


def _scoring_notes(scoring: Scoring) -> str:
    prices, notes = scoring.prices, []
    if prices != Scoring.under(resolve(ABOUT.options, {}, ABOUT.title)).prices:
        notes.append("The bonuses are house rules, and dice always score in the best way they can.")
    if prices.multiples == "flat" and (four_ones := scoring.points((1,) * 4)) > 1000:
        notes.append(f"So four 1s are a triple and a 1, for {four_ones:,}.")
    if not prices.straight:
        notes.append("A straight scores only its 1 and its 5.")
    if prices.three_pairs:
        notes.append("Three pairs must be of different faces.")
    else:
        notes.append("Three pairs do not score.")
    if prices.multiples == "off":
        notes.append(
            "A fourth or fifth of a kind adds nothing, though a spare 1 or 5 still counts as "
            "itself. Six of a kind are a triple twice over (house)."
        )
    return " ".join(notes)


def _turn_notes(options: Options) -> list[str]:
    notes = [
        "**Hot dice** (house). If you set aside the last of the dice, you throw six fresh ones, "
        "with the turn's points still at risk."
        if options.on("hot_dice")
        else "One die at least must be left to throw. If you know Farkle, you expect six new dice "
        "when all have scored. Here that is the option `hot_dice` (house), and it is off."
    ]
    if opening := options.number("opening"):
        notes.append(
            f"**Opening** (house). Your first bank must be {opening:,} or more. Until then you "
            "throw on, and if you cannot, the turn ends as a fark."
        )
    if least := options.number("min_bank"):
        notes.append(
            f"**Least bank** (house). Every bank must be {least:,} or more. With less you throw "
            "on, and if you cannot, the turn ends as a fark."
        )
    elif not opening:
        notes.append("You need no minimum to get on the board.")
    if penalty := options.number("three_farks"):
        notes.append(
            f"**Three farks** (house). Your third fark running costs {penalty:,} of your score, "
            "down to no less than 0. A bank or the penalty starts the count again."
        )
    return notes


def _end(options: Options) -> str:
    first = f"The first to bank up to {options.number('target'):,}"
    steals = options.on("steals")
    if options.on("last_round"):
        return (
            f"{first} begins the **last round** (house): every other seat has one more turn"
            f"{', steals included' if steals else ''}. Then the highest score wins, and ties share."
        )
    return f"{first} wins on the spot, with no last round{' or last steal' if steals else ''}."
