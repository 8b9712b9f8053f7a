"""Reading and writing the small files beside the saves: settings, variants, codes and caches."""

import errno
import os
import stat
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from msgspec import DecodeError

from engine.text import escape_controls
from saves import disk
from saves.errors import SaveError, reason, shown

T = TypeVar("T")

KB, MB = 2**10, 2**20
LOCK_SECONDS = 5.0
_LOCK_PAUSE = 0.005


class Unreadable(SaveError):
    """A side file is there, but cannot be used. It has not been changed."""

    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(f"{shown(path)} cannot be read: {cause}.")
        self.cause = cause


class Malformed(Unreadable):
    """What a side file holds is not in its format."""


def read(path: Path, parse: Callable[[bytes], T], limit: int = MB) -> T | None:
    """Parse a file of at most `limit` bytes; None if there is none. Raises Unreadable.

    `parse` raises ValueError for damage, as json, tomllib and msgspec do.
    """
    try:
        # Opening a pipe would wait for ever.
        if not stat.S_ISREG(path.stat().st_mode):
            raise Unreadable(path, "it is not a file")
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise Unreadable(path, reason(error)) from error
    if len(data) > limit:
        size = f"{limit // MB} MB" if limit >= MB else f"{limit // KB} KB"
        raise Unreadable(path, f"it is over the limit of {size}")
    try:
        return parse(data)
    except RecursionError as error:
        raise Unreadable(path, "it is nested too deeply") from error
    except (ValueError, DecodeError) as error:
        raise Malformed(path, f"it is damaged ({escape_controls(str(error)[:200])})") from error


def write(path: Path, data: bytes, *, private: bool = False) -> None:
    """Replace a file whole or not at all, and return once it is on the disk. Raises OSError.

    A private file is at no moment readable by others, and nor is its folder if that is new.
    """
    disk.make_folder(path.parent, private=private)
    draft = path.with_name(f".draft-{os.urandom(8).hex()}")
    flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | disk.BINARY
    try:
        with os.fdopen(os.open(draft, flags, 0o600 if private else 0o666), "wb") as file:
            file.write(data)
            file.flush()
            disk.sync(file.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
    disk.sync_folder(path.parent)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other processes waiting while a file is read, changed and written. Raises OSError."""
    disk.make_folder(path.parent)
    # Writing replaces the file, so the lock is on another, which stays.
    descriptor = os.open(path.with_name(f".{path.name}.lock"), os.O_RDWR | os.O_CREAT, 0o600)
    try:
        deadline = time.monotonic() + LOCK_SECONDS
        while not disk.try_lock(descriptor):
            if time.monotonic() > deadline:
                raise OSError(errno.EBUSY, "Another Bones is holding it")
            time.sleep(_LOCK_PAUSE)
        yield
    finally:
        os.close(descriptor)
