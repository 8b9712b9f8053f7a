"""The board of High Rolls: every total, the bouts taken, and the throw to beat."""

from collections.abc import Sequence

from engine.games.high_rolls.rules import HighRollsRules, State, Threw
from engine.tavern import chance_above, total_odds
from tui.board.tavern import TavernBoard, ThrowCaption, with_histogram
from tui.drawing.dice import LARGE, SMALL, Die
from tui.drawing.layout import Size, centred
from tui.drawing.lines import Line, line
from tui.games.high_rolls.wording import against

_ONE_ROW = 10
"""More dice than this lie in two rows."""


class HighRollsBoard(TavernBoard[HighRollsRules, State, Threw]):
    call_widths = (16, 32)

    def tray_rows(self) -> int:
        return 2 * SMALL.height if len(self.rules.pool) > _ONE_ROW else LARGE.height

    def dice(self, throw: Threw) -> list[Die]:
        ink = "gold" if throw.seat in self.leaders() else "ivory"
        faces = zip(throw.faces, self.rules.pool, strict=True)
        return [Die(face, ink, sides=sides) for face, sides in faces]

    def result(self, seat: int) -> Line:
        total = str(self.rules.score(self.shown, seat) or "")
        ink = "turn" if seat in self.leaders() else "strong"
        taken = self.view.bouts.count(seat)
        bouts = line(("●" * taken, "gold"), ("○" * (2 - taken) + " ", "faint"))
        width = len(str(sum(self.rules.pool)))
        return line(bouts if self.rules.best_of_three else "", (total.rjust(width), ink))

    def call(self, throw: Threw) -> ThrowCaption:
        if not throw.to_beat:
            return ThrowCaption(str(throw.total), "sets the mark", "turn")
        ink = "bad" if throw.total < throw.to_beat else "turn"
        return ThrowCaption(str(throw.total), against(throw).removeprefix("is "), ink)

    def standing(self) -> str:
        if self.view.finished and len(self.leaders()) == 1:
            return f"Bout {len(self.view.bouts)} to"
        return super().standing()

    def stock(self, size: Size) -> Sequence[Line]:
        leaders, odds = self.leaders(), total_odds(self.rules.pool)
        best = self.rules.score(self.shown, leaders[0]) if leaders else 0
        notes = [line((self.standing(), "soft")), self.holders(leaders)]
        if best and not self.view.finished:
            notes += self.chance_note(chance_above(odds, best), "beat")
        top = self.big_figure(str(best or ""), notes, size)
        return centred(with_histogram(top, odds, lambda total: total > best, best, size), size)
