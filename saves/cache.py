"""What is derived from every save, remembered in a file that may be lost or spoiled at any time."""

import os
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Generic, TypeVar

from msgspec import DecodeError, Struct, msgpack

from engine import games
from engine.session import Session
from saves import library
from saves.errors import NoHome, SaveError, shown
from saves.reading import load

T = TypeVar("T")

Progress = Callable[[int, int], None]
"""Told how many saves have been read, and of how many. If it raises, the work so far is kept."""

_CHECKSUM_BYTES = 4


class Derived(Struct, Generic[T], frozen=True):
    save: library.Found
    value: T | None
    error: SaveError | None = None
    """Why there is no value."""


class Cache(Generic[T]):
    def __init__(self, name: str, edition: int, kind: type[T], derive: Callable[[Session], T]):
        """`kind` is any that msgspec reads. Raise `edition` whenever `derive` answers otherwise."""
        self._name, self._derive = name, derive
        self._edition = zlib.crc32(msgpack.encode([edition, games.NAMES]))
        self._kind: Any = dict[bytes, tuple[library.Stamp, kind]]  # type: ignore[valid-type]

    def every(self, progress: Progress = lambda done, total: None) -> list[Derived[T]]:
        """For each save, the latest first. Only those that have changed are read."""
        saves = {os.fsencode(save.file): save for save in library.found()}
        known = self._recall()
        kept = {
            key: was for key, was in known.items() if key in saves and was[0] == saves[key].stamp
        }
        changed = len(kept) < len(known)
        errors: dict[bytes, SaveError] = {}
        try:
            for done, key in enumerate([key for key in saves if key not in kept], len(kept)):
                progress(done, len(saves))
                try:
                    kept[key] = saves[key].stamp, self._read(saves[key])
                    changed = True
                except SaveError as error:
                    errors[key] = error
        finally:
            if changed:
                self._remember(kept)
        return [
            Derived(save, kept[key][1]) if key in kept else Derived(save, None, errors[key])
            for key, save in saves.items()
        ]

    def _read(self, save: library.Found) -> T:
        session = load(save.path).session
        try:
            return self._derive(session)
        except (ArithmeticError, AssertionError, LookupError, TypeError, ValueError) as error:
            # Loading does not judge a save's steps, so a forged one may get this far.
            raise SaveError(
                f"{shown(save.path)} holds something that cannot happen. `bones verify` says what."
            ) from error

    def _file(self) -> Path:
        return library.home() / "cache" / self._name

    def _checksum(self, body: bytes) -> bytes:
        """Another edition's file fails it, as a damaged one does."""
        return zlib.crc32(body, self._edition).to_bytes(_CHECKSUM_BYTES, "big")

    def _recall(self) -> dict[bytes, tuple[library.Stamp, T]]:
        with suppress(OSError, NoHome, DecodeError):
            whole = self._file().read_bytes()
            checksum, body = whole[:_CHECKSUM_BYTES], whole[_CHECKSUM_BYTES:]
            if checksum == self._checksum(body):
                return dict(msgpack.decode(body, type=self._kind))
        return {}

    def _remember(self, values: dict[bytes, tuple[library.Stamp, T]]) -> None:
        """Where it cannot be written, the saves are read again next time."""
        with suppress(OSError, NoHome, OverflowError):
            file, body = self._file(), msgpack.encode(values)
            # It holds what the seats keep secret, such as their skills.
            file.parent.mkdir(mode=0o700, exist_ok=True)
            file.write_bytes(self._checksum(body) + body)
