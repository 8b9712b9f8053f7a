"""The race to the target: each seat's score, and how far along its track it is."""

from engine.games.farked.rules import FarkedRules, State
from tui.board.board import Board
from tui.drawing.layout import Size, beside, centred, columns, double_spaced, fit, grid, width_of
from tui.drawing.lines import BLANK, Line, Part, line
from tui.drawing.numerals import numerals

_TALL = 3
"""The rows of a seat whose score is in large numerals."""
_WIDE = 90


def draw_race(board: Board[FarkedRules, State], size: Size) -> list[Line]:
    seats, view = board.rules.seats, board.view
    if size.width >= _WIDE and _TALL * len(seats) <= size.height:
        return centred(_large(board, size), size)
    rows = [
        (board.seat(seat), (f"{view.scores[seat]:>6,}", "strong"), _farks(board, seat))
        for seat in seats
    ]
    if len(rows) > size.height:
        crowd = [(*rows[seat], board.chance(seat)) for seat in seats]
        return centred(grid(crowd, "<><>", size), size)
    left = columns(rows, "<><", size.width - 24)
    right = columns([(board.chance(seat), board.bot(seat)) for seat in seats], "><", size.width)
    width = size.width - width_of(left) - width_of(right) - 2
    race = [line(left[s], " ", _track(board, s, width, "▆▃·"), " ", right[s]) for s in seats]
    return centred(double_spaced(race, size.height), size)


def _large(board: Board[FarkedRules, State], size: Size) -> list[Line]:
    seats, scores = board.rules.seats, board.view.scores
    names = columns([(board.seat(seat), _farks(board, seat)) for seat in seats], "<<", size.width)
    right = columns([(board.chance(seat), board.bot(seat)) for seat in seats], "><", size.width)
    digits = width_of(numerals(str(max(board.rules.target, *scores)), ""))
    width = size.width - width_of(names) - digits - width_of(right) - 6
    spaced, lines = (_TALL + 1) * len(seats) - 1 <= size.height, []
    for seat in seats:
        ink = "turn" if seat == board.scene.turn or seat in board.scene.winners else "strong"
        score = [fit(row, digits, "right") for row in numerals(str(scores[seat]), ink)]
        track = [_track(board, seat, width, glyphs) for glyphs in ("▄  ", "██·", "▀  ")]
        lines += [BLANK] if spaced and seat else []
        lines += beside([[BLANK, names[seat]], score, track, [BLANK, right[seat]]], 2)
    return lines


def _farks(board: Board[FarkedRules, State], seat: int) -> Part:
    """A mark for each fark running, in a column that keeps its width."""
    farks = board.view.farks
    return (("✗" * farks[seat]).ljust(2), "bad") if farks else ""


def _track(board: Board[FarkedRules, State], seat: int, width: int, glyphs: str) -> Line:
    """Draw a seat's track: safe points, those that can still be lost, and the way to go."""
    rules, view = board.rules, board.view
    safe = reach = view.scores[seat]
    if view.loot and view.loot.victim == seat:
        safe -= view.loot.points
    elif seat == board.scene.turn:
        reach += rules.bankable(view) if view.phase == "pick" else view.points
    solid, shaded = (max(0, min(width, -(-each * width // rules.target))) for each in (safe, reach))
    return line(
        (glyphs[0] * solid, "gold"),
        (glyphs[1] * (shaded - solid), "good"),
        (glyphs[2] * (width - shaded), "faint"),
    )
