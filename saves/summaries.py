"""What a list of sessions says of each. One bad file never spoils the list."""

from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from engine.session.session import Session
from saves import library
from saves.errors import SaveError
from saves.reading import load


class Summary(NamedTuple):
    path: Path
    name: str
    played: datetime
    session: Session | None
    error: SaveError | None


def summarise(path: Path) -> Summary:
    try:
        played = datetime.fromtimestamp(path.stat().st_mtime)
    except (OSError, OverflowError, ValueError):
        played = datetime.now()
    try:
        return Summary(path, library.name_of(path), played, load(path).session, None)
    except SaveError as error:
        return Summary(path, library.name_of(path), played, None, error)
