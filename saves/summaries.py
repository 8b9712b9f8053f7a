"""What a list of sessions says of each. One bad file never spoils the list."""

from typing import NamedTuple

from engine.session.session import Session
from saves.errors import SaveError
from saves.library import SaveFile
from saves.reading import load


class Summary(NamedTuple):
    save: SaveFile
    session: Session | None
    error: SaveError | None


def summarise(save: SaveFile) -> Summary:
    try:
        return Summary(save, load(save.path).session, None)
    except SaveError as error:
        return Summary(save, None, error)
