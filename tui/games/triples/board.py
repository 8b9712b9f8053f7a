"""The board of Triples: three throws a seat, who is out, and the triple to beat."""

from collections.abc import Sequence

from engine.games.triples.rules import (
    DICE,
    OUT,
    THROWS,
    WINS,
    State,
    Threw,
    TriplesRules,
    is_run,
    outlook,
)
from tui.board.tavern import TavernBoard, ThrowCaption
from tui.drawing.dice import Die, inline_dice
from tui.drawing.layout import Size, centred, columns
from tui.drawing.lines import BLANK, Line, Part, line
from tui.games.triples.wording import dashed, spelled, won_outright

_ROOM_FOR_DICE = 7


class TriplesBoard(TavernBoard[TriplesRules, State, Threw]):
    call_widths = (24, 40)

    def leaders(self) -> tuple[int, ...]:
        return self.scene.winners or super().leaders()

    def dice(self, throw: Threw) -> list[Die]:
        if is_run(throw.faces, OUT):
            return [Die(face, "red", "double") for face in throw.faces]
        if throw.triple or is_run(throw.faces, WINS):
            return [Die(face, "gold", "picked") for face in throw.faces]
        return [Die(face) for face in throw.faces]

    def heading(self, throw: Threw) -> Part:
        made = len(self.shown.turns[throw.seat])
        return line(self.names[throw.seat], (f" · {made} of {THROWS}", "soft"))

    def call(self, throw: Threw) -> ThrowCaption:
        figure = dashed(throw.faces)
        if is_run(throw.faces, WINS):
            return ThrowCaption(figure, "wins at once", "turn")
        if is_run(throw.faces, OUT):
            return ThrowCaption(figure, "out at once", "bad")
        if throw.triple:
            return ThrowCaption(figure, "a triple", "turn")
        return ThrowCaption(
            figure, "a pair is nothing" if len(set(throw.faces)) < DICE else "nothing", "soft"
        )

    def result(self, seat: int) -> Line:
        if seat not in self.shown.playing:
            return line(("  out", "bad"))
        if not self._figure(seat):
            return line((" none" if self.shown.turns[seat] else " " * 5, "faint"))
        return line((self._figure(seat), "turn" if seat in self.leaders() else "strong"))

    def stock(self, size: Size) -> Sequence[Line]:
        view, leaders = self.view, self.leaders()
        notes = [line((self.standing(), "soft")), self.holders(leaders, "no triple")]
        if leaders and view.waiting and not view.finished and view.waiting[0] not in leaders:
            seat = view.waiting[0]
            turn = outlook(self.rules.score(view, seat), THROWS - len(view.turns[seat]))
            higher = turn.best[self.rules.score(view, leaders[0]) + 1 :]
            notes += self.chance_note(turn.wins + sum(higher), "beat")
        figure = self._figure(leaders[0]).replace("-", "") if leaders else ""
        lines = self.big_figure(figure, notes, size)
        if size.height >= _ROOM_FOR_DICE:
            runs = [
                (inline_dice(WINS, "gold"), "wins at once"),
                (inline_dice(OUT, "red"), "is out at once"),
            ]
            wins, out = columns(runs, "<<", size.width)
            return centred([*lines, BLANK, wins, BLANK, out], size)
        runs_in_brief = line((dashed(WINS), "good"), " wins, ", (dashed(OUT), "bad"), " is out")
        return centred([*lines, runs_in_brief][: size.height], size)

    def _figure(self, seat: int) -> str:
        if seat in self.scene.winners and won_outright(self.view):
            return dashed(WINS)
        best = self.rules.score(self.shown, seat)
        return spelled(best) if best else ""
