"""The button of forms and questions."""

from collections.abc import Callable
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Button


class FormButton(Button, inherit_bindings=False):
    """A one-line button. Enter is left to the screen, whose footer calls it `deed`."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "press"),
        Binding("left", "app.focus_previous"),
        Binding("right", "app.focus_next"),
    ]

    def __init__(
        self,
        label: str,
        deed: str,
        callback: Callable[[], None],
        help: str = "",
        *,
        name: str | None = None,
        classes: str | None = None,
    ) -> None:
        super().__init__(Content(label), compact=True, name=name, classes=classes)
        self.deed, self.callback, self.help = deed, callback, help
        # While the effect lasts, Textual drops a second press.
        self.active_effect_duration = 0
