"""The base of every screen: one list of actions serves the keys, the footer and the palette."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from textual import events, on
from textual.app import ComposeResult
from textual.screen import Screen
from textual.widget import Widget

from engine.errors import Refused
from engine.records import replace
from engine.text import folded_digits, listed, quoted
from saves.errors import SaveError
from tui.board.actions import Pasted, TakesText
from tui.board.board import ROOMY
from tui.drawing.actions import Action, ActionHandler, Common, Unbound, action_for
from tui.drawing.bars import footer_line, header_line, too_small
from tui.drawing.layout import Size
from tui.drawing.lines import Line, Part, line
from tui.widgets.base_app import ActionChosen, BaseApp
from tui.widgets.canvas import PanelView

if TYPE_CHECKING:
    from textual import getters

T = TypeVar("T")

CLOSE = replace(Common.BACK, other_keys=("q",))
"""Back, on a screen where nothing is typed."""
COPIED = "Copied. If it does not paste, select it with Shift (Mac: Fn or Option) held."
_MOST_KEYS_NAMED = 5


class BaseScreen(Screen[None], ActionHandler[None]):
    """A screen whose actions serve its keys, footer and palette, and that shows refusals."""

    if TYPE_CHECKING:
        app = getters.app(BaseApp)

    def __init__(self) -> None:
        super().__init__()
        self.header = PanelView(self._draw_top, id="top")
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

    def draw_header(self, size: Size) -> Sequence[Line]:
        return [header_line(*self.headline(), size.width)]

    def actions(self) -> Sequence[Action]:
        return (CLOSE,)

    def keyed_actions(self) -> Sequence[Action]:
        """The actions whose keys work now. No two share a key; the rest can still be clicked."""
        return self.actions()

    def perform(self, action: Action) -> None:
        if action in (Common.BACK, CLOSE):
            self.app.go_back()

    def takes_any_key(self) -> bool:
        """Whether even a key without an action does something now, such as closing a hint."""
        return False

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

    @on(events.Resize)
    def _redraw_top(self) -> None:
        self.header.redraw()

    def watch_focused(self, focused: Widget | None) -> None:
        """Mark the box with the focus. `:focus-within` would restyle its fields at every move."""
        holders = focused.ancestors_with_self if focused else ()
        for box in self.query(".box"):
            if box.has_class("-holds-focus") != (box in holders):
                box.set_class(box in holders, "-holds-focus", update=False)
                self.app.stylesheet.apply(box)

    def on_key(self, event: events.Key) -> None:
        focused = self.focused
        self._handle(partial(self._take_key, event), event.time)
        if self.app.screen is not self or self.focused is not focused:
            # Bindings are tried last, and would act on whatever has the focus by now.
            event.stop()

    def on_paste(self, event: events.Paste) -> None:
        self._handle(partial(self._take_paste, event.text), event.time)

    def on_action_chosen(self, event: ActionChosen) -> None:
        """Perform a clicked action, unless its button has gone since the click."""
        action = event.action
        is_click_only = not (action.key or action.label)
        if action == Common.PALETTE:
            self.app.action_command_palette()
        elif is_click_only or action in self.actions() or action in self.palette_actions():
            self._handle(partial(self.perform, action), event.time)

    def _draw_top(self, size: Size) -> Sequence[Line]:
        notice = too_small(Size(*self.app.size))
        if self.app.turn_notice and not notice:
            notice = line((f" {self.app.turn_notice} ", "shout.gold"))
        return [notice] if notice else self.draw_header(size)

    def _take_key(self, event: events.Key) -> None:
        key, actions = _name_of(event), self.keyed_actions()
        action = action_for(key, actions)
        does_nothing = isinstance(action, Unbound) and not (
            self.takes_any_key()
            or (event.is_printable and any(isinstance(each, TakesText) for each in actions))
            or any(alias in self.active_bindings for alias in event.aliases)
        )
        self.perform(action)
        if does_nothing and key.isalpha() and not key.isascii():
            raise Refused(f"{quoted(key)} does nothing: keys are Latin. {self._keys_that_work()}")
        if does_nothing:
            raise Refused(f"{quoted(key)} does nothing here. {self._keys_that_work()}")

    def _take_paste(self, text: str) -> None:
        if not any(isinstance(action, TakesText) for action in self.actions()):
            raise Refused(f"Nothing can be pasted here. {self._keys_that_work()}")
        self.perform(Pasted(text))

    def _keys_that_work(self) -> str:
        offered = (each for each in self.offered_actions() if each != Common.LEAVE)
        keys = dict.fromkeys(each.key_text for each in offered if each.key_text)
        return f"Try {listed([*keys][:_MOST_KEYS_NAMED] or ['ctrl+p'], 'or')}."

    def _handle(self, work: Callable[[], None], time: float) -> None:
        if self.app.screen is self:
            self.pressed_at = time
            self.app.clear_warnings()
            self.attempt(work)


def _name_of(event: events.Key) -> str:
    """A key's name, as actions spell it. A digit of any script is the key of that digit."""
    if event.character is None or not event.is_printable or event.key == "space":
        return event.key
    return (
        folded_digits(event.character) if event.character.isdecimal() else event.character.lower()
    )
