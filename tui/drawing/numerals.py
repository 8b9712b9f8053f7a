"""Numbers that can be read from across the room."""

from tui.drawing.lines import Line, line

_SHORT = {
    "0": "┏━┓|┃ ┃|┗━┛",
    "1": "╺┓ | ┃ |╺┻╸",
    "2": "╺━┓|┏━┛|┗━╸",
    "3": "╺━┓| ━┫|╺━┛",
    "4": "╻ ╻|┗━┫|  ╹",
    "5": "┏━╸|┗━┓|╺━┛",
    "6": "┏━╸|┣━┓|┗━┛",
    "7": "╺━┓|  ┃|  ╹",
    "8": "┏━┓|┣━┫|┗━┛",
    "9": "┏━┓|┗━┫|╺━┛",
    "-": "   |╺━╸|   ",
    " ": " | | ",
}
_TALL = {
    "0": "###|# #|# #|# #|###",
    "1": "## | # | # | # |###",
    "2": "###|  #|###|#  |###",
    "3": "###|  #| ##|  #|###",
    "4": "# #|# #|###|  #|  #",
    "5": "###|#  |###|  #|###",
    "6": "###|#  |###|# #|###",
    "7": "###|  #|  #|  #|  #",
    "8": "###|# #|###|# #|###",
    "9": "###|# #|###|  #|###",
    "-": "  |  |##|  |  ",
    " ": " | | | | ",
}


def numerals(text: str, ink: str, *, tall: bool = False) -> list[Line]:
    """Draw digits, dashes and spaces three lines high, or five if `tall`."""
    rows = zip(*((_TALL if tall else _SHORT)[each].split("|") for each in text), strict=True)
    if not tall:
        return [line(("".join(row), ink)) for row in rows]
    # Two cells side by side are about square.
    wide = ([part.replace(" ", "  ").replace("#", "██") for part in row] for row in rows)
    return [line(("  ".join(row), ink)) for row in wide]
