"""The record of training. Nothing can make it again, so a damaged one is never overwritten."""

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import date
from itertools import count
from pathlib import Path

from msgspec import Struct, convert, field, json

from engine.errors import Refused
from engine.text import checked_name
from saves import library, side_files
from saves.errors import SaveError, reason, shown
from saves.side_files import Malformed

_LARGEST_FILE = 16 * side_files.MB


class Day(Struct, forbid_unknown_fields=True):
    tries: list[bool] = field(default_factory=list)
    """Whether the first try at each position was right."""
    in_streak: bool = False
    """Whether the five were finished on their own date, or before it."""


class Training(Struct, forbid_unknown_fields=True):
    solved: set[str] = field(default_factory=set)
    """Past mistakes that have been put right. Each is one person's move, so all share the set."""
    days: dict[date, Day] = field(default_factory=dict)
    owner: str = ""
    """Whose `days` are. Empty until they are written to once somebody has played a game."""
    others: dict[str, dict[date, Day]] = field(default_factory=dict)
    """Everyone else's days, by name."""


class TrainingFile:
    """The file of training results. Trouble with it is told to `notify`, and stops nothing."""

    def __init__(self, notify: Callable[[str], object]) -> None:
        self._notify = notify
        self._is_usable = True
        self.training = Training()
        with self._or_give_up():
            try:
                self._read()
            except Malformed:
                self.change(lambda training: None)  # Sets it aside, under the lock.

    def change(self, change: Callable[[Training], object]) -> None:
        """Change the record as it now is on the disk, since another Bones may be training too."""
        with ExitStack() as lock:
            with self._or_give_up():
                if self._is_usable:
                    lock.enter_context(side_files.locked(_path()))
                    self._read_or_set_aside()
            change(self.training)
            with self._or_give_up():
                if self._is_usable:
                    side_files.write(_path(), json.encode(self.training))

    def _read(self) -> None:
        self.training = side_files.read(_path(), _parse, _LARGEST_FILE) or self.training

    def _read_or_set_aside(self) -> None:
        try:
            self._read()
        except Malformed:
            names = (_path().with_name(f"training-damaged-{number}.json") for number in count(1))
            aside = _path().rename(next(name for name in names if not os.path.lexists(name)))
            self._notify(
                f"The record of training is damaged. It is set aside as {shown(aside)}, "
                "and a new one is begun."
            )

    @contextmanager
    def _or_give_up(self) -> Iterator[None]:
        try:
            yield
        except (OSError, SaveError) as error:
            self._is_usable = False
            why = f"{shown(_path())}: {reason(error)}." if isinstance(error, OSError) else error
            self._notify(
                f"The record of training cannot be kept. {why} Results last until you leave."
            )


def _path() -> Path:
    return library.home() / "training.json"


def _parse(data: bytes) -> Training:
    training = convert(json.decode(data), Training)
    try:
        for name in filter(None, (training.owner, *training.others)):
            checked_name(name)
    except Refused as error:
        raise ValueError(error) from None
    return training
