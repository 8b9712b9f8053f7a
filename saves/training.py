"""The record of training. Nothing can make it again, so a damaged one is never overwritten."""

import os
from collections.abc import Callable
from datetime import date, timedelta
from itertools import count
from pathlib import Path

from msgspec import DecodeError, Struct, field, json

from saves import disk, library
from saves.errors import NoHome, reason, shown


class Day(Struct, forbid_unknown_fields=True):
    tries: list[bool] = field(default_factory=list)
    """Whether the first try at each position was right."""
    in_streak: bool = False
    """It was finished on its own date."""


class Training(Struct, forbid_unknown_fields=True):
    solved: set[str] = field(default_factory=set)
    """Past mistakes that have been put right."""
    days: dict[date, Day] = field(default_factory=dict)

    def streak(self, today: date) -> int:
        """Today's five may be still to come."""
        kept = {day for day, result in self.days.items() if result.in_streak}
        last = today if today in kept else today - timedelta(1)
        return next(back for back in count() if last - timedelta(back) not in kept)


class TrainingFile:
    """Trouble with the file never stops training: it is told to `notify`, once."""

    def __init__(self, notify: Callable[[str], object]) -> None:
        self._notify = notify
        self._is_usable = True
        self.training = Training()
        self._read()

    def change(self, change: Callable[[Training], object]) -> None:
        """It is read again first, since another Bones may have written to it."""
        self._read()
        change(self.training)
        if self._is_usable:
            try:
                _write(_path(), json.encode(self.training))
            except OSError as error:
                self._give_up(error)

    def _read(self) -> None:
        try:
            if self._is_usable and _path().exists():
                self._decode(_path())
        except (OSError, NoHome) as error:
            self._give_up(error)

    def _decode(self, path: Path) -> None:
        try:
            self.training = json.decode(path.read_bytes(), type=Training)
        except (DecodeError, UnicodeError):
            names = (path.with_name(f"training-damaged-{number}.json") for number in count(1))
            aside = path.rename(next(name for name in names if not os.path.lexists(name)))
            self._notify(
                f"The record of training is damaged. It is set aside as {shown(aside)}, "
                "and a new one is begun."
            )

    def _give_up(self, error: OSError | NoHome) -> None:
        self._is_usable = False
        why = reason(error) if isinstance(error, OSError) else "there is no folder for it"
        self._notify(f"The record of training cannot be kept: {why}. Results last until you leave.")


def _path() -> Path:
    return library.home() / "training.json"


def _write(path: Path, data: bytes) -> None:
    """Whole, or not at all."""
    disk.make_folder(path.parent)
    draft = path.with_suffix(f".{os.getpid()}")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            disk.sync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
