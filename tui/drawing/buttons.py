"""Buttons, each in a place of its own whether or not it can be pressed."""

from functools import lru_cache

from engine.records import Record
from tui.drawing.actions import Action
from tui.drawing.layout import Size, beside, centred, fit, width_of
from tui.drawing.lines import Line, cells, clickable, line

TALL = 3
"""The rows of a button on a large terminal."""
_SPACINGS = ((2, 3), (1, 2), (1, 1), (0, 1))
"""The cells of padding within a button, and those between two."""


class Button(Record):
    action: Action
    caption: str = ""
    """In place of the action's label: "bank 1,250"."""
    width: int = 0
    """The cells kept for the caption, so that a longer one moves no neighbour."""
    enabled: bool = True

    @property
    def caption_width(self) -> int:
        return max(self.width, cells(self.caption or self.action.label))


@lru_cache(maxsize=64)
def draw_buttons(buttons: tuple[Button, ...], size: Size) -> list[Line]:
    """Draw buttons, centred. Short of room the gaps shrink, and then they take more rows."""
    width, tall = size.width, size.height >= TALL
    lines: list[Line] = []
    for count in range(1, len(buttons) + 1):
        each = -(-len(buttons) // count)
        rows = [buttons[first : first + each] for first in range(0, len(buttons), each)]
        for padding, gap in _SPACINGS[0 if tall else 1 :]:
            drawn = [[_drawn(button, padding, tall=tall) for button in row] for row in rows]
            lines = [text for row in drawn for text in beside(row, gap)]
            if width_of(lines) <= width:
                return centred(lines, size)
    return lines


def _drawn(button: Button, padding: int, *, tall: bool) -> list[Line]:
    action, space = button.action, " " * padding
    key_ink, ink = ("shout.gold", "button") if button.enabled else ("button.off", "button.off")
    key = space + action.key_text + space
    caption = f" {fit(button.caption or action.label, button.caption_width).plain}{space}"
    rows = [line((key, key_ink), (caption, ink))]
    if tall:
        edges = ("edge.key", "edge.button") if button.enabled else ("edge.off", "edge.off")
        above, below = (
            line((half * cells(key), edges[0]), (half * cells(caption), edges[1])) for half in "▄▀"
        )
        rows = [above, *rows, below]
    return [clickable(row, action) for row in rows]
