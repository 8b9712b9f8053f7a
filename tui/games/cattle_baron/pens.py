"""Rows of cows, as large as the room allows. A thrown one carries its colour's letter."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache

from engine.games.cattle_baron.cows import Cow, colour_of, face_of
from tui.drawing.actions import Action
from tui.drawing.dice import Die, Look, draw_dice
from tui.drawing.layout import Size, beside
from tui.drawing.lines import BLANK, Line, clickable, joined, line
from tui.games.cattle_baron.picker import ChooseCow

INLINE, TIGHT, PACKED = Size(4, 1), Size(3, 1), Size(2, 1)
"""One-line sizes, to go with those of `tui.drawing.dice`."""


def text_ink(colour: str) -> str:
    """The ink for a colour's name. Black is drawn bright, to show on a dark table."""
    return "strong" if colour == "black" else f"edge.{colour}"


def die_of(cow: Cow, look: Look = "solid", action: Action | None = None) -> Die:
    return Die(face_of(cow), colour_of(cow), look, letter=cow[0], action=action)


def unthrown(colour: str, look: Look = "solid", action: Action | None = None) -> Die:
    return Die(None, colour, look, action=action)


def dice_of(
    cows: Iterable[Cow],
    picked: Iterable[Cow] = (),
    lit: Collection[Cow] | None = None,
    place: str = "",
) -> tuple[Die, ...]:
    """Cows as dice to draw.

    Unless `lit` is None, the cows not in it fade. With a `place`, a click chooses a cow from it.
    """
    to_pick, dice = list(picked), []
    for cow in cows:
        look: Look = "solid" if lit is None or cow in lit else "faded"
        if cow in to_pick:
            to_pick.remove(cow)
            look = "picked"
        dice.append(die_of(cow, look, ChooseCow(place, cow) if place else None))
    return tuple(dice)


@lru_cache(maxsize=256)
def pen(dice: tuple[Die, ...], form: Size, width: int) -> Sequence[Line]:
    """Draw dice side by side. Too short a line scrolls to the picked, and counts the rest."""
    if not dice:
        return [BLANK] * form.height
    if form.height > 1:
        return beside([draw_dice([die], form) for die in dice], gap=0)
    for size in (form, TIGHT, PACKED):
        text = joined((small(die, size) for die in dice), "")
        if text.width <= width:
            return [text]
    focus = next((at for at, die in enumerate(dice) if die.look == "picked"), 0)
    for count in range(min(len(dice) - 1, width // PACKED.width), -1, -1):
        first = max(0, min(focus - count // 2, len(dice) - count))
        shown = (small(die, PACKED) for die in dice[first : first + count])
        text = line(*shown, (f"+{len(dice) - count}", "soft"))
        if text.width <= width:
            break
    return [text]


@lru_cache(maxsize=512)
def small(die: Die, form: Size = INLINE) -> Line:
    """Draw a cow in one line. A faded one keeps its colour, so the herd is still readable."""
    edge = f"edge.{die.ink}"
    face = text_ink(die.ink) if die.look == "faded" else f"die.{die.ink}"
    if die.look == "picked":
        left, right, edge, face = "▸", "◂", "turn", f"{face}+cursor"
    elif form == PACKED:
        left = right = ""
    else:
        left, right = ("▐", "▌") if die.look == "solid" and form == INLINE else (" ", " ")
    text = line(
        (left, edge),
        (f"{die.letter}{die.face}" if die.face else " ?", face),
        (right if form == INLINE else "", edge),
    )
    return clickable(text, die.action)
