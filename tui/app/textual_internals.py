"""Every use of Textual's private names. Look here first when a new Textual breaks something."""

from textual.app import App
from textual.widget import Widget


class FaultKeepingApp(App[None]):
    """Keeps an exception for its caller. Textual would print every local, hidden dice included."""

    fault: Exception | None = None

    def _handle_exception(self, error: Exception) -> None:
        self.fault = self.fault or getattr(error, "error", error)
        super()._handle_exception(error)
        self._exit_renderables.clear()


def mark_painted(widget: Widget) -> None:
    """Textual does this in its own `render_lines`, so a widget that replaces that must too."""
    widget._dirty_regions.clear()
