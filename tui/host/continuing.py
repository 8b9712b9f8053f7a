"""The session that the lobby offers to continue."""

from contextlib import suppress
from pathlib import Path

from engine.hosting.summaries import Evening, evening_of
from saves import library
from saves.errors import Damaged, SaveError
from saves.reading import check_file, load


def to_continue() -> Path:
    """The latest save that is not a branch; a branch only if there is nothing else."""
    sessions = (save.path for save in library.found() if not _is_branch(save.path))
    return next(sessions, None) or library.find(None)


def evening_to_continue() -> Evening | None:
    """None if its save cannot be opened."""
    with suppress(SaveError):
        return evening_of(load(to_continue()).session)
    return None


def _is_branch(path: Path) -> bool:
    try:
        check_file(path)
        # Most saves are told by this alone, and so are not loaded twice.
        return b"branched" in path.read_bytes() and load(path).session.is_branch
    except Damaged as damage:
        return bool(damage.good and damage.good.is_branch)
    except (OSError, SaveError):
        return False
