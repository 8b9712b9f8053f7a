"""The board that the four tavern games share: the seats, the latest throw and the one to beat."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial
from itertools import groupby
from typing import ClassVar, Generic, NamedTuple, cast

from engine.records import replace
from engine.tavern import AnyThrown, GameRules, State
from engine.text import listed, percent
from tui.board.board import ROOMY, Board, Shape, Want
from tui.drawing.dice import GIANT, HUGE, LARGE, SLIM, SMALL, Die, draw_dice, inline_die
from tui.drawing.layout import Size, bar, beside, centred, double_spaced, fit, width_of
from tui.drawing.lines import BLANK, Line, Part, cells, cut, joined, line
from tui.drawing.numerals import numerals

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_WIDEST_BAR = 3
_ONE_COLUMN = 5
"""So many seats never stand two abreast."""
_FEWEST_ROWS, _MOST_ROWS = 4, 8

_SHORTEST_BAR, _LONGEST_BAR = 6, 24
_LONGEST_NAME = 10
"""A name, with its mark, is cut to this before the dice are made any plainer."""
_SHORTEST_NAME = 7
"""And to this before the chances are left out."""

Form = Callable[[Sequence[Die]], list[Line]]
Throws = tuple[tuple[Die, ...], ...]

_NARROW = 70
_LARGE_TRAY = Size(110, 9)
"""A tray of this size has room for tall numerals."""


def with_histogram(
    above: Sequence[Line],
    odds: Mapping[int, float],
    wanted: Callable[[int], bool],
    mark: int,
    size: Size,
) -> list[Line]:
    """The lines, and under them, if there is room, bars with the `wanted` totals lit."""
    rows = min(_MOST_ROWS, size.height - len(above) - 1)
    if rows < _FEWEST_ROWS:
        return list(above)
    return [*above, BLANK, *_histogram(odds, wanted, mark, Size(size.width, rows))]


def _histogram(
    odds: Mapping[int, float], wanted: Callable[[int], bool], mark: int, size: Size
) -> list[Line]:
    """Draw the bars, over a line that points at `mark`, or else gives the range."""
    totals, height = list(odds), size.height - 1
    each = -(-len(totals) // size.width)
    bars = [totals[first : first + each] for first in range(0, len(totals), each)]
    width = min(_WIDEST_BAR, size.width // len(bars))
    means = [sum(odds[total] for total in bar) / len(bar) for bar in bars]
    eighths = [max(1, round(8 * height * mean / max(means))) for mean in means]
    inks = ["good" if wanted(bar[-1]) else "faint" for bar in bars]
    lines = list(_bars(tuple(zip(eighths, inks, strict=True)), width, height))
    span = len(bars) * width
    if mark not in odds:
        low = str(totals[0])
        return [
            *lines,
            line((low, "soft"), fit((str(totals[-1]), "soft"), span - len(low), "right")),
        ]
    at = (mark - totals[0]) // each * width + width // 2
    arrow = " " * at + f"↑ {mark}" if 2 * at < span else f"{mark} ↑".rjust(at + 1)
    return [*lines, fit((arrow, "turn"), max(span, len(arrow)))]


@lru_cache(maxsize=8)
def _bars(bars: tuple[tuple[int, str], ...], width: int, height: int) -> list[Line]:
    return [
        line(*((_EIGHTHS[max(0, min(8, top - 8 * row))] * width, ink) for top, ink in bars))
        for row in reversed(range(height))
    ]


class Row(NamedTuple):
    seat: Line
    throws: Throws
    result: Line
    odds: float
    chance: Part
    """Empty at a table that plays without odds, and once the game is over."""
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
    if min(name, _SHORTEST_NAME) + 1 + result + chance > size.width:
        chance = 0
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
            line(" ", bar(row.odds, track)) if track >= _SHORTEST_BAR else "",
            row.chance if chance else "",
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


def _drawn(form: Size, dice: Sequence[Die]) -> list[Line]:
    return draw_dice(dice, Size(len(dice) * (form.width + 1) - 1, form.height))


def _inline(dice: Sequence[Die]) -> list[Line]:
    return [joined((inline_die(die) if die.face else (" · ", "faint") for die in dice), "")]


def _faces(gap: str, dice: Sequence[Die]) -> list[Line]:
    def ink(die: Die) -> str:
        return "faint" if not die.face else "soft" if die.ink == "ivory" else f"edge.{die.ink}"

    runs = groupby(dice, ink)
    return [joined(((gap.join(str(d.face or "·") for d in run), ink) for ink, run in runs), gap)]


class ThrowCaption(NamedTuple):
    """The words for a throw, shown beside the dice."""

    figure: str
    remark: str
    ink: str = "strong"


class TavernBoard(Board[GameRules, State], Generic[GameRules, State, AnyThrown]):
    call_widths: ClassVar[tuple[int, int]] = (18, 32)
    """The columns beside the dice, in an ordinary tray and in a large one."""

    @property
    def shown(self) -> State:
        """The round that lies on the table."""
        return cast("State", self.view.finished or self.view)

    def beside_results(self) -> str:
        latest = self.shown.latest
        won = latest is not None and latest.seat in self.scene.winners
        return "tray" if won else "table"

    @abstractmethod
    def dice(self, throw: AnyThrown) -> list[Die]:
        """The dice of one throw, marked with what they mean."""

    @abstractmethod
    def result(self, seat: int) -> Line:
        """What a seat has made in the shown round, always in the same width."""

    @abstractmethod
    def call(self, throw: AnyThrown) -> ThrowCaption: ...

    def reset(self) -> None:
        self._leaders = self.rules.leaders(self.shown)

    def leaders(self) -> tuple[int, ...]:
        return self._leaders

    def heading(self, throw: AnyThrown) -> Part:
        return self.names[throw.seat]

    def in_tray(self, throw: AnyThrown) -> list[Die]:
        return self.dice(throw)

    def picture(self, throw: AnyThrown, *, tall: bool) -> list[Line]:
        call = self.call(throw)
        return numerals(call.figure, call.ink, tall=tall)

    def tray_rows(self) -> int:
        """How many rows the dice need on a small screen."""
        return LARGE.height

    def shape(self, room: Size) -> Shape:
        seats, usual = len(self.names), super().shape(room)
        if room.height >= ROOMY:
            return usual
        # Two columns of purses, under the pot and inside the border.
        least = max(7, -(-seats // 2) + 3)
        tray = min(self.tray_rows() + 4, room.height - least - 5)
        spare = room.height - tray
        top = max(least, spare // 2, min(seats + 3, spare - 6))
        crowded = seats + 3 > top or self.rules.options.text("forfeit")
        longest = width_of(self.purses(Size(usual.bets - 4, seats)))
        bets = usual.bets if crowded else min(usual.bets, max(20, longest + 8))
        return Shape(top, tray, bets, max(30, usual.stock))

    def wants(self, width: int) -> Sequence[Want]:
        seats = len(self.names)
        return (
            Want("tray", SMALL.height + 1, 1),
            Want("table", seats if seats <= _ONE_COLUMN else -(-seats // 2), 1),
            Want("log", 2, 1),
            Want("stock", 3),
            Want("table", seats),
            Want("tray", self.tray_rows() + 1),
            Want("table", 2 * seats - 1),
        )

    def seat(self, seat: int) -> Line:
        if seat in self.view.playing:
            return super().seat(seat)
        return line((f"✗ {self.names[seat]}", "faint"))

    def bot(self, seat: int) -> Part:
        """A seat's bot label, without the kind of bot: with no choices, all kinds play alike."""
        if self.scene.is_away(seat):
            return super().bot(seat)
        return ("bot" if self.scene.bots[seat] else "", "soft")

    def table(self, size: Size) -> Sequence[Line]:
        cup = self.rules.cup(self.rules.start())
        rows = [self._row(seat) for seat in self.rules.seats]
        return standings(rows, cup, self.rules.throws_a_turn, size)

    def tray(self, size: Size) -> Sequence[Line]:
        throw, tumble = self.shown.latest, self.scene.tumble
        if throw is None:
            return _draw_across(self._cup(), size, 0)
        is_large = size.width >= _LARGE_TRAY.width and size.height >= _LARGE_TRAY.height
        ordinary, large = self.call_widths
        beside_dice = Size(large if is_large else ordinary, size.height)
        gap = [BLANK] if is_large else []
        dice = self.in_tray(throw)
        picture, call = self.picture(throw, tall=is_large), self.call(throw)
        caption = [*picture, *gap, fit((call.remark, call.ink), beside_dice.width, "center")]
        if tumble:
            dice = [die if die.still else replace(die, ink="ivory") for die in dice]
            caption = [BLANK] * len(caption)
        is_narrow = size.width < min(_NARROW, len(dice) * SLIM.width + ordinary)
        if is_narrow or len(caption) >= size.height:
            return self._captioned_below(throw, dice, size)
        heading = fit(line(self.heading(throw)), beside_dice.width, "center")
        caption = centred([heading, *gap, *caption], beside_dice)
        form = next((each for each in (GIANT, HUGE) if size.height > each.height), LARGE)
        room = min(size.width - beside_dice.width - 1, len(dice) * (form.width + 2) + 2)
        thrown = _draw_across(dice, Size(room, size.height), tumble)
        return centred(beside([thrown, caption]), Size(size.width, 0))

    def _captioned_below(self, throw: AnyThrown, dice: list[Die], size: Size) -> list[Line]:
        """Draw a throw in a small tray, over one line that says whose it is and what it makes."""
        tumble, call = self.scene.tumble, self.call(throw)
        rows = max(1, size.height - 1)
        if rows == SMALL.height:
            dice = [replace(die, caption="") for die in dice]
        figure = call.figure if call.figure.isdecimal() else ""
        made = line((", ".join(filter(None, (figure, call.remark))), call.ink))
        whose = line(self.heading(throw))
        if whose.width > (room := size.width - made.width - 2):
            whose = cut(self.names[throw.seat], room)
        caption = centred([line(whose, "" if tumble else line(": ", made))], Size(size.width, 0))
        thrown = _draw_across(dice, Size(size.width, rows), tumble)
        return [*thrown, *[BLANK] * (rows - len(thrown)), *caption][: size.height]

    def standing(self) -> str:
        """The heading for the best throw of the shown round: "To beat", "Winner" and so on."""
        if self.scene.winners:
            return "Winner"
        if self.is_abandoned:
            return "Abandoned"
        if self.view.finished:
            return "Tied" if len(self.leaders()) > 1 else "Last round"
        return "To beat"

    def big_figure(self, figure: str, notes: Sequence[Part], size: Size) -> list[Line]:
        """A figure in large numerals, with up to three short lines beside it."""
        drawn = numerals(figure or "-", "turn" if figure else "faint")
        room = size.width - width_of(drawn) - 2
        return beside([drawn, [fit(note, min(room, cells(note))) for note in notes]], 2)

    def holders(self, seats: Sequence[int], otherwise: str = "nothing yet") -> Part:
        names = listed(self.names[seat] for seat in seats)
        return (names, "strong") if names else (otherwise, "faint")

    def chance_note(self, chance: float, to: str) -> list[Line]:
        """The chance of a result on the next throw, as a line; none if odds are off."""
        if self.scene.turn is None or not self.rules.options.on("odds"):
            return []
        return [line((percent(chance), "good"), (f" to {to}", "soft"))]

    def _cup(self) -> tuple[Die, ...]:
        cup = self.rules.cup(self.rules.start())
        return tuple(Die(None, look="faded", sides=sides) for sides in cup)

    def _row(self, seat: int) -> Row:
        throws = tuple(tuple(self.dice(throw)) for throw in self.shown.turns[seat])
        if seat in self.shown.waiting and not throws and not self.is_abandoned:
            throws = (self._cup(),)
        mark = ("◂", "turn") if seat in self.leaders() else " "
        chances = self.scene.chances
        odds = (chances.values[seat] if chances else None) or 0.0
        result = line(self.result(seat), mark)
        return Row(self.seat(seat), throws, result, odds, self.chance(seat), self.bot(seat))


def _draw_across(dice: Sequence[Die], size: Size, tumble: int) -> list[Line]:
    """Draw the dice across the full width. Rows of one-line dice are double-spaced."""
    lines = [fit(each, size.width) for each in draw_dice(dice, size, tumble)]
    drawn = [each for each in lines if each.plain.strip()]
    return centred(double_spaced(drawn, size.height), size) if len(drawn) < SMALL.height else lines
