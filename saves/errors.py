"""What can go wrong with a save. Every message names the cause and the remedy."""

import errno
from pathlib import Path

from engine.session.session import Session
from engine.text import escape_controls

_NO_ROOM = "Free some space, or save elsewhere."
_REMEDIES = {errno.ENOSPC: _NO_ROOM, errno.EDQUOT: _NO_ROOM}


class SaveError(Exception):
    """A save cannot be used."""


class NoHome(SaveError):
    def __init__(self) -> None:
        super().__init__("There is no home folder to keep sessions in. Set BONES_HOME to a folder.")


class Damaged(SaveError):
    """A save is sound up to some step, and not after it."""

    def __init__(
        self, path: Path, cause: str, good: Session | None, *, maybe_newer: bool = False
    ) -> None:
        self.good = good if good and good.games else None
        """The part before the damage, if it holds a game."""
        where = f"step {self.good.steps() + 1:,}" if self.good else "its start"
        remedies = ["A newer Bones may open it."] if maybe_newer else []
        if self.good:
            remedies.append("The file is untouched; `bones recover` copies the good part.")
        remedy = " ".join(remedies) or "Nothing can be recovered from it."
        fault = "cannot be read" if maybe_newer else "is damaged"
        super().__init__(f"{shown(path)} {fault} at {where}: {cause}.\n{remedy}")


class NotSaved(SaveError):
    """A write failed, so the step was not made. It may be tried again."""

    def __init__(self, path: Path, error: OSError, remedy: str = "") -> None:
        remedy = remedy or _REMEDIES.get(error.errno or 0, "Put that right, or save elsewhere.")
        super().__init__(f"Cannot save to {shown(path)}: {reason(error)}. {remedy}")


def shown(path: Path) -> str:
    return escape_controls(str(path))


def reason(error: OSError) -> str:
    text = error.strerror or "the system gave no reason"
    return text[0].lower() + text[1:]
