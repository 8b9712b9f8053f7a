"""Every use of Textual's private names. Look here first when a new Textual breaks something."""

from rich.color import ColorSystem
from textual.app import App
from textual.widget import Widget


class FaultKeepingApp(App[None]):
    """Keeps an exception for its caller. Textual would print every local, hidden dice included."""

    fault: Exception | None = None

    def _handle_exception(self, error: Exception) -> None:
        self.fault = self.fault or getattr(error, "error", error)
        super()._handle_exception(error)
        self._exit_renderables.clear()


def keep_colours_as_given(app: App[None]) -> None:
    """Textual would reduce them to suit the process's terminal, which may not be this app's."""
    app.console._color_system = ColorSystem.TRUECOLOR


def write_to_terminal(app: App[None], codes: str) -> None:
    if app._driver is not None:
        app._driver.write(codes)


def mark_painted(widget: Widget) -> None:
    """Textual does this in its own `render_lines`, so a widget that replaces that must too."""
    widget._dirty_regions.clear()
