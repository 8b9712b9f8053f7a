"""The lines at the top and the bottom of every screen."""

from functools import lru_cache

from tui.board.board import Key
from tui.drawing.layout import fit
from tui.drawing.lines import Line, Part, joined, line, pressable

MENU = Key("ctrl+p", "more", "^p")


def heading(title: str, status: Part, width: int) -> Line:
    right = line(status, " ")
    left = line((" Bones", "turn"), (" · ", "faint"), (title, "strong"))
    return line(fit(left, max(1, width - right.width)), right)


@lru_cache(maxsize=32)
def key_bar(keys: tuple[Key, ...], width: int) -> Line:
    """As many as fit, in order. The command palette has the rest."""
    drawn = [_key(key) for key in (*keys, MENU)]
    for shown in (drawn[:n] + drawn[-1:] for n in range(len(keys), -1, -1)):
        bar = line(" ", joined(shown, "  "))
        if bar.width <= width:
            break
    return bar


def button(key: str, label: str) -> Line:
    return pressable(line((f" {key} ", "shout.gold"), f" {label}"), key)


def _key(key: Key) -> Line:
    text = line((key.shown or key.press, "key"), f" {key.label}")
    return pressable(text, key.press) if key.press else text
