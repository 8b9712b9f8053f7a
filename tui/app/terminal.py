"""What a client's terminal can show. One process may draw on several, each of its own kind."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

Colours = Literal["truecolor", "256", "standard"]

_WITHOUT_GLYPHS = ("linux", "vt", "ansi", "cons")
"""How TERM starts on the consoles whose fonts have no pips or rounded borders."""


class Terminal(NamedTuple):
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
