"""Dice, drawn as large as the room allows."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from engine.records import Record, replace
from tui.drawing.actions import Action
from tui.drawing.layout import Size, beside, centred, fit
from tui.drawing.lines import Line, clickable, joined, line
from tui.drawing.numerals import numerals

Look = Literal["solid", "picked", "faded", "double"]
"""A die's style. Each has its own outline, so that none rests on colour."""

_OUTLINES: dict[Look, str] = {
    "solid": "▗▄▖▐▌▝▀▘",
    "picked": "┏━┓┃┃┗━┛",
    "faded": "╭─╮││╰─╯",
    "double": "╔═╗║║╚═╝",
}
_BRACKETS: dict[Look, str] = {"solid": "▐▌", "picked": "[]", "faded": "  ", "double": "<>"}
_PIPS = {
    1: ("   ", " ● ", "   "),
    2: ("●  ", "   ", "  ●"),
    3: ("●  ", " ● ", "  ●"),
    4: ("● ●", "   ", "● ●"),
    5: ("● ●", " ● ", "● ●"),
    6: ("● ●", "● ●", "● ●"),
}
GIANT, HUGE, LARGE, SLIM, SMALL = Size(22, 11), Size(15, 7), Size(9, 5), Size(7, 5), Size(5, 3)

_PIP_SHAPES = {
    GIANT.height: (("▗▄▄▖", "████", "▝▀▀▘"), 2),
    HUGE.height: (("▐█▌",), 1),
    LARGE.height: (("●",), 1),
}
"""By the die's height: the rows of a pip, and the widest gap between two."""


class Die(Record):
    face: int | None
    """None for a die that is hidden, or not yet thrown."""
    ink: str = "ivory"
    """One of `tui.drawing.inks.DICE`."""
    look: Look = "solid"
    sides: int = 6
    letter: str = ""
    """Stands for a colour: in the bottom edge, or before a numeral."""
    caption: str = ""
    action: Action | None = None
    """What a click on the die does."""
    still: bool = False
    """Not part of the latest throw, so it does not tumble."""


@lru_cache(maxsize=512)
def inline_die(die: Die) -> Line:
    """A die in one line of text."""
    left, right = tuple(_BRACKETS[die.look])
    edge, face = _inks(die)
    text = line((left, edge), (_numeral(die), face), (right, edge))
    return clickable(text, die.action)


def inline_dice(faces: Sequence[int], ink: str = "ivory") -> Line:
    return joined((inline_die(Die(face, ink)) for face in faces), "")


def draw_dice(dice: Sequence[Die], size: Size, tumble: int = 0) -> list[Line]:
    """Draw dice in the middle of the room, with captions; in the air if `tumble` is not 0."""
    return list(_laid_out(tuple(dice), size, tumble))


@lru_cache(maxsize=64)
def _laid_out(dice: Sequence[Die], size: Size, tumble: int) -> list[Line]:
    if tumble:
        dice = [_tumbling(die, tumble, place) for place, die in enumerate(dice)]
    captions = any(die.caption for die in dice)
    caption_rows = 1 if captions else 0
    for form, least_gap in ((GIANT, 1), (HUGE, 1), (LARGE, 1), (SLIM, 0), (SMALL, 1)):
        width = max(form.width, *(len(_numeral(die)) + 2 for die in dice), 0)
        rows = _rows(dice, (size.width + least_gap) // (width + least_gap))
        if rows and len(rows) * (form.height + caption_rows) <= size.height:
            gap = max(least_gap, min(2, size.width // len(rows[0]) - width))
            room = Size(width, form.height)
            blocks = [beside([_drawn(die, room, captions) for die in row], gap) for row in rows]
            return centred([each for block in blocks for each in block], size)
    if captions:
        # Dice that can be read, and tapped, come before their captions.
        return _laid_out(tuple(replace(die, caption="") for die in dice), size, 0)
    widest = max((len(_numeral(die)) + 2 for die in dice), default=1)
    rows = _rows(dice, max(1, size.width // widest))
    return centred([joined(map(inline_die, row), "") for row in rows], size)


def _rows(dice: Sequence[Die], most: int) -> list[Sequence[Die]]:
    if not dice or most < 1:
        return []
    each = -(-len(dice) // -(-len(dice) // most))
    return [dice[first : first + each] for first in range(0, len(dice), each)]


@lru_cache(maxsize=256)
def _drawn(die: Die, size: Size, captioned: bool) -> tuple[Line, ...]:
    edge, face = _inks(die)
    top_left, top, top_right, left, right, low_left, low, low_right = tuple(_OUTLINES[die.look])
    inner = size.width - 2
    lines = [line((top_left + top * inner + top_right, edge))]
    lines += [line((left, edge), (row, face), (right, edge)) for row in _face(die, size)]
    # Among the pips, a letter would be counted as one.
    letter = f" {die.letter} " if die.letter and _has_pips(die, size) else ""
    half = low * ((inner - len(letter)) // 2)
    other_half = low * (inner - len(letter) - len(half))
    lines.append(line((low_left + half, edge), (letter, face), (other_half + low_right, edge)))
    if captioned:
        ink = "turn" if die.look == "picked" else "soft"
        lines.append(fit((die.caption, ink), size.width, "center"))
    return tuple(clickable(each, die.action) for each in lines)


def _has_pips(die: Die, size: Size) -> bool:
    return die.face in _PIPS and die.sides == 6 and size.height in _PIP_SHAPES


def _face(die: Die, size: Size) -> list[str]:
    width, height = size.width - 2, size.height - 2
    rows = [""] * height
    if die.face and _has_pips(die, size):
        pip, widest_gap = _PIP_SHAPES[size.height]
        blank = " " * len(pip[0])
        gap = " " * min(widest_gap, (width - 3 * len(blank) - 2) // 2)
        for at, pips in enumerate(_PIPS[die.face]):
            top = at * (height - len(pip)) // 2
            rows[top : top + len(pip)] = [
                gap.join(blank if each == " " else part for each in pips) for part in pip
            ]
        return [row.center(width) for row in rows]
    rows[height // 2] = _numeral(die)
    if (
        die.face
        and not die.letter
        and height > LARGE.height - 2
        and 3 * len(str(die.face)) <= width
    ):
        middle = height // 2
        rows[middle - 1 : middle + 2] = [row.plain for row in numerals(str(die.face), "")]
    if die.sides != 6 and height >= 3:
        rows[-1] = f"d{die.sides}".rjust(width)
    return [row.center(width) for row in rows]


def _numeral(die: Die) -> str:
    return f"{die.letter}{die.face or '?'}"


def _inks(die: Die) -> tuple[str, str]:
    if die.look == "faded":
        return "faint", "soft"
    return "turn" if die.look == "picked" else f"edge.{die.ink}", f"die.{die.ink}"


def _tumbling(die: Die, frame: int, place: int) -> Die:
    """A die as it looks in one frame of a tumble, which gives nothing of its face away."""
    if die.still or die.face is None:
        return die
    face = (frame * 7 + place * 11 + frame * place * place) % die.sides + 1
    look: Look = "solid" if (frame + place) % 3 else "double"
    return replace(die, face=face, look=look, caption=die.caption and " ")
