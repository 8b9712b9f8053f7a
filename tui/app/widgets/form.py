"""Fields built from declared options."""

from collections.abc import Callable, MutableMapping, Sequence
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Input, Label, Static

from engine.errors import Refused
from engine.options import Option, Preset, Value, spell


class Edited(Message):
    """A field has changed its values."""


class Cycler(Widget, can_focus=True):
    """One of a few words, changed with the arrows, the space bar or a click."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,space", "turn(1)"),
        Binding("left", "turn(-1)"),
    ]

    def __init__(self, words: Sequence[str], word: str, changed: Callable[[str], None]) -> None:
        super().__init__()
        self.words, self.word, self._changed = words, word, changed

    def render(self) -> Content:
        return Content.assemble(("◂ ", "$primary"), self.word, (" ▸", "$primary"))

    def action_turn(self, by: int) -> None:
        at = self.words.index(self.word) + by if self.word in self.words else min(by, 0)
        self.show(self.words[at % len(self.words)])
        self._changed(self.word)

    def show(self, word: str) -> None:
        self.word = word
        self.refresh()

    def on_click(self, event: events.Click) -> None:
        self.action_turn(-1 if event.x < 2 else 1)


class FormButton(Static, can_focus=True):
    """A button one line high."""

    class Pressed(Message):
        def __init__(self, callback: Callable[[], None]) -> None:
            super().__init__()
            self.callback = callback

    def __init__(
        self, label: str, help: str, callback: Callable[[], None], id: str | None = None
    ) -> None:
        super().__init__(label, markup=False, id=id)
        self.help, self._callback = help, callback

    def on_key(self, event: events.Key) -> None:
        if event.key in ("enter", "space"):
            event.stop()
            self.on_click()

    def on_click(self) -> None:
        self.post_message(self.Pressed(self._callback))


class Field(HorizontalGroup):
    """Edits one option in `values`.

    Its `error` explains a wrong value. Whoever places the field puts that beneath it, where it
    can have the full width.
    """

    def __init__(
        self,
        option: Option,
        values: MutableMapping[str, Value],
        *,
        captioned: bool = True,
        classes: str | None = None,
    ) -> None:
        super().__init__(classes=classes)
        self.option, self._values, self._captioned = option, values, captioned
        self.help = f"{option.label}: {option.help}"
        self.error = Label(classes="error", markup=False)
        self.error.display = False
        words = [spell(value) for value in option.few_values()]
        self.control: Cycler | Input = (
            Cycler(words, self.text, self._edit)
            if words
            else Input(self.text, compact=True, max_length=100)
        )

    @property
    def text(self) -> str:
        return spell(self._values.get(self.option.key, self.option.default))

    def compose(self) -> ComposeResult:
        if self._captioned:
            yield Label(self.option.label, classes="caption", markup=False)
        yield self.control

    def reload(self) -> None:
        """Show a value that was set from elsewhere."""
        if isinstance(self.control, Cycler):
            self.control.show(self.text)
        else:
            self.control.value = self.text

    def check(self) -> bool:
        try:
            self.option.read(self.text)
        except Refused as reason:
            self.explain(str(reason))
            return False
        self.explain("")
        return True

    def explain(self, problem: str) -> None:
        if problem or self.error.display:
            self.error.update(problem)
            self.error.display = bool(problem)

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.value != self.text:
            self._edit(event.value)

    def _edit(self, text: str) -> None:
        self._values[self.option.key] = text
        self.check()
        self.post_message(Edited())


class PresetField(HorizontalGroup):
    """Sets several fields at once, by a name."""

    OWN = "custom"

    def __init__(
        self,
        label: str,
        presets: Sequence[Preset],
        options: Sequence[Option],
        values: MutableMapping[str, Value],
    ) -> None:
        """A preset puts back to their defaults those options that only the others set."""
        super().__init__()
        touched = {key for preset in presets for key in preset.values}
        self._defaults = {o.key: o.default for o in options if o.key in touched}
        if not any(self._defaults | dict(preset.values) == self._defaults for preset in presets):
            presets = (Preset("Standard", "The usual rules.", {}), *presets)
        self._label, self._values = label, values
        self._presets = {preset.name: preset for preset in presets}
        self._cycler = Cycler(list(self._presets), self._current(), self._choose)

    @property
    def help(self) -> str:
        preset = self._presets.get(self._cycler.word)
        return f"{preset.name}: {preset.help}" if preset else "Your own mix."

    def compose(self) -> ComposeResult:
        yield Label(self._label, classes="caption")
        yield self._cycler

    def reload(self) -> None:
        self._cycler.show(self._current())

    def _current(self) -> str:
        now = {key: spell(self._values.get(key, value)) for key, value in self._defaults.items()}
        for name, preset in self._presets.items():
            if now == {
                key: spell(value) for key, value in {**self._defaults, **preset.values}.items()
            }:
                return name
        return self.OWN

    def _choose(self, name: str) -> None:
        self._values.update({**self._defaults, **self._presets[name].values})
        self.post_message(Edited())
