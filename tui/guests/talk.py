"""A line of table talk, typed where the footer was, while the table plays on above it."""

from collections.abc import Callable

from textual import events
from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.widget import Widget
from textual.widgets import Input, Label

from engine.errors import Refused
from engine.session.log import LONGEST_TALK

_KEYS = "enter say  esc cancel"


class TalkLine(HorizontalGroup):
    DEFAULT_CSS = """
    TalkLine { height: 1; }
    TalkLine > Label { padding: 0 1; color: $text-muted; }
    TalkLine > .asking { color: $primary; text-style: bold; }
    TalkLine > .refused { color: $error; }
    TalkLine > Input { width: 1fr; }
    """

    def __init__(self, say: Callable[[str], None]) -> None:
        """Set up the line. `say` sends the text, or raises a refusal to keep the line open."""
        super().__init__()
        self._say = say
        self._input = Input(compact=True, max_length=LONGEST_TALK)
        self._remark = Label(_KEYS, markup=False)

    def stand_in_for(self, footer: Widget) -> None:
        screen, self._footer = footer.screen, footer
        if footer.display:
            footer.display = False
            screen.mount(self, before=footer)
            screen.set_focus(self)

    def allow_focus(self) -> bool:
        """Take the focus, so that keys wait here until the field is ready."""
        return True

    def compose(self) -> ComposeResult:
        yield Label("Say:", classes="asking")
        yield self._input
        yield self._remark

    def on_mount(self) -> None:
        self.screen.set_focus(self._input)

    def on_focus(self) -> None:
        self.screen.set_focus(self._input)

    def on_input_changed(self, event: Input.Changed) -> None:
        """Give the whole line to what is typed."""
        self._remark.display = not event.value

    async def on_key(self, event: events.Key) -> None:
        """Handle every key here, since at the table Enter or an arrow would be a move."""
        event.stop()
        binding = self.screen.active_bindings.get(event.key)
        if event.key == "enter":
            self._send()
        elif event.key == "escape":
            self._close()
        elif binding and binding.node is self._input:
            await self._input.run_action(binding.binding.action)

    def _send(self) -> None:
        try:
            if text := " ".join(self._input.value.split()):
                self._say(text)
        except Refused as reason:
            self._remark.update(str(reason))
            self._remark.add_class("refused")
            self._remark.display = True
        else:
            self._close()

    def _close(self) -> None:
        self.screen.set_focus(None)
        self.display, self._footer.display = False, True
        self.remove()
