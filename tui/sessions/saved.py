"""The saved sessions: listed and searched, the one to continue, and the replay of one."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from engine.evening.digest import Digest
from engine.hosting.summaries import Evening, evening_of
from engine.study.replay import Replay
from engine.text import folded
from saves import library
from saves.cache import Derived, Progress
from saves.digests import DELETED_DIGESTS, DIGESTS
from saves.errors import SaveError
from saves.reading import load
from tui.sessions.words import keywords, played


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
    return [_listing(each) for each in DIGESTS.every(progress)]


def deleted_listings(progress: Progress = lambda done, total: None) -> list[Listing]:
    return [_listing(each) for each in DELETED_DIGESTS.every(progress)]


def _listing(derived: Derived[Digest]) -> Listing:
    save, digest = derived.save, derived.value
    name, problem = save.name, " ".join(str(derived.error or "").splitlines())
    about = keywords(digest) if digest else "damaged"
    text = folded(f"{name} {played(save, '%Y-%m-%d %A %d %B %Y')} {about}")
    return Listing(save, name, digest, problem, text)


def arranged(every: Sequence[Listing], search: str = "") -> list[Listing]:
    """The listings that have every word of a search, with branches under their session.

    A session and its branches stand where the latest of them did.
    """
    # A word is found at the start of one, so that Ed is not in every game of Farked.
    words = [re.compile(f"(?<![a-z0-9]){re.escape(word)}") for word in folded(search).split()]
    found = [each for each in every if all(word.search(each.text) for word in words)]
    heads = {
        each.digest.id.origin: each.save
        for each in reversed(found)
        if each.digest and not each.digest.is_branch
    }
    groups: dict[library.SaveFile, list[Listing]] = {}
    for each in found:
        if each.digest and each.digest.is_branch and each.digest.id.origin in heads:
            groups.setdefault(heads[each.digest.id.origin], []).append(
                each._replace(is_nested=True)
            )
        else:
            groups.setdefault(each.save, []).insert(0, each)
    return [each for group in groups.values() for each in group]


def to_continue() -> Path:
    return library.find(None)


def evening_to_continue() -> Evening | None:
    """Sum up the session to continue; None if there is none, or it cannot be opened."""
    try:
        return evening_of(load(to_continue()).session)
    except SaveError:
        return None


def saved_replay(path: Path) -> tuple[Replay, str]:
    """A replay of a save's last game, with a notice if the save's tail was torn."""
    loaded = load(path)
    return Replay(loaded.session), loaded.notice
