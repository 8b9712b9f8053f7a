"""The game master's panel: each seat's powers, its peeks, and the rulings that hang over it."""

from engine.games.sabacc.rules import SabaccRules
from engine.games.sabacc.state import View
from engine.text import listed
from tui.drawing.layout import Size, double_spaced, fit, hanging
from tui.drawing.lines import Line, Part, joined, line, wrapped
from tui.games.sabacc import naming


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
        lines[size.height - 1 :] = [line((f"{more} more seats: ", "soft"), ("m s", "key"))]
    return double_spaced(lines, size.height)


def _rulings(view: View, seat: int) -> list[Part]:
    screen = view.screen(seat)
    marks = {f"{screen.modifier:+}": screen.modifier, "distracted": screen.distracted}
    in_play = seat in view.felt.live and not view.felt.won
    return [(mark, "gold") for mark in marks if marks[mark] and in_play]


def _tricks(rules: SabaccRules, view: View, seat: int) -> list[Part]:
    powers = naming.powers(rules.characters[seat], rules.judge.has_skifter(view.felt, seat))
    seen = [rules.names[peek.target] for peek in view.screen(seat).peeks if peek.hand]
    facts: list[Part] = [(power, "soft") for power in powers]
    return [*facts, (f"saw {listed(seen)}", "good")] if seen else facts
