"""The codes that an open table takes: its own, and the lines of everyone in the club."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from copy import deepcopy

from engine.errors import Refused
from engine.options import Options, resolve
from engine.session.log import Guest
from saves.errors import SaveError
from tui import settings
from tui.club.saved import read_club
from tui.host.guests import Invitations
from tui.ssh.club_lines import ClubLines, changing_lines, present_name, read_lines, same_person
from tui.ssh.codes import matching, new_code
from tui.ssh.invitation_store import InvitationStore, StoredInvitations


class TableCodes:
    """Keeps a table's codes for its host, and recognises them for its server.

    The club's lines are read whenever they are needed, since another table may have changed them.
    """

    def __init__(self, store: InvitationStore) -> None:
        self.store = store

    # What the host asks.

    def invitations(self, guests: Iterable[Guest]) -> Invitations:
        guests, entries = list(guests), self.store.entries
        with _refusing():
            for name in (guest.name for guest in guests if guest.name):
                if name not in entries.seats and not read_lines().code_of(name):
                    with changing_lines() as club:
                        if not club.code_of(name):
                            club.replace_code(name)
                if name not in entries.seats and name not in entries.lines:
                    with self._changing():
                        entries.lines[name] = read_lines().code_of(name) or ""
            return entries.invitations(guests)

    def passes(self, guests: Iterable[Guest]) -> Invitations:
        guests = list(guests)
        if lacking := {guest.name for guest in guests if guest.name} - {*self.store.entries.passes}:
            with self._changing() as entries:
                entries.passes.update({name: new_code() for name in lacking})
        with _refusing():
            return self.store.entries.invitations(guests, passes=True)

    def has_line(self, name: str) -> bool:
        with _refusing():
            return read_lines().code_of(name) is not None

    def club_has(self, name: str) -> bool:
        played = [each.player.name for each in read_club().members]
        return self.has_line(name) or bool(same_person(name, played))

    def replace_code(self, guest: Guest) -> None:
        with self._changing() as entries:
            entries.withdraw_codes(guest)
            if guest.name:
                with changing_lines() as club:
                    entries.lines[guest.name] = club.replace_code(guest.name)

    def withdraw_codes(self, guest: Guest) -> None:
        with self._changing() as entries:
            entries.withdraw_codes(guest)

    # What the server asks.

    def recognise(self, typed: str) -> str | None:
        return matching(typed, [*self.store.entries.holders(), *_lines_or_none().codes.values()])

    def holder_of(self, code: str, seats: list[str]) -> Guest | None:
        """Say whose a code is. A person is named as in `seats`, if they are among them."""
        if guest := self.store.entries.holders().get(code):
            return guest
        if (name := _lines_or_none().holder_of(code)) is None:
            return None
        return Guest("seat", next(iter(same_person(name, seats)), present_name(name)))

    def is_new_to(self, guest: Guest, code: str) -> bool:
        """Say whether this is a line that the seat has not had here, such as one made elsewhere."""
        entries = self.store.entries
        return code not in entries.holders() and entries.lines.get(guest.name) != code

    def note_use(self, guest: Guest, code: str) -> None:
        """Note that a code has opened a place. A person's own line puts an end to their pass."""
        name, entries = guest.name, self.store.entries
        is_line = code not in entries.holders()
        if is_line and (name in entries.passes or entries.lines.get(name) != code):
            with self._changing():
                entries.lines[name] = code
                entries.passes.pop(name, None)

    def settings_of(self, code: str) -> Options:
        with suppress(KeyError, Refused):
            kept = _lines_or_none().settings | self.store.entries.settings
            return resolve(settings.SETTINGS, kept[code], "")
        return settings.default_settings()

    def keep_settings(self, code: str, chosen: Options) -> bool:
        """Store a guest's settings, and say if it could be done. Spectators' last for a visit."""
        entries = self.store.entries
        try:
            if code not in entries.holders():
                with changing_lines() as club:
                    club.settings[code] = dict(chosen)
            elif code != entries.watch:
                with self._changing():
                    entries.settings[code] = dict(chosen)
        except (Refused, SaveError):
            return False
        return True

    @contextmanager
    def _changing(self) -> Iterator[StoredInvitations]:
        """Store what is done to the table's own file, or else take it back and refuse."""
        store, before = self.store, deepcopy(self.store.entries)
        try:
            with _refusing():
                yield store.entries
                store.store()
        except Refused:
            store.entries = before
            raise


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except SaveError as error:
        # The cause names a path, and the owner may be a guest.
        raise Refused("The host cannot store the codes, so the old ones still hold.") from error


def _lines_or_none() -> ClubLines:
    """Read the club's lines. While they cannot be read, none of them opens anything."""
    try:
        return read_lines()
    except SaveError:
        return ClubLines()
