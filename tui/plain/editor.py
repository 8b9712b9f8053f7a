"""Editing a line at a terminal, the host's or a guest's, with asyncssh's line editor."""

from collections.abc import Callable
from typing import Any, cast

from asyncssh.editor import SSHLineEditor

from tui.plain.lines import LONGEST_LINE

_LINES_RECALLED = 100
_ERASE_WORD, _BACKSPACE = "\x17", "\x7f"
_NO_CHANGE = "", -1
"""To the editor, this is a signal for the session, and the line stays as it is."""


class LineEditor:
    """Echoes keys, and keeps the half-typed line below whatever is written meanwhile."""

    def __init__(self, show: Callable[[str], None], width: int, *, is_dumb: bool) -> None:
        self._width, self._ends = width, _Ends(show)
        ends = cast(Any, self._ends)
        self._editor = SSHLineEditor(
            ends,
            ends,
            line_echo=True,
            history_size=_LINES_RECALLED,
            # One past the longest, so that the line is refused, and not played cut short.
            max_line_length=LONGEST_LINE + 1,
            term_type="dumb" if is_dumb else "ansi",
            width=width,
        )
        self._editor.register_key(_ERASE_WORD, self._erase_word)

    def press(self, keys: str) -> str | None:
        """Take keys, of which only the last may end the line. Returns that line; "" for ctrl+d."""
        self._ends.line = None
        self._editor.process_input(keys, None)
        return self._ends.line

    def write(self, text: str) -> None:
        self._editor.process_output(text)

    def set_width(self, width: int) -> None:
        if width != self._width:
            self._width = width
            self._editor.set_width(width)

    def erase_line(self) -> None:
        self._editor.set_input("", 0)
        self.write("")

    def _erase_word(self, line: str, cursor: int) -> tuple[str, int]:
        """Press Backspace for each letter. Handing back a new line would redraw all of it."""
        start = line[:cursor].rstrip().rfind(" ") + 1
        self._editor.process_input(_BACKSPACE * (cursor - start), None)
        return _NO_CHANGE


class _Ends:
    """Stands for the channel that the editor writes to, and the session that it gives lines to."""

    def __init__(self, show: Callable[[str], None]) -> None:
        self._show = show
        self.line: str | None = None

    def write(self, text: str) -> None:
        self._show(text.replace("\r\n", "\n"))

    def data_received(self, line: str, datatype: object) -> None:
        self.line = line

    def soft_eof_received(self) -> None:
        self.line = ""

    def signal_received(self, name: str) -> None:
        """Ignore `_NO_CHANGE`."""

    def break_received(self, milliseconds: int) -> None:
        """Ignore ctrl+c, on which whoever reads the terminal has acted already."""
