"""Buttons, each in a place of its own whether or not it can be pressed."""

from functools import lru_cache
from itertools import pairwise, product

from engine.records import Record, replace
from tui.drawing.actions import Action
from tui.drawing.layout import Size, beside, centred, fit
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


Row = tuple[Button, ...]


@lru_cache(maxsize=64)
def draw_buttons(buttons: Row, size: Size) -> list[Line]:
    """Draw buttons, centred. Short of room the gaps shrink, and then they fill several rows."""
    tall = size.height >= TALL
    for count in range(1, len(buttons) + 1):
        for (padding, gap), rows in product(_SPACINGS[not tall :], _splits(buttons, count)):
            spares = [size.width - _width(row, padding, gap) for row in rows]
            if min(spares) >= 0:
                rows = list(map(_widened, rows, spares)) if count > 1 or not padding else rows
                drawn = ([_drawn(each, padding, tall=tall) for each in row] for row in rows)
                return centred([each for row in drawn for each in beside(row, gap)], size)
    return [each for button in buttons for each in _drawn(button, 0, tall=False)]


def _splits(buttons: Row, count: int) -> list[list[Row]]:
    """The buttons in so many rows of about one length: with the longer first, and last."""
    ends = (
        [-(-len(buttons) * row // count) for row in range(count + 1)],
        [len(buttons) * row // count for row in range(count + 1)],
    )
    return [[buttons[start:end] for start, end in pairwise(each)] for each in ends]


def _width(row: Row, padding: int, gap: int) -> int:
    keys = sum(cells(each.action.key_text) + 1 + 3 * padding + gap for each in row) - gap
    return keys + sum(each.caption_width for each in row)


def _widened(row: Row, spare: int) -> Row:
    """Share the spare cells among the buttons, so that a finger has more to aim at."""
    shares = ((spare + at) // len(row) for at in range(len(row)))
    return tuple(
        replace(each, width=each.caption_width + share)
        for each, share in zip(row, shares, strict=True)
    )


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
