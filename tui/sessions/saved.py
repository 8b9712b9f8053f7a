"""The saved sessions: listed and searched, the one to continue, and the replay of one."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from engine.evening.digest import Digest
from engine.hosting.summaries import Evening, evening_of
from engine.session.session import Session
from engine.study.replay import Replay
from engine.text import folded
from saves import library
from saves.cache import Progress
from saves.digests import DIGESTS
from saves.errors import Damaged, SaveError
from saves.reading import load
from tui.sessions.words import keywords


class Listing(NamedTuple):
    save: library.SaveFile
    name: str
    digest: Digest | None
    problem: str
    """Why there is no digest."""
    text: str
    """All that a search looks in."""
    is_nested: bool = False
    """Whether it is a branch that stands under its session."""


def listings(progress: Progress = lambda done, total: None) -> list[Listing]:
    """A listing of each save, the latest first."""
    every = []
    for each in DIGESTS.every(progress):
        save, digest = each.save, each.value
        name, problem = save.name, " ".join(str(each.error or "").splitlines())
        about = keywords(digest) if digest else "damaged"
        text = folded(f"{name} {save.played:%Y-%m-%d %A %d %B %Y} {about}")
        every.append(Listing(save, name, digest, problem, text))
    return every


def arranged(every: Sequence[Listing], search: str = "") -> list[Listing]:
    """The listings that have every word of a search, with branches under their session.

    A session and its branches stand where the latest of them did.
    """
    # A word is found at the start of one, so that Ed is not in every game of Farked.
    words = [re.compile(f"(?<![a-z0-9]){re.escape(word)}") for word in folded(search).split()]
    found = [each for each in every if all(word.search(each.text) for word in words)]
    heads = {
        each.digest.family: each.save
        for each in reversed(found)
        if each.digest and not each.digest.is_branch
    }
    groups: dict[library.SaveFile, list[Listing]] = {}
    for each in found:
        if each.digest and each.digest.is_branch and each.digest.family in heads:
            groups.setdefault(heads[each.digest.family], []).append(each._replace(is_nested=True))
        else:
            groups.setdefault(each.save, []).insert(0, each)
    return [each for group in groups.values() for each in group]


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


def saved_replay(path: Path) -> tuple[Replay, str]:
    """A replay of a save's last game, with a notice if the save's tail was torn."""
    loaded = load(path)
    return Replay(loaded.session), loaded.notice
