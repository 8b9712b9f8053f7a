"""The board of Fifteen: each seat's latest throw, and how near it came."""

from collections.abc import Sequence

from engine.games.fifteen.rules import CUP, TARGET, FifteenRules, State, Threw
from engine.tavern import total_odds
from engine.text import counted
from tui.board.tavern import TavernBoard, ThrowCaption, with_histogram
from tui.drawing.dice import Die
from tui.drawing.layout import Size, centred
from tui.drawing.lines import Line, line
from tui.games.fifteen.wording import miss, throws_made


class FifteenBoard(TavernBoard[FifteenRules, State, Threw]):
    def leaders(self) -> tuple[int, ...]:
        """The winners only, since a near miss leads nothing."""
        return self.scene.winners

    def dice(self, throw: Threw) -> list[Die]:
        return [Die(face, "gold" if throw.total == TARGET else "ivory") for face in throw.faces]

    def result(self, seat: int) -> Line:
        total = self.rules.score(self.shown, seat)
        return line((f"{total or '':>2}", "turn" if total == TARGET else "strong"))

    def call(self, throw: Threw) -> ThrowCaption:
        if throw.total == TARGET:
            return ThrowCaption(str(TARGET), "on the nose", "turn")
        just = "just " if abs(throw.total - TARGET) == 1 else ""
        return ThrowCaption(str(throw.total), just + miss(throw.total))

    def stock(self, size: Size) -> Sequence[Line]:
        odds, latest, winners = total_odds(CUP), self.shown.latest, self.scene.winners
        notes = [
            (self.standing(), "soft") if winners else ("Hit it exactly", "strong"),
            *([self.holders(winners)] if winners else self.chance_note(odds[TARGET], "hit")),
            (counted(throws_made(self.view) - len(winners), "miss", "misses"), "soft"),
        ]
        top = self.big_figure(str(TARGET), notes, size)
        mark = latest.total if latest else TARGET
        return centred(with_histogram(top, odds, lambda n: n == TARGET, mark, size), size)
