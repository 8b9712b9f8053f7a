"""The Table panel: a row for each seat, with as much of its throws as there is room for."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import groupby
from typing import NamedTuple

from tui.drawing.dice import LARGE, SMALL, Die, draw_dice, inline_die
from tui.drawing.layout import Size, beside, centred, fit, width_of
from tui.drawing.lines import BLANK, Line, Part, joined, line

_SHORTEST_BAR, _LONGEST_BAR = 6, 24
_LONGEST_NAME = 10
"""A name, with its mark, is cut to this before the dice are made any plainer."""

Form = Callable[[Sequence[Die]], list[Line]]
Throws = tuple[tuple[Die, ...], ...]


class Row(NamedTuple):
    seat: Line
    throws: Throws
    result: Line
    odds: float
    chance: Part
    """Empty at a table that plays without odds."""
    bot: Part


class _Plan(NamedTuple):
    """How a turn is drawn: each throw in a place of its own, so that no column moves in play."""

    form: Form
    place: Size
    gap: int
    throws: int

    @property
    def width(self) -> int:
        """The width of a whole turn, with the gap that follows it."""
        return (self.place.width + self.gap) * self.throws


def standings(rows: Sequence[Row], cup: tuple[int, ...], throws: int, size: Size) -> list[Line]:
    """Draw a row for each seat, in two columns if there are too many.

    A turn is at most so many `throws` of the `cup`.
    """
    if len(rows) <= size.height:
        return centred(_rows(rows, cup, throws, size), size)
    half = -(-len(rows) // 2)
    lines = _rows(rows, cup, throws, Size((size.width - 2) // 2, len(rows)))
    return centred(beside([lines[:half], lines[half:]], gap=2), size)


def _rows(rows: Sequence[Row], cup: tuple[int, ...], throws: int, size: Size) -> list[Line]:
    name = width_of(row.seat for row in rows)
    result = width_of(row.result for row in rows)
    chance = width_of(line(row.chance) for row in rows)
    bot = width_of(line(" ", row.bot) for row in rows)
    spare = size.width - 1 - result - chance
    room = Size(spare - min(name, _LONGEST_NAME), size.height // len(rows))
    spaced = 2 * len(rows) - 1 <= size.height
    plan = _plan(cup, throws, room, spaced=spaced)
    name = min(name, spare - plan.width)
    spare -= plan.width + name
    bot = bot if bot <= spare else 0
    track = min(_LONGEST_BAR, spare - bot - 1) if chance else 0
    gap = [BLANK] if (plan.place.height + 1) * len(rows) - 1 <= size.height else []
    lines: list[Line] = []
    for row in rows:
        left = line(fit(row.seat, name), " ")
        right = line(
            fit(row.result, result, "right"),
            line(" ", _bar(row.odds, track)) if track >= _SHORTEST_BAR else "",
            row.chance,
            fit(line(" ", row.bot), bot) if bot else "",
        )
        lines += gap
        for at, dice in enumerate(_turn(plan, row.throws)):
            if at == plan.place.height // 2:
                lines.append(line(left, dice, right))
            else:
                lines.append(line(" " * left.width, dice, " " * right.width))
    return lines[len(gap) :]


@lru_cache(maxsize=8)
def _plan(cup: tuple[int, ...], throws: int, room: Size, *, spaced: bool) -> _Plan:
    """The largest way to draw a turn that fits the room, which may be not to draw it."""
    forms: list[tuple[Form, int]] = [(partial(_drawn, LARGE), 3), (partial(_drawn, SMALL), 2)]
    if spaced:
        # With no blank line between them, dice would run together into stripes.
        forms += [(_inline, 3), (_inline, 1)]
    forms.append((partial(_faces, " "), 2))
    if throws > 1:
        # A lone throw, run together, would be read as a number.
        forms.append((partial(_faces, ""), 1))
    for form, gap in forms:
        widest = form([Die(sides, sides=sides) for sides in cup])
        plan = _Plan(form, Size(width_of(widest), len(widest)), gap, throws)
        if plan.width <= room.width and plan.place.height <= room.height:
            return plan
    return _Plan(_inline, Size(0, 1), 0, 0)


@lru_cache(maxsize=64)
def _turn(plan: _Plan, throws: Throws) -> list[Line]:
    blocks = [plan.form(dice) for dice in throws[: plan.throws]]
    return [
        fit(line(*(fit(block[at], plan.place.width + plan.gap) for block in blocks)), plan.width)
        for at in range(plan.place.height)
    ]


def _bar(odds: float, width: int) -> Line:
    """Draw a chance as a bar, less than a line high so that it stays apart from the next."""
    full = round(odds * width)
    return line(("▆" * full, "gold"), ("·" * (width - full), "faint"))


def _drawn(form: Size, dice: Sequence[Die]) -> list[Line]:
    return draw_dice(dice, Size(len(dice) * (form.width + 1) - 1, form.height))


def _inline(dice: Sequence[Die]) -> list[Line]:
    return [joined((inline_die(die) if die.face else (" · ", "faint") for die in dice), "")]


def _faces(gap: str, dice: Sequence[Die]) -> list[Line]:
    def ink(die: Die) -> str:
        return "faint" if not die.face else "soft" if die.ink == "ivory" else f"edge.{die.ink}"

    runs = groupby(dice, ink)
    return [joined(((gap.join(str(d.face or "·") for d in run), ink) for ink, run in runs), gap)]
