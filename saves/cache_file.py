"""A file of what can be worked out again. It may be lost or damaged at any time."""

import zlib
from contextlib import suppress
from typing import Generic, TypeVar

from msgspec import msgpack

from saves import side_files
from saves.errors import SaveError
from saves.home import home

T = TypeVar("T")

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
            return side_files.read(home() / self._name, self._decode, _LARGEST_FILE)
        return None

    def write(self, value: T) -> None:
        with suppress(OSError, SaveError, OverflowError):
            body = msgpack.encode(value)
            # It may hold what the seats keep secret, such as their skills and hands.
            side_files.write(home() / self._name, self._checksum(body) + body, private=True)

    def _decode(self, data: bytes) -> T | None:
        checksum, body = data[:_CHECKSUM_BYTES], data[_CHECKSUM_BYTES:]
        return msgpack.decode(body, type=self._kind) if checksum == self._checksum(body) else None

    def _checksum(self, body: bytes) -> bytes:
        """Sum the edition too, so that another edition's file fails as a damaged one does."""
        return zlib.crc32(body, self._edition).to_bytes(_CHECKSUM_BYTES, "big")
