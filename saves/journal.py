"""A save that is open for writing. Only one process at a time can have it so."""

import errno
import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from engine.errors import Refused
from engine.log import Entry
from saves import disk, frames
from saves.codec import encode
from saves.errors import NotSaved, SaveError, reason, shown
from saves.reading import Loaded, check_file, read


class Taken(Refused):
    """There is already a file where a new save was to go."""


class Journal:
    def __init__(self, path: Path, descriptor: int) -> None:
        self.path = path
        self._descriptor: int | None = descriptor
        self._size = 0
        self._frames = 0

    @classmethod
    def create(cls, path: Path, log: Sequence[Entry]) -> "Journal":
        """A new file that holds the log. It never replaces another."""
        try:
            descriptor = os.open(path, os.O_RDWR | os.O_CREAT | os.O_EXCL | disk.BINARY, 0o600)
        except FileExistsError:
            raise Taken(
                f"{shown(path)} exists, and is never overwritten. Resume it, or name another file."
            ) from None
        except OSError as error:
            raise NotSaved(path, error) from error
        journal = cls(path, descriptor)
        try:
            disk.try_lock(descriptor)
            journal._write(log, frames.HEADING)
            disk.sync_folder(path.parent)
        except OSError as error:
            journal.close()
            with suppress(OSError):
                path.unlink()
            raise NotSaved(path, error) from error
        return journal

    @classmethod
    def claim(cls, path: Path) -> "Journal":
        """Hold an existing file against other writers, without reading it."""
        try:
            journal = cls(path, os.open(path, os.O_RDWR | disk.BINARY))
            if disk.try_lock(journal._open()):
                return journal
        except OSError as error:
            raise SaveError(
                f"Cannot write to {shown(path)}: {reason(error)}.\n"
                "It can still be replayed; `bones recover` makes a copy to play on."
            ) from error
        journal.close()
        raise SaveError(
            f"{shown(path)} is open at another table. Leave that one first; replay and show "
            "work meanwhile."
        )

    @classmethod
    def resume(cls, path: Path) -> tuple["Journal", Loaded]:
        """Open a save to play on, trimming a torn tail."""
        check_file(path)
        journal = cls.claim(path)
        try:
            with os.fdopen(journal._open(), "rb", closefd=False) as file:
                loaded = read(file, path)
            journal._size, journal._frames = loaded.size, len(loaded.session.log)
            if loaded.notice:
                journal._trim()
        except OSError as error:
            journal.close()
            raise NotSaved(path, error) from error
        except SaveError:
            journal.close()
            raise
        return journal, loaded

    def append(self, entry: Entry) -> None:
        """Return once the entry is on the disk; or raise NotSaved, leaving the file as it was."""
        try:
            self._write((entry,))
        except OSError as error:
            with suppress(OSError):
                self._trim()
            raise NotSaved(self.path, error) from error

    def close(self) -> None:
        if self._descriptor is not None:
            descriptor, self._descriptor = self._descriptor, None
            os.close(descriptor)

    def _open(self) -> int:
        if self._descriptor is None:
            raise OSError(errno.EBADF, "The save has been closed")
        return self._descriptor

    def _write(self, entries: Sequence[Entry], heading: bytes = b"") -> None:
        numbered = enumerate(entries, self._frames)
        data = heading + b"".join(frames.frame(encode(entry), at) for at, entry in numbered)
        if self._size + len(data) > frames.LARGEST_FILE:
            raise OSError(errno.EFBIG, "The session is as long as a save may be; start a new table")
        descriptor = self._open()
        status = os.fstat(descriptor)
        if status.st_nlink == 0:
            raise OSError(errno.ENOENT, "The file has been deleted")
        if status.st_size < self._size:
            raise OSError(errno.EIO, "Another program has cut the file short")
        if status.st_size > self._size:
            self._trim()
        os.lseek(descriptor, self._size, os.SEEK_SET)
        unwritten = memoryview(data)
        while unwritten:
            unwritten = unwritten[os.write(descriptor, unwritten) :]
        disk.sync(descriptor)
        self._size += len(data)
        self._frames += len(entries)

    def _trim(self) -> None:
        """Drop whatever follows the last whole entry."""
        descriptor = self._open()
        if os.fstat(descriptor).st_size > self._size:
            os.ftruncate(descriptor, self._size)
            disk.sync(descriptor)
