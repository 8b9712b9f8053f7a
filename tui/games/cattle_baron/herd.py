"""The Table panel: the herd in a pen for each colour, beside what each face allows."""

from collections.abc import Sequence
from itertools import chain, product
from typing import NamedTuple

from engine.games.cattle_baron.cows import coloured
from engine.games.cattle_baron.events import Swapped
from engine.games.cattle_baron.rules import CattleBaronRules
from engine.games.cattle_baron.state import State
from engine.hosting.scenes import Scene
from tui.drawing.dice import HUGE, LARGE, SMALL, Die, Look, inline_die
from tui.drawing.layout import Size, beside, centred, double_spaced, fit, width_of
from tui.drawing.lines import BLANK, Line, clickable, line
from tui.games.cattle_baron.pens import INLINE, TIGHT, dice_of, pen, text_ink, unthrown
from tui.games.cattle_baron.picker import HERD, ChooseColour, Picker

_BRIEFLY = (
    "take one of yours",
    "take two of yours",
    "switch or go Swiss",
    "swap your stud",
    "take any one",
    "keep your stud",
)
_FULLY = (
    "take one of your colour",
    "take two of your colour",
    "switch stocks, or go Swiss",
    "swap your stud for a die",
    "take one of any colour",
    "keep it; take a new stud",
)
_FORMS = (HUGE, LARGE, SMALL, INLINE, TIGHT)
_GAP = 2
_NARROWEST_PEN = 22


class _Plan(NamedTuple):
    form: Size
    across: int
    """How many pens stand side by side."""
    label: int
    width: int
    """The width of one pen with its label."""
    legend: Sequence[str]


def draw_herd(
    rules: CattleBaronRules, scene: Scene[State], picker: Picker | None, size: Size
) -> Sequence[Line]:
    """Draw the herd. Each pen has room for its whole colour, so that nothing jumps."""
    view = scene.view
    labels = [_label(rules, view, colour, picker) for colour in rules.colours]
    plan = _plan(rules, width_of(labels) + 1, size)
    if view.unthrown and not plan.label:
        plan = plan._replace(label=width_of(labels) + 1)
    pens = [
        _pen(_dice(rules, scene, colour, picker), label, colour, plan)
        for colour, label in zip(rules.colours, labels, strict=True)
    ]
    down = -(-len(pens) // plan.across)
    stacks = [list(chain(*pens[top : top + down])) for top in range(0, len(pens), down)]
    herd = beside(stacks, _GAP)
    if plan.form.height == 1:
        herd = double_spaced(herd, size.height)
    if not plan.legend:
        return centred(herd, size)
    legend = _legend(view, plan.legend, size.height)
    gap = max(_GAP, (size.width - width_of(herd) - width_of(legend)) // 3)
    blocks = [centred(block, Size(0, size.height)) for block in (herd, legend)]
    return centred(beside(blocks, gap), size)


def _plan(rules: CattleBaronRules, label: int, size: Size) -> _Plan:
    """The largest dice that fit. The legend's words give way first, then the colours' names.

    Where there is no room for a legend, the studs and the prompt say what a face allows.
    """
    legends = (_FULLY, _BRIEFLY) if size.height >= len(_FULLY) else ()
    for form, legend, across in product(_FORMS, legends, (1, 2)):
        width = label + rules.per_colour * form.width
        if (
            across * (width + _GAP) + _legend_width(legend) <= size.width
            and -(-len(rules.colours) // across) * form.height <= size.height
        ):
            return _Plan(form, across, label, width, legend)
    if len(rules.colours) > size.height:
        half = (size.width - _GAP) // 2
        named = label + rules.per_colour * TIGHT.width <= half
        return _Plan(TIGHT, 2, label if named else 0, half, ())
    room = size.width - _GAP - _legend_width(_BRIEFLY)
    if not legends or room < _NARROWEST_PEN:
        width = min(size.width, label + rules.per_colour * INLINE.width)
        return _Plan(INLINE, 1, label, width, ())
    return _Plan(TIGHT, 1, 0, min(room, rules.per_colour * TIGHT.width), _BRIEFLY)


def _pen(dice: tuple[Die, ...], label: Line, colour: str, plan: _Plan) -> list[Line]:
    height = plan.form.height
    if dice:
        rows = pen(dice, plan.form, plan.width - plan.label)
    else:
        rows = _middle(line((" none" if plan.label else f" no {colour}", "faint")), height)
    margin = _middle(fit(label, plan.label), height) if plan.label else [BLANK] * height
    return [
        fit(line(left or " " * plan.label, right), plan.width)
        for left, right in zip(margin, rows, strict=True)
    ]


def _legend_width(words: Sequence[str]) -> int:
    return len("[1] ") + max(map(len, words))


def _middle(text: Line, height: int) -> list[Line]:
    return [text if row == height // 2 else BLANK for row in range(height)]


def _label(rules: CattleBaronRules, view: State, colour: str, picker: Picker | None) -> Line:
    name = line((colour, text_ink(colour)))
    if view.phase != "colour" or not picker:
        return name
    if colour in view.claims:
        return line("  ", name)
    if picker.chosen and picker.chosen.words == (colour,):
        return clickable((f"▸ {colour}", "shout.gold"), ChooseColour(colour))
    number = (f"{rules.colours.index(colour) + 1} ", "key")
    return clickable(line(number, name), ChooseColour(colour))


def _dice(
    rules: CattleBaronRules, scene: Scene[State], colour: str, picker: Picker | None
) -> tuple[Die, ...]:
    view = scene.view
    if colour in view.unthrown:
        look: Look = "faded" if colour in view.claims or not picker else "solid"
        return (
            unthrown(colour, look, ChooseColour(colour) if picker else None),
        ) * rules.per_colour
    cows = coloured(view.herd, colour)
    if picker:
        return dice_of(cows, picker.picked(HERD), picker.lit[HERD], HERD)
    swaps = (event for event in scene.events if isinstance(event, Swapped))
    return dice_of(cows, [swap.old for swap in swaps if swap.place == HERD])


def _legend(view: State, words: Sequence[str], height: int) -> list[Line]:
    """Draw what each face allows, highlighting the one that acts and those still to come."""
    faces = view.faces if view.phase in ("throw", "act") else {}
    coming = {face for seat, face in faces.items() if view.phase != "act" or seat in view.waiting}
    rows = []
    for face, allows in enumerate(words, 1):
        if view.phase == "act" and face == faces[view.seat]:
            die, ink = Die(face, "gold", "picked"), "turn"
        else:
            die, ink = (Die(face), "") if face in coming else (Die(face, "slate"), "soft")
        rows.append(line(inline_die(die), " ", (allows, ink)))
    if len(rows) < height:
        rows.insert(0, line(("If your stud shows", "strong")))
    return double_spaced(rows, height)
