"""A knockout on the table's screen: the next ante, who is out, and who has won."""

from collections.abc import Sequence

from tui.client.table import Wait
from tui.drawing.lines import BLANK, Line, line, wrapped
from tui.widgets.table_part import TablePart
from tui.words import knockout


class KnockoutPart(TablePart):
    def status(self) -> Line:
        evening = self.client.update.evening
        if not evening.knockout or evening.knockout.winners:
            return BLANK
        slot = evening.knockout.coming
        to_come = f"next ante {slot.ante:,}" if slot else "last game"
        return line(("knockout: " if self.screen.roomy else "", "soft"), (to_come, "gold"))

    def notices(self, width: int) -> Sequence[Line]:
        out = knockout.who_is_out(self.client.update.evening)
        return wrapped((out, "bad"), width) if out and self.client.is_under_way else ()

    def prompt(self) -> Line:
        verdict = knockout.verdict(self.client.update.evening)
        return line((verdict, "turn")) if self.client.wait is Wait.NEXT_GAME else BLANK
