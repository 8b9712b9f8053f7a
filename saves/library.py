"""The folder of a player's sessions, and the names that they go by."""

import os
import re
import shlex
import sys
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime
from itertools import count
from pathlib import Path
from urllib.parse import unquote

from engine.errors import Refused
from engine.records import Record
from engine.session.log import Entry
from engine.text import checked_name, escape_controls, quoted, visible_name
from saves import disk, side_files
from saves.errors import NoHome, NotSaved, SaveError, reason, shown
from saves.journal import Journal, SaveExists

SUFFIX = ".bones"
LONGEST_NAME = 40

_LONGEST_PATH = 500
_DATED_NAME = r"[0-9]{4}-[0-9]{2}-[0-9]{2}-[a-z0-9-]+"
_ELSEWHERE = "elsewhere"
# What some system would read as a path, a hidden file or a device is percent-encoded.
_DEVICES = r"con|conin\$|conout\$|prn|aux|nul|(com|lpt)[0-9¹²³]"
_UNSAFE = rf'(?i)[%/\\:*?"<>|]|^\.|^(?=({_DEVICES}) *(\.|$)).'


class SaveFile(Record):
    """An unopened save. Its path and name are made when wanted, as a thousand are slow."""

    written: int
    """When it was last written, in nanoseconds since 1970."""
    file: str

    @property
    def path(self) -> Path:
        return Path(self.file)

    @property
    def name(self) -> str:
        return name_of(self.path)

    @property
    def played(self) -> datetime:
        try:
            return datetime.fromtimestamp(self.written / 1e9)
        except (OSError, OverflowError, ValueError):
            return datetime.now()


def home() -> Path:
    """The library's folder. Without one, saves can still be made and opened by their paths."""
    try:
        if chosen := os.environ.get("BONES_HOME"):
            return Path(chosen).expanduser()
        from platformdirs import user_data_path

        return user_data_path("bones", appauthor=False).expanduser()
    except RuntimeError:
        raise NoHome from None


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
    """Every save in the library, and the last one made elsewhere; the latest first."""
    saves = []
    for file in _files():
        with suppress(OSError, ValueError):
            status = os.stat(file)  # noqa: PTH116 - a Path each is slow
            saves.append(SaveFile(status.st_mtime_ns, file))
    return sorted(saves, key=lambda save: (save.written, save.file), reverse=True)


def is_empty() -> bool:
    return not any(map(os.path.exists, _files()))


def sessions() -> list[Path]:
    return [save.path for save in found()]


def latest() -> Path | None:
    return next((save.path for save in found()), None)


def find(save: str | None) -> Path:
    """Find a save by its path or its name; the latest for None."""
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
    name = f"{date.today()}-{label}"
    numbers = count(2)
    candidate = name
    while True:
        with suppress(SaveExists):
            return Journal.create(_path_for(candidate), log)
        candidate = f"{name}-{next(numbers)}"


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
    try:
        if os.access(path, os.W_OK):
            Journal.claim(path).close()
        path.unlink()
    except OSError as error:
        raise SaveError(f"Cannot delete {shown(path)}: {reason(error)}.") from error


def _path_for(name: str) -> Path:
    return home() / _file_name(name)


def _file_name(name: str) -> str:
    return re.sub(_UNSAFE, lambda found: f"%{ord(found[0]):02X}", name) + SUFFIX


def _is_in_library(path: Path) -> bool:
    with suppress(NoHome):
        return path.parent == home()
    return False


def _files() -> set[str]:
    paths: set[str] = set()
    with suppress(OSError, NoHome), os.scandir(home()) as folder:
        paths = {each.path for each in folder if each.name.endswith(SUFFIX) and each.is_file()}
    if elsewhere := _elsewhere():
        paths.add(elsewhere)
    return paths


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
