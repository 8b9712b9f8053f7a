"""The Stock panel: every seat's stock and Swiss stock, and its pips."""

from collections.abc import Sequence

from engine.games.cattle_baron.cows import Cows, pips
from engine.games.cattle_baron.events import (
    Kept,
    Sheltered,
    Swapped,
    Switched,
    ThrewLast,
    Took,
)
from engine.games.cattle_baron.rules import after
from engine.games.cattle_baron.state import State
from engine.hosting.scenes import Scene
from engine.records import Event
from tui.drawing.dice import SMALL, Die
from tui.drawing.layout import Size, double_spaced, fit, width_of
from tui.drawing.lines import Line, Part, clickable, line
from tui.games.cattle_baron.pens import INLINE, TIGHT, dice_of, pen
from tui.games.cattle_baron.picker import STOCK, ChooseSeat, Picker

_RULE = (" │", "faint")
_SWISS = " Swiss"
_NAME = len("▶ ") + 8


def draw_stocks(
    scene: Scene[State], names: Sequence[Line], picker: Picker | None, size: Size
) -> Sequence[Line]:
    """Draw a row for each seat: name, stock and pips, Swiss stock and pips, total pips."""
    view, seats = scene.view, range(len(names))
    result = after(view, picker.chosen) if picker and picker.chosen else view
    name = min(width_of(names), max(_NAME, size.width // 5))
    figure = len(str(max(10, *view.scores, *result.scores))) + 1
    room = size.width - name - 3 * figure - 2 * len(_RULE[0]) - 1
    most, most_safe = (max(map(len, each)) for each in (view.stocks, view.swiss))
    fair = room * most_safe // max(1, most + most_safe)
    safe = max(len(_SWISS), room // 4, min(room // 2, fair))
    open_ = room - safe
    forms = (SMALL, INLINE) if len(names) * SMALL.height <= size.height else (INLINE,)
    fitting = (f for f in forms if most * f.width <= open_ and most_safe * f.width <= safe)
    form = next(fitting, TIGHT)
    headed = len(names) * form.height < size.height
    # With no room for a heading, the first empty Swiss stock says what it is.
    label = None if headed else next((seat for seat in seats if not view.swiss[seat]), None)

    def row(*cells: Part) -> Line:
        who, stock, at_risk, swiss, kept, total = cells
        return line(
            *(fit(who, name), " ", fit(stock, open_), fit(at_risk, figure, "right"), _RULE),
            *(fit(swiss, safe), fit(kept, figure, "right"), _RULE, fit(total, figure, "right")),
        )

    def figures(seat: int) -> list[Part]:
        """A seat's pips after the chosen move, with an arrow on those that it changes."""
        return [
            _figure(pips(view.stocks[seat]), pips(result.stocks[seat]), "soft"),
            _figure(pips(view.swiss[seat]), pips(result.swiss[seat]), "soft"),
            _figure(view.scores[seat], result.scores[seat], "strong"),
        ]

    rows = []
    for seat in seats:
        stock, swiss = _dice(scene, seat, picker)
        pens = zip(pen(stock, form, open_), pen(swiss, form, safe), strict=True)
        for at, (left, right) in enumerate(pens):
            if at == form.height // 2:
                at_risk, kept, total = figures(seat)
                right = line((_SWISS, "faint")) if seat == label else right
                text = row(
                    _name(scene, seat, names[seat], picker), left, at_risk, right, kept, total
                )
            else:
                text = row("", left, "", right, "", "")
            rows.append(clickable(text, ChooseSeat(seat)) if _may_switch(picker, seat) else text)
    if form.height == 1 and 2 * len(rows) <= size.height:
        rows = [each if each else row(*[""] * 6) for each in double_spaced(rows, size.height)]
    heading = row("", (" stock", "faint"), "", (_SWISS, "faint"), "", ("all", "faint"))
    return [heading, *rows] if headed else rows


def _figure(now: int, then: int, ink: str) -> Part:
    if then == now:
        return (str(now), ink if now else "faint")
    return (f"↑{then}", "good") if then > now else (f"↓{then}", "bad")


def _may_switch(picker: Picker | None, seat: int) -> bool:
    return picker is not None and any(move.seat == seat for move in picker.moves)


def _name(scene: Scene[State], seat: int, name: Line, picker: Picker | None) -> Line:
    """A seat's name, marked if it is a side of a switch that is chosen or just made."""
    sides = [(e.seat, e.other) for e in scene.events if isinstance(e, Switched) and not picker]
    if picker and picker.chosen and picker.chosen.seat is not None:
        sides = [(scene.view.seat, picker.chosen.seat)]
    if not sides or seat not in sides[0]:
        return name
    return line((f"{'↓' if seat < max(sides[0]) else '↑'} {name.plain[2:]}", "shout.gold"))


def _dice(
    scene: Scene[State], seat: int, picker: Picker | None
) -> tuple[tuple[Die, ...], tuple[Die, ...]]:
    view = scene.view
    stock, swiss = view.stocks[seat], view.swiss[seat]
    if picker is None:
        arrived = [_arrivals(view, event, seat) for event in scene.events]
        return (
            dice_of(stock, [cow for cows, _ in arrived for cow in cows]),
            dice_of(swiss, [cow for _, cows in arrived for cow in cows]),
        )
    if seat == view.seat:
        dice = dice_of(stock, picker.picked(STOCK), picker.lit[STOCK], STOCK)
    elif _may_switch(picker, seat):
        chosen = picker.chosen is not None and picker.chosen.seat == seat
        dice = dice_of(stock, stock if chosen else ())
    else:
        dice = dice_of(stock, lit=())
    return dice, dice_of(swiss, lit=())


def _arrivals(view: State, event: Event, seat: int) -> tuple[Cows, Cows]:
    """What an event brought to a seat's stock, and to its Swiss stock."""
    match event:
        case Took(by, cows) if by == seat:
            return cows, ()
        case Kept(by, cow) | ThrewLast(by, cow) | Swapped(by, "stock", cow) if by == seat:
            return (cow,), ()
        case Switched(by, other) if seat in (by, other):
            return view.stocks[seat], ()
        case Sheltered(by, cows) if by == seat:
            return (), cows
    return (), ()
