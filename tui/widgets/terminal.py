"""What a client's terminal can show, and the themes and filters that suit it."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Literal

from rich.color import Color as RichColor
from rich.color import ColorSystem
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter
from textual.theme import Theme

from engine.records import Record
from tui.drawing.inks import PALETTES

Colours = Literal["truecolor", "256", "standard"]

_WITHOUT_GLYPHS = ("linux", "vt", "ansi", "cons")
"""How TERM starts on the consoles whose fonts have no pips or rounded borders."""

_LOOKALIKES = {
    "-": "─━╌╍┄┅╴╶╸╺▄▀▔–—",
    "=": "═▒▓▅▆",
    "|": "│┃║╎╏┆┇▐▌▏▎▍▕▊▋▉",
    "#": "█▇",
    "_": "▁▂▃",
    ".": "·░…",
    "o": "●○•",
    ">": "▶▸→»›❯⭘",
    "<": "◀◂←«‹",
    "^": "↑▲",
    "v": "↓▼✓",
    "*": "★",
    "x": "✗×",
}
# Whatever else is in the blocks for arrows, boxes and shapes is most likely a corner.
_ASCII = dict.fromkeys(range(0x2190, 0x2600), "+") | {
    ord(glyph): plain for plain, glyphs in _LOOKALIKES.items() for glyph in glyphs
}
_ASCII[ord("🔎")] = "> "


class Terminal(Record):
    colours: Colours = "truecolor"
    no_colour: bool = False
    ascii_only: bool = False

    @classmethod
    def described_by(cls, variables: Mapping[str, str], *, unicode: bool = True) -> "Terminal":
        """The terminal that TERM, COLORTERM and NO_COLOR describe, with or without Unicode."""
        name = variables.get("TERM", "").lower()
        colours: Colours = "standard"
        if variables.get("COLORTERM", "").lower() in ("truecolor", "24bit"):
            colours = "truecolor"
        elif name.endswith(("256color", "kitty", "ghostty", "alacritty", "foot", "direct")):
            colours = "256"
        lacks_glyphs = name.startswith(_WITHOUT_GLYPHS) and not name.startswith("vte")
        return cls(colours, bool(variables.get("NO_COLOR")), lacks_glyphs or not unicode)


class AsciiFilter(LineFilter):
    """Swaps drawing glyphs cell for cell. Names stay as they were typed."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text.translate(_ASCII), style) for text, style, _ in segments]


class FewerColours(LineFilter):
    """Swaps each colour for the nearest that the terminal has.

    Rich would do so as it writes, but it keeps a style's first escape code for every terminal.
    """

    def __init__(self, colours: Colours) -> None:
        super().__init__()
        self._system = ColorSystem.EIGHT_BIT if colours == "256" else ColorSystem.STANDARD

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        system = self._system
        return [Segment(text, style and _within(style, system)) for text, style, _ in segments]


@lru_cache(maxsize=4096)
def _within(style: Style, system: ColorSystem) -> Style:
    ink, ground = (each and _nearest(each, system) for each in (style.color, style.bgcolor))
    return style + Style.from_color(ink, ground)


def _nearest(colour: RichColor, system: ColorSystem) -> RichColor:
    """Give the terminal's nearest colour. Rich's own rounding misses some exact greys."""
    exact = _colours_by_rgb().get(colour.triplet) if system is ColorSystem.EIGHT_BIT else None
    return exact or colour.downgrade(system)


@cache
def _colours_by_rgb() -> dict[object, RichColor]:
    """Map RGB to the 256 colours, less the first sixteen, which users change."""
    return {each.get_truecolor(): each for each in map(RichColor.from_ansi, range(16, 256))}


@cache
def theme_of(name: str, colours: Colours) -> Theme:
    palette = PALETTES[name].within(colours)
    return Theme(
        name,
        primary=palette.gold,
        secondary=palette.rail,
        accent=palette.gold,
        warning=palette.gold,
        error=palette.bad,
        success=palette.good,
        foreground=palette.text,
        background=palette.room,
        surface=palette.panel,
        panel=palette.felt,
        dark=palette.dark,
        variables={
            "block-cursor-background": palette.gold,
            "block-cursor-foreground": palette.room,
            "block-cursor-text-style": "bold",
            # Textual's is a tint of the cursor, which 256 colours round to olive.
            "block-cursor-blurred-background": palette.button,
            "text-muted": palette.soft,
            "scrollbar": palette.rail,
            "scrollbar-background": palette.room,
        },
    )
