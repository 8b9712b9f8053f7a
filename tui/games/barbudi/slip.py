"""The betting slip: the question in the tray, and the keys that answer it."""

from collections.abc import Sequence

from engine.errors import IllegalMove
from engine.games.barbudi.bets import SIDES, Side, excess, opposite, share_of
from engine.games.barbudi.rules import COUNT, IGNORE, PASS, USUAL_STAKE
from engine.games.barbudi.state import State
from engine.moves import Amounts, Legal, Move
from engine.records import replace
from tui.board.amount import AmountPicker
from tui.board.board import Key
from tui.drawing.bars import button
from tui.drawing.lines import Line, cut, joined, line, pressable, wrapped
from tui.games.barbudi.ledger import SIDE_INKS
from tui.games.barbudi.wording import on_offer

_NAME_ROOM = 18


class Slip:
    def __init__(self, view: State, moves: Legal, names: Sequence[str]) -> None:
        self.view, self.moves, self.names = view, moves, names
        self.picker: AmountPicker | None = None
        """None when the question is the shooter's call."""
        self.side: Side = "shooter"
        self._suggest()

    def prompt(self) -> Line:
        view = self.view
        seat = view.waiting[0]
        name = (self.names[seat], "turn")
        if self.picker is None:
            return line(name, ", the round is even either way.")
        try:
            self.picker.move()
        except IllegalMove as why:
            return line((str(why), "bad"))
        or_pass = ", or p to pass" if PASS in self.moves else ""
        return line(name, f", type an amount and press enter{or_pass}.")

    def keys(self) -> Sequence[Key]:
        if self.picker is None:
            return (Key("y", "yes, count"), Key("n", "no, ignore"))
        passing = [Key("p", "pass")] if PASS in self.moves else []
        return (*AmountPicker.KEYS, Key("enter", "bet"), *passing)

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
            if PASS not in self.moves:
                raise IllegalMove("The two throwers cannot pass: each stakes at least 1.")
            return PASS
        if key == "space":
            # Space is pressed again and again to throw, so it must never stake coins.
            raise IllegalMove("The dice wait for the bets. Press enter to stake this amount.")
        sides: dict[str, Side] = {"left": "shooter", "right": "fader", "tab": opposite(self.side)}
        if backing and key in sides:
            self.side = sides[key]
        elif key == "escape":
            self._suggest()
        else:
            self.picker.press("]" if key == "a" else key)
        return None

    def draw(self, heading: Line, width: int) -> list[Line]:
        round_ = self.view.round
        shooter, fader = self.names[round_.shooter], self.names[round_.fader]
        if self.picker is None:
            return [
                line(heading, (" · ", "faint"), ("Do 6-5 and 2-1 decide this round?", "strong")),
                joined((button("y", "Count them"), button("n", "Ignore them")), "    "),
            ]
        amount = f"{self.picker.value:,}"
        choosing = [self.picker.draw()]
        if self.view.phase == "banco":
            question, action = f"How much will you stake against {shooter}?", f"Banco {amount}"
        elif self.view.phase == "cover":
            question = f"How much of {fader}'s open {round_.book.uncovered:,} will you cover?"
            action = f"Cover {amount}"
        else:
            spare = on_offer(round_.book)
            question = f"A side bet? There is {spare} to match." if spare else "A side bet?"
            action = f"Back the {self.side} with {amount}"
            choosing.insert(0, self._sides())
        buttons = [button("enter", action)]
        if PASS in self.moves:
            buttons.append(button("p", "Pass"))
        asked = wrapped(line(heading, (" · ", "faint"), (question, "strong")), width)
        return [*asked, *choosing, joined(buttons, "    ")]

    def _suggest(self) -> None:
        """A tenth of the purse; or what would meet the open bets, if that is not much more."""
        offers = [offer for offer in self.moves if isinstance(offer, Amounts)]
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

    def _sides(self) -> Line:
        def choice(side: Side, key: str) -> Line:
            name = cut(self.names[self.view.round.thrower(side)], _NAME_ROOM)
            label = f"{name.plain}, the {side}"
            chosen = side == self.side
            return pressable((f"● {label}", SIDE_INKS[side]) if chosen else f"○ {label}", key)

        arrows = pressable(("← →", "key"), "tab")
        return joined((choice("shooter", "left"), arrows, choice("fader", "right")), "   ")
