"""Cattle Baron in words."""

from collections.abc import Mapping, Sequence

from engine.games.cattle_baron.cows import (
    COLOURS,
    Cow,
    Cows,
    colour_of,
    coloured,
    colours_in,
    face_of,
    pips,
)
from engine.games.cattle_baron.events import (
    ChoseStud,
    Claimed,
    HerdThrown,
    Kept,
    LinedUp,
    Passed,
    RoundedUp,
    Sheltered,
    Swapped,
    Switched,
    Threw,
    ThrewLast,
    Took,
)
from engine.games.cattle_baron.rules import CattleBaronRules
from engine.games.cattle_baron.state import PATIENCE, State
from engine.moves import Move
from engine.notation import spell_move
from engine.records import Event, replace
from engine.text import capitalised, counted, listed, spaced
from tui.words.phrases import markdown_table
from tui.words.wording import Shout, Upset, Wording

ALLOWS = {
    1: "take one herd die of your colour",
    2: "take one or two herd dice of your colour",
    3: "switch stocks with anyone, or move one colour to your Swiss stock, where it is safe",
    4: "swap your stud with a die of the herd or of your stock",
    5: "take one herd die of any colour",
    6: "keep the 6, and take a new stud from the herd",
}
ALLOWS_WITH_NO_HERD = {
    4: "swap your stud with a die of your stock",
    6: "keep the 6, and give up your last throw",
}
STALL_WARNING = 5
"""Players are told when so few turns are left for the herd to shrink in."""

_MOST_MOVES_TO_LIST = 8


def named(cow: Cow) -> str:
    return f"{colour_of(cow)} {face_of(cow)}"


def _in_words(move: Move) -> Move:
    """The move with its dice named as they are spoken, `red 6` for `r6`. Either can be typed."""
    return replace(move, words=tuple(named(w) if w[-1].isdigit() else w for w in move.words))


def _named_each(cows: Cows) -> str:
    """Name dice of one colour: `red 6 and 5`."""
    return f"{colour_of(cows[0])} {listed(map(face_of, cows))}"


def _named_all(cows: Cows) -> str:
    """Name dice of any colours: `red 6 5 and blue 2`."""
    groups = (f"{c} {spaced(map(face_of, coloured(cows, c)))}" for c in colours_in(cows))
    return listed(groups) or "nothing"


class CattleBaronWording(Wording[CattleBaronRules, State]):
    final_heading = "Pips"

    @classmethod
    def page_tables(cls) -> Mapping[str, str]:
        faces = [(face, capitalised(allows)) for face, allows in ALLOWS.items()]
        return {
            "faces": markdown_table(("Face", "You may"), faces),
            "colours": listed(COLOURS),
            "patience": str(PATIENCE),
        }

    def headline(self) -> str:
        return f"Cattle Baron, {len(self.rules.colours)} colours of {self.rules.per_colour}"

    def tell(self, event: Event) -> str:
        names = self.names
        match event:
            case Claimed(seat, colour):
                return f"{names[seat]} picks {colour}."
            case HerdThrown(cows):
                colour = colour_of(cows[0])
                typed = "" if cows[0][0] == colour[0] else f", marked {cows[0][0]}"
                return f"The {colour} herd{typed}: {spaced(map(face_of, cows))}."
            case ChoseStud(seat, cow):
                return f"{names[seat]}'s stud is {named(cow)}."
            case Threw(seat, stud):
                three = " THREE!" if face_of(stud) == 3 else ""
                return f"{names[seat]} throws a {face_of(stud)}.{three}"
            case LinedUp(order):
                return f"Lowest acts first: {', '.join(names[seat] for seat in order)}."
            case Passed(seat):
                return f"{names[seat]} passes."
            case Took(seat, cows):
                return f"{names[seat]} takes {_named_each(cows)}."
            case Switched(seat, other, gave, got):
                return self._switch(seat, other, gave, got)
            case Sheltered(seat, cows):
                safe = counted(pips(cows), "pip")
                return f"{names[seat]} makes {_named_each(cows)} Swiss: {safe} safe."
            case Swapped(seat, place, old, new):
                return f"{names[seat]} swaps {named(old)} for {named(new)} from the {place}."
            case Kept(seat, old, new):
                stud = f"takes {named(new)} as stud" if new else "has no stud left"
                return f"{names[seat]} keeps {named(old)} and {stud}."
            case RoundedUp(stalled):
                why = f"has not shrunk for {PATIENCE} turns" if stalled else "is empty"
                return f"The herd {why}. Each stud is thrown once more, into its stock."
            case ThrewLast(seat, stud, score):
                return f"{names[seat]} throws a {face_of(stud)}: {score} in all."
        return ""

    def upset(self, event: Event) -> Upset | None:
        if isinstance(event, Switched) and (gain := event.got - event.gave):
            return (
                Upset(event.seat, event.other, gain) if gain > 0 else Upset(None, event.seat, -gain)
            )
        return None

    def shout(self, event: Event) -> Shout | None:
        match event:
            case Threw(_, stud) if face_of(stud) == 3:
                return Shout("THREE!", "bad")
            case Switched():
                return Shout("SWITCH!", "gold")
            case RoundedUp():
                return Shout("LAST THROWS!", "good")
        return None

    def ask(self, view: State, seat: int) -> str:
        name, moves = self.names[seat], self.rules.moves(view)
        typed = [spell_move(_in_words(move), self.names) for move in moves]
        if len(typed) > _MOST_MOVES_TO_LIST:
            how = f"Type a move such as {listed((typed[0], *typed[-2:]), 'or')}; moves lists them."
        else:
            how = f"Type {listed(typed, 'or')}."
        if view.phase == "colour":
            return f"{name}, pick a colour. {how}"
        if view.phase == "stud":
            own = _named_all(coloured(view.herd, view.claims[seat]))
            return f"{name}, pick your stud from {own}. {how}"
        face = face_of(view.stud)
        allows = ALLOWS[face] if view.herd else ALLOWS_WITH_NO_HERD.get(face, "only pass")
        if face == 3:
            stocks = (f"{self.names[at]} {pips(view.stocks[at])}" for at in self.rules.seats)
            facts = f"Stocks: {listed(stocks)}."
        else:
            facts = f"The herd has {_named_all(view.herd)}."
        if face in (3, 4):
            facts += f" Your stock has {_named_all(view.stocks[seat])}."
        return f"{name}, with {named(view.stud)} you may {allows}. {facts} {how}"

    def explain(self, view: State, seat: int) -> Sequence[str]:
        if view.phase == "colour":
            return ["Your colour's dice are the easiest for you to take."]
        stud = "Your stud is the die that you throw every turn, so a low one costs you least."
        return [stud] if view.phase == "stud" else []

    def why_forced(self, view: State, seat: int) -> str:
        name = self.names[seat]
        if view.phase == "colour":
            return f"Only one colour is left for {name}."
        if view.phase == "stud":
            return f"{name}'s dice all show the same, so any will do as stud."
        face = face_of(view.stud)
        if view.herd:
            return f"{name}'s {face} takes only {colour_of(view.stud)}, and the herd has none left."
        if face == 4:
            return f"The herd and {name}'s stock are empty, so a 4 has nothing to swap with."
        return f"The herd is empty, so {name}'s {face} does nothing."

    def table(self, view: State) -> Sequence[str]:
        lines = [f"The herd has {_named_all(view.herd)}."]
        for seat, stud in enumerate(view.studs):
            stock, swiss = view.stocks[seat], view.swiss[seat]
            lines.append(
                f"{self.names[seat]}, aged {self.rules.ages[seat]}: "
                f"{f'stud {named(stud)}' if stud else 'no stud'}; "
                f"stock {_counted_up(stock)}; Swiss stock {_counted_up(swiss)}; "
                f"{view.scores[seat]} in all."
            )
        if view.phase == "act":
            waiting = (f"{self.names[at]} with a {view.faces[at]}" for at in view.waiting)
            lines.append(f"Yet to act: {listed(waiting)}.")
        if view.phase in ("throw", "act") and view.turns_left <= STALL_WARNING:
            lines.append(
                f"Unless the herd shrinks, play ends in {counted(view.turns_left, 'turn')}."
            )
        return lines

    def verdict(self, view: State, winners: Sequence[int]) -> str:
        score = counted(view.scores[winners[0]], "pip")
        if len(winners) > 1:
            return f"{self.who(winners)} share the win, with {score} each."
        return f"{self.who(winners)} is the Cattle Baron, with {score}."

    def final(self, view: State, seat: int) -> str:
        return str(view.scores[seat])

    def describe(self, move: Move, view: State) -> str:
        match move.verb, move.words:
            case "colour", (colour,):
                return f"Pick {colour}"
            case "stud", (cow,):
                return f"Make {named(cow)} your stud"
            case "take", cows:
                return f"Take {_named_each(cows)}"
            case "switch", _ if move.seat is not None:
                return f"Switch stocks with {self.names[move.seat]}"
            case "swiss", (colour,):
                return f"Move {colour} to your Swiss stock"
            case "swap", (place, cow):
                return f"Swap for {named(cow)} from the {place}"
            case "keep", cows:
                return f"Keep the 6, with {named(cows[0])} as stud" if cows else "Keep the 6"
        return "Pass"

    def _switch(self, seat: int, other: int, gave: int, got: int) -> str:
        loser = self.names[other if got > gave else seat]
        loss = f"{loser} loses {counted(abs(got - gave), 'pip')}" if got != gave else "Nobody loses"
        return f"{self.names[seat]} switches with {self.names[other]}, {gave} for {got}. {loss}."


def _counted_up(cows: Cows) -> str:
    return f"{_named_all(cows)}, {counted(pips(cows), 'pip')}" if cows else "empty"
