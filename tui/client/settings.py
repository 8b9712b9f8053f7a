"""What Bones remembers between evenings, apart from the sessions."""

import json
import os
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from engine.errors import Refused
from engine.options import Choice, Options, Switch, resolve
from saves import disk, library
from saves.errors import NoHome
from tui.drawing.inks import PALETTES

T = TypeVar("T")

PAUSES = {"slow": 1.6, "normal": 0.9, "quick": 0.4, "instant": 0.0}
"""The seconds between a bot's steps."""

THEME = Choice("theme", "Theme", "The colours of the room.", "tavern", tuple(PALETTES))
PACE = Choice("pace", "Bot pace", "How long bots wait between steps.", "normal", tuple(PAUSES))
ANIMATION = Switch("animation", "Animation", "Whether dice tumble as they are thrown.", True)
ASCII = Switch("ascii", "ASCII only", "For fonts that lack pips and borders.", False)
BELL = Switch("bell", "Bell", "A bell and the window's title say that it is your turn.", True)
LESSONS = Switch("lessons", "Lessons", "Offer a short lesson, once for each game.", True)
TUTOR = Switch("tutor", "Tutor", "Stops a large mistake, where hints are allowed.", False)
SETTINGS = (THEME, PACE, ANIMATION, ASCII, BELL, LESSONS, TUTOR)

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
    return remember("settings", chosen)


def recall(name: str, read: Callable[[Any], T]) -> T | None:
    """What was remembered, as checked by `read`; None if nothing was."""
    try:
        with (library.home() / f"{name}.json").open("rb") as file:
            return read(json.loads(file.read(_LARGEST_FILE)))
    except (FileNotFoundError, NotADirectoryError, NoHome):
        return None
    except (OSError, ValueError, AttributeError, RecursionError, Refused) as error:
        raise Refused(f"The file {name}.json is damaged.") from error


def remember(name: str, value: object) -> bool:
    """Whether it could be stored. The file is replaced whole, or not at all."""
    with suppress(OSError, NoHome):
        path = library.home() / f"{name}.json"
        draft = path.with_suffix(f".{os.getpid()}")
        disk.make_folder(path.parent)
        draft.write_text(json.dumps(value, indent=2), encoding="utf-8")
        draft.replace(path)
        return True
    return False
