"""A save that is open for writing. Only one process at a time can have it so."""

import errno
import os
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from engine.errors import Impossible, Refused
from engine.log import Entry
from saves import disk, frames
from saves.codec import encode_checked
from saves.errors import NotSaved, SaveError, reason, shown
from saves.reading import Loaded, check_file, read


class Taken(Refused):
    """There is already a file where a new save was to go."""


class Journal:
    def __init__(self, path: Path, descriptor: int) -> None:
        self.path = path
        self._descriptor: int | None = descriptor
        self._size = 0
        """The bytes that hold whole entries, all of them synced."""
        self._frames = 0
        self._links = 0
        """How many names the file last had. Some file systems always say none."""

    @classmethod
    def create(cls, path: Path, log: Sequence[Entry]) -> "Journal":
        """A new file that holds the log. It never replaces another, and is whole or not there."""
        try:
            descriptor = os.open(path, os.O_RDWR | os.O_CREAT | os.O_EXCL | disk.BINARY, 0o600)
        except FileExistsError:
            raise Taken(
                f"{shown(path)} exists, and is never overwritten. Resume it, or name another file."
            ) from None
        except OSError as error:
            raise NotSaved(path, error) from error
        journal = cls(path, descriptor)
        with ExitStack() as on_failure:
            on_failure.callback(journal._discard)
            try:
                if not disk.try_lock(descriptor):
                    raise OSError(errno.EBUSY, "Another table opened the file as it was made")
                journal._write(frames.HEADING + journal._framed(log), len(log))
                disk.sync_folder(path.parent)
            except OSError as error:
                raise NotSaved(path, error) from error
            on_failure.pop_all()
        return journal

    @classmethod
    def claim(cls, path: Path) -> "Journal":
        """Hold an existing file against other writers, without reading it."""
        with ExitStack() as on_failure:
            try:
                journal = cls(path, os.open(path, os.O_RDWR | disk.BINARY))
                on_failure.callback(journal.close)
                locked = disk.try_lock(journal._open())
            except OSError as error:
                raise SaveError(
                    f"Cannot write to {shown(path)}: {reason(error)}.\n"
                    "It can still be replayed; `bones recover` makes a copy to play on."
                ) from error
            if not locked:
                raise SaveError(
                    f"{shown(path)} is open at another table. Leave that one first; replay and "
                    "show work meanwhile."
                )
            on_failure.pop_all()
        return journal

    @classmethod
    def resume(cls, path: Path) -> tuple["Journal", Loaded]:
        """Open a save to play on, trimming a torn tail."""
        check_file(path)
        journal = cls.claim(path)
        with ExitStack() as on_failure:
            on_failure.callback(journal.close)
            try:
                with os.fdopen(journal._open(), "rb", closefd=False) as file:
                    loaded = read(file, path)
                journal._size, journal._frames = loaded.size, len(loaded.session.log)
                # The last writer may have died before it synced what is about to be shown.
                journal._write(b"", 0)
                disk.sync_folder(path.parent)
            except OSError as error:
                raise NotSaved(path, error) from error
            on_failure.pop_all()
        return journal, loaded

    def append(self, entry: Entry) -> None:
        """Return once the entry is on the disk; or raise NotSaved, leaving the file as it was."""
        data = self._framed((entry,))
        try:
            self._write(data, 1)
        except OSError as error:
            with suppress(OSError):
                self._trim()
            raise NotSaved(self.path, error) from error

    def close(self) -> None:
        if self._descriptor is not None:
            descriptor, self._descriptor = self._descriptor, None
            # Every entry was synced as it was written, so a failure here loses nothing.
            with suppress(OSError):
                os.close(descriptor)

    def _open(self) -> int:
        if self._descriptor is None:
            raise OSError(errno.EBADF, "The save has been closed")
        return self._descriptor

    def _discard(self) -> None:
        self.close()
        with suppress(OSError):
            self.path.unlink()

    def _framed(self, entries: Sequence[Entry]) -> bytes:
        """The frames to come next. Nothing is written that reading would refuse."""
        try:
            payloads = [encode_checked(entry) for entry in entries]
        except Impossible as error:
            raise Refused(f"That cannot be saved: {error}.") from error
        if any(len(payload) > frames.LARGEST_FRAME for payload in payloads):
            raise Refused("That cannot be saved: it is larger than a step may be.")
        data = b"".join(frames.frame(each, at) for at, each in enumerate(payloads, self._frames))
        if (self._size or len(frames.HEADING)) + len(data) > frames.LARGEST_FILE:
            full = OSError(errno.EFBIG, "The session is as long as a save may be")
            raise NotSaved(self.path, full, "Start a new table.")
        return data

    def _write(self, data: bytes, entries: int) -> None:
        descriptor = self._open()
        status = os.fstat(descriptor)
        if self._links and not status.st_nlink:
            raise OSError(errno.ENOENT, "The file has been deleted")
        self._links = status.st_nlink
        if status.st_size < self._size:
            raise OSError(errno.EIO, "Another program has cut the file short")
        if status.st_size > self._size:
            self._trim()
        os.lseek(descriptor, self._size, os.SEEK_SET)
        unwritten = memoryview(data)
        while unwritten:
            written = os.write(descriptor, unwritten)
            if not written:
                raise OSError(errno.EIO, "The disk takes no more")
            unwritten = unwritten[written:]
        disk.sync(descriptor)
        self._size += len(data)
        self._frames += entries

    def _trim(self) -> None:
        """Drop whatever follows the last whole entry."""
        descriptor = self._open()
        if os.fstat(descriptor).st_size > self._size:
            os.ftruncate(descriptor, self._size)
            disk.sync(descriptor)
