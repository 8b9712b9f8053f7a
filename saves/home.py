"""Where the Bones folder is."""

import os
from pathlib import Path

from saves.errors import NoHome


def home() -> Path:
    """The library's folder. Without one, saves can still be made and opened by their paths."""
    try:
        if chosen := os.environ.get("BONES_HOME"):
            return Path(chosen).expanduser()
        from platformdirs import user_data_path

        return user_data_path("bones", appauthor=False).expanduser()
    except RuntimeError:
        raise NoHome from None
