"""Cattle Baron's board: the herd, the studs in their order of acting, and every stock."""

from collections.abc import Sequence

from rich.cells import cell_len

from engine.games.cattle_baron.cows import colour_of, coloured, face_of, pips
from engine.games.cattle_baron.events import HerdThrown
from engine.games.cattle_baron.rules import CattleBaronRules, after
from engine.games.cattle_baron.state import State
from engine.moves import Move
from engine.text import counted
from tui.board.board import ROOMY, Board, Shape
from tui.drawing.actions import Action
from tui.drawing.dice import LARGE, draw_dice
from tui.drawing.layout import Size, beside, columns, width_of
from tui.drawing.lines import Line, clickable, line
from tui.games.cattle_baron.actions import Do
from tui.games.cattle_baron.herd import draw_herd
from tui.games.cattle_baron.pens import die_of
from tui.games.cattle_baron.picker import Picker
from tui.games.cattle_baron.stocks import draw_stocks
from tui.games.cattle_baron.studs import draw_studs, stud_size
from tui.games.cattle_baron.wording import STALL_WARNING, CattleBaronWording

_ASKS = {
    1: "a 1 takes one herd die of your colour. Which?",
    2: "a 2 takes one or two herd dice of your colour. Which?",
    3: "switch stocks with someone, or make one colour Swiss.",
    4: "a 4 swaps your stud with a lit die. Which?",
    5: "a 5 takes one herd die of any colour. Which?",
    6: "keep your 6: which herd die is to be your new stud?",
}


class CattleBaronBoard(Board[CattleBaronRules, State]):
    def reset(self) -> None:
        self.picker = Picker(self.rules, self.view) if self.scene.moves else None

    def shape(self, room: Size) -> Shape:
        """The herd and the stocks get a row for each colour and seat; the studs shrink to suit."""
        seats, colours = len(self.names), len(self.rules.colours)
        top, bottom = max(6, colours) + 2, max(4, seats) + 2
        spare = room.height - top - bottom
        tallest = spare - 3 if room.height >= ROOMY else min(spare - 3, LARGE.height)
        tray = stud_size(seats, Size(room.width - 4, tallest)).height + 3
        extra = spare - tray
        top += max(0, extra - 1) * 3 // 5
        name = min(8, max(map(cell_len, self.names)))
        return Shape(top, tray, max(22, room.width // 6), room.width * 53 // 100 + name)

    def table(self, size: Size) -> Sequence[Line]:
        return draw_herd(self.rules, self.scene, self.picker, size)

    def bets(self, size: Size) -> Sequence[Line]:
        """With a row for each seat and none to spare, the pot goes beside the purses."""
        coins = self.scene.coins
        if size.height > len(self.names):
            return super().bets(size)
        pot = [line(("Pot", "soft")), line((f"{coins.staked:,}", "turn"))]
        purses = [
            (name, (f"{purse:,}", "gold"))
            for name, purse in zip(self.names, coins.purses, strict=True)
        ]
        lines = beside([columns(purses, "<>", size.width - width_of(pot) - 2), pot], gap=2)
        return lines if width_of(lines) <= size.width else super().bets(size)

    def stock(self, size: Size) -> Sequence[Line]:
        names = [self.seat(seat) for seat in self.rules.seats]
        return draw_stocks(self.scene, names, self.picker, size)

    def tray(self, size: Size) -> Sequence[Line]:
        tumble = self.scene.tumble
        for event in self.scene.events:
            if isinstance(event, HerdThrown) and (tumble or not self.picker):
                return draw_dice([die_of(cow) for cow in event.cows], size, tumble)
        chances = [line(self.chance(seat)).plain.strip() for seat in self.rules.seats]
        return draw_studs(self.rules, self.scene, chances, self.picker, size)

    def prompt(self) -> Line:
        view, chosen = self.view, self.picker and self.picker.chosen
        if chosen:
            doing = CattleBaronWording(self.rules).describe(chosen, view)
            confirm = clickable((" enter ", "shout.gold"), Do.CONFIRM)
            return line((doing, "turn"), f"{self._result(chosen)}. ", confirm)
        if view.phase == "colour":
            ask = "pick your colour."
        elif view.phase == "stud":
            ask = "pick your stud. You will throw it, so spare the fat dice."
        elif view.turns_left <= STALL_WARNING:
            ask = f"play ends in {counted(view.turns_left, 'turn')} unless the herd shrinks."
        else:
            ask = _ASKS[face_of(view.stud)]
        return line((self.names[view.seat], "turn"), ", ", ask)

    def actions(self) -> Sequence[Action]:
        return self.picker.actions() if self.picker else ()

    def is_offered(self, action: Action) -> bool:
        return self.picker is not None and self.picker.is_offered(action)

    def perform(self, action: Action) -> Move | None:
        return self.picker.perform(action) if self.picker else None

    def _result(self, move: Move) -> str:
        """What the move would change, to follow its description."""
        view = self.view
        if view.phase != "act":
            return ""
        seat, then = view.seat, after(view, move)
        was, now = pips(view.stocks[seat]), pips(then.stocks[seat])
        stud = then.studs[seat]
        if move.verb == "swiss":
            return f": {counted(was - now, 'pip')} safe, {now} still at risk"
        if stud is None:
            return f": stock {was} → {now}, but no last throw"
        if move.words[:1] == ("herd",):
            colour = colour_of(stud)
            return f": {counted(pips(coloured(then.herd, colour)), f'{colour} pip')} to take"
        return f": stock {was} → {now}{', last turn' if view.herd and not then.herd else ''}"


BOARD = CattleBaronBoard
