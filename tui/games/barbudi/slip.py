"""The betting slip: the question in the tray, and the actions that answer it."""

from collections.abc import Sequence

from engine.errors import IllegalMove
from engine.games.barbudi.bets import SIDES, Side, excess, opposite, share_of
from engine.games.barbudi.rules import COUNT, IGNORE, PASS, USUAL_STAKE
from engine.games.barbudi.state import State
from engine.moves import Amounts, Legal, Move
from engine.records import replace
from tui.board.actions import Play
from tui.board.amount import AmountPicker
from tui.drawing.actions import Action, ActionHandler
from tui.drawing.layout import Size
from tui.drawing.lines import Line, clickable, cut, line, wrapped
from tui.games.barbudi.panels import SIDE_INKS
from tui.games.barbudi.wording import on_offer

_SIDES_ROOM = len("● , shooter ← → ○ , fader")


class ChooseSide(Action):
    side: Side


class Do:
    COUNT = Play(COUNT, key="y", label="count")
    IGNORE = Play(IGNORE, key="n", label="ignore")
    BET = Action(key="enter", label="bet")
    PASS = Play(PASS, key="p", label="pass")
    START_AGAIN = Action(key="escape")
    BACK_SHOOTER = ChooseSide("shooter", key="left")
    BACK_FADER = ChooseSide("fader", key="right")
    OTHER_SIDE = Action(key="tab")
    THROW = Action(key="space", other_keys=("enter",))
    """Pressed again and again between the bets, so here it must never stake coins or call."""
    THROW_TOO_SOON = Action(key="space")
    """The same while enter stakes the amount."""


class Slip(ActionHandler[Move | None]):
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
        return line(name, f", type an amount{' or pass' if PASS in self.moves else ''}.")

    def actions(self) -> Sequence[Action]:
        if self.picker is None:
            return (Do.COUNT, Do.IGNORE, Do.THROW)
        betting = (*self.picker.actions(), Do.BET, Do.PASS, Do.START_AGAIN, Do.THROW_TOO_SOON)
        if self.view.phase == "back":
            return (*betting, Do.BACK_SHOOTER, Do.BACK_FADER, Do.OTHER_SIDE)
        return betting

    def perform(self, action: Action) -> Move | None:
        if self.picker is None:
            if action == Do.THROW:
                raise IllegalMove("Call first: y to count 6-5 and 2-1, or n to ignore them.")
            return action.move if isinstance(action, Play) else None
        match action:
            case Do.BET if self.view.phase == "back":
                return replace(self.picker.submit(), words=(self.side,))
            case Do.BET:
                return self.picker.submit()
            case Do.PASS if PASS not in self.moves:
                raise IllegalMove("The two throwers cannot pass: each stakes at least 1.")
            case Do.PASS:
                return PASS
            case Do.THROW_TOO_SOON:
                raise IllegalMove("The dice wait for the bets. Press enter to stake this amount.")
            case ChooseSide(side):
                self.side = side
            case Do.OTHER_SIDE:
                self.side = opposite(self.side)
            case Do.START_AGAIN:
                self._suggest()
            case _:
                self.picker.perform(action)
        return None

    def fill_in(self, bet: Move) -> None:
        assert self.picker
        self.picker = AmountPicker(self.picker.amounts, bet.amount or 0)
        self.side = next((side for side in SIDES if side in bet.words), self.side)

    def draw(self, heading: Line, size: Size) -> list[Line]:
        """Draw the question, what its words mean if there is room, and the means to answer it."""
        question, meaning = self._question()
        asked = wrapped(line(heading, (" · ", "faint"), (question, "strong")), size.width)
        choosing = [self._sides(size.width)] if self.view.phase == "back" else []
        if self.picker:
            choosing += wrapped(self.picker.draw(), size.width)
        if len(asked) + len(choosing) > size.height:
            asked = wrapped((question, "strong"), size.width)
        explained = wrapped((meaning, "soft"), size.width)
        if len(asked) + len(explained) + len(choosing) > size.height:
            explained = []
        return [*asked, *explained, *choosing][-size.height :]

    def caption(self) -> str:
        """The caption of the button that stakes the amount."""
        verb = self.view.phase if self.view.phase in ("banco", "cover") else "bet"
        return f"{verb} {self.picker.value:,}" if self.picker and self.moves else "bet"

    def _question(self) -> tuple[str, str]:
        round_ = self.view.round
        shooter, fader = self.names[round_.shooter], self.names[round_.fader]
        match self.view.phase:
            case "banco":
                return (
                    f"How much will you stake against {shooter}?",
                    "As the fader you set the stake, called the banco, and throw second.",
                )
            case "cover":
                return (
                    f"How much of {fader}'s open {round_.book.uncovered:,} will you cover?",
                    "To cover is to match the fader's stake: you win as much if the shooter wins.",
                )
            case "back":
                spare = on_offer(round_.book)
                return (
                    f"A side bet? There is {spare} to match." if spare else "A side bet?",
                    "It counts only as far as someone backs the other side. The rest comes back.",
                )
        return (
            "Do 6-5 and 2-1 decide this round?",
            "If they count, 6-5 wins and 2-1 loses for either thrower.",
        )

    def _suggest(self) -> None:
        """Suggest a stake: a tenth of the purse, or the open bets if they are not much more."""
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

    def _sides(self, width: int) -> Line:
        """Draw the choice of a side, with as much of the throwers' names as there is room for."""

        def choice(action: ChooseSide) -> Line:
            side = action.side
            name = cut(self.names[self.view.round.thrower(side)], (width - _SIDES_ROOM) // 2)
            label = f"{name.plain}, {side}"
            chosen = side == self.side
            return clickable((f"● {label}", SIDE_INKS[side]) if chosen else f"○ {label}", action)

        arrows = clickable((" ← → ", "key"), Do.OTHER_SIDE)
        return line(choice(Do.BACK_SHOOTER), arrows, choice(Do.BACK_FADER))
