"""Palettes as Textual themes, and the filter that leaves only ASCII on the screen."""

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter
from textual.theme import Theme

from tui.drawing.inks import Palette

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


class AsciiFilter(LineFilter):
    """Swaps drawing glyphs cell for cell. Names stay as they were typed."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text.translate(_ASCII), style) for text, style, _ in segments]


def theme_of(name: str, palette: Palette) -> Theme:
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
            "text-muted": palette.soft,
            "scrollbar": palette.rail,
            "scrollbar-background": palette.room,
        },
    )
