"""The folder of a player's sessions, and the names that they go by."""

import os
import re
import shlex
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime
from itertools import count
from pathlib import Path
from urllib.parse import unquote

from engine.errors import Refused
from engine.records import Record
from engine.session.log import SECOND, Entry
from engine.text import checked_name, escape_controls, quoted, visible_name
from saves import disk, side_files
from saves.cache_file import CacheFile
from saves.dating import Dating, checksum_of, dating_of
from saves.errors import NoHome, NotSaved, SaveError, reason, shown
from saves.home import home as home
from saves.journal import Journal, SaveExists
from saves.reading import opened

SUFFIX = ".bones"
LONGEST_NAME = 40

_LONGEST_PATH = 500
_DATED_NAME = r"[0-9]{4}-[0-9]{2}-[0-9]{2}-[a-z0-9-]+"
_ELSEWHERE = "elsewhere"
_DELETED = "deleted"
# What some system would read as a path, a hidden file or a device is percent-encoded.
_DEVICES = r"con|conin\$|conout\$|prn|aux|nul|(com|lpt)[0-9¹²³]"
_UNSAFE = rf'(?i)[%/\\:*?"<>|]|^\.|^(?=({_DEVICES}) *(\.|$)).'


_DATINGS = CacheFile("cache/dates", 1, dict[bytes, Dating])
_WORTH_CACHING = 20
"""Fewer saves than this are dated sooner than their cache is written."""


class SaveFile(Record):
    """A save that has not been replayed. Its path and name are made when wanted, to save time."""

    file: str
    checksum: bytes
    dating: Dating

    @property
    def path(self) -> Path:
        return Path(self.file)

    @property
    def name(self) -> str:
        return name_of(self.path)

    @property
    def played(self) -> datetime | None:
        date = self.dating.played
        return None if date is None else datetime.fromtimestamp(date // SECOND)


def name_of(path: Path) -> str:
    """What `bones saves` calls a save. One outside the library goes by its path."""
    if _is_in_library(path) and path.suffix == SUFFIX:
        return escape_controls(unquote(path.stem))
    return shown(path)


def argument_for(path: Path) -> str:
    """What to type, in any folder, for the save at an absolute path."""
    name = name_of(path)
    # A chosen name may also be a file's in some folder, and BONES_HOME be set for one command.
    if re.fullmatch(_DATED_NAME, name) and not os.environ.get("BONES_HOME"):
        return name
    return argument(Path(os.path.realpath(path)))


def found() -> list[SaveFile]:
    """Every save in the library, and the last one made elsewhere; the last played first."""
    known = _DATINGS.read() or {}
    saves = _dated(_files(), known)
    if sum(save.checksum not in known for save in saves) >= _WORTH_CACHING:
        _DATINGS.write({save.checksum: save.dating for save in saves})
    return saves


def _dated(files: Iterable[str], known: dict[bytes, Dating]) -> list[SaveFile]:
    saves = []
    for file in filter(os.path.exists, files):
        data = b""
        with suppress(SaveError), opened(Path(file)) as save:
            data = save.read()
        checksum = checksum_of(data)
        saves.append(SaveFile(file, checksum, known.get(checksum) or dating_of(data)))
    return sorted(saves, key=_recency, reverse=True)


def _recency(save: SaveFile) -> tuple[int, int, bytes, str]:
    """The key that orders saves: by date, then by entries, so that the longer copy wins."""
    return save.dating.played or 0, save.dating.entries, save.checksum, save.file


def is_empty() -> bool:
    return not any(map(os.path.exists, _files()))


def sessions() -> list[Path]:
    return [save.path for save in found()]


def latest() -> Path | None:
    """The session to continue: the last played. It is a branch only if there is nothing else."""
    saves = sorted(found(), key=lambda save: save.dating.is_branch)
    return saves[0].path if saves else None


def find(save: str | None) -> Path:
    """Find a save by its path or its name; the one to continue for None."""
    if save is None:
        if path := latest():
            return path
        home()  # Says so, if there is no folder to look in.
        raise SaveError("There are no saved sessions yet. Start one with `bones play farked`.")
    places = [Path(save), Path(save + SUFFIX)]
    with suppress(NoHome):
        places.insert(1, _path_for(save))
    # os.path answers False, where Path raises, for a name that is too long to be a file's.
    for wanted in (os.path.isfile, os.path.exists):
        if path := next(filter(wanted, places), None):
            return path
    # A file that was copied in, or named by an earlier release, may be spelled another way.
    if path := next((path for path in sessions() if name_of(path) == save), None):
        return path
    if any(each.name == save for each in deleted()):
        raise SaveError(f"{quoted(save)} has been deleted. `bones restore` brings it back.")
    raise SaveError(f"There is no save {quoted(save, 200)}. `bones saves` lists the sessions.")


def typed_path(text: str) -> Path:
    """A file's name as it was typed into Bones, where no shell has expanded its `~`."""
    try:
        return Path(checked_name(text, "A file's name", _LONGEST_PATH)).expanduser()
    except RuntimeError:
        raise Refused(f"{quoted(text)} starts with a home folder that does not exist.") from None


def create(log: Sequence[Entry], label: str, path: Path | None = None) -> Journal:
    """Create a save at `path`, or else in the library under today's date and the label."""
    if path is not None:
        journal = Journal.create(path, log)
        remember(path)
        return journal
    try:
        disk.make_folder(home())
    except OSError as error:
        raise NotSaved(home(), error) from error
    names = _numbered(f"{date.today()}-{label}")
    while True:
        with suppress(SaveExists):
            return Journal.create(home() / f"{next(names)}{SUFFIX}", log)


def remember(path: Path) -> None:
    """Let a save outside the library count as the latest. Play goes on if this fails."""
    with suppress(OSError, NoHome):
        real = path.resolve()
        is_listed = real.parent == home().resolve() and path.suffix == SUFFIX
        if not is_listed and str(real) != _elsewhere():
            side_files.write(home() / _ELSEWHERE, os.fsencode(real))


def rename(path: Path, name: str) -> Path:
    name = visible_name(name, "A session's name", LONGEST_NAME)
    target = path.with_name(_file_name(name))
    Journal.claim(path).close()
    try:
        if target.exists() and not target.samefile(path):
            raise Refused(f"There is already a session called {quoted(name)}.")
        path.rename(target)
        disk.sync_folder(target.parent)
    except OSError as error:
        raise SaveError(f"Cannot rename {shown(path)}: {reason(error)}.") from error
    remember(target)
    return target


def delete(path: Path) -> None:
    """Put a save among the deleted, from where `restore` brings it back."""
    try:
        if os.access(path, os.W_OK):
            Journal.claim(path).close()
        _move(path, home() / _DELETED)
    except OSError as error:
        raise SaveError(f"Cannot delete {shown(path)}: {reason(error)}.") from error


def deleted() -> list[SaveFile]:
    """The saves that can be brought back, the last played first."""
    return _dated(_saves_in(_DELETED), {})


def has_deleted() -> bool:
    return bool(_saves_in(_DELETED))


def restore(path: Path) -> Path:
    """Bring a deleted save back into the library, with a number if its name has been taken."""
    try:
        return _move(path, home())
    except OSError as error:
        raise SaveError(f"Cannot bring back {shown(path)}: {reason(error)}.") from error


def erase(path: Path) -> None:
    """Remove a deleted save for good."""
    try:
        path.unlink()
    except OSError as error:
        raise SaveError(f"Cannot erase {shown(path)}: {reason(error)}.") from error


def _move(path: Path, folder: Path) -> Path:
    """Move a save into a folder, and never over another."""
    import shutil

    disk.make_folder(folder)
    stem = path.name.removesuffix(SUFFIX)
    targets = (folder / f"{each}{SUFFIX}" for each in _numbered(stem))
    target = next(each for each in targets if not os.path.lexists(each))
    shutil.move(path, target)
    disk.sync_folder(folder)
    return target


def _numbered(name: str) -> Iterator[str]:
    yield name
    yield from (f"{name}-{number}" for number in count(2))


def _path_for(name: str) -> Path:
    return home() / _file_name(name)


def _file_name(name: str) -> str:
    return re.sub(_UNSAFE, lambda found: f"%{ord(found[0]):02X}", name) + SUFFIX


def _is_in_library(path: Path) -> bool:
    with suppress(NoHome):
        return path.parent in (home(), home() / _DELETED)
    return False


def _files() -> set[str]:
    return _saves_in("") | set(filter(None, [_elsewhere()]))


def _saves_in(subfolder: str) -> set[str]:
    with suppress(OSError, NoHome), os.scandir(home() / subfolder) as folder:
        return {each.path for each in folder if each.name.endswith(SUFFIX) and each.is_file()}
    return set()


def _elsewhere() -> str | None:
    with suppress(SaveError):
        return side_files.read(home() / _ELSEWHERE, os.fsdecode)
    return None


def argument(path: Path) -> str:
    text = str(path)
    if sys.platform == "win32":
        return f'"{escape_controls(text)}"'
    if text.isprintable():
        return shlex.quote(text)
    # Printed as they are, control characters would act on the terminal.
    return "$'" + "".join(map(_escaped, os.fsencode(text))) + "'"


def _escaped(byte: int) -> str:
    plain = ord(" ") <= byte <= ord("~") and chr(byte) not in "'\\!"
    return chr(byte) if plain else f"\\{byte:03o}"
