"""Barbudi's board: the queue, the two throwers, and the money on each."""

from collections.abc import Sequence

from engine.games.barbudi.bets import SIDES, Side
from engine.games.barbudi.events import Settled, Threw, ThrewForRank
from engine.games.barbudi.rules import BarbudiRules as Rules
from engine.games.barbudi.state import Round, State
from engine.moves import Move
from tui.board.board import ROOMY, Board, Shape, Titles, Want
from tui.board.sums import Sum, gain_in, in_brief, in_full
from tui.drawing.actions import Action
from tui.drawing.buttons import Button
from tui.drawing.dice import LARGE, SMALL, Die, draw_dice, inline_dice
from tui.drawing.layout import (
    Size,
    bar,
    beside,
    centred,
    columns,
    double_spaced,
    fit,
    grid,
    width_of,
)
from tui.drawing.lines import BLANK, Line, Part, joined, line, wrapped
from tui.games.barbudi.panels import (
    RESULT_DICE,
    RESULT_INKS,
    SIDE_INKS,
    BetsPanel,
    draw_throws,
)
from tui.games.barbudi.slip import Do, Slip
from tui.games.barbudi.wording import pair

_GAIN_ROOM = 4
_ONE_COLUMN = 5
"""So many seats never stand two abreast."""
_NARROW = 70
"""A tray of fewer columns has the round above the throwers, and smaller dice."""
_SHORTEST_BAR, _LONGEST_BAR = 12, 30
# The queue, fullest first: how sums are written, whether bots are named, and the most that a name
# needs.
_FORMS = ((in_full, True, 34), (in_full, False, 10), (in_brief, False, 10))


class BarbudiBoard(Board[Rules, State]):
    hint_may_hide_stock = True

    def reset(self) -> None:
        self.slip = Slip(self.view, self.scene.moves, self.names)

    def shape(self, room: Size) -> Shape:
        seats, bets = len(self.names), room.width * 19 // 40
        if room.height >= ROOMY:
            low = 12 if room.height >= ROOMY + 10 else 8
            tray = max(13, min(17, room.height - low - seats - 8))
            return Shape(room.height - low - tray, tray, bets, room.width * 11 // 20)
        top = max(8, seats + 2) + (room.height - 22) // 2
        return Shape(top, min(9, room.height - top - 4), bets, max(28, room.width * 3 // 10))

    def wants(self, width: int) -> Sequence[Want]:
        seats = len(self.names)
        return (
            Want("tray", SMALL.height + 1, 1),
            Want("table", seats if seats <= _ONE_COLUMN else -(-seats // 2), 1),
            Want("log", 2, 1),
            Want("table", seats),
            Want("bets", seats, min(seats, 3)),
            Want("stock", 2),
            Want("table", seats + 1),
            Want("tray", LARGE.height + 1),
        )

    def odds_legend(self) -> str:
        """Give no legend, since the board shows no chances: every round is even."""
        return ""

    def titles(self) -> Titles:
        table = "throwing for rank" if self.view.phase == "rank" else "the queue"
        return Titles(table=table, stock="the throws")

    def buttons(self) -> Sequence[Button]:
        widest = len(f"banco {sum(self.rules.setup.purses):,}")
        betting = (
            Button(Do.THROW, "throw", width=5),
            Button(Do.BET, self.slip.caption(), widest),
            Button(Do.PASS),
        )
        calls = (Button(Do.COUNT), Button(Do.IGNORE))
        return (*betting, *calls) if self.rules.options.on("shooters_call") else betting

    def table(self, size: Size) -> Sequence[Line]:
        view, abreast = self.view, len(self.names) > size.height
        if view.phase == "rank":
            rows: list[Sequence[Part]] = [
                (self.seat(seat), self._rank_throws(seat), "" if abreast else self.bot(seat))
                for seat in view.ranking.order
            ]
            return _block(grid(rows, "<<<", size), size)
        queue = view.round.queue
        order = [*queue, *(seat for seat in self.rules.seats if seat not in queue)]
        if view.phase == "over":
            order.sort(key=self._gain, reverse=True)
        if abreast:
            rows = [self._standing(seat, in_brief, name_bots=False) for seat in order]
            bought = any(view.reserve)
            # A purse with a buy-in to come would leave no room for the names.
            rows = [(name, "" if bought else purse, gain) for name, _, purse, gain, _ in rows]
            return _block(grid(rows, "<>>", size), size)
        for write, name_bots, name_room in _FORMS:
            rows = [self._standing(seat, write, name_bots=name_bots) for seat in order]
            widths = [width_of(map(line, column)) for column in zip(*rows, strict=True)]
            needed = sum(each + 1 for each in widths[1:] if each)
            if min(widths[0], name_room) + needed <= size.width:
                break
        if len(rows) < size.height:
            rows.insert(0, ("", "", ("purse", "soft"), ("gain", "soft"), ""))
        gap = 2 if sum(widths) + 2 * len(widths) + 2 <= size.width else 1
        lines = columns(rows, "<<>><", size.width, gap=gap)
        if (spare := min(_LONGEST_BAR, size.width - width_of(lines) - 4)) >= _SHORTEST_BAR:
            purses = self.scene.coins.purses
            richest = max(1, *purses)
            bars = [bar(purses[seat] / richest, spare) for seat in order]
            lines = beside([lines, [BLANK] * (len(lines) - len(bars)) + bars], gap=2)
        return _block(lines, size)

    def bets(self, size: Size) -> Sequence[Line]:
        view = self.view
        if view.phase == "rank":
            return self.purses(size)
        if self.is_abandoned:
            return centred(wrapped(("Abandoned: every stake goes back.", "soft"), size.width), size)
        paid = view.last if not view.round.book.staked else None
        lines = BetsPanel(paid or view.round, self.names, size).draw()
        notes = []
        if paid:
            notes.append(f"Round {paid.number:,} is paid")
        elif view.round.book.side_bets:
            notes.append("Side bets are in brackets")
        if any(view.reserve):
            when = "next round" if view.round.number < self.rules.rounds else "end"
            notes.insert(0, f"+{in_brief(sum(view.reserve))} waits for the {when}")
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
            return _block(self._slip(size), size)
        events, tumble = self.scene.events, self.scene.tumble
        ranked = next((event for event in events if isinstance(event, ThrewForRank)), None)
        if ranked or self.view.phase == "rank":
            purpose = [line(("For rank", "turn")), line(("best shoots", "soft"))]
            if ranked is None:
                return _flanked([], [Die(None, look="faded")], purpose, size, 0)
            thrower = [line((self.names[ranked.seat], "strong")), line(("throws", "soft"))]
            return _flanked(thrower, [Die(ranked.face)], purpose, size, tumble)
        round_ = self._round_on_show()
        threw = next((event for event in events if isinstance(event, Threw)), None)
        dice = [Die(None, look="faded")] * 2
        if threw:
            ink = "ivory" if tumble else RESULT_DICE[threw.result]
            dice = [Die(face, ink) for face in threw.faces]
        is_narrow = size.width < _NARROW
        left, right = (self._corner(round_, side, threw, brief=is_narrow) for side in SIDES)
        if is_narrow:
            above = centred([self._heading(round_)], Size(size.width, 0))[: size.height > 3]
            room = Size(size.width, size.height - len(above))
            return above + _flanked(left, dice, right, room, tumble)
        return _flanked([self._heading(round_), *left], dice, [BLANK, *right], size, tumble)

    def stock(self, size: Size) -> Sequence[Line]:
        return draw_throws(self._round_on_show(), size)

    def prompt(self) -> Line:
        return self.slip.prompt()

    def actions(self) -> Sequence[Action]:
        return self.slip.actions()

    def perform(self, action: Action) -> Move | None:
        return self.slip.perform(action)

    def suggest(self, move: Move) -> Action | None:
        if not (self.slip.picker and move.amount):
            return super().suggest(move)
        self.slip.fill_in(move)
        return Do.BET

    def _slip(self, size: Size) -> list[Line]:
        """Draw the betting slip, under the names of the two throwers if there is room."""
        round_ = self.view.round
        lines = self.slip.draw(self._heading(round_), size)
        shooter, fader = (
            line(
                (f"{side.upper()} ", SIDE_INKS[side]), (self.names[round_.thrower(side)], "strong")
            )
            for side in SIDES
        )
        rivals = line(shooter, ("  against  ", "soft"), fader)
        return (
            [rivals, *lines]
            if 2 * len(lines) < size.height and rivals.width <= size.width
            else lines
        )

    def _round_on_show(self) -> Round:
        """The round to draw. One that was just decided stays until the next step or question."""
        decided = any(isinstance(event, Settled) for event in self.scene.events)
        last = self.view.last if decided and not self.scene.moves else None
        return last or self.view.round

    def _heading(self, round_: Round) -> Line:
        return line((f"Round {round_.number:,} of {self.rules.rounds:,}", "soft"))

    def _gain(self, seat: int) -> int:
        return self.rules.gain_so_far(self.view, seat)

    def _rank_throws(self, seat: int) -> Line:
        view = self.view
        due = ("  ·", "faint") if seat in view.waiting else ""
        return line(inline_dice(view.ranking.faces[seat]), due)

    def _standing(self, seat: int, write: Sum, *, name_bots: bool) -> Sequence[Part]:
        view, in_play = self.view, self.scene.turn is not None
        waiting = view.reserve[seat] if in_play else 0
        coins = self.scene.coins.purses[seat] - waiting
        role: Part = ""
        if not coins + view.round.book.staked_by(seat):
            role = ("bought", "good") if waiting else ("broke", "bad")
        elif in_play and seat in view.round.queue[:2]:
            side = SIDES[view.round.queue.index(seat)]
            role = (side, SIDE_INKS[side])
        purse = line((write(coins), "gold"), (f"+{write(waiting)}" if waiting else "", "good"))
        gain = line(gain_in(write, self._gain(seat)))
        gain = fit(gain, max(_GAIN_ROOM, gain.width), "right")
        bot = self.bot(seat) if name_bots or self.scene.is_away(seat) else ""
        return (self.seat(seat), role, purse, gain, bot)

    def _corner(self, round_: Round, side: Side, threw: Threw | None, *, brief: bool) -> list[Line]:
        """Draw one thrower's name and throws, leaving out a throw that is still in the air."""
        seat, landed = round_.thrower(side), not self.scene.tumble
        throws = [each for each in round_.throws[: None if landed else -1] if each.seat == seat]
        news: Part = ""
        if threw and threw.seat == seat:
            result = f"{pair(threw.faces)} {threw.result or 'decides nothing'}"
            result = (threw.result or "no result") if brief else result
            news = (result, RESULT_INKS[threw.result]) if landed else ("throws", "soft")
            throws = throws[:-1] if landed else throws
        return [
            line((side.upper(), SIDE_INKS[side])),
            line((self.names[seat], "strong")),
            line(news),
            joined((pair(each.faces), "faint") for each in throws[-3 if brief else -4 :]),
        ]


def _block(lines: Sequence[Line], size: Size) -> list[Line]:
    return centred(double_spaced(lines, size.height), size)


def _flanked(
    left: Sequence[Line], dice: Sequence[Die], right: Sequence[Line], size: Size, tumble: int
) -> list[Line]:
    """The dice, with a few lines on either side of them."""
    widest = 52 if size.height >= 11 and size.width >= 110 else 36
    middle = Size(widest if size.height >= 7 and size.width >= 84 else 24, size.height)
    if size.width < _NARROW:
        fits_large = size.height >= LARGE.height and size.width >= 48
        middle = Size(2 * (LARGE if fits_large else SMALL).width + 1, size.height)
    side = Size(min(30, (size.width - middle.width) // 2 - 1), size.height)
    blocks = (
        (centred(left[: size.height], side), side),
        (draw_dice(dice, middle, tumble), middle),
        (centred(right[: size.height], side), side),
    )
    padded = [[fit(each, room.width) for each in block] for block, room in blocks]
    return [line(" " * ((size.width - row.width) // 2), row) for row in beside(padded)]
