"""What a terminal's own line discipline would do, for a guest in plain mode."""

import codecs
import re
from collections.abc import Callable

from rich.cells import cell_len

from tui.plain.lines import LONGEST_LINE

_KEY = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|O.|.)?|.", re.DOTALL)
_LAST_WORD = re.compile(r"\S*\s*$")


class Leaving(Exception):
    """ctrl+c, or ctrl+d on an empty line."""


class LineEditor:
    """Backspace, ctrl+w and ctrl+u. Other control keys, such as the arrows, do nothing."""

    def __init__(self, echo: Callable[[str], None]) -> None:
        self._echo = echo
        self._decode = codecs.getincrementaldecoder("utf-8")("replace").decode
        self.typed = ""
        """The line so far."""
        self._last_key = ""

    def feed(self, keys: bytes) -> str:
        """The lines that these keys finish."""
        lines, shown = [], []
        for key in _KEY.findall(self._decode(keys)):
            if key == "\x03" or (key == "\x04" and not self.typed):
                raise Leaving
            if key == "\r" or (key == "\n" and self._last_key != "\r"):
                lines.append(f"{self.typed}\n")
                shown.append("\n")
                self.typed = ""
            else:
                shown.append(self._edit(key))
            self._last_key = key
        self._echo("".join(shown))
        return "".join(lines)

    def _edit(self, key: str) -> str:
        """What to echo."""
        match key:
            case "\x7f" | "\b":
                return self._keep(self.typed[:-1])
            case "\x17":
                return self._keep(_LAST_WORD.sub("", self.typed, count=1))
            case "\x15":
                return self._keep("")
        key = " " if key == "\t" else key
        # One past the longest, so that the line is refused, and not played cut short.
        if not key.isprintable() or len(self.typed) > LONGEST_LINE:
            return ""
        self.typed += key
        return key

    def _keep(self, start: str) -> str:
        cells = cell_len(self.typed) - cell_len(start)
        self.typed = start
        return "\b \b" * cells
