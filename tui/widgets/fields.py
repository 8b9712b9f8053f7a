"""Fields built from declared options."""

from collections.abc import Callable, MutableMapping, Sequence
from typing import ClassVar

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.message import Message
from textual.validation import Function
from textual.widget import Widget
from textual.widgets import Input, Label

from engine.errors import Refused
from engine.options import TABLE_OPTIONS, Option, Preset, Value, spell
from engine.records import replace

Values = MutableMapping[str, Value]
_ARROWS = len("◂  ▸")


class Edited(Message):
    """The message that a field has been changed."""

    def __init__(self, field: "Field | PresetField") -> None:
        super().__init__()
        self.field = field


class Cycler(Widget, can_focus=True):
    """A control that cycles through a few words.

    Unlike a Select it changes at one key, and leaves the up and down keys free.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,space", "turn(1)"),
        Binding("left", "turn(-1)"),
    ]

    def __init__(
        self, words: Sequence[str], word: str, changed: Callable[[str], None], name: str
    ) -> None:
        super().__init__(name=name)
        self.word, self._changed = word, changed
        self.offer(words)

    def offer(self, words: Sequence[str]) -> None:
        self.words = words
        self.styles.max_width = max(map(cell_len, (self.word, *words))) + _ARROWS

    def render(self) -> Content:
        word = Content(self.word).truncate(self.size.width - _ARROWS, ellipsis=True, pad=True)
        return Content.assemble(("◂ ", "$primary"), word, (" ▸", "$primary"))

    def action_turn(self, by: int) -> None:
        at = self.words.index(self.word) + by if self.word in self.words else min(by, 0)
        self.show(self.words[at % len(self.words)])
        self._changed(self.word)

    def show(self, word: str) -> None:
        if word != self.word:
            self.word = word
            self.offer(self.words)
            self.refresh()

    def on_click(self, event: events.Click) -> None:
        self.action_turn(-1 if event.x < 2 else 1)


class TextInput(Input):
    """A text input whose first click selects its text, and whose next places the cursor."""

    _entering = False

    def focus_on_click(self) -> bool:
        self._entering = not self.has_focus
        return True

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if self._entering:
            self._entering = False
            event.prevent_default()

    def on_blur(self, event: events.Blur) -> None:
        """Scroll back to the start of the text when the focus leaves."""
        if self.screen.focused is not self and self.app.app_focus:
            self.cursor_position = 0


class Field(HorizontalGroup):
    """Edits one option in `values`. `objection` may find a fault that the option cannot know."""

    def __init__(
        self,
        option: Option,
        values: Values,
        *,
        captioned: bool = True,
        objection: Callable[[], str] = lambda: "",
        classes: str | None = None,
    ) -> None:
        super().__init__(classes=classes)
        self.option, self.values = option, values
        self._captioned, self._objection = captioned, objection
        words = [spell(value) for value in option.few_values()]
        self.control: Cycler | TextInput = (
            Cycler(words, self.text, self._edit, option.key)
            if words
            else TextInput(
                self.text,
                placeholder="none" if option.default == "" else "",
                name=option.key,
                compact=True,
                validators=Function(lambda text: not self._problem_with(text)),
            )
        )

    @property
    def text(self) -> str:
        return spell(self.values.get(self.option.key, self.option.default))

    @property
    def help(self) -> str:
        return f"{self.option.label}: {self.option.help}"

    @property
    def problem(self) -> str:
        return self._problem_with(self.text)

    def compose(self) -> ComposeResult:
        if self._captioned:
            yield Label(self.option.label, classes="caption", markup=False)
        yield self.control

    def reload(self) -> None:
        """Show a value that was set from elsewhere."""
        if isinstance(self.control, Cycler):
            self.control.show(self.text)
            return
        with self.prevent(Input.Changed):
            self.control.value = self.text
        self.control.validate(self.text)

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.input.value != self.text:
            self._edit(event.input.value)

    def store(self, text: str) -> None:
        self.values[self.option.key] = text

    def _edit(self, text: str) -> None:
        self.store(text)
        self.post_message(Edited(self))

    def _problem_with(self, text: str) -> str:
        try:
            # A refusal names the option by its key, which a form never shows.
            replace(self.option, key=self.option.label).read(text)
        except Refused as reason:
            return str(reason)
        return self._objection()


class PresetField(HorizontalGroup):
    """Sets several fields at once, by a name."""

    CUSTOM = ("custom", "Your own mix.")

    def __init__(
        self,
        label: str,
        presets: Sequence[Preset],
        options: Sequence[Option],
        values: Values,
        *,
        otherwise: tuple[str, str] = CUSTOM,
    ) -> None:
        """Set up the field. A preset resets the `options` that only other presets set.

        `otherwise` is the name and the help for values that are no preset's.
        """
        super().__init__()
        touched = {key for preset in presets for key in preset.values}
        self._defaults = {o.key: o.default for o in options if o.key in touched}
        self._options = {option.key: option for option in (*options, *TABLE_OPTIONS)}
        self._label, self._values, self._otherwise = label, values, otherwise
        self._presets = {preset.name: preset for preset in presets}
        self._chosen = self._current("")
        self.control = Cycler(list(self._presets), self._chosen, self._choose, "preset")

    @property
    def help(self) -> str:
        preset = self._presets.get(self.control.word)
        return f"{preset.name}: {preset.help}" if preset else self._otherwise[1]

    def compose(self) -> ComposeResult:
        yield Label(self._label, classes="caption")
        yield self.control

    def offer(self, presets: Sequence[Preset]) -> None:
        """Replace the presets with others that set the same options."""
        self._presets = {preset.name: preset for preset in presets}
        self.control.offer(list(self._presets))
        self.reload()

    def reload(self) -> None:
        self._chosen = self._current(self._chosen)
        self.control.show(self._chosen)

    def _current(self, chosen: str) -> str:
        """The preset that the values match: the chosen one if it does, else the most specific."""
        fitting = [preset for preset in self._presets.values() if self._fits(preset)]
        best = max(fitting, key=lambda p: (p.name == chosen, len(p.values)), default=None)
        return best.name if best else self._otherwise[0]

    def _fits(self, preset: Preset) -> bool:
        try:
            return all(
                self._options[key].read(self._values.get(key, self._options[key].default)) == value
                for key, value in {**self._defaults, **preset.values}.items()
            )
        except Refused:
            return False

    def _choose(self, name: str) -> None:
        last = self._presets[self._chosen].values if self._chosen in self._presets else {}
        undone = {key: self._options[key].default for key in last}
        self._values.update({**undone, **self._defaults, **self._presets[name].values})
        self._chosen = name
        self.post_message(Edited(self))
