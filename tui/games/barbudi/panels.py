"""Barbudi's Bets panel, with the two sides face to face, and its Stock panel of throws."""

from collections.abc import Sequence
from itertools import zip_longest

from engine.games.barbudi.bets import SIDES, Book, Side, excess, total
from engine.games.barbudi.events import Pair, Result, Settled, deciding
from engine.games.barbudi.state import Round
from tui.board.sums import Sum, gain_in, in_brief, in_full
from tui.drawing.dice import SMALL, Die, draw_dice, inline_die
from tui.drawing.layout import Size, beside, centred, double_spaced, fit
from tui.drawing.lines import BLANK, Line, Part, cells, joined, line
from tui.games.barbudi.wording import RESULTS, pair

SIDE_INKS: dict[Side, str] = {"shooter": "edge.cyan", "fader": "edge.orange"}

_BETWEEN = (" │ ", "faint")
_SHORTEST_NAME = 5
_WIDEST_SIDE = 30
_SPARE_LINES = 6

RESULT_INKS = {"wins": "good", "loses": "bad", None: "soft"}
RESULT_DICE = {"wins": "green", "loses": "red", None: "ivory"}
_WIDE_STOCK, _TALL_STOCK = 30, 8
_LABEL = len("The thrower loses on")
_LARGE_STOCK = Size(_LABEL + 4 * (2 * SMALL.width + 3), 3 * SMALL.height)


class BetsPanel:
    """One round's bets, or once it is paid, what each seat won and lost by them."""

    def __init__(self, round_: Round, names: Sequence[str], size: Size) -> None:
        self.round = round_
        self.names = names
        self.size = size
        self.half = min(_WIDEST_SIDE, (size.width - len(_BETWEEN[0])) // 2)
        self.write: Sum = in_full
        figures = [line(figure) for side in SIDES for _, figure in self._entries(side)]
        if any(figure.width > self.half - _SHORTEST_NAME - 1 for figure in figures):
            self.write = in_brief

    def draw(self) -> list[Line]:
        """Draw the two sides' bets. It needs a line for each seat, and makes use of more."""
        left, right = ([self._row(*entry) for entry in self._entries(side)] for side in SIDES)
        still_open, briefly = self._open()
        if still_open and max(len(left), len(right)) >= self.size.height:
            # While anything is open, some seat has yet to speak, so the fader's side has a gap.
            right += [BLANK] * (len(left) - len(right) - 1) + [line((briefly, "shout.gold"))]
            still_open = ""
        roomy = self.size.height >= len(self.names) + _SPARE_LINES
        if roomy:
            left += [BLANK] * (len(self.names) - len(left))
        lines = [
            line(fit(one, self.half), _BETWEEN, fit(other, self.half))
            for one, other in zip_longest(left, right, fillvalue=BLANK)
        ]
        if len(lines) + 3 <= self.size.height:
            rule = "─" * (self.half + 1)
            lines.insert(1, line((f"{rule}┼{rule}", "faint")))
        if roomy:
            lines[1:1] = [self._weights()]
            lines.append(BLANK)
        return [*lines, line((still_open, "shout.gold"))] if still_open else lines

    def _weights(self) -> Line:
        """Each side's coins as a bar from the middle, shaded where they are not yet matched."""
        book = self.round.book
        totals = {side: total(book.main + book.side_bets, side) for side in SIDES}
        matched = book.matched().staked // 2
        scale = self.half / max(1, *totals.values())
        solid = "█" * round(matched * scale)
        left, right = ("░" * (round(totals[side] * scale) - len(solid)) for side in SIDES)
        return line(
            fit((left + solid, SIDE_INKS["shooter"]), self.half, "right"),
            _BETWEEN,
            fit((solid + right, SIDE_INKS["fader"]), self.half),
        )

    def _entries(self, side: Side) -> list[tuple[Part, Part]]:
        book, settled = self.round.book, self.round.settled
        title = (side.capitalize(), SIDE_INKS[side])
        if settled:
            verdict = ("won", "good") if settled.side == side else ("lost", "bad")
            return [(title, verdict), *self._payouts(side, settled)]
        entries: list[tuple[Part, Part]] = [
            (title, (self.write(total(book.main + book.side_bets, side)), "turn"))
        ]
        for seat in self.round.queue:
            if stakes := self._stakes(book, seat, side):
                entries.append((self.names[seat], stakes))
        return entries

    def _stakes(self, book: Book, seat: int, side: Side) -> Line:
        """A seat's stakes on one side: a banco or a cover, then any side bet in brackets."""
        main, extra = (
            total(tuple(bet for bet in bets if bet.seat == seat), side)
            for bets in (book.main, book.side_bets)
        )
        return line(
            (self.write(main), "gold") if main else "",
            " " if main and extra else "",
            (f"({self.write(extra)})", "strong") if extra else "",
        )

    def _payouts(self, side: Side, settled: Settled) -> list[tuple[Part, Part]]:
        return [
            (self.names[seat], gain_in(self.write, settled.gains[seat]))
            for seat in self.round.queue
            if self.round.book.net(seat, side) > 0
        ]

    def _row(self, name: Part, figure: Part) -> Line:
        return line(fit(name, self.half - cells(figure) - 1), " ", figure)

    def _open(self) -> tuple[str, str]:
        """What nobody has matched yet, in a line and in half a line."""
        book = self.round.book
        if book.uncovered:
            amount = self.write(book.uncovered)
            return f" {amount} of the banco is open ", f" {amount} open "
        for side, arrow in zip(SIDES, "←↑", strict=True):
            if spare := excess(book.side_bets, side):
                amount = self.write(spare)
                return f" {amount} on the {side} is open ", f" {arrow} {amount} open "
        return "", ""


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
