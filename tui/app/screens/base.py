"""The base of every screen: one list of actions serves the keys, the footer and the palette."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from textual import events, getters
from textual.app import ComposeResult
from textual.screen import Screen

from engine.errors import Refused
from engine.records import replace
from saves.errors import SaveError
from tui.app.base import ActionChosen, BaseApp
from tui.app.widgets.canvas import PanelView
from tui.board.board import ROOMY
from tui.drawing.actions import Action, ActionHandler, Common
from tui.drawing.bars import footer_line, header_line
from tui.drawing.lines import Part

T = TypeVar("T")

CLOSE = replace(Common.BACK, other_keys=("q",))
"""Back, on a screen where nothing is typed."""


class BaseScreen(Screen[None], ActionHandler[None]):
    """A refusal that `perform` raises is shown."""

    if TYPE_CHECKING:
        app = getters.app(BaseApp)

    def __init__(self) -> None:
        super().__init__()
        self.header = PanelView(lambda size: [header_line(*self.headline(), size.width)], id="top")
        self.footer = PanelView(
            lambda size: [footer_line(self.offered_actions(), size.width)], id="keys"
        )
        self.pressed_at = 0.0
        """When the key in hand was pressed, which may be before the screen last changed."""

    def compose(self) -> ComposeResult:
        yield self.header
        yield from self.body()
        yield self.footer

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def headline(self) -> tuple[str, Part]:
        """The top line's left and right."""
        raise NotImplementedError

    def actions(self) -> Sequence[Action]:
        return (CLOSE,)

    def perform(self, action: Action) -> None:
        if action in (Common.BACK, CLOSE):
            self.app.go_back()

    def refuse(self, reason: Exception) -> None:
        self.app.warn(reason)

    def attempt(self, work: Callable[[], None]) -> None:
        try:
            work()
        except (Refused, SaveError) as reason:
            self.refuse(reason)

    @property
    def roomy(self) -> bool:
        return self.app.size.height >= ROOMY

    def with_separators(self, entries: Sequence[T]) -> Sequence[T | None]:
        """The entries of a list, with a line between each two if there is room."""
        return [each for entry in entries for each in (None, entry)][1:] if self.roomy else entries

    def redraw_bars(self) -> None:
        self.header.redraw()
        self.footer.redraw()

    def on_key(self, event: events.Key) -> None:
        typed = event.character if event.is_printable and event.key != "space" else None
        focused = self.focused
        self._handle(partial(self.press, typed.lower() if typed else event.key), event.time)
        if self.app.screen is not self or self.focused is not focused:
            # Bindings are tried last, and would act on whatever has the focus by now.
            event.stop()

    def on_action_chosen(self, event: ActionChosen) -> None:
        """A click may arrive after its button has gone, and then does nothing."""
        action = event.action
        is_click_only = not (action.key or action.label)
        if action == Common.PALETTE:
            self.app.action_command_palette()
        elif is_click_only or action in self.actions():
            self._handle(partial(self.perform, action), event.time)

    def _handle(self, work: Callable[[], None], time: float) -> None:
        if self.app.screen is self:
            self.pressed_at = time
            self.app.clear_warnings()
            self.attempt(work)
