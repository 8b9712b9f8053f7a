"""The curtain between people who share a keyboard. A held or doubled key cannot lift it."""

from collections.abc import Sequence
from functools import partial

from textual.timer import Timer

from tui.app.table_parts.part import TablePart
from tui.app.views.actions import AtTable
from tui.client.curtain import QUIET_SECONDS
from tui.client.table import Wait
from tui.drawing.actions import Action
from tui.drawing.bars import button
from tui.drawing.layout import Size, centred
from tui.drawing.lines import BLANK, Line, line
from tui.drawing.overlay import Overlay


class CurtainPart(TablePart):
    answers_the_table = True
    _is_quiet = False
    _timer: Timer | None = None

    @property
    def _is_down(self) -> bool:
        return self.client.wait is Wait.CURTAIN

    def begin_moment(self) -> None:
        if self._timer:
            self._timer.stop()
        self._is_quiet = False
        if self._is_down:
            self._timer = self.screen.set_timer(QUIET_SECONDS, self._rested)

    def before_action(self, action: Action) -> None:
        if self._is_down and not (self._is_quiet and action == AtTable.LIFT_CURTAIN):
            self.begin_moment()

    def takes_any_key(self) -> bool:
        return self._is_down

    def actions(self) -> Sequence[Action]:
        return (AtTable.LIFT_CURTAIN,) if self._is_down else ()

    def perform(self, action: Action) -> None:
        if self._is_quiet:
            self.client.lift_curtain()

    def overlay(self) -> Overlay | None:
        if not self._is_down:
            return None
        name = self.client.game.names[self.client.scene.turn or 0]
        return Overlay("Curtain", partial(draw_curtain, name, self._is_quiet))

    def _rested(self) -> None:
        self._is_quiet = True
        self.screen.redraw()


def draw_curtain(name: str, can_lift: bool, size: Size) -> list[Line]:
    not_yet = line(("Hands off the keys a moment…", "soft"))
    lines = [
        line("Pass to ", (name, "turn"), ", then press Enter."),
        line(("Everyone else, look away.", "soft")),
        line((f"Has {name} gone? ", "soft"), ("^p", "key"), (" calls a stand-in.", "soft")),
        BLANK,
        button(AtTable.LIFT_CURTAIN) if can_lift else not_yet,
    ]
    return [BLANK, *centred(lines, Size(size.width, 0)), BLANK]
