"""Cattle Baron's board: the herd, the studs in their order of acting, and every stock."""

from collections.abc import Sequence

from rich.cells import cell_len

from engine.games.cattle_baron.cows import colour_of, coloured, face_of, pips
from engine.games.cattle_baron.events import HerdThrown
from engine.games.cattle_baron.rules import CattleBaronRules, after
from engine.games.cattle_baron.state import State
from engine.moves import Move
from engine.text import counted
from tui.board.board import ROOMY, Board, Shape, Titles, Want, button_rows
from tui.drawing.actions import Action
from tui.drawing.buttons import Button
from tui.drawing.dice import LARGE, draw_dice
from tui.drawing.layout import Size, columns, double_spaced, fit, width_of
from tui.drawing.lines import Line, line
from tui.games.cattle_baron.herd import draw_herd
from tui.games.cattle_baron.pens import die_of
from tui.games.cattle_baron.picker import Do, Picker
from tui.games.cattle_baron.stocks import draw_stocks
from tui.games.cattle_baron.studs import draw_studs, stud_size
from tui.games.cattle_baron.wording import STALL_WARNING, CattleBaronWording
from tui.words.phrases import spelled_out

_ASKS = {
    1: "your 1 takes one herd die of your colour. Which?",
    2: "your 2 takes one or two herd dice of your colour. Which?",
    3: "switch stocks with someone, or make one colour Swiss: safe.",
    4: "your 4 swaps your stud with a lit die. Which?",
    5: "your 5 takes one herd die of any colour. Which?",
    6: "keep your 6: which herd die is to be your new stud?",
}
_BUTTONS = (
    Button(Do.THROW, "throw", width=5),
    *map(Button, (Do.NEXT, Do.SWITCH, Do.SWISS, Do.CONFIRM, Do.PASS)),
)
_BORDERS, _LEGEND_ROWS, _FEWEST_STUD_ROWS = 2, 6, 2
_FEW_COLOURS, _WIDTH_FOR_LEGEND = 3, 43


class CattleBaronBoard(Board[CattleBaronRules, State]):
    def reset(self) -> None:
        self.picker = Picker(self.rules, self.view) if self.scene.moves else None

    def shape(self, room: Size) -> Shape:
        """Share the room: a row for each colour and seat, with the studs shrunk to suit."""
        seats, roomy = len(self.names), room.height >= ROOMY
        around_studs = _BORDERS + 1 + button_rows(room)
        low = (max(10, 2 * seats) if roomy else seats) + _BORDERS
        top = max(_LEGEND_ROWS, len(self.rules.colours)) + _BORDERS
        bets = max(28, room.width // 5)
        if top + low + around_studs + _FEWEST_STUD_ROWS > room.height:
            # The pens stand two abreast instead, which takes width.
            top, bets = _LEGEND_ROWS + _BORDERS, bets - 2
        spare = room.height - top - low - around_studs
        studs = stud_size(seats, Size(room.width - 4, spare if roomy else min(spare, LARGE.height)))
        # Without room for more, a stud is one row, with a name above and a note below.
        rows = studs.height if studs.height > 1 else min(spare, _FEWEST_STUD_ROWS + 1)
        extra = spare - rows
        top += extra if roomy else max(0, extra - 1) * 3 // 5
        name = min(8, max(map(cell_len, self.names)))
        return Shape(top, rows + around_studs, bets, room.width * 53 // 100 + name)

    def wants(self, width: int) -> Sequence[Want]:
        seats, colours = len(self.names), len(self.rules.colours)
        return (
            Want("table", colours if colours <= _FEW_COLOURS else -(-colours // 2), 1),
            Want("stock", seats, 1),
            Want("tray", _FEWEST_STUD_ROWS),
            Want("log", 2, 1),
            Want("table", colours),
            Want("table", _LEGEND_ROWS if width >= _WIDTH_FOR_LEGEND else 0),
            Want("stock", seats + 1),
            Want("tray", _FEWEST_STUD_ROWS + 1),
        )

    def odds_legend(self) -> str:
        """Give no legend, since the chances are in Bets, with their meaning."""
        return ""

    def titles(self) -> Titles:
        staked = self.scene.coins.staked
        return Titles(
            table="the herd, and what a stud's face does",
            bets=f"pot {staked:,}" if staked else "",
            tray="the studs",
            stock="at risk, Swiss (safe), all pips",
        )

    def buttons(self) -> Sequence[Button]:
        return _BUTTONS

    def table(self, size: Size) -> Sequence[Line]:
        return draw_herd(self.rules, self.scene, self.picker, size)

    def bets(self, size: Size) -> Sequence[Line]:
        """Each purse, with that seat's chance of the pot as fully as the room allows."""
        purses = [(f"{purse:,}", "gold") for purse in self.scene.coins.purses]
        chances = [line(self.chance(seat)).plain.strip() for seat in self.rules.seats]
        explained = [chance and f"{chance} to win" for chance in chances]
        forms = ([spelled_out(each) for each in explained], explained, chances)
        room = size.width - min(8, max(map(cell_len, self.names))) - width_of(map(line, purses)) - 2
        notes = next((form for form in forms if max(map(len, form)) <= room), [""] * len(purses))
        rows = [
            (name, purse, (note, "soft"))
            for name, purse, note in zip(self.names, purses, notes, strict=True)
        ]
        lines = columns(rows, "<>>", size.width)
        if (forfeit := self.rules.options.text("forfeit")) and len(lines) < size.height:
            lines.append(fit(line(("Forfeit ", "soft"), forfeit), size.width))
        return double_spaced(lines, size.height)

    def stock(self, size: Size) -> Sequence[Line]:
        names = [self.seat(seat) for seat in self.rules.seats]
        return draw_stocks(self.scene, names, self.picker, size)

    def tray(self, size: Size) -> Sequence[Line]:
        tumble = self.scene.tumble
        for event in self.scene.events:
            if isinstance(event, HerdThrown) and (tumble or not self.picker):
                return draw_dice([die_of(cow) for cow in event.cows], size, tumble)
        return draw_studs(self.rules, self.scene, self.picker, size)

    def prompt(self) -> Line:
        view, chosen = self.view, self.picker and self.picker.chosen
        if chosen:
            doing = CattleBaronWording(self.rules).describe(chosen, view)
            return line((doing, "turn"), f"{self._result(chosen)}.")
        if view.phase == "colour":
            ask = "pick your colour: its dice are the easiest for you to take."
        elif view.phase == "stud":
            ask = "pick your stud, the die you throw each turn. Low is best."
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

    def suggest(self, move: Move) -> Action | None:
        if self.picker and move in self.picker.moves:
            self.picker.chosen = move
            return Do.CONFIRM
        return super().suggest(move)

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
