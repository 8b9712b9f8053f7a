"""Files of what can be worked out again. They may be lost or damaged at any time."""

import zlib
from collections.abc import Callable
from contextlib import suppress
from hashlib import blake2b
from io import BytesIO
from pathlib import Path
from typing import Any, Generic, TypeVar

from msgspec import Struct, msgpack

from engine import games
from engine.session.session import Session
from saves import library, side_files
from saves.errors import SaveError, shown
from saves.reading import opened, read

T = TypeVar("T")

Progress = Callable[[int, int], None]
"""Told how many saves have been read, and of how many. If it raises, the work so far is kept."""

_LARGEST_FILE = 64 * side_files.MB
_CHECKSUM_BYTES = 4


class CacheFile(Generic[T]):
    """One value in a checksummed file. Trouble with the file is never an error, only a miss."""

    def __init__(self, name: str, edition: object, kind: type[T]) -> None:
        """Set up a cache at `name` in the library. Change `edition` when old values go wrong."""
        self._name, self._kind = name, kind
        self._edition = zlib.crc32(msgpack.encode(edition))

    def read(self) -> T | None:
        with suppress(SaveError):
            return side_files.read(library.home() / self._name, self._decode, _LARGEST_FILE)
        return None

    def write(self, value: T) -> None:
        with suppress(OSError, SaveError, OverflowError):
            body = msgpack.encode(value)
            # It may hold what the seats keep secret, such as their skills and hands.
            side_files.write(library.home() / self._name, self._checksum(body) + body, private=True)

    def _decode(self, data: bytes) -> T | None:
        checksum, body = data[:_CHECKSUM_BYTES], data[_CHECKSUM_BYTES:]
        return msgpack.decode(body, type=self._kind) if checksum == self._checksum(body) else None

    def _checksum(self, body: bytes) -> bytes:
        """Sum the edition too, so that another edition's file fails as a damaged one does."""
        return zlib.crc32(body, self._edition).to_bytes(_CHECKSUM_BYTES, "big")


class Derived(Struct, Generic[T], frozen=True):
    save: library.SaveFile
    value: T | None
    error: SaveError | None = None
    """Why there is no value."""


class Cache(Generic[T]):
    """A value derived from each save, kept under a hash of the save's bytes.

    A file's size and times would not do: it can be rewritten within one tick of the clock.
    """

    def __init__(self, name: str, edition: int, kind: type[T], derive: Callable[[Session], T]):
        """Set up a cache of `kind`, any type that msgspec reads.

        Raise `edition` whenever `derive` changes its answers.
        """
        by_hash: Any = dict[bytes, kind]  # type: ignore[valid-type]
        self._file = CacheFile[dict[bytes, T]](f"cache/{name}", (edition, games.NAMES), by_hash)
        self._derive = derive

    def every(self, progress: Progress = lambda done, total: None) -> list[Derived[T]]:
        """Give each save's value, the latest first. Only those that have changed are replayed."""
        saves, known = library.found(), self._file.read() or {}
        values: dict[bytes, T] = {}
        every: list[Derived[T]] = []
        try:
            for save in saves:
                try:
                    with opened(save.path) as file:
                        data = file.read()
                    key = blake2b(data, digest_size=16).digest()
                    if key in known:
                        values[key] = known[key]
                    else:
                        progress(len(every), len(saves))
                        values[key] = self._value_of(data, save.path)
                    every.append(Derived(save, values[key]))
                except SaveError as error:
                    every.append(Derived(save, None, error))
        finally:
            # Only a whole reading shows which of the old values are no longer wanted.
            kept = values if len(every) == len(saves) else known | values
            if kept.keys() != known.keys():
                self._file.write(kept)
        return every

    def _value_of(self, data: bytes, path: Path) -> T:
        session = read(BytesIO(data), path).session
        try:
            return self._derive(session)
        except (ArithmeticError, AssertionError, LookupError, TypeError, ValueError) as error:
            # Loading does not judge a save's steps, so a forged one may get this far.
            raise SaveError(
                f"{shown(path)} holds something that cannot happen. `bones verify` says what."
            ) from error
