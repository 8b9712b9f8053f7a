"""The lines at the top and the bottom of every screen."""

from functools import lru_cache

from tui.drawing.actions import Action, Common, Legend
from tui.drawing.layout import fit
from tui.drawing.lines import Line, Part, clickable, joined, line


def header_line(title: str, status: Part, width: int) -> Line:
    right = line(status, " ")
    left = line((" Bones", "turn"), (" · ", "faint"), (title, "strong"))
    return line(fit(left, max(1, width - right.width)), right)


@lru_cache(maxsize=32)
def footer_line(actions: tuple[Action, ...], width: int) -> Line:
    """Draw the footer: as many actions as fit, and always the rules and the palette."""
    last = [_entry(each) for each in actions if each.key == Common.RULES.key]
    last.append(_entry(Common.PALETTE))
    drawn = [_entry(each) for each in actions if each.key_text and each.key != Common.RULES.key]
    for shown in (drawn[:n] + last for n in range(len(drawn), -1, -1)):
        bar = line(" ", joined(shown, "  "))
        if bar.width <= width:
            break
    return bar


def button(action: Action, caption: str = "") -> Line:
    """Draw an action as a clickable key and label. A `caption` replaces the label."""
    key = (f" {action.key_text} ", "shout.gold")
    return clickable(line(key, f" {caption or action.label}"), action)


def _entry(action: Action) -> Line:
    text = line((action.key_text, "key"), f" {action.label}")
    return text if isinstance(action, Legend) else clickable(text, action)
