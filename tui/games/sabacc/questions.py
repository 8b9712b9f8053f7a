"""The choices of a hand, each with its menu, its prompt and its actions."""

from collections.abc import Sequence

from engine.errors import IllegalMove
from engine.games.sabacc import pots
from engine.games.sabacc.hands import Dice, kind
from engine.games.sabacc.offers import CHECK, KEEP, RAISE
from engine.moves import Amounts, Move
from engine.records import replace
from engine.text import capitalised, listed, quoted, spaced
from tui.board.actions import Pasted, Pick, TakesText, Typing, pick, picks
from tui.board.amount import AmountPicker, SetAmount
from tui.drawing.actions import DIGITS, Action, Common, Digit, Legend, NextOrPrevious, Unbound
from tui.drawing.buttons import Button
from tui.drawing.layout import Size, columns
from tui.drawing.lines import BREAK, Line, clickable, line
from tui.games.sabacc import naming
from tui.games.sabacc.asking import Do, Question, Turn, way_after
from tui.words.phrases import dice


def asked(turn: Turn) -> Question:
    if turn.view.stage:
        return Keeping(turn)
    return {"change": Changing, "ready": Readying}.get(turn.view.felt.phase, BetQuestion)(turn)


class BetQuestion(Question):
    def __init__(self, turn: Turn) -> None:
        super().__init__(turn)
        self.owed = self.felt.owed(turn.seat)
        self.raises = next((offer for offer in turn.moves if isinstance(offer, Amounts)), None)

    def menu(self, size: Size) -> Sequence[Line]:
        price = (
            "all you have" if self.owed == self.felt.purses[self.turn.seat] else f"{self.owed:,}"
        )
        return self._notes(
            size,
            f"Call: pay {price}" if self.owed else "Check: stay in for free",
            f"Raise: add {self.raises.span()}" if self.raises else "",
            "Fold: give up the hand" if self.owed else "",
        )

    def prompt(self) -> Line:
        if not self.owed:
            return line(self.name, ", check or raise?")
        choice = "Call, raise or fold?" if self.raises else "Call or fold?"
        owed = (f"{self.owed:,}", "turn")
        prize = pots.to_win(self.felt, self.turn.seat)
        return line(self.name, ", it is ", owed, f" to stay in a pot of {prize:,}. {choice}")

    def actions(self) -> Sequence[Action]:
        return (Do.CHECK, Do.CALL, Do.RAISE, Do.FOLD, Do.PEEK, *DIGITS, TakesText())

    def is_offered(self, action: Action) -> bool:
        match action:
            case Do.RAISE:
                return self.raises is not None
            case Do.FOLD:
                return self.owed > 0
        return super().is_offered(action)

    def perform(self, action: Action) -> Move | Question | None:
        match action:
            case Do.RAISE | Digit() | Pasted() if self.raises:
                raising = Raising(self, self.raises)
                raising.perform(action)
                return raising
            case Do.RAISE | Digit() | Pasted():
                # Made all the same, for the rules to say why not.
                return RAISE
            case Do.CALL if not self.owed:
                return CHECK
            case Unbound(key=key) if len(key) == 1:
                # The screen leaves stray keys to whatever takes text, so they are refused here.
                keys = listed((each.key for each in self.offered_actions()), "or")
                raise IllegalMove(f"{quoted(key)} does nothing here. Try {keys}.")
        return super().perform(action)


class Raising(Question):
    def __init__(self, betting: BetQuestion, amounts: Amounts) -> None:
        super().__init__(betting.turn)
        self.betting = betting
        self.picker = AmountPicker(amounts, max(1, self.felt.pot // 10) * 5)

    def menu(self, size: Size) -> Sequence[Line]:
        owed, by = self.betting.owed, self.picker.value
        rows = [("To call", owed)] if owed else []
        rows.append(("Pot after", self.felt.pot + owed + by))
        return columns([((what, "soft"), f"{coins:,}") for what, coins in rows], "<>", size.width)

    def buttons(self) -> Sequence[Button]:
        return (Button(Do.CONFIRM_RAISE), Button(Common.BACK))

    def prompt(self) -> Line:
        return line(self.name, ", raise by", BREAK, self.picker.draw())

    def actions(self) -> Sequence[Action]:
        return (*self.picker.actions(), Typing(), Do.CONFIRM_RAISE, Common.BACK)

    def is_offered(self, action: Action) -> bool:
        """Leave the least and the most out of the footer, since the prompt has them."""
        return action not in (SetAmount.LEAST, SetAmount.MOST)

    def perform(self, action: Action) -> Move | Question | None:
        match action:
            case Do.CONFIRM_RAISE:
                return self.picker.submit()
            case Common.BACK:
                return self.betting
        self.picker.perform(action)
        return None


class Changing(Question):
    def __init__(self, turn: Turn) -> None:
        super().__init__(turn)
        self.picked: set[int] = set()
        """Places in the hand."""
        self.ways = self.rules.change_ways(self.felt, turn.seat)
        self.way = self.ways[0]

    def menu(self, size: Size) -> Sequence[Line]:
        if not self.picked:
            skill = self.rules.characters[self.turn.seat].gambling
            return self._notes(size, f"You roll Gambling, {skill}", "More dice are harder")
        needs = self.rules.change_difficulty(len(self.picked), self.screen.modifier)
        heading = (f"Needs {max(1, needs)}", "gold" if self.screen.modifier else "strong")
        moves = [replace(self._move(), verb=way) for way in self.ways]
        return self._ways(heading, moves, self._move(), size)

    def prompt(self) -> Line:
        if not self.picked:
            return line(self.name, ", pick the dice to throw again, or stand to keep them all.")
        what = (f"Change {dice(len(self.picked))} {naming.WAYS[self.way]}", "turn")
        risk = self.risk(self._move())
        return line(what, f": {naming.odds(risk, self.way)}.")

    def actions(self) -> Sequence[Action]:
        rolling = (Do.NEXT_WAY, Do.UP, Do.DOWN, Do.ROLL, Do.CLEAR)
        return (*picks(len(self.screen.dice)), *rolling, Do.PICK_ALL, Do.STAND, Do.PEEK)

    def is_offered(self, action: Action) -> bool:
        match action:
            case Do.NEXT_WAY | Do.ROLL | Do.CLEAR:
                return bool(self.picked)
            case Do.PICK_ALL if self.picked:
                return False
        return super().is_offered(action)

    def perform(self, action: Action) -> Move | Question | None:
        match action:
            case Do.ROLL if self.picked:
                return self._move()
            case Do.ROLL:
                raise IllegalMove("Pick the dice to change first, or press p to stand.")
            case Pick(place):
                self.picked ^= {place}
            case Do.PICK_ALL if len(self.picked) < len(self.screen.dice):
                self.picked = set(range(len(self.screen.dice)))
            case Do.PICK_ALL | Do.CLEAR:
                self.picked = set()
        # A way that is not on show would be a trap, so with no dice picked it is straight again.
        self.way = way_after(action, self.ways, self.way) if self.picked else self.ways[0]
        return super().perform(action)

    def select(self, change: Move) -> None:
        self.way, self.picked = change.verb, set()
        for face in change.dice:
            places = (at for at, held in enumerate(self.screen.dice) if held == face)
            self.picked.add(next(at for at in places if at not in self.picked))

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
        if self.straight:
            return [
                line((capitalised(naming.named(self.screen.after(self.throw))), "strong")),
                line((f"You threw {spaced(self.throw)}", "soft")),
            ]
        throws = []
        for at, throw in enumerate(self.attempt.throws):
            label = f"Throw {at + 1}: {kind(self.screen.after(throw))}"
            shown = (f"▸ {label}", "turn") if at == self.chosen else f"  {label}"
            throws.append(clickable(shown, pick(at)))
        first = max(0, self.chosen + 1 - size.height)
        return throws[first : first + size.height]

    def prompt(self) -> Line:
        if not self.attempt.throws_left:
            return line(self.name, ", which of your throws will you keep?")
        catch = "this one is then gone" if self.straight else "you may still go back"
        return line(self.name, f", a wild 6 lets you throw again: {catch}.")

    def actions(self) -> Sequence[Action]:
        if self.straight:
            return (Do.KEEP, Do.THROW_AGAIN)
        throws = len(self.attempt.throws)
        which = Legend(shown_as=f"1-{throws} ↑↓", label="which")
        steps = (Do.UP, Do.DOWN, Do.NEXT_THROW)
        return (which, *map(pick, range(throws)), *steps, Do.KEEP, Do.THROW_AGAIN)

    def is_offered(self, action: Action) -> bool:
        if isinstance(action, Legend):
            return len(self.attempt.throws) > 1
        return super().is_offered(action)

    def perform(self, action: Action) -> Move | Question | None:
        match action:
            case Do.KEEP:
                return KEEP if self.straight else replace(KEEP, amount=self.chosen + 1)
            case Pick(place):
                self.chosen = place
            case NextOrPrevious(by):
                self.chosen = (self.chosen + by) % len(self.attempt.throws)
        return super().perform(action)


class Readying(Question):
    def menu(self, size: Size) -> Sequence[Line]:
        return self._notes(size, "Last chance to peek" if self.peeks else "")

    def prompt(self) -> Line:
        last = self.felt.lap == len(self.rules.laps) - 1
        return line(self.name, f", ready for {'the showdown' if last else 'the next bets'}?")

    def actions(self) -> Sequence[Action]:
        return (Do.READY, Do.PEEK)
