"""Everyone who has played here before, for setting up a table."""

from datetime import datetime
from typing import NamedTuple

from engine.digest import Digest
from engine.players import Player
from engine.text import folded
from saves.cache import Progress
from saves.digests import DIGESTS


class Regular(NamedTuple):
    player: Player
    """Ready to be seated: as they last played, with the purse that they left with. It may be 0."""
    last_played: datetime
    evenings: int


def regulars(progress: Progress = lambda done, total: None) -> list[Regular]:
    """Everyone in the saves, the latest first.

    The first call reads every save, so a screen makes it in a thread.
    """
    saves = [(each.save, each.value) for each in DIGESTS.every(progress) if each.value]
    latest: dict[str, tuple[Player, datetime]] = {}
    evenings: dict[str, set[bytes]] = {}
    for save, digest in sorted(saves, key=lambda each: _is_make_believe(each[1])):
        for player in digest.players:
            key = folded(player.name)
            if key not in latest:
                latest[key] = (
                    Player(player.name, player.purse, player.bot, player.traits),
                    save.played,
                )
            evenings.setdefault(key, set()).add(digest.family)
    return [Regular(*latest[key], len(evenings[key])) for key in latest]


def _is_make_believe(digest: Digest) -> bool:
    """Whether a save is a branch or of bots alone, and so yields to any other as a source."""
    return digest.is_branch or all(player.bot for player in digest.players)
