"""A save that is open for writing. Only one process at a time can have it so."""

import errno
import os
from collections.abc import Sequence
from contextlib import ExitStack
from io import BytesIO
from pathlib import Path

from engine.errors import Impossible, Refused
from engine.session.log import Entry
from saves import disk, frames
from saves.codec import encode_checked
from saves.errors import NotSaved, SaveError, reason, shown
from saves.own_file import AppendOnlyFile, FileChanged
from saves.reading import Loaded, check_file, read


class SaveExists(Refused):
    """There is already a file where a new save was to go."""


class Journal:
    def __init__(self, path: Path, file: AppendOnlyFile) -> None:
        self.path = path
        """The path as it was given, which is how messages name it."""
        self.file = file
        self._frames = 0

    @classmethod
    def create(cls, path: Path, log: Sequence[Entry]) -> "Journal":
        """Write a log to a new file, which never replaces another and is whole or not there."""
        try:
            file = AppendOnlyFile(path, os.O_CREAT | os.O_EXCL)
        except FileExistsError:
            raise SaveExists(
                f"{shown(path)} exists, and is never overwritten. Resume it, or name another file."
            ) from None
        except OSError as error:
            raise NotSaved(path, error) from error
        journal = cls(path, file)
        with ExitStack() as on_failure:
            on_failure.callback(file.discard)
            try:
                if not file.try_lock():
                    raise OSError(errno.EBUSY, "Another table opened the file as it was made")
                file.append(frames.HEADING + journal._framed(log))
                journal._frames = len(log)
                disk.sync_folder(path.parent)
            except OSError as error:
                raise NotSaved(path, error) from error
            on_failure.pop_all()
        return journal

    @classmethod
    def claim(cls, path: Path) -> "Journal":
        """Hold an existing file against other writers, without reading it."""
        with ExitStack() as on_failure:
            try:
                journal = cls(path, AppendOnlyFile(path))
                on_failure.callback(journal.close)
                locked = journal.file.try_lock()
            except OSError as error:
                raise SaveError(
                    f"Cannot write to {shown(path)}: {reason(error)}.\n"
                    "It can still be replayed; `bones recover` makes a copy to play on."
                ) from error
            if not locked:
                raise SaveError(
                    f"{shown(path)} is open at another table. Leave that one first; replay and "
                    "show work meanwhile."
                )
            on_failure.pop_all()
        return journal

    @classmethod
    def resume(cls, path: Path) -> tuple["Journal", Loaded]:
        """Open a save to play on, trimming a torn tail."""
        check_file(path)
        journal = cls.claim(path)
        with ExitStack() as on_failure:
            on_failure.callback(journal.close)
            try:
                loaded = read(BytesIO(journal.file.adopt()), path)
                journal._frames = len(loaded.session.log)
                # This also syncs what is about to be shown, as a killed writer may not have.
                journal.file.cut_to(loaded.size)
                disk.sync_folder(path.parent)
            except FileChanged as error:
                raise NotSaved(path, error, "Resume it again once that is over.") from error
            except OSError as error:
                raise NotSaved(path, error) from error
            on_failure.pop_all()
        return journal, loaded

    def append(self, entry: Entry) -> None:
        """Write and sync an entry; or raise NotSaved, leaving the file as it was."""
        data = self._framed((entry,))
        try:
            self.file.append(data)
        except FileChanged as error:
            raise NotSaved(self.path, error, "Save elsewhere to keep the whole session.") from error
        except OSError as error:
            raise NotSaved(self.path, error) from error
        self._frames += 1

    def close(self) -> None:
        self.file.close()

    def _framed(self, entries: Sequence[Entry]) -> bytes:
        """Encode entries as the next frames, refusing any that could not be read back."""
        try:
            payloads = [encode_checked(entry) for entry in entries]
        except Impossible as error:
            raise Refused(f"That cannot be saved: {error}.") from error
        if any(len(payload) > frames.LARGEST_FRAME for payload in payloads):
            raise Refused("That cannot be saved: it is larger than a step may be.")
        data = b"".join(frames.frame(each, at) for at, each in enumerate(payloads, self._frames))
        if (self.file.size or len(frames.HEADING)) + len(data) > frames.LARGEST_FILE:
            full = OSError(errno.EFBIG, "The session is as long as a save may be")
            raise NotSaved(self.path, full, "Start a new table.")
        return data
