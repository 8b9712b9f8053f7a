"""Barbudi's board: the queue, the two throwers, and the money on each."""

from collections.abc import Sequence

from engine.games.barbudi.bets import SIDES, Side
from engine.games.barbudi.events import Settled, Threw, ThrewForRank
from engine.games.barbudi.rules import BarbudiRules as Rules
from engine.games.barbudi.state import Round, State
from engine.games.barbudi.throws import Pair, Result, deciding
from engine.moves import Move
from tui.board.board import ROOMY, Board, Shape
from tui.drawing.actions import Action
from tui.drawing.dice import Die, draw_dice, inline_dice
from tui.drawing.layout import Size, bar, beside, centred, columns, double_spaced, fit, width_of
from tui.drawing.lines import BLANK, Line, Part, joined, line
from tui.games.barbudi.ledger import SIDE_INKS, Ledger, Sum, in_brief, in_full, signed_as
from tui.games.barbudi.slip import Slip
from tui.games.barbudi.wording import RESULTS, pair

_RESULT_INKS = {"wins": "good", "loses": "bad", None: "soft"}
_RESULT_DICE = {"wins": "green", "loses": "red", None: "ivory"}
_GAIN_ROOM = 4
_SHORTEST_BAR, _LONGEST_BAR = 12, 30
_WIDE_STOCK, _TALL_STOCK = 30, 8
# The queue, fullest first: how sums are written, how many columns, and the most that a name needs.
_FORMS = ((in_full, 6, 34), (in_full, 5, 10), (in_brief, 5, 10))


class BarbudiBoard(Board[Rules, State]):
    def reset(self) -> None:
        self.slip = Slip(self.view, self.scene.moves, self.names)

    def shape(self, room: Size) -> Shape:
        seats = len(self.names)
        if room.height >= ROOMY:
            tray = 14 if room.height >= ROOMY + 6 else 11
            top = max(seats + 6, min(2 * seats + 3, room.height - tray - 10))
            top = max(top, (room.height - tray) // 2)
        else:
            spare = room.height - 22
            top = max(8, seats + 2) + spare // 2
            tray = 9 if room.height - top >= 14 else 8
        return Shape(top, tray, room.width * 19 // 40, max(28, room.width * 3 // 10))

    def table(self, size: Size) -> Sequence[Line]:
        view = self.view
        if view.phase == "rank":
            rows: list[Sequence[Part]] = [
                (self.seat(seat), self._rank_throws(seat), self.bot(seat))
                for seat in view.ranking.order
            ]
            return _block(columns(rows, "<<<", size.width), size)
        queue = view.round.queue
        order = [*queue, *(seat for seat in self.rules.seats if seat not in queue)]
        if view.phase == "over":
            order.sort(key=self._gain, reverse=True)
        for write, kept, name_room in _FORMS:
            rows = [self._standing(seat, write)[:kept] for seat in order]
            widths = [width_of(map(line, column)) for column in zip(*rows, strict=True)]
            if min(widths[0], name_room) + sum(widths[1:]) + kept - 1 <= size.width:
                break
        if len(rows) < size.height:
            heading = ("", "", ("purse", "faint"), ("gain", "faint"), "", "")
            rows.insert(0, heading[:kept])
        gap = 2 if sum(widths) + 2 * kept + 2 <= size.width else 1
        lines = columns(rows, "<<>>><"[:kept], size.width, gap=gap)
        if (spare := min(_LONGEST_BAR, size.width - width_of(lines) - 4)) >= _SHORTEST_BAR:
            richest = max(1, *view.purses)
            bars = [bar(view.purses[seat] / richest, spare) for seat in order]
            lines = beside([lines, [BLANK] * (len(lines) - len(bars)) + bars], gap=2)
        return _block(lines, size)

    def bets(self, size: Size) -> Sequence[Line]:
        view = self.view
        if view.phase == "rank":
            return self.purses(size)
        paid = view.last if not view.round.book.staked else None
        lines = Ledger(paid or view.round, self.names, size).draw()
        notes = []
        if paid:
            notes.append(f"Round {paid.number:,} is paid")
        elif view.round.book.side_bets:
            notes.append("Side bets are in brackets")
        if self.rules.fee:
            notes.insert(0, f"Fee {self.rules.fee}% · the house has {in_brief(view.house)}")
        if forfeit := self.rules.options.text("forfeit"):
            notes.append(f"Forfeit: {forfeit}")
        notes = notes[: max(0, size.height - len(lines))]
        lines += [BLANK] * (size.height - len(lines) - len(notes))
        lines += [fit((note, "soft"), size.width, "center") for note in notes]
        return centred(lines, size)

    def tray(self, size: Size) -> Sequence[Line]:
        if self.scene.moves:
            return _block(self.slip.draw(self._heading(self.view.round), size.width), size)
        events, tumble = self.scene.events, self.scene.tumble
        ranked = next((event for event in events if isinstance(event, ThrewForRank)), None)
        if ranked or self.view.phase == "rank":
            purpose = [line(("For rank", "turn")), line(("the highest shoots", "soft"))]
            if ranked is None:
                return _flanked([], [Die(None, look="faded")], purpose, size, 0)
            thrower = [line((self.names[ranked.seat], "strong")), line(("throws", "soft"))]
            return _flanked(thrower, [Die(ranked.face)], purpose, size, tumble)
        round_ = self._round_on_show()
        threw = next((event for event in events if isinstance(event, Threw)), None)
        dice = [Die(None, look="faded")] * 2
        if threw:
            ink = "ivory" if tumble else _RESULT_DICE[threw.result]
            dice = [Die(face, ink) for face in threw.faces]
        left, right = (self._corner(round_, side, threw) for side in SIDES)
        return _flanked([self._heading(round_), *left], dice, [BLANK, *right], size, tumble)

    def stock(self, size: Size) -> Sequence[Line]:
        round_ = self._round_on_show()
        if size.height >= _TALL_STOCK and size.width >= _WIDE_STOCK:
            return _laid_out(round_, size)
        lines = []
        for result, mark in zip(RESULTS, "✓✗", strict=True):
            throws = " ".join(map(pair, deciding(result, round_.mixed)))
            label = (f"{mark} {result.capitalize():<6}", _RESULT_INKS[result])
            lines.append(line(label, (throws, "strong")))
        if size.height > len(lines) and round_.throws:
            latest = round_.throws[-((size.width - 7) // 4) :]
            thrown = joined((pair(each.faces), _RESULT_INKS[each.result]) for each in latest)
            lines.append(line(("Thrown  ", "soft"), thrown))
        return double_spaced(lines, size.height)

    def prompt(self) -> Line:
        return self.slip.prompt()

    def actions(self) -> Sequence[Action]:
        return self.slip.actions()

    def perform(self, action: Action) -> Move | None:
        return self.slip.perform(action)

    def _round_on_show(self) -> Round:
        """The round that was just decided stays in view until the next step."""
        decided = any(isinstance(event, Settled) for event in self.scene.events)
        return self.view.last if decided and self.view.last else self.view.round

    def _heading(self, round_: Round) -> Line:
        return line((f"Round {round_.number:,} of {self.rules.rounds:,}", "soft"))

    def _gain(self, seat: int) -> int:
        view = self.view
        return view.purses[seat] + view.round.book.staked_by(seat) - self.rules.setup.purses[seat]

    def _rank_throws(self, seat: int) -> Line:
        view = self.view
        due = ("  ·", "faint") if seat in view.waiting else ""
        return line(inline_dice(view.ranking.faces[seat]), due)

    def _standing(self, seat: int, write: Sum) -> Sequence[Part]:
        view = self.view
        role: Part = ""
        if not view.purses[seat] + view.round.book.staked_by(seat):
            role = ("broke", "bad")
        elif view.phase != "over" and seat in view.round.queue[:2]:
            side = SIDES[view.round.queue.index(seat)]
            role = (side, SIDE_INKS[side])
        purse = (write(view.purses[seat]), "gold")
        gain = line(signed_as(write, self._gain(seat)))
        gain = fit(gain, max(_GAIN_ROOM, gain.width), "right")
        return (self.seat(seat), role, purse, gain, self.chance(seat), self.bot(seat))

    def _corner(self, round_: Round, side: Side, threw: Threw | None) -> list[Line]:
        """One thrower, beside the dice. It tells nothing of a throw that is still in the air."""
        seat, landed = round_.thrower(side), not self.scene.tumble
        throws = [each for each in round_.throws[: None if landed else -1] if each.seat == seat]
        news: Part = ""
        if threw and threw.seat == seat:
            result = f"{pair(threw.faces)} {threw.result or 'decides nothing'}"
            news = (result, _RESULT_INKS[threw.result]) if landed else ("throws", "soft")
            throws = throws[:-1] if landed else throws
        return [
            line((side.upper(), SIDE_INKS[side])),
            line((self.names[seat], "strong")),
            line(news),
            joined((pair(each.faces), "faint") for each in throws[-4:]),
        ]


def _laid_out(round_: Round, size: Size) -> list[Line]:
    """The deciding throws and those so far, as dice."""
    latest = round_.throws[-((size.width + 2) // 8) :]
    rows: list[tuple[str, list[tuple[Pair, Result | None]]]] = [
        (f"The thrower {result} on", [(faces, result) for faces in deciding(result, round_.mixed)])
        for result in RESULTS
    ]
    rows.append(("Thrown", [(each.faces, each.result) for each in latest]))
    lines = []
    for title, throws in rows:
        dice = (
            inline_dice(sorted(faces, reverse=True), _RESULT_DICE[ends]) for faces, ends in throws
        )
        lines += [line((title if throws else "", "soft")), joined(dice, "  "), BLANK]
    return centred(lines[:-1], size)


def _block(lines: Sequence[Line], size: Size) -> list[Line]:
    return centred(double_spaced(lines, size.height), size)


def _flanked(
    left: Sequence[Line], dice: Sequence[Die], right: Sequence[Line], size: Size, tumble: int
) -> list[Line]:
    """The dice, with a few lines on either side of them."""
    middle = Size(36 if size.height >= 7 and size.width >= 84 else 24, size.height)
    side = Size(min(30, (size.width - middle.width) // 2 - 1), size.height)
    blocks = (
        (centred(left, side), side),
        (draw_dice(dice, middle, tumble), middle),
        (centred(right, side), side),
    )
    padded = [[fit(each, room.width) for each in block] for block, room in blocks]
    return [line(" " * ((size.width - row.width) // 2), row) for row in beside(padded)]


BOARD = BarbudiBoard
