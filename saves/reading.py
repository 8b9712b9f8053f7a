"""Opening a save. Reading never changes the file, and never waits for its writer."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, NamedTuple

from engine.errors import Impossible
from engine.session.session import Session
from saves import frames
from saves.codec import Decoder, UnknownGameOrEvent
from saves.errors import Damaged, SaveError, reason, shown


class Loaded(NamedTuple):
    session: Session
    size: int
    """The bytes that hold whole entries."""
    notice: str
    """Says that the tail was torn, if it was."""


def load(path: Path) -> Loaded:
    with opened(path) as file:
        return read(file, path)


@contextmanager
def opened(path: Path) -> Iterator[BinaryIO]:
    """Open a save's file to read. Any trouble with it is raised as SaveError."""
    check_file(path)
    try:
        with path.open("rb") as file:
            yield file
    except OSError as error:
        # An SMB server takes a writer's lock to bar readers too.
        barred = isinstance(error, PermissionError) and os.access(path, os.R_OK)
        remedy = " On a network share, leave any table that has it open." if barred else ""
        raise SaveError(f"Cannot read {shown(path)}: {reason(error)}.{remedy}") from error


def check_file(path: Path) -> None:
    """Refuse a path that is no regular file or is too large, without opening it."""
    try:
        status = path.stat()
    except OSError as error:
        raise SaveError(f"Cannot read {shown(path)}: {reason(error)}.") from error
    if not stat.S_ISREG(status.st_mode):
        raise SaveError(f"{shown(path)} is not a file, so it is not a Bones save.")
    if status.st_size > frames.LARGEST_FILE:
        limit = frames.LARGEST_FILE // 2**20
        raise SaveError(f"{shown(path)} is larger than the {limit} MiB that a save may be.")


def read(file: BinaryIO, path: Path) -> Loaded:
    _check_heading(file.read(len(frames.HEADING)), path)
    decoder, torn = Decoder(), False
    session: Session | None = None
    size = 0
    try:
        for payload, end in frames.payloads(file):
            entry = decoder.decode(payload)
            if session is None:
                session = Session.opened_by(entry)
            else:
                session.fold(entry)
            size = end
    except frames.TornTail:
        torn = True
    except (frames.BadFrame, Impossible) as error:
        raise Damaged(
            path, str(error), session, maybe_newer=isinstance(error, UnknownGameOrEvent)
        ) from error
    if session is None or not session.games:
        raise Damaged(path, "it ends before its first game", None)
    if not torn:
        return Loaded(session, size, "")
    notice = f"The end of {shown(path)} was never fully written; it opens at its last whole step"
    return Loaded(session, size, f"{notice}, {session.steps():,}.")


def _check_heading(heading: bytes, path: Path) -> None:
    if not heading:
        raise SaveError(f"{shown(path)} is empty, so it is not a Bones save.")
    if len(heading) < len(frames.HEADING) or not heading.startswith(frames.MAGIC):
        raise SaveError(f"{shown(path)} is not a Bones save. `bones saves` lists those that are.")
    version = int.from_bytes(heading[len(frames.MAGIC) :], "big")
    if version > frames.VERSION:
        raise SaveError(
            f"{shown(path)} is in save format {version}, and this Bones reads up to "
            f"{frames.VERSION}. A newer Bones will open it."
        )
    if version < 1:
        raise Damaged(path, "there is no save format 0", None)
