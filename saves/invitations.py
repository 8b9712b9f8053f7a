"""Finding, reading and writing the private files that hold guests' codes."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Annotated, TypeVar

from msgspec import Meta, Struct, json

from engine.session.log import GUEST_GAME_MASTER, Guest
from engine.session.session import Session
from saves import disk, library, side_files
from saves.errors import NoHome, SaveError, reason, shown

T = TypeVar("T")


class _Guests(Struct):
    """The part of a table's stored invitations that says who the guests were."""

    seats: dict[Annotated[str, Meta(max_length=16)], str] = {}
    lines: dict[Annotated[str, Meta(max_length=16)], str] = {}
    gm_is_a_guest: bool = False


def folder() -> Path:
    """Give the folder that has a folder for each session that has been shared."""
    return library.home() / "sharing"


def read(path: Path, kind: type[T]) -> T | None:
    try:
        return side_files.read(path, partial(json.decode, type=kind))
    except side_files.Unreadable as error:
        raise SaveError(f"{error} Delete it, and the guests get new codes.") from error


def write_privately(path: Path, data: bytes) -> None:
    with explained(path):
        disk.make_folder(folder(), private=True)
        side_files.write(path, data, private=True)


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn an OSError into a SaveError that names the cause and the remedy."""
    try:
        yield
    except OSError as error:
        raise SaveError(
            f"The guests' codes cannot be kept: {reason(error)} ({shown(path)}). "
            "Put that right, or set BONES_HOME to another folder."
        ) from error


def unlogged_guests(session: Session) -> set[Guest] | None:
    """Give the guests of a session that was shared though its log does not say so; else None.

    Bones 1 did not log that, and nor has a copy that was made before the table was shared.
    """
    if session.has_fresh_dice or session.seed_is_chosen:
        return None
    try:
        paths = [*(folder() / session.identity).glob("*.json")]
    except (NoHome, OSError):
        return None
    books = [read(path, _Guests) or _Guests() for path in paths]
    guests = {Guest("seat", name) for book in books for name in book.seats | book.lines}
    guests.update(GUEST_GAME_MASTER for book in books if book.gm_is_a_guest)
    return guests - session.guests if books else None
