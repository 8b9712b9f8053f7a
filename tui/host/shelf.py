"""The saves as a list shows them: searched, and with each branch under its session."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from engine.digest import Digest
from engine.text import folded
from saves import library
from saves.cache import Progress
from saves.digests import DIGESTS
from tui.words import saved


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
        about = saved.keywords(digest) if digest else "damaged"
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
