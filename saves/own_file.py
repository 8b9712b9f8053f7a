"""An open file that only grows, and is only ever written while it is as this process left it.

A lock keeps other tables off a save, but not `mv`, `cp` or a sync tool.
"""

import errno
import os
from contextlib import suppress
from pathlib import Path

from saves import disk

# Not every system keeps a file's times well, so this much of its end is compared regardless.
ALWAYS_COMPARED = 16 * 1024


class FileChanged(OSError):
    """Something else has moved or changed the file."""

    def __init__(self, cause: str) -> None:
        super().__init__(errno.EIO, cause)


class AppendOnlyFile:
    def __init__(self, path: Path, flags: int = 0) -> None:
        # Not resolved: a link that is pointed elsewhere no longer names the file.
        self.path = path.absolute()
        self._descriptor: int | None = os.open(path, os.O_RDWR | disk.BINARY | flags, 0o600)
        self.size = 0
        """The bytes that are synced, and are to stay."""
        self._known = bytearray()
        """Those bytes, then any of an unfinished write. Nothing else may be trimmed."""
        self._times: tuple[int, int] | None = None
        """The file's times when it was last known to hold those bytes."""

    def try_lock(self) -> bool:
        return disk.try_lock(self._open())

    def adopt(self) -> bytes:
        """Read the file, and take what it holds for our own."""
        data = self._read(0, os.fstat(self._open()).st_size)
        self._known, self.size = bytearray(data), len(data)
        return data

    def cut_to(self, size: int) -> None:
        self.size = size
        self.append(b"")

    def append(self, data: bytes) -> None:
        """Write and sync data, checking that the file is still ours; on failure, take it back."""
        self._check_name()
        self._trim()
        try:
            self._write(data)
            disk.sync(self._open())
            self._check_name()
            self._check_bytes(at_least=len(self._known))
        except OSError:
            with suppress(OSError):
                self._trim()
            raise
        self.size = len(self._known)

    def is_at_its_path(self) -> bool:
        """Whether the path leads to all that was synced: in this file, or in an exact copy."""
        with suppress(OSError):
            if self.size <= self.path.stat().st_size <= len(self._known):
                return self._known.startswith(self.path.read_bytes())
        return False

    def discard(self) -> None:
        """Close the file and delete it, unless its name has gone to another."""
        with suppress(OSError):
            self._check_name()
            self.close()
            self.path.unlink()
        self.close()

    def close(self) -> None:
        if self._descriptor is not None:
            descriptor, self._descriptor = self._descriptor, None
            # Everything was synced as it was written, so a failure here loses nothing.
            with suppress(OSError):
                os.close(descriptor)

    def _open(self) -> int:
        if self._descriptor is None:
            raise OSError(errno.EBADF, "The save has been closed")
        return self._descriptor

    def _check_name(self) -> None:
        ours = os.fstat(self._open())
        try:
            named = self.path.stat()
        except (FileNotFoundError, NotADirectoryError):
            raise FileChanged("The file has been deleted or moved") from None
        if not os.path.samestat(ours, named):
            raise FileChanged("Another program has put a different file in its place")

    def _check_bytes(self, at_least: int) -> int:
        """Check that the file holds only what we wrote, and give its size. Raises FileChanged."""
        status = os.fstat(self._open())
        size = status.st_size
        if size < at_least:
            raise FileChanged("Another program has cut the file short")
        start = max(size - ALWAYS_COMPARED, 0) if _times(status) == self._times else 0
        if size > len(self._known) or self._read(start, size) != self._known[start:size]:
            raise FileChanged("Another program has written to the file")
        self._times = _times(status)
        return size

    def _trim(self) -> None:
        """Drop what is left of an unfinished write."""
        if self._check_bytes(at_least=self.size) > self.size:
            os.ftruncate(self._open(), self.size)
            disk.sync(self._open())
        del self._known[self.size :]

    def _read(self, start: int, end: int) -> bytes:
        os.lseek(self._open(), start, os.SEEK_SET)
        data = b""
        while chunk := os.read(self._open(), end - start - len(data)):
            data += chunk
        return data

    def _write(self, data: bytes) -> None:
        descriptor = self._open()
        os.lseek(descriptor, self.size, os.SEEK_SET)
        # Known beforehand, since a write that fails may have written some of it.
        self._known += data
        unwritten = memoryview(data)
        while unwritten:
            written = os.write(descriptor, unwritten)
            if not written:
                raise OSError(errno.EIO, "The disk takes no more")
            unwritten = unwritten[written:]
        if data:
            _backdate(descriptor)
        self._times = _times(os.fstat(descriptor))


def _backdate(descriptor: int) -> None:
    """Set a file back a nanosecond, so that a write in the same tick of the clock moves it."""
    if os.utime in os.supports_fd:
        with suppress(OSError):
            status = os.fstat(descriptor)
            os.utime(descriptor, ns=(status.st_atime_ns, status.st_mtime_ns - 1))


def _times(status: os.stat_result) -> tuple[int, int]:
    # `cp -p` puts the first back; on Unix, nothing can put back the second.
    return status.st_mtime_ns, status.st_ctime_ns
