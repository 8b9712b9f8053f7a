"""Stores each person's code, and the port, so that their line opens every table of the club."""

from collections.abc import Iterator
from contextlib import contextmanager

import msgspec

from engine.options import Value
from engine.text import folded
from saves import disk, side_files
from saves.book import book_or_blank
from saves.invitations import explained, folder, read, write_privately
from tui.ssh.addresses import ListenAddress
from tui.ssh.codes import new_code

_FILE = "lines.json"


class ClubLines(msgspec.Struct, kw_only=True):
    codes: dict[str, str] = {}
    """By the name that each was made for. Renames are followed on reading, and can be undone."""
    place: ListenAddress = msgspec.field(default_factory=ListenAddress)
    """Where a new table listens, unless it is told otherwise."""
    settings: dict[str, dict[str, Value]] = {}
    """By code, so that whoever gets a new code starts afresh."""

    def code_of(self, name: str) -> str | None:
        """Give a person's code. After a merge they have two, and either opens their seat."""
        return next((self.codes[each] for each in self._names_of(name)), None)

    def holder_of(self, code: str) -> str | None:
        return next((name for name, each in self.codes.items() if each == code), None)

    def replace_code(self, name: str) -> str:
        """Give a person a new code, in place of any that they have."""
        for each in self._names_of(name):
            self.settings.pop(self.codes.pop(each), None)
        self.codes[name] = new_code()
        return self.codes[name]

    def _names_of(self, name: str) -> list[str]:
        """List the person's names that have a code, starting with this one."""
        names = same_person(name, [*self.codes])
        return sorted(names, key=lambda each: folded(each) != folded(name))


def same_person(name: str, names: list[str]) -> list[str]:
    """Pick out the names that the club, after its renames, takes for this person's."""
    person = book_or_blank()[0].person
    return [each for each in names if folded(person(each)) == folded(person(name))]


def present_name(name: str) -> str:
    return book_or_blank()[0].person(name)


def read_lines() -> ClubLines:
    return read(folder() / _FILE, ClubLines) or ClubLines()


@contextmanager
def changing_lines() -> Iterator[ClubLines]:
    """Read the lines, and store what is done to them. Other tables wait meanwhile."""
    path = folder() / _FILE
    with explained(path):
        disk.make_folder(folder(), private=True)
        with side_files.locked(path):
            lines = read_lines()
            yield lines
            write_privately(path, msgspec.json.encode(lines))
