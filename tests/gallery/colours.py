"""The screen as text with colour codes, which `cat` or `less -R` shows as it was."""

from itertools import groupby

from textual.widgets import Input

_EFFECTS = {"bold": 1, "dim": 2, "italic": 3, "underline": 4, "reverse": 7, "strike": 9}


async def screen_in_colour(pilot):
    for field in pilot.app.screen.query(Input):
        field.cursor_blink = False
    await pilot.pause()
    return "".join(
        f"{row_in_colour(row)}\n" for row in pilot.app.screen._compositor.render_strips()
    )


def row_in_colour(segments):
    runs = groupby(segments, lambda segment: _codes(segment.style))
    return "".join(f"\x1b[{c}m{''.join(each.text for each in run)}" for c, run in runs) + "\x1b[0m"


def _codes(style):
    """Rich's own are cached for whichever terminal first drew the style."""
    codes = [0, *(code for effect, code in _EFFECTS.items() if style and getattr(style, effect))]
    for code, colour in ((38, style.color), (48, style.bgcolor)) if style else ():
        codes += [code, 2, *colour.get_truecolor()] if colour else []
    return ";".join(map(str, codes))
