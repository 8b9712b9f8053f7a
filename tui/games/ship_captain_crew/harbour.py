"""A picture of a hand: open water, a captain with no ship, a ship adrift, or one under sail."""

from engine.games.ship_captain_crew.scoring import Hand
from tui.drawing.lines import BLANK, Line, line

# S is the sail, which is set only under a captain; C is the captain, and H the hull.
_SMALL = (
    "     │S▙    ",
    "  C  │SS█▙  ",
    " ▜HHHHHHHH▛ ",
)
_TALL = (
    "         │S▙        ",
    "     ▟S  │SSS▙      ",
    " C ▟SSS  │SSSSS▙    ",
    "▜HHHHHHHHHHHHHHHHH▛ ",
    " ▝▜HHHHHHHHHHHHH▛▘  ",
)
_SWIMMER = "\\●/"


def harbour(hand: Hand, *, tall: bool) -> list[Line]:
    art = _TALL if tall else _SMALL
    width = len(art[0])
    if not hand.ship:
        swimmer = _SWIMMER if hand.captain else ""
        waves = ("~" * ((width - len(swimmer)) // 2), "edge.blue")
        return [*[BLANK] * (len(art) - 1), line(waves, (swimmer, "turn"), waves)]
    return [line(*(_cell(each, row, hand) for each in row)) for row in art]


def _cell(mark: str, row: str, hand: Hand) -> tuple[str, str]:
    if "H" in row:
        return ("~", "edge.blue") if mark == " " else (mark.replace("H", "█"), "edge.orange")
    if mark in " │":
        return mark, "soft"
    if not hand.captain:
        return " ", "soft"
    return ("●", "turn") if mark == "C" else (mark.replace("S", "█"), "edge.ivory")
