"""A row of buttons, each in a place of its own whether or not it can be pressed."""

from functools import lru_cache

from engine.records import Record
from tui.drawing.actions import Action
from tui.drawing.layout import Size, beside, centred, fit
from tui.drawing.lines import Line, cells, clickable, line

TALL = 3
"""The rows of a button on a large terminal."""


class Button(Record):
    action: Action
    caption: str = ""
    """In place of the action's label: "bank 1,250"."""
    width: int = 0
    """The cells kept for the caption, so that a longer one moves no neighbour."""
    enabled: bool = True

    @property
    def caption_width(self) -> int:
        return self.width or cells(self.caption or self.action.label)


@lru_cache(maxsize=64)
def draw_buttons(buttons: tuple[Button, ...], size: Size) -> list[Line]:
    """Draw a centred row of buttons. Short of room, gaps shrink first, and then captions."""
    widths = [each.caption_width for each in buttons]
    tall = size.height >= TALL
    for padding, gap in ((2, 3), (1, 2), (1, 1), (0, 1))[0 if tall else 1 :]:
        keys = sum(cells(each.action.key_text) + 1 + 3 * padding + gap for each in buttons) - gap
        if keys + sum(widths) <= size.width:
            break
    while keys + sum(widths) > size.width and max(widths) > 1:
        widths[widths.index(max(widths))] -= 1
    drawn = [
        _drawn(each, width, padding, tall=tall) for each, width in zip(buttons, widths, strict=True)
    ]
    return centred(beside(drawn, gap), size)


def _drawn(button: Button, width: int, padding: int, *, tall: bool) -> list[Line]:
    action, space = button.action, " " * padding
    key_ink, ink = ("shout.gold", "button") if button.enabled else ("button.off", "button.off")
    key = space + action.key_text + space
    caption = f" {fit(button.caption or action.label, width).plain}{space}"
    rows = [line((key, key_ink), (caption, ink))]
    if tall:
        edges = ("edge.key", "edge.button") if button.enabled else ("edge.off", "edge.off")
        above, below = (
            line((half * cells(key), edges[0]), (half * cells(caption), edges[1])) for half in "▄▀"
        )
        rows = [above, *rows, below]
    return [clickable(row, action) for row in rows]
