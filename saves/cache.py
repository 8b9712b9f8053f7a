"""A value derived from each save, which is worked out again only if the save has changed."""

from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from typing import Any, Generic, TypeVar

from msgspec import Struct

from engine import games
from engine.rivals import RIVALS
from engine.session.session import Session
from saves import library
from saves.cache_file import CacheFile
from saves.dating import checksum_of
from saves.errors import SaveError, shown
from saves.reading import opened, read

T = TypeVar("T")

Progress = Callable[[int, int], None]
"""Told how many saves have been read, and of how many. If it raises, the work so far is kept."""


class Derived(Struct, Generic[T], frozen=True):
    save: library.SaveFile
    value: T | None
    error: SaveError | None = None
    """Why there is no value."""


class Cache(Generic[T]):
    """A value derived from each save, kept under a hash of the save's bytes."""

    def __init__(
        self,
        name: str,
        edition: int,
        kind: type[T],
        derive: Callable[[Session], T],
        saves: Callable[[], list[library.SaveFile]] = library.found,
    ):
        """Set up a cache of `kind`, any type that msgspec reads.

        Raise `edition` whenever `derive` changes its answers.
        """
        by_hash: Any = dict[bytes, kind]  # type: ignore[valid-type]
        made_for = edition, games.NAMES, [(key, rival.habit) for key, rival in RIVALS.items()]
        self._file = CacheFile[dict[bytes, T]](f"cache/{name}", made_for, by_hash)
        self._derive, self._saves = derive, saves

    def every(self, progress: Progress = lambda done, total: None) -> list[Derived[T]]:
        """Give each save's value, the latest first. Only those that have changed are replayed."""
        saves, known = self._saves(), self._file.read() or {}
        values: dict[bytes, T] = {}
        every: list[Derived[T]] = []
        try:
            for save in saves:
                try:
                    if (key := save.checksum) in known:
                        values[key] = known[key]
                    else:
                        with opened(save.path) as file:
                            data = file.read()
                        progress(len(every), len(saves))
                        # A table may have added to it since it was listed.
                        key = checksum_of(data)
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
