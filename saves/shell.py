"""A path as it must be typed in a command."""

import os
import shlex
import sys
from pathlib import Path

from engine.text import escape_controls


def argument(path: Path) -> str:
    text = str(path)
    if sys.platform == "win32":
        return f'"{escape_controls(text)}"'
    if text.isprintable():
        return shlex.quote(text)
    # Printed as they are, control characters would act on the terminal.
    return "$'" + "".join(map(_escaped, os.fsencode(text))) + "'"


def _escaped(byte: int) -> str:
    plain = ord(" ") <= byte <= ord("~") and chr(byte) not in "'\\!"
    return chr(byte) if plain else f"\\{byte:03o}"
