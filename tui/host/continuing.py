"""The session that the lobby offers to continue."""

from pathlib import Path

from engine.hosting.summaries import Evening, evening_of
from engine.session import Session
from saves import library
from saves.errors import Damaged, SaveError
from saves.reading import load


def to_continue() -> Path:
    """Find the latest save that is not a branch; a branch only if there is nothing else."""
    return _latest()[0]


def evening_to_continue() -> Evening | None:
    """Sum up the session to continue; None if there is none, or it cannot be opened."""
    try:
        _, session = _latest()
    except SaveError:
        return None
    return evening_of(session) if session else None


def _latest() -> tuple[Path, Session | None]:
    for path in library.sessions():
        session, is_branch = _opened(path)
        if not is_branch:
            return path, session
    path = library.find(None)
    return path, _opened(path)[0]


def _opened(path: Path) -> tuple[Session | None, bool]:
    """Give a save's session, if it opens whole, and whether it is a branch."""
    try:
        session = load(path).session
    except Damaged as damage:
        return None, bool(damage.good and damage.good.is_branch)
    except SaveError:
        return None, False
    return session, session.is_branch
