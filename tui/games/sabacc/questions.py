"""The choices of a hand, each with its menu, its prompt and its keys."""

from collections.abc import Sequence

from engine.errors import IllegalMove
from engine.games.sabacc.attempts import change_difficulty
from engine.games.sabacc.hands import Dice, kind
from engine.games.sabacc.offers import AGAIN, CALL, CHECK, FOLD, KEEP, RAISE, READY, STAND
from engine.moves import Amounts, Move
from engine.records import replace
from engine.text import spaced
from tui.board.amount import AmountPicker
from tui.board.board import BACK, Key
from tui.drawing.bars import button
from tui.drawing.layout import Size, columns
from tui.drawing.lines import Line, line, pressable
from tui.games.sabacc import naming
from tui.games.sabacc.asking import Question, Turn, turned


def asked(turn: Turn) -> Question:
    if turn.view.stage:
        return Keeping(turn)
    return {"change": Changing, "ready": Readying}.get(turn.view.felt.phase, Betting)(turn)


class Betting(Question):
    def __init__(self, turn: Turn) -> None:
        super().__init__(turn)
        self.owed = self.felt.owed(turn.seat)
        self.raises = next((offer for offer in turn.moves if isinstance(offer, Amounts)), None)

    def menu(self, size: Size) -> Sequence[Line]:
        all_in = ", all in" * (self.owed == self.felt.purses[self.turn.seat])
        raising = [Key("r", f"Raise {self.raises.span()}")] if self.raises else []
        if not self.owed:
            return self._buttons(Key("p", "Check"), *raising)
        return self._buttons(Key("c", f"Call {self.owed:,}{all_in}"), *raising, Key("f", "Fold"))

    def prompt(self) -> Line:
        if not self.owed:
            return line(self.name, ", check or raise?")
        choice = "Call, raise or fold?" if self.raises else "Call or fold?"
        owed = (f"{self.owed:,}", "turn")
        return line(
            self.name, ", it is ", owed, f" to stay in a pot of {self.felt.pot:,}. {choice}"
        )

    def keys(self) -> Sequence[Key]:
        raising = [Key("r", "raise")] if self.raises else []
        if self.owed:
            return self._keys(Key("c", "call"), *raising, Key("f", "fold"))
        return self._keys(Key("p", "check"), *raising)

    def press(self, key: str) -> Move | Question | None:
        if self.raises and (key == "r" or key.isdigit()):
            raising = Raising(self, self.raises)
            raising.press(key)
            return raising
        # A move that is not on offer is made all the same, for the rules to say why not.
        moves = {"p": CHECK, "c": CALL if self.owed else CHECK, "f": FOLD, "r": RAISE}
        return moves.get(key) or super().press(key)


class Raising(Question):
    def __init__(self, betting: Betting, amounts: Amounts) -> None:
        super().__init__(betting.turn)
        self.betting = betting
        self.picker = AmountPicker(amounts, max(1, self.felt.pot // 10) * 5)

    def menu(self, size: Size) -> Sequence[Line]:
        owed, by = self.betting.owed, self.picker.value
        rows = [("To call", owed)] * bool(owed) + [
            ("Raise", by),
            ("Pot after", self.felt.pot + owed + by),
        ]
        sums = columns([((what, "soft"), f"{coins:,}") for what, coins in rows], "<>", size.width)
        return [*sums, button("enter", "Raise")]

    def prompt(self) -> Line:
        return line(self.name, ", raise by  ", self.picker.draw())

    def keys(self) -> Sequence[Key]:
        return (AmountPicker.KEYS[0], Key("enter", "raise"), BACK)

    def press(self, key: str) -> Move | Question | None:
        if key == "enter":
            return replace(RAISE, amount=self.picker.value)
        self.picker.press(key)
        return self.betting if key == "escape" else None


class Changing(Question):
    def __init__(self, turn: Turn) -> None:
        super().__init__(turn)
        self.picked: set[int] = set()
        """Places in the hand."""
        self.ways = ("change", "cheat", "skifter")[: 2 + self.felt.skifters[turn.seat]]
        self.way = self.ways[0]

    def menu(self, size: Size) -> Sequence[Line]:
        if not self.picked:
            picking = line((f"1-{len(self.screen.dice)}", "key"), "  Pick dice to change")
            return [picking, *self._buttons(Key("p", "Stand"))]
        heading = (f"Needs {change_difficulty(len(self.picked))}", "strong")
        moves = [replace(self._move(), verb=way) for way in self.ways]
        return self._ways(heading, moves, self._move(), size.width)

    def prompt(self) -> Line:
        if not self.picked:
            return line(self.name, ", pick the dice to throw again, or stand.")
        what = (f"Change {spaced(self._move().dice)} {naming.WAYS[self.way]}", "turn")
        return line(what, f": {naming.odds(self.rules.risk(self.turn.seat, self._move()))}.")

    def keys(self) -> Sequence[Key]:
        pick = Key("", "pick", f"1-{len(self.screen.dice)}")
        if self.picked:
            return (pick, Key("tab", "way"), Key("enter", "roll"), Key("escape", "clear", "esc"))
        return self._keys(pick, Key("a", "all"), Key("p", "stand"))

    def press(self, key: str) -> Move | Question | None:
        places = range(len(self.screen.dice))
        if key in ("enter", "space"):
            if not self.picked:
                raise IllegalMove("Pick the dice to change first, or press p to stand.")
            return self._move()
        if key in [str(place + 1) for place in places]:
            self.picked ^= {int(key) - 1}
        elif key in ("a", "escape"):
            self.picked = set(places) if key == "a" and len(self.picked) < len(places) else set()
        # A way that is not on show would be a trap, so with no dice picked it is straight again.
        self.way = turned(self.ways, self.way, key) if self.picked else self.ways[0]
        return STAND if key == "p" else super().press(key)

    def _move(self) -> Move:
        return Move(self.way, dice=tuple(sorted(self.screen.dice[at] for at in self.picked)))


class Keeping(Question):
    def __init__(self, turn: Turn) -> None:
        super().__init__(turn)
        assert self.screen.attempt
        self.attempt = self.screen.attempt
        self.straight = self.attempt.way == "change"
        self.chosen = len(self.attempt.throws) - 1

    @property
    def throw(self) -> Dice:
        return self.attempt.throws[self.chosen]

    def menu(self, size: Size) -> Sequence[Line]:
        again = self._buttons(Key("space", "Throw again")) if self.attempt.throws_left else []
        keep = self._buttons(Key("enter", f"Keep {spaced(self.throw)}"))
        if self.straight:
            return [
                line((naming.capital(naming.named(self.screen.after(self.throw))), "strong")),
                *keep,
                *again,
            ]
        throws = []
        for at, throw in enumerate(self.attempt.throws):
            label = f"Throw {at + 1}: {kind(self.screen.after(throw))}"
            shown = (f"▸ {label}", "turn") if at == self.chosen else f"  {label}"
            throws.append(pressable(shown, str(at + 1)))
        room = max(1, size.height - len(again) - 1)
        first = max(0, self.chosen + 1 - room)
        return [*throws[first : first + room], *keep, *again]

    def prompt(self) -> Line:
        if not self.attempt.throws_left:
            return line(self.name, ", which of your throws will you keep?")
        catch = "this one is then gone" if self.straight else "you may still go back"
        return line(self.name, f", a wild 6 lets you throw again: {catch}.")

    def keys(self) -> Sequence[Key]:
        throws = len(self.attempt.throws)
        pick = [Key("", "which", f"1-{throws} ↑↓")] * (throws > 1 and not self.straight)
        again = [Key("space", "again")] * bool(self.attempt.throws_left)
        return (*pick, Key("enter", "keep"), *again)

    def press(self, key: str) -> Move | Question | None:
        if not self.straight:
            numbers = [str(at + 1) for at in range(len(self.attempt.throws))]
            number = key if key in numbers else turned(numbers, numbers[self.chosen], key)
            self.chosen = int(number) - 1
        keep = KEEP if self.straight else replace(KEEP, amount=self.chosen + 1)
        return {"enter": keep, "space": AGAIN}.get(key)


class Readying(Question):
    def menu(self, size: Size) -> Sequence[Line]:
        return self._buttons(Key("p", "Ready"))

    def prompt(self) -> Line:
        last = self.felt.lap == len(self.rules.laps) - 1
        return line(self.name, f", ready for {'the showdown' if last else 'the next bets'}?")

    def keys(self) -> Sequence[Key]:
        return self._keys(Key("p", "ready"))

    def press(self, key: str) -> Move | Question | None:
        return READY if key in ("p", "space", "enter") else super().press(key)
