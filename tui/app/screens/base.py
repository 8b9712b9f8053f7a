"""The base of every screen: one list of keys feeds the footer, the mouse and the palette."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from textual import events, getters
from textual.app import ComposeResult
from textual.screen import Screen

from engine.errors import Refused
from saves.errors import SaveError
from tui.app.widgets.panel import Panel, Pressed
from tui.board.board import BACK, ROOMY, Key
from tui.drawing.bars import MENU, heading, key_bar
from tui.drawing.lines import Part

if TYPE_CHECKING:
    from tui.app.app import BonesApp

T = TypeVar("T")


class KeyedScreen(Screen[None]):
    if TYPE_CHECKING:
        app = getters.app(BonesApp)

    def __init__(self) -> None:
        super().__init__()
        self.top = Panel(lambda size: [heading(*self.headline(), size.width)], id="top")
        self.footer = Panel(lambda size: [key_bar(tuple(self.keys()), size.width)], id="keys")
        self.pressed_at = 0.0
        """When the key in hand was pressed, which may be before the screen last changed."""

    def compose(self) -> ComposeResult:
        yield self.top
        yield from self.body()
        yield self.footer

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def headline(self) -> tuple[str, Part]:
        """The top line's left and right."""
        raise NotImplementedError

    def keys(self) -> Sequence[Key]:
        """Those that work now."""
        return (BACK,)

    def press(self, key: str) -> None:
        """Take a key or a click. A refusal that is raised is shown."""
        if key in ("escape", "q"):
            self.app.go_back()

    def refuse(self, reason: Exception) -> None:
        self.app.tell(reason)

    @property
    def roomy(self) -> bool:
        return self.app.size.height >= ROOMY

    def ruled(self, entries: Sequence[T]) -> Sequence[T | None]:
        """The entries of a list, with a line between each two if there is room."""
        return [each for entry in entries for each in (None, entry)][1:] if self.roomy else entries

    def redraw_bars(self) -> None:
        self.top.redraw()
        self.footer.redraw()

    def on_key(self, event: events.Key) -> None:
        typed = event.character if event.is_printable and event.key != "space" else None
        focused = self.focused
        self._take(typed.lower() if typed else event.key, event.time)
        if self.app.screen is not self or self.focused is not focused:
            # Bindings are tried last, and would act on whatever has the focus by now.
            event.stop()

    def on_pressed(self, event: Pressed) -> None:
        if event.key == MENU.press:
            self.app.action_command_palette()
        else:
            self._take(event.key, event.time)

    def _take(self, key: str, time: float) -> None:
        if self.app.screen is not self:
            return
        self.pressed_at = time
        self.app.hush()
        self.attempt(partial(self.press, key))

    def attempt(self, action: Callable[[], None]) -> None:
        try:
            action()
        except (Refused, SaveError) as reason:
            self.refuse(reason)
