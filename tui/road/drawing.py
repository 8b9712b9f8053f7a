"""Drawing a run: the way, a card for each house, and what else is on offer."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto

from engine.rivals import RIVALS
from engine.session.route import House
from engine.session.run import Run
from tui.drawing.actions import Action
from tui.drawing.layout import beside, columns, fit, hanging
from tui.drawing.lines import BLANK, Line, Part, clickable, joined, line, wrapped
from tui.rivals.voices import voice_of
from tui.road import words

_PORTRAIT = 9
_WIDTH_FOR_FROM, _WIDTH_FOR_GAMES = 41, 74
_NARROWEST_CARD, _GAP = 27, 2


class Detail(Enum):
    """How much a house's card shows. Each has all that the one before has."""

    FACTS = auto()
    PORTRAIT = auto()
    STORY = auto()


def track(run: Run) -> Line:
    """The way in one row, with a mark for each stage."""
    marks = (_mark(run, stage) for stage in range(run.length))
    return line(joined(marks, "──"), "  ", (words.place(run), "soft"))


def way(run: Run, width: int) -> list[Line]:
    """The way with a row for each stage: a cross for each loss, and what lies ahead."""
    rows: list[list[Part]] = []
    for stage in range(run.length):
        lost = sum(not each.is_won for each in words.tries_at(run, stage))
        ink = "turn" if stage == run.won else "" if stage < run.won else "soft"
        crosses = " " + ("x" * lost if lost <= 5 else f"x{lost}") if lost else ""
        name = words.stage_name(run, stage)
        needs, titles = words.stage_ahead(run, stage)
        if width < _WIDTH_FOR_GAMES:
            name, titles = name.removeprefix("The ").replace(" or The ", " or "), ""
        needs = f"from {needs}" if width >= _WIDTH_FOR_FROM else needs
        ahead = ("", "") if stage < run.won or run.is_over else (titles, needs)
        text = line(_mark(run, stage), " ", (name, ink), (crosses, "bad"))
        rows.append([text, *((each, "soft") for each in ahead)])
    return columns(rows, "<<>", width, gap=2 if width >= _WIDTH_FOR_GAMES else 1)


def keyed(action: Action, text: Part, width: int, *, is_open: bool = True) -> list[Line]:
    """Text after the key that chooses it. A click anywhere on it does the same."""
    key = line((f" {action.key_text} ", "shout.gold" if is_open else "button.off"), " ")
    return [clickable(row, action) for row in hanging(key, text, width)]


def offer(action: Action, text: Part, width: int, *, is_open: bool) -> list[Line]:
    """Draw a clickable row of a list: its key, then its text, dimmed unless it is open."""
    key = line((f" {action.key_text}  ", "key" if is_open else "faint"))
    shown = text if is_open else (line(text).plain, "faint")
    return [clickable(row, action) for row in hanging(key, shown, width)]


def cards(
    run: Run, houses: Sequence[tuple[House, Action]], width: int, detail: Detail
) -> list[Line]:
    """Draw houses side by side if they fit."""
    if (across := (width + _GAP) // len(houses) - _GAP) >= _NARROWEST_CARD:
        return beside([_card(run, *each, across, detail) for each in houses], _GAP)
    return spaced(_card(run, *each, width, detail) for each in houses)


def spaced(blocks: Iterable[Sequence[Line]]) -> list[Line]:
    return [row for block in blocks if block for row in (BLANK, *block)][1:]


def _card(run: Run, house: House, action: Action, width: int, detail: Detail) -> list[Line]:
    shut = "" if run.is_in_play else words.shut_out(run, house)
    host = house.regulars[0].bot
    portrait = voice_of(host).portrait if host in RIVALS and detail is not Detail.FACTS else ()
    picture = [fit((row, "gold"), _PORTRAIT) for row in portrait]
    facts = [
        (words.matchup(house), "strong"),
        (words.house_rules(house), ""),
        (shut, "bad") if shut else (words.stakes(house), "gold"),
    ]
    room = max(1, width - (_PORTRAIT + 1 if picture else 0))
    told = [row for fact in facts if fact[0] for row in wrapped(fact, room)]
    colour = [house.line, *words.regulars(house)] if detail is Detail.STORY else []
    rows = [
        *keyed(action, (house.name, "turn"), width, is_open=not shut),
        *(beside([picture, told]) if picture else told),
        *(row for text in colour for row in wrapped((text, "soft"), width)),
    ]
    return [clickable(fit(row, width), action) for row in rows]


def _mark(run: Run, stage: int) -> Line:
    if stage < run.won:
        return line(("★", "gold"))
    if stage > run.won:
        return line(("·", "soft"))
    return line(("▸", "turn"))
