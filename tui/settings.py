"""What Bones remembers between evenings, apart from the sessions."""

import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from engine.errors import Refused
from engine.options import ChoiceOption, Options, Switch, resolve
from saves import library, side_files
from saves.errors import NoHome
from saves.side_files import Malformed, Unreadable
from tui.drawing.inks import PALETTES

T = TypeVar("T")

PAUSES = {"slow": 1.6, "normal": 0.9, "quick": 0.4, "instant": 0.0}
"""The seconds between a bot's steps."""

THEME = ChoiceOption("theme", "Theme", "The colours of the room.", "tavern", tuple(PALETTES))
PACE = ChoiceOption(
    "pace", "Bot pace", "How long bots wait between steps.", "normal", tuple(PAUSES)
)
ANIMATION = Switch("animation", "Animation", "Whether dice tumble as they are thrown.", True)
ASCII = Switch("ascii", "ASCII only", "For fonts that lack pips and borders.", False)
BELL = Switch("bell", "Bell", "A bell and the window's title announce your turn.", True)
LESSONS = Switch("lessons", "Lessons", "Offer a short lesson, once for each game.", True)
TUTOR = Switch("tutor", "Tutor", "Stops a large mistake, where hints are allowed.", False)
BANTER = Switch("banter", "Banter", "Whether rivals talk about the game.", True)
SETTINGS = (THEME, PACE, ANIMATION, ASCII, BELL, BANTER, LESSONS, TUTOR)

_LARGEST_FILE = 64 * 1024


def beat(chosen: Options) -> float:
    """The seconds between a bot's steps."""
    return PAUSES[chosen.text(PACE.key)]


def default_settings() -> Options:
    return resolve(SETTINGS, {}, "")


def load_settings() -> tuple[Options, str]:
    """The settings, and a notice of whatever in the file could not be used."""
    chosen = default_settings()
    try:
        saved = recall("settings", lambda saved: list(saved.items())) or []
    except Refused as damage:
        return chosen, f"{damage} The default settings are in use."
    faults = []
    for key, value in saved:
        try:
            chosen[key] = resolve(SETTINGS, {key: value}, "Bones")[key]
        except Refused as fault:
            faults.append(str(fault))
    if not faults:
        return chosen, ""
    named = " ".join(faults[: len(SETTINGS)])
    return chosen, f"The file settings.json is partly damaged: {named} The rest is in use."


def keep_settings(chosen: Options) -> bool:
    """Store the settings, and say if that worked. A file that cannot be read is left alone."""
    try:
        with suppress(Malformed):
            side_files.read(_path("settings"), json.loads, _LARGEST_FILE)
    except (NoHome, Unreadable):
        return False
    return remember("settings", chosen)


def recall(name: str, read: Callable[[Any], T]) -> T | None:
    """Give what was remembered, as checked by `read`; None if nothing was."""
    try:
        return side_files.read(_path(name), lambda data: read(json.loads(data)), _LARGEST_FILE)
    except NoHome:
        return None
    except (Malformed, AttributeError, Refused) as error:
        raise Refused(f"The file {name}.json is damaged.") from error
    except Unreadable as error:
        raise Refused(f"The file {name}.json cannot be read: {error.cause}.") from error


def remember(name: str, value: object) -> bool:
    """Store a value in place of the last, and say if that worked."""
    with suppress(OSError, NoHome):
        side_files.write(_path(name), json.dumps(value, indent=2).encode())
        return True
    return False


def _path(name: str) -> Path:
    return library.home() / f"{name}.json"
