"""A game master's rulings in words, and the panel of each seat's powers, peeks and rulings."""

from collections.abc import Sequence

from engine.games.sabacc import events as e
from engine.games.sabacc.about import modifier_of
from engine.games.sabacc.rules import SabaccRules
from engine.games.sabacc.state import Screen, View
from engine.moves import Move
from engine.records import Event
from engine.text import listed
from tui.drawing.layout import Size, double_spaced, fit, hanging
from tui.drawing.lines import Line, Part, joined, line, wrapped
from tui.games.sabacc import naming
from tui.words.phrases import coins


def told(event: Event, names: Sequence[str], currency: str) -> str:
    """The sentence for an event that a ruling brings about; empty for any other."""
    match event:
        case e.Charged(seat, by):
            return f"{accusing(seat, by, names)} Play waits for the game master's ruling."
        case e.Dismissed(seat):
            return f"The accusation against {names[seat]} is dismissed."
        case e.Fined(seat, 0):
            return f"The game master fines {names[seat]}, who has nothing left to pay."
        case e.Fined(seat, paid):
            return f"The game master fines {names[seat]} {coins(paid, currency)}, for the main pot."
        case e.Modified(seat, by, total):
            in_all = "" if by == total else f", which makes it {harder(total)} in all"
            return f"The game master makes {names[seat]}'s next skill roll {harder(by)}{in_all}."
        case e.Distracted(seat):
            return f"{names[seat]} is distracted, and does not know it yet."
        case e.Fumbled(seat, stays, thrown):
            return f"Distracted, {names[seat]} leaves the {stays} and picks up the {thrown}."
    return ""


def accusing(seat: int, by: int | None, names: Sequence[str]) -> str:
    return f"{'The house' if by is None else names[by]} accuses {names[seat]} of cheating."


def harder(modifier: int) -> str:
    return f"{abs(modifier) or 'no'} {'easier' if modifier < 0 else 'harder'}"


def in_store(screen: Screen) -> list[str]:
    """The rulings that hang over a seat, each to follow its name."""
    modifier = [f"finds the next roll {harder(screen.modifier)}"] if screen.modifier else []
    return [*modifier, "is distracted"] if screen.distracted else modifier


def described(ruling: Move, names: Sequence[str], currency: str) -> str:
    """Describe one of a game master's choices; empty for a seat's own move."""
    match ruling.verb:
        case "modify":
            return f"{modifier_of(ruling):+}: {ruling.words[0]}"
        case "accuse":
            return f"For {'the house' if ruling.amount is None else names[ruling.amount]}"
        case "fine":
            return coins(ruling.amount or 0, currency)
    return ""


def draw(rules: SabaccRules, view: View, size: Size) -> list[Line]:
    """Draw each seat's secrets, those under a ruling first; short of room, a line each."""
    seats = sorted(rules.seats, key=lambda seat: not _rulings(view, seat))
    rows = [
        ((f"{rules.names[seat]} ", "strong"), joined(facts, ", "))
        for seat in seats
        if (facts := [*_rulings(view, seat), *_tricks(rules, view, seat)])
    ]
    if not rows:
        return wrapped(("No powers, peeks or rulings.", "soft"), size.width)
    lines = [each for name, facts in rows for each in hanging(name, facts, size.width)]
    if len(lines) > size.height:
        lines = [fit(line(*row), size.width) for row in rows]
    if len(lines) > size.height:
        more = len(lines) - size.height + 1
        lines[size.height - 1 :] = [line((f"{more} more: press m, then s", "soft"))]
    return double_spaced(lines, size.height)


def _rulings(view: View, seat: int) -> list[Part]:
    screen = view.screen(seat)
    marks = {f"rolls {harder(screen.modifier)}": screen.modifier, "distracted": screen.distracted}
    in_play = seat in view.felt.live and not view.felt.won
    return [(mark, "gold") for mark in marks if marks[mark] and in_play]


def _tricks(rules: SabaccRules, view: View, seat: int) -> list[Part]:
    powers = naming.powers(rules.characters[seat], rules.judge.has_skifter(view.felt, seat))
    seen = [rules.names[peek.target] for peek in view.screen(seat).peeks if peek.hand]
    facts: list[Part] = [(power, "soft") for power in powers]
    return [*facts, (f"saw {listed(seen)}", "good")] if seen else facts
