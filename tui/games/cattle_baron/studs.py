"""The tray: the studs in seat order while they are thrown, and then in their order of acting."""

from collections.abc import Sequence
from functools import lru_cache

from rich.cells import cell_len, set_cell_size

from engine.games.cattle_baron.cows import colour_of
from engine.games.cattle_baron.events import Threw, ThrewLast
from engine.games.cattle_baron.rules import CattleBaronRules
from engine.games.cattle_baron.state import State
from engine.hosting.scenes import Scene
from engine.text import counted
from tui.drawing.actions import Action
from tui.drawing.dice import HUGE, LARGE, SMALL, Die, draw_dice
from tui.drawing.layout import Size, beside, centred, fit
from tui.drawing.lines import Line, Part, clickable, cut, line
from tui.games.cattle_baron.pens import INLINE, die_of, unthrown
from tui.games.cattle_baron.picker import ChooseSeat, Picker

Inked = tuple[str, str]

_IN_A_WORD = ("take 1", "take 2", "THREE!", "swap", "any die", "keep")
_IN_WORDS = ("may take 1", "may take 2", "THREE!", "may swap", "may take any", "may keep")
_MOST_WORDS = 22
_BETWEEN = ("│", "faint")


def stud_size(seats: int, room: Size) -> Size:
    """The largest size of stud that leaves each seat more room for words than for its die."""
    width = room.width // seats
    fitting = (f for f in (HUGE, LARGE, SMALL) if f.height <= room.height and 2 * f.width < width)
    return next(fitting, INLINE)


def draw_studs(
    rules: CattleBaronRules,
    scene: Scene[State],
    picker: Picker | None,
    size: Size,
) -> Sequence[Line]:
    view, tumble = scene.view, scene.tumble
    form = stud_size(len(rules.seats), size)
    width = min(size.width // len(rules.seats), form.width + _MOST_WORDS)
    room = width - form.width - _gap(form) - 1
    draw = _name_beside_die
    if form == INLINE or (form == SMALL and max(map(cell_len, rules.names)) >= room):
        width = (size.width + 1) // len(rules.seats) - 1
        draw, room = _name_above_die, width
    in_the_air = [e.seat for e in scene.events if tumble and isinstance(e, Threw | ThrewLast)]
    ages_differ = len(set(rules.ages)) > 1
    status_room = room - INLINE.width if draw is _name_above_die else room
    blocks = []
    for seat in view.order if view.order and not tumble else rules.seats:
        flying = seat in in_the_air
        mark = "▶" if flying else "" if tumble else _mark(scene, seat)
        facts = (scene.bots[seat] or "", f"age {rules.ages[seat]}" if ages_differ else "")
        # With no row for the facts, the name says that a stand-in plays.
        tag = " away" if scene.is_away(seat) and size.height < 3 else ""
        status = _status(view, seat, status_room)
        words = (
            _name(rules.names[seat], mark, tag, room),
            ("", "soft") if flying or len(status[0]) > status_room else status,
            (_as_many_as_fit(facts, room), "soft"),
        )
        action = ChooseSeat(seat) if picker and picker.face == 3 else None
        stud, frame = _stud(view, seat), tumble if flying else 0
        if size.height == 1:
            name = (set_cell_size(rules.names[seat], status_room).rstrip(), words[0][1])
            blocks.append(_finished([line(name, *draw_dice([stud], form, frame))], width, action))
        else:
            blocks.append(list(draw(stud, words, form, width, frame, action)))
    join = _ruled if draw is _name_above_die else line
    rows = [join(*row) for row in zip(*blocks, strict=True)]
    return centred(rows[: size.height], size)


@lru_cache(maxsize=64)
def _name_beside_die(
    die: Die, words: tuple[Inked, ...], form: Size, width: int, tumble: int, action: Action | None
) -> Sequence[Line]:
    """Draw a stud with its seat's name and status beside it."""
    gap = _gap(form)
    text = [fit(each, width - form.width - gap - 1) for each in words[: form.height]]
    rows = beside([draw_dice([die], form, tumble), centred(text, Size(0, form.height))], gap)
    return _finished(rows, width, action)


@lru_cache(maxsize=64)
def _name_above_die(
    die: Die, words: tuple[Inked, ...], form: Size, width: int, tumble: int, action: Action | None
) -> Sequence[Line]:
    """Draw a one-line stud under its seat's name, where the two do not fit side by side."""
    name, status, facts = words
    rows = (name, line(*draw_dice([die], INLINE, tumble), status), facts)
    return _finished(rows, width, action)


def _ruled(*cells: Part) -> Line:
    """Join cells with a rule between each two, so that long names do not run together."""
    return line(*[part for cell in cells for part in (_BETWEEN, cell)][1:])


def _finished(rows: Sequence[Part], width: int, action: Action | None) -> list[Line]:
    return [clickable(fit(row, width), action) for row in rows]


def _gap(form: Size) -> int:
    return 1 if form.height > SMALL.height else 0


def _stud(view: State, seat: int) -> Die:
    stud, throw = view.studs[seat], view.throws[seat]
    if stud and view.phase in ("throw", "last") and not throw:
        return unthrown(colour_of(stud))
    if stud:
        return die_of(stud)
    if throw:
        return die_of(throw, "faded" if view.phase == "act" else "solid")
    if view.phase in ("colour", "herd", "stud") and seat < len(view.claims):
        return unthrown(view.claims[seat])
    return Die(None, look="faded")


def _mark(scene: Scene[State], seat: int) -> str:
    if seat in scene.winners:
        return "★"
    if seat == scene.turn:
        return "▶"
    return "✓" if scene.view.phase == "act" and seat not in scene.view.waiting else ""


def _name(name: str, mark: str, tag: str, room: int) -> Inked:
    room -= len(tag)
    space = " " if mark and cell_len(name) + 2 <= room else ""
    ink = {"": "strong", "✓": "soft", "▶": "shout.gold"}.get(mark, "turn")
    return cut(mark + space + name, room).plain + tag, ink


def _status(view: State, seat: int, room: int) -> Inked:
    """What the seat's face allows it, or at the end its score."""
    face = view.faces.get(seat)
    if view.phase in ("last", "over"):
        score = counted(view.scores[seat], "pip")
        return score if len(score) <= room else str(view.scores[seat]), "gold"
    if face is None:
        stud = view.studs[seat]
        claim = view.claims[seat] if seat < len(view.claims) else ""
        return colour_of(stud) if stud else claim, "soft"
    if view.phase == "act" and seat not in view.waiting:
        return "done", "faint"
    if not view.herd and face not in (4, 6):
        return "idle", "faint"
    if face == 3:
        return _IN_A_WORD[face - 1], "shout.bad"
    return (_IN_WORDS if max(map(len, _IN_WORDS)) <= room else _IN_A_WORD)[face - 1], "good"


def _as_many_as_fit(facts: Sequence[str], room: int) -> str:
    shown = [fact for fact in facts if fact]
    while shown and len(", ".join(shown)) > room:
        shown.pop()
    return ", ".join(shown)
