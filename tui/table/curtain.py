"""The curtain between people who share a keyboard. A held or doubled key cannot lift it."""

from collections.abc import Sequence
from functools import partial

from textual.timer import Timer

from engine.hosting.awaiting import TypedThrow
from tui.client.curtain import QUIET_SECONDS
from tui.client.table import Wait
from tui.drawing.actions import Action
from tui.drawing.bars import button
from tui.drawing.layout import Size, centred
from tui.drawing.lines import BLANK, Line, line, wrapped
from tui.drawing.panel import Overlay
from tui.widgets.table_part import TablePart

_SHOW = Action(key="enter", label="show my dice")
_TYPE = Action(key="enter", label="type the throw")
_READ = Action(key="enter", label="read the whisper")


class CurtainPart(TablePart):
    answers_the_table = True
    _is_quiet = False
    _timer: Timer | None = None

    @property
    def _is_down(self) -> bool:
        return self.client.wait is Wait.CURTAIN

    @property
    def _lift(self) -> Action:
        if self.client.whispered_to:
            return _READ
        return _TYPE if isinstance(self.client.update.asked, TypedThrow) else _SHOW

    def begin_moment(self) -> None:
        if self._timer:
            self._timer.stop()
        self._is_quiet = False
        if self._is_down:
            self._timer = self.screen.set_timer(QUIET_SECONDS, self._rested)

    def before_action(self, action: Action) -> None:
        if self._is_down and not (self._is_quiet and action == self._lift):
            self.begin_moment()

    def takes_any_key(self) -> bool:
        return self._is_down

    def actions(self) -> Sequence[Action]:
        return (self._lift,) if self._is_down else ()

    def perform(self, action: Action) -> None:
        if self._is_quiet:
            self.client.lift_curtain()

    def overlay(self) -> Overlay | None:
        if not self._is_down:
            return None
        client, lift = self.client, self._lift if self._is_quiet else None
        drawing = partial(draw_curtain, client.pass_to, client.calls_referee, lift)
        return Overlay("Curtain", drawing)

    def _rested(self) -> None:
        self._is_quiet = True
        self.screen.redraw()


def draw_curtain(name: str, is_referee: bool, lift: Action | None, size: Size) -> list[Line]:
    not_yet = line(("Hands off the keys a moment…", "soft"))
    remark = (
        line(("A referee is anyone who is not playing.", "soft"))
        if is_referee
        else line((f"Has {name} gone? ", "soft"), ("^p", "key"), (" calls a stand-in.", "soft"))
    )
    lines = [
        line("Pass to ", (name, "turn"), ", then press Enter."),
        line(("Everyone else, look away.", "soft")),
        remark,
        BLANK,
        button(lift) if lift else not_yet,
    ]
    rows = [each for text in lines for each in wrapped(text, size.width)]
    return [BLANK, *centred(rows, Size(size.width, 0)), BLANK]
