"""Barbudi's board: the queue, the two throwers, and the money on each."""

from collections.abc import Sequence

from rich.text import Text

from engine.errors import IllegalMove
from engine.games.barbudi.bets import SIDES, Side, excess, opposite, share_of
from engine.games.barbudi.events import Settled, Threw, ThrewForRank
from engine.games.barbudi.rules import COUNT, IGNORE, PASS, USUAL_STAKE
from engine.games.barbudi.rules import BarbudiRules as Rules
from engine.games.barbudi.state import Round, State
from engine.games.barbudi.throws import deciding
from engine.moves import Amounts, Move
from engine.records import replace
from tui.drawing.amount import AmountPicker
from tui.drawing.board import ROOMY, Board, Key, Shape
from tui.drawing.dice import Die, chips, draw_dice
from tui.drawing.layout import (
    Part,
    Size,
    aired,
    beside,
    centred,
    columns,
    fit,
    joined,
    line,
    pressable,
    width_of,
    wrapped,
)
from tui.games.barbudi.ledger import SIDE_INKS, Ledger, Sum, in_brief, in_full, signed_as
from tui.games.barbudi.wording import RESULTS, on_offer, pair

_RESULT_INKS = {"wins": "good", "loses": "bad", None: "soft"}
_RESULT_DICE = {"wins": "green", "loses": "red", None: "ivory"}
_NAME_ROOM = 10


class BarbudiBoard(Board[Rules, State]):
    def reset(self) -> None:
        offers = [offer for offer in self.scene.moves if isinstance(offer, Amounts)]
        self.picker: AmountPicker | None = None
        self.side: Side = "shooter"
        if not offers:
            return
        view = self.view
        suggested = share_of(view.purses[view.waiting[0]], USUAL_STAKE)
        if view.phase == "cover" and offers[0].high <= 2 * suggested:
            suggested = offers[0].high
        for side in SIDES:
            if spare := excess(view.round.book.side_bets, opposite(side)):
                self.side, suggested = side, min(spare, 2 * suggested)
        self.picker = AmountPicker(offers[0], suggested)

    def shape(self, room: Size) -> Shape:
        seats = len(self.names)
        if room.height >= ROOMY:
            tray = 14 if room.height >= ROOMY + 6 else 11
            top = max(seats + 6, min(2 * seats + 3, room.height - tray - 8))
            top = max(top, (room.height - tray) // 2)
        else:
            spare = room.height - 22
            top = max(8, seats + 2) + spare // 2
            tray = 9 if room.height - top >= 14 else 8
        return Shape(top, tray, room.width * 19 // 40, max(28, room.width * 3 // 10))

    def table(self, size: Size) -> Sequence[Text]:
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
        # As the room shrinks, the bots' names go first, then the sums' last digits.
        for write, kept in ((in_full, 6), (in_full, 5), (in_brief, 5)):
            rows = [self._standing(seat, write)[:kept] for seat in order]
            widths = [width_of(map(line, column)) for column in zip(*rows, strict=True)]
            if min(widths[0], _NAME_ROOM) + sum(widths[1:]) + kept - 1 <= size.width:
                break
        if len(rows) < size.height:
            heading = ("", "", ("purse", "faint"), ("gain", "faint"), "", "")
            rows.insert(0, heading[:kept])
        gap = 2 if sum(widths) + 2 * kept + 2 <= size.width else 1
        return _block(columns(rows, "<<>>><"[:kept], size.width, gap=gap), size)

    def bets(self, size: Size) -> Sequence[Text]:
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
        lines += [Text()] * (size.height - len(lines) - len(notes))
        lines += [fit((note, "soft"), size.width, "center") for note in notes]
        return centred(lines, size)

    def tray(self, size: Size) -> Sequence[Text]:
        if self.scene.moves:
            return centred(aired(self._question(size.width), size.height), size)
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
        heading = line((f"Round {round_.number:,} of {self.rules.rounds:,}", "soft"))
        return _flanked([heading, *left], dice, [Text(), *right], size, tumble)

    def stock(self, size: Size) -> Sequence[Text]:
        round_ = self._round_on_show()
        lines = []
        for result, mark in zip(RESULTS, "✓✗", strict=True):
            throws = " ".join(map(pair, deciding(result, round_.mixed)))
            label = (f"{mark} {result.capitalize():<6}", _RESULT_INKS[result])
            lines.append(line(label, (throws, "strong")))
        if size.height > len(lines) and round_.throws:
            latest = round_.throws[-((size.width - 7) // 4) :]
            thrown = joined((pair(each.faces), _RESULT_INKS[each.result]) for each in latest)
            lines.append(line(("Thrown  ", "soft"), thrown))
        return aired(lines, size.height)

    def prompt(self) -> Text:
        view = self.view
        seat = view.waiting[0]
        name = (self.names[seat], "turn")
        if self.picker is None:
            return line(name, ", the round is even either way.")
        try:
            self.picker.move()
        except IllegalMove as why:
            return line((str(why), "bad"))
        or_pass = ", or p to pass" if PASS in self.scene.moves else ""
        return line(name, f", type an amount and press enter{or_pass}.")

    def keys(self) -> Sequence[Key]:
        if self.picker is None:
            return (Key("y", "yes, count"), Key("n", "no, ignore"))
        passing = [Key("p", "pass")] if PASS in self.scene.moves else []
        return (*AmountPicker.KEYS, Key("enter", self.picker.amounts.verb), *passing)

    def press(self, key: str) -> Move | None:
        if self.picker is None:
            if key in ("space", "enter"):
                raise IllegalMove("Call first: y to count 6-5 and 2-1, or n to ignore them.")
            return {"y": COUNT, "n": IGNORE}.get(key)
        backing = self.view.phase == "back"
        if key == "enter":
            move = self.picker.move()
            return replace(move, words=(self.side,)) if backing else move
        if key == "p":
            if PASS not in self.scene.moves:
                raise IllegalMove("The two throwers cannot pass: each stakes at least 1.")
            return PASS
        if key == "space":
            # Space is pressed again and again to throw, so it must never stake coins.
            raise IllegalMove("The dice wait for the bets. Press enter to stake this amount.")
        sides: dict[str, Side] = {"left": "shooter", "right": "fader", "tab": opposite(self.side)}
        if backing and key in sides:
            self.side = sides[key]
        elif key == "escape":
            self.reset()
        else:
            self.picker.press("]" if key == "a" else key)
        return None

    def _round_on_show(self) -> Round:
        """The round that was just decided stays in view until the next step."""
        decided = any(isinstance(event, Settled) for event in self.scene.events)
        return self.view.last if decided and self.view.last else self.view.round

    def _gain(self, seat: int) -> int:
        view = self.view
        return view.purses[seat] + view.round.book.staked_by(seat) - self.rules.setup.purses[seat]

    def _rank_throws(self, seat: int) -> Text:
        view = self.view
        due = ("  ·", "faint") if seat in view.waiting else ""
        return line(chips(view.ranking.faces[seat]), due)

    def _standing(self, seat: int, write: Sum) -> Sequence[Part]:
        view = self.view
        role: Part = ""
        if not view.purses[seat] + view.round.book.staked_by(seat):
            role = ("broke", "bad")
        elif view.phase != "over" and seat in view.round.queue[:2]:
            side = SIDES[view.round.queue.index(seat)]
            role = (side, SIDE_INKS[side])
        purse, gain = (write(view.purses[seat]), "gold"), signed_as(write, self._gain(seat))
        return (self.seat(seat), role, purse, gain, self.chance(seat), self.bot(seat))

    def _corner(self, round_: Round, side: Side, threw: Threw | None) -> list[Text]:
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

    def _question(self, width: int) -> list[Text]:
        round_ = self.view.round
        shooter, fader = self.names[round_.shooter], self.names[round_.fader]
        heading = (f"Round {round_.number:,} of {self.rules.rounds:,}  ", "soft")
        if self.picker is None:
            return [
                line(heading, ("Do 6-5 and 2-1 decide this round?", "strong")),
                joined((_button("y", "Count them"), _button("n", "Ignore them")), "    "),
            ]
        amount = f"{self.picker.value:,}"
        choosing = [self.picker.draw()]
        if self.view.phase == "banco":
            question, action = f"How much will you stake against {shooter}?", f"Banco {amount}"
        elif self.view.phase == "cover":
            question = f"{round_.book.uncovered:,} of {fader}'s banco is open."
            action = f"Cover {amount}"
        else:
            spare = on_offer(round_.book)
            question = f"A side bet? {spare} is open." if spare else "Will you offer a side bet?"
            action = f"Back the {self.side} with {amount}"
            choosing.insert(0, self._sides())
        buttons = [_button("enter", action)]
        if PASS in self.scene.moves:
            buttons.append(_button("p", "Pass"))
        asked = wrapped(line(heading, (question, "strong")), width)
        return [*asked, *choosing, joined(buttons, "    ")]

    def _sides(self) -> Text:
        def choice(side: Side, key: str) -> Text:
            label = f"{self.names[self.view.round.thrower(side)]}, the {side}"
            chosen = side == self.side
            return pressable((f"● {label}", SIDE_INKS[side]) if chosen else f"○ {label}", key)

        arrows = pressable(("← →", "key"), "tab")
        return joined((choice("shooter", "left"), arrows, choice("fader", "right")), "   ")


def _button(key: str, label: str) -> Text:
    return pressable(line((f" {key} ", "shout.gold"), f" {label}"), key)


def _block(lines: Sequence[Text], size: Size) -> list[Text]:
    return centred(aired(lines, size.height), size)


def _flanked(
    left: Sequence[Text], dice: Sequence[Die], right: Sequence[Text], size: Size, tumble: int
) -> list[Text]:
    """The dice, with a few lines on either side of them."""
    middle = Size(36 if size.height >= 7 and size.width >= 84 else 24, size.height)
    side = Size(min(30, (size.width - middle.width) // 2 - 1), size.height)
    blocks = (
        (centred(left, side), side),
        (draw_dice(dice, middle, tumble), middle),
        (centred(right, side), side),
    )
    padded = [[fit(each, room.width) for each in block] for block, room in blocks]
    return [line(" " * ((size.width - row.cell_len) // 2), row) for row in beside(padded)]


BOARD = BarbudiBoard
