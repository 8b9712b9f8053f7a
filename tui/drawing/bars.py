"""The lines at the top and the bottom of every screen."""

from functools import lru_cache

from tui.drawing.actions import Action, Common, Legend
from tui.drawing.layout import Size, fit
from tui.drawing.lines import BLANK, Line, Part, clickable, cut, joined, line

SMALLEST_WINDOW = Size(40, 20)
_ROOM_FOR_RULES = 60
_SHORTEST_TITLE = 8


@lru_cache(maxsize=32)
def header_line(title: str, status: Part, width: int) -> Line:
    """Draw the top line. Short of room it loses the program's name, then the title's last parts."""
    right = cut(line(status, " "), width - 1)
    room, parts = width - right.width, title.split(" · ")
    titles = [
        line((" Bones", "turn"), (" · ", "faint"), (title, "strong")),
        *(line(" ", (" · ".join(parts[:n]), "strong")) for n in range(len(parts), 0, -1)),
        *(line(" ", (title.partition(at)[0], "strong")) for at in (", ", " to ", " with ")),
    ]
    left = next((each for each in titles if each.width < room), cut(titles[1], room - 1))
    left = left if left.width > _SHORTEST_TITLE or "…" not in left.plain else BLANK
    return line(fit(left, room), right)


def too_small(window: Size) -> Line:
    """Say that a window is under the least size; nothing if it is not."""
    width, height = SMALLEST_WINDOW
    if window.width >= width and window.height >= height:
        return BLANK
    return line((f" Too small: needs {width}x{height} ", "shout.bad"))


@lru_cache(maxsize=32)
def footer_line(actions: tuple[Action, ...], width: int) -> Line:
    """Draw the footer: as many actions as fit, and always the way back and the palette.

    The rules keep their place too, unless the window is so narrow that little else would fit.
    """
    pinned = (Common.BACK.key, *[Common.RULES.key] * (width >= _ROOM_FOR_RULES))
    last = [_entry(each) for key in pinned for each in actions if each.key == key]
    last.append(_entry(Common.PALETTE))
    drawn = [_entry(each) for each in actions if each.key_text and each.key not in pinned]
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
