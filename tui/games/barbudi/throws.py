"""The Stock panel: the throws that decide a round, and those made so far."""

from engine.games.barbudi.state import Round
from engine.games.barbudi.throws import Pair, Result, deciding
from tui.drawing.dice import SMALL, Die, draw_dice, inline_die
from tui.drawing.layout import Size, beside, centred, double_spaced, fit
from tui.drawing.lines import BLANK, Line, joined, line
from tui.games.barbudi.wording import RESULTS, pair

RESULT_INKS = {"wins": "good", "loses": "bad", None: "soft"}
RESULT_DICE = {"wins": "green", "loses": "red", None: "ivory"}
_WIDE_STOCK, _TALL_STOCK = 30, 8
_LABEL = len("The thrower loses on")
_LARGE_STOCK = Size(_LABEL + 4 * (2 * SMALL.width + 3), 3 * SMALL.height)


def draw_throws(round_: Round, size: Size) -> list[Line]:
    if size.width >= _LARGE_STOCK.width and size.height >= _LARGE_STOCK.height:
        return _drawn_large(round_, size)
    if size.height >= _TALL_STOCK and size.width >= _WIDE_STOCK:
        return _laid_out(round_, size)
    lines = []
    for result, mark in zip(RESULTS, "✓✗", strict=True):
        throws = " ".join(map(pair, deciding(result, round_.mixed)))
        label = (f"{mark} {result.capitalize():<6}", RESULT_INKS[result])
        lines.append(line(label, (throws, "strong")))
    if size.height > len(lines) and round_.throws:
        latest = round_.throws[-((size.width - 7) // 4) :]
        thrown = joined((pair(each.faces), RESULT_INKS[each.result]) for each in latest)
        lines.append(line(("Thrown  ", "soft"), thrown))
    return double_spaced(lines, size.height)


def _rows_of_throws(round_: Round, most: int) -> list[tuple[str, list[list[Die]]]]:
    """The deciding throws and the latest of those so far, as pairs of dice."""

    def dice(faces: Pair, result: Result | None) -> list[Die]:
        return [Die(face, RESULT_DICE[result]) for face in sorted(faces, reverse=True)]

    rows = [
        (
            f"The thrower {result} on",
            [dice(faces, result) for faces in deciding(result, round_.mixed)],
        )
        for result in RESULTS
    ]
    thrown = [dice(each.faces, each.result) for each in round_.throws[-most:]]
    return [*rows, ("Thrown so far" if thrown else "", thrown)]


def _laid_out(round_: Round, size: Size) -> list[Line]:
    lines = []
    for title, throws in _rows_of_throws(round_, (size.width + 2) // 8):
        dice = (joined(map(inline_die, throw), "") for throw in throws)
        lines += [line((title, "soft")), joined(dice, "  "), BLANK]
    return centred(lines[:-1], size)


def _drawn_large(round_: Round, size: Size) -> list[Line]:
    lines = []
    for title, throws in _rows_of_throws(round_, 4):
        label = [fit(each, _LABEL) for each in ("", (title, "soft"), "")]
        pairs = [beside([draw_dice([die], SMALL) for die in throw], gap=0) for throw in throws]
        lines += [fit(each, _LARGE_STOCK.width) for each in beside([label, *pairs], gap=3)]
    return centred(lines, size)
