"""Guests' codes, and all else that a shared table keeps out of its save, which may be sent on.

It is all in one folder that only the user can read:

    sharing/host_key              one for every table, so that no guest's ssh sees it change
    sharing/SESSION/FILE.json     a table's codes, its place, and its guests' settings
    sharing/SESSION/FILE.lock     held while the table is open, and never by a dead process

SESSION comes from the seed and the start, so it follows a save under any name, but not a branch.
FILE, the save's inode, tells apart copies, and sessions begun in one second with one `--seed`.
"""

import os
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

import msgspec

from engine.options import Value
from engine.session.log import Guest
from saves import disk, side_files
from saves.errors import SaveError, reason, shown
from saves.invitations import folder, read
from tui.host.guests import Invitations
from tui.ssh.addresses import ListenAddress, addresses_of
from tui.ssh.codes import new_code

_LOCK_TRIES, _LOCK_PAUSE = 50, 0.01


class StoredInvitations(msgspec.Struct, kw_only=True):
    seats: dict[str, str] = {}
    """Each guest's code, by the name of their seat."""
    watch: str = msgspec.field(default_factory=new_code)
    gm: str = msgspec.field(default_factory=new_code)
    owner: str = msgspec.field(default_factory=new_code)
    is_headless: bool = False
    """As it was last opened."""
    place: ListenAddress = msgspec.field(default_factory=ListenAddress)
    """Where it last listened."""
    fingerprint: str = ""
    settings: dict[str, dict[str, Value]] = {}
    """By code, so that whoever gets a seat's new code starts afresh."""

    def codes(self) -> dict[Guest, str]:
        seats = {Guest("seat", name): code for name, code in self.seats.items()}
        others = {Guest("watch"): self.watch, Guest("gm"): self.gm, Guest("owner"): self.owner}
        return seats | others

    def invitations(self, guests: Iterable[Guest]) -> Invitations:
        """Give the invitations of those of these guests who have a code."""
        codes = self.codes()
        return Invitations(
            addresses=tuple(addresses_of(self.place)),
            port=self.place.port,
            fingerprint=self.fingerprint,
            codes={guest: codes[guest] for guest in guests if guest in codes},
        )

    def replace_code(self, guest: Guest) -> None:
        self.settings.pop(self.codes().get(guest, ""), None)
        if guest.kind == "seat":
            self.seats[guest.name] = new_code()
        else:
            setattr(self, guest.kind, new_code())


class InvitationStore:
    def __init__(self, path: Path, entries: StoredInvitations) -> None:
        self._path, self.entries = path, entries
        self._lock: int | None = None

    @classmethod
    def blank(cls, identity: str, save: Path) -> Self:
        with _explained(save):
            return cls(folder() / identity / f"{save.stat().st_ino}.json", StoredInvitations())

    @classmethod
    def find(cls, identity: str, save: Path) -> Self | None:
        """The save's own; or else, as after "save elsewhere", its session's latest."""
        own = cls.blank(identity, save)._path
        with _explained(own.parent):
            known = sorted(own.parent.glob("*.json"), key=lambda p: (p == own, p.stat().st_mtime))
        entries = read(known[-1], StoredInvitations) if known else None
        return cls(known[-1], entries) if entries else None

    @classmethod
    def to_reopen(cls, identity: str, save: Path) -> Self:
        """A copy of a save whose table is open gets codes of its own."""
        book = cls.find(identity, save)
        return book if book and not book.is_open() else cls.blank(identity, save)

    def store(self) -> None:
        _write_privately(self._path, msgspec.json.encode(self.entries))

    def is_open(self) -> bool:
        descriptor = self._open_lock()
        try:
            return not disk.try_lock(descriptor)
        finally:
            os.close(descriptor)

    def hold_open(self) -> None:
        self._lock = self._open_lock()
        # `bones invitations` holds it for an instant, and scripts call that in a loop.
        for _ in range(_LOCK_TRIES):
            if disk.try_lock(self._lock):
                return
            time.sleep(_LOCK_PAUSE)

    def close(self) -> None:
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None

    def _open_lock(self) -> int:
        path = self._path.with_suffix(".lock")
        with _explained(path):
            return os.open(path, os.O_RDWR | os.O_CREAT, 0o600)


def host_key_file(generate: Callable[[], bytes]) -> Path:
    path = folder() / "host_key"
    if not os.path.lexists(path):
        _write_privately(path, generate())
    return path


def _write_privately(path: Path, data: bytes) -> None:
    with _explained(path):
        disk.make_folder(folder(), private=True)
        side_files.write(path, data, private=True)


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SaveError(
            f"The guests' codes cannot be kept: {reason(error)} ({shown(path)}). "
            "Put that right, or set BONES_HOME to another folder."
        ) from error
