"""What can go wrong with a save. Every message names the cause and the remedy."""

from pathlib import Path

from engine.session import Session
from engine.text import harmless


class SaveError(Exception):
    """A save cannot be used."""


class Damaged(SaveError):
    """A save is sound up to some step, and not after it."""

    def __init__(self, path: Path, cause: str, good: Session | None) -> None:
        self.good = good if good and good.games else None
        """The part before the damage, if it holds a game."""
        where = f"step {self.good.steps() + 1}" if self.good else "its start"
        remedy = (
            "The file is untouched; `bones recover` copies the good part."
            if self.good
            else "Nothing can be recovered from it."
        )
        super().__init__(f"{shown(path)} is damaged at {where}: {cause}.\n{remedy}")


class NotSaved(SaveError):
    """A write failed, so the step was not made. It may be tried again."""

    def __init__(self, path: Path, error: OSError) -> None:
        super().__init__(f"Cannot save to {shown(path)}: {reason(error)}.")


def shown(path: Path) -> str:
    return harmless(str(path))


def reason(error: OSError) -> str:
    text = error.strerror or "the system gave no reason"
    return text[0].lower() + text[1:]
