"""What one shared table keeps out of its save, which may be sent on: its codes, and its port.

It is all in one folder that only the user can read:

    sharing/host_key              one for every table, so that no guest's ssh sees it change
    sharing/lines.json            each person's line, which `club_lines` keeps
    sharing/SESSION/N.json        a table's own codes, its place, and its guests' settings
    sharing/SESSION/N.lock        held while the table is open, and never by a dead process

SESSION comes from the seed and the start, so it follows a save under any name, but not a branch.
N tells apart copies that were open at once, and sessions begun in one second with one `--seed`.
"""

import os
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Self

import msgspec

from engine.options import Value
from engine.session.log import Guest
from saves import disk, library
from saves.invitations import explained, folder, read, write_privately
from tui.host.guests import Invitations
from tui.ssh.addresses import ListenAddress, addresses_of
from tui.ssh.club_lines import read_lines
from tui.ssh.codes import new_code

_LOCK_TRIES, _LOCK_PAUSE = 50, 0.01


class StoredInvitations(msgspec.Struct, kw_only=True):
    """A table's file. Whatever belongs to a seat is kept under the seat's name."""

    lines: dict[str, str] = {}
    """The club's line that each seat last had here. Any other is a new code for that seat."""
    passes: dict[str, str] = {}
    """Codes for this table alone, which an owner who is a guest may see in place of a line."""
    seats: dict[str, str] = {}
    """Codes for this table alone, as Bones 1 gave them to every guest."""
    watch: str = msgspec.field(default_factory=new_code)
    gm: str = msgspec.field(default_factory=new_code)
    owner: str = msgspec.field(default_factory=new_code)
    settings: dict[str, dict[str, Value]] = {}
    """By code, so that whoever gets a new code starts afresh."""
    fingerprint: str = ""
    save: bytes = b""
    """The save's path, from the Bones folder if it is inside it."""
    place: ListenAddress = msgspec.field(default_factory=ListenAddress)
    is_headless: bool = False
    """These last three are as the table was last opened."""

    @property
    def save_path(self) -> Path:
        return library.home() / os.fsdecode(self.save)

    def holders(self) -> dict[str, Guest]:
        """Say whose place each of this table's own codes opens."""
        seats = (*self.seats.items(), *self.passes.items())
        others = {getattr(self, kind): Guest(kind) for kind in ("watch", "gm", "owner")}
        return {code: Guest("seat", name) for name, code in seats} | others

    def invitations(self, guests: Iterable[Guest], *, passes: bool = False) -> Invitations:
        """Give the invitations of those who have a code: a seat's line, or else its pass."""
        club = read_lines()

        def code_of(guest: Guest) -> str | None:
            if guest.kind != "seat":
                return str(getattr(self, guest.kind))
            if passes:
                return self.passes.get(guest.name)
            return club.code_of(guest.name) or self.seats.get(guest.name)

        return Invitations(
            addresses=tuple(addresses_of(self.place)),
            port=self.place.port,
            fingerprint=self.fingerprint,
            codes={guest: code for guest in guests if (code := code_of(guest))},
        )

    def withdraw_codes(self, guest: Guest) -> None:
        """Stop this table's own codes for a place from working."""
        for code in [code for code, holder in self.holders().items() if holder == guest]:
            self.settings.pop(code, None)
        if guest.kind == "seat":
            for codes in (self.lines, self.passes, self.seats):
                codes.pop(guest.name, None)
        else:
            setattr(self, guest.kind, new_code())


class InvitationStore:
    def __init__(self, path: Path, entries: StoredInvitations) -> None:
        self._path, self.entries = path, entries
        self._lock: int | None = None

    @classmethod
    def find(cls, identity: str, save: Path) -> Self | None:
        """Find the save's own file; or else, as after a rename, its session's latest."""
        own = _kept_path(save)

        def fit(store: Self) -> tuple[bool, bool, int]:
            entries, number = store.entries, int(store._path.stem)
            if not entries.save:
                # Bones 1 noted no path, and numbered the file by the save's inode.
                return number == save.stat().st_ino, True, number
            return entries.save == own, not entries.save_path.exists(), number

        with explained(save):
            return max(cls._read_all(_files_of(identity)), key=fit, default=None)

    @classmethod
    def for_opening(cls, identity: str, save: Path, *, is_new: bool) -> Self:
        """Give the file for a table about to open. A copy of an open one gets its own."""
        found = store = None if is_new else cls.find(identity, save)
        if store is None or store.is_open():
            number = max((int(path.stem) for path in _files_of(identity)), default=0) + 1
            entries = StoredInvitations(place=read_lines().place)
            if found:
                entries.lines = found.entries.seats | found.entries.lines
            store = cls(folder() / identity / f"{number}.json", entries)
        store.entries.save = _kept_path(save)
        return store

    @classmethod
    def of_open_tables(cls) -> list[Self]:
        with explained(folder()):
            locks = sorted(folder().glob("*/*.lock"))
        return cls._read_all(each.with_suffix(".json") for each in locks if _is_held(each))

    @classmethod
    def _read_all(cls, paths: Iterable[Path]) -> list[Self]:
        return [cls(path, entries) for path in paths if (entries := read(path, StoredInvitations))]

    def store(self) -> None:
        write_privately(self._path, msgspec.json.encode(self.entries))

    def is_open(self) -> bool:
        return _is_held(self._path.with_suffix(".lock"))

    def hold_open(self) -> None:
        self._lock = _open_lock(self._path.with_suffix(".lock"))
        # `bones invitations` holds it for an instant, and scripts call that in a loop.
        for _ in range(_LOCK_TRIES):
            if disk.try_lock(self._lock):
                return
            time.sleep(_LOCK_PAUSE)

    def close(self) -> None:
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None


def _files_of(identity: str) -> list[Path]:
    with explained(folder()):
        return [path for path in (folder() / identity).glob("*.json") if path.stem.isdecimal()]


def _kept_path(save: Path) -> bytes:
    """Give a save's path in a form that still holds in a copy of the Bones folder."""
    path = save.resolve()
    with suppress(ValueError):
        path = path.relative_to(library.home().resolve())
    return os.fsencode(path)


def _is_held(lock: Path) -> bool:
    descriptor = _open_lock(lock)
    try:
        return not disk.try_lock(descriptor)
    finally:
        os.close(descriptor)


def _open_lock(path: Path) -> int:
    with explained(path):
        return os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
