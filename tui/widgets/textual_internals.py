"""Every use of Textual's private names. Look here first when a new Textual breaks something."""

import codecs
import os
import select
import signal
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, redirect_stderr, redirect_stdout
from contextvars import ContextVar
from functools import partial
from typing import Any

import textual.app
from rich.color import ColorSystem
from rich.console import RenderableType
from textual._compositor import ChopsUpdate
from textual._styles_cache import StylesCache
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.geometry import Region
from textual.message import Message
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets._toast import ToastRack

_printing_left_alone = ContextVar("printing_left_alone", default=False)


class AdaptedApp(App[None]):
    """Textual's app, made to keep its faults, skip frames, and put off what toasts need."""

    fault: Exception | None = None
    _skipped: frozenset[Region] = frozenset()

    def __init__(self, *, ansi_color: bool | None) -> None:
        super().__init__(ansi_color=ansi_color)
        # Every screen would start with a toast rack and a tooltip, which delay the first frame.
        self._disable_notifications = self._disable_tooltips = True

    def _refresh_notifications(self) -> None:
        if self._notifications and self.screen_stack:
            self._disable_notifications = False
            if not self.screen.query(ToastRack):
                self.screen.mount(ToastRack())
        super()._refresh_notifications()

    def _handle_exception(self, error: Exception) -> None:
        """Keep the error. Textual would print every local, hidden dice included."""
        self.fault = self.fault or getattr(error, "error", error)
        super()._handle_exception(error)
        self._exit_renderables.clear()

    def panic(self, *renderables: RenderableType) -> None:
        """Record a fault that Textual reports only here, lest the app end as if all were well."""
        if self.fault is None:
            self._handle_exception(RuntimeError("Textual could not go on."))
        else:
            super().panic()

    @property
    def skips_frames(self) -> bool:
        """Whether to paint nothing for now. `paint_skipped` then paints what has changed."""
        return False

    def paint_skipped(self) -> None:
        skipped, self._skipped = self._skipped, frozenset()
        if skipped and self.screen_stack:
            self.screen.refresh(*skipped)

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        if renderable is not None and self.skips_frames:
            if isinstance(renderable, ChopsUpdate):
                self._skipped |= {Region(x1, y, x2 - x1, 1) for y, x1, x2 in renderable.spans}
            else:
                self._skipped = frozenset({self.size.region})
            renderable = None
        super()._display(screen, renderable)


class InputReader:
    """Turns a terminal's bytes into Textual's messages, and never fails for what they hold."""

    def __init__(self) -> None:
        self._parser = XTermParser()
        self._decode = codecs.getincrementaldecoder("utf-8")(errors="replace").decode

    def feed(self, typed: bytes) -> list[Message]:
        text = self._decode(typed)
        try:
            # To the parser, no text means the end of the input.
            return list(self._parser.feed(text)) if text else []
        except (ValueError, ArithmeticError):
            # An escape code with an impossible number in it.
            self._parser = XTermParser()
            return []

    def tick(self) -> list[Message]:
        """Take a lone Escape for a key, once this process's ESCDELAY has passed."""
        return list(self._parser.tick())

    def flush(self) -> list[Message]:
        """Take a lone Escape for a key now, whatever ESCDELAY says."""
        if self._parser._timeout_time is not None:
            self._parser._timeout_time = 0.0
        return self.tick()


if sys.platform == "win32":
    from textual.drivers.windows_driver import WindowsDriver as LocalDriver
else:
    from textual.drivers.linux_driver import LinuxDriver

    class LocalDriver(LinuxDriver):
        """Draws on standard output, takes any bytes, and leaves job control to the app."""

        def __init__(self, *arguments: Any, **named: Any) -> None:
            ours = {each: signal.getsignal(each) for each in (signal.SIGTSTP, signal.SIGCONT)}
            super().__init__(*arguments, **named)
            for number, handler in ours.items():
                signal.signal(number, handler)
            self._file = sys.__stdout__

        def run_input_thread(self) -> None:
            reader = InputReader()
            while not self.exit_event.is_set():
                messages = []
                if select.select([self.fileno], [], [], 0.1)[0]:
                    if not (typed := _read(self.fileno)):
                        # The terminal has gone, which the system tells only its session's leader.
                        os.kill(os.getpid(), signal.SIGHUP)
                        return
                    messages = reader.feed(typed)
                for message in messages + reader.tick():
                    self.process_message(message)

    def _read(terminal: int) -> bytes:
        try:
            return os.read(terminal, 4096)
        except OSError:
            return b""


def keep_colours_as_given(app: App[None]) -> None:
    """Stop Textual reducing colours for the process's terminal, which may not be the app's."""
    app.console._color_system = ColorSystem.TRUECOLOR


def write_to_terminal(app: App[None], codes: str) -> None:
    if app._driver is not None:
        app._driver.write(codes)


def leave_printing_alone() -> None:
    """Stop the apps that this task goes on to run from taking over the process's printing.

    Each would put back what it found at its end, and guests leave in any order.
    """
    _printing_left_alone.set(True)
    for redirect in (redirect_stdout, redirect_stderr):
        setattr(textual.app, redirect.__name__, partial(_unless_left_alone, redirect))


def _unless_left_alone(
    redirect: Callable[[Any], AbstractContextManager[object]], target: object
) -> AbstractContextManager[object]:
    return nullcontext() if _printing_left_alone.get() else redirect(target)


def forget_closed_widgets() -> None:
    """Clear Textual's style cache, which would keep the rows of 1,024 dead widgets."""
    StylesCache.get_inner_outer.cache_clear()


def mark_painted(widget: Widget) -> None:
    """Clear a widget's dirty regions, as Textual's own `render_lines` would have."""
    widget._dirty_regions.clear()


def paint_at_once(screen: Screen[Any]) -> None:
    """Paint what has changed in a screen's children now, and not after all else that is due."""
    if screen.is_active and not screen._layout_required:
        for child in screen.children:
            if child._repaint_required:
                child._repaint_required = False
                screen._dirty_widgets.add(child)
        screen._on_timer_update()
