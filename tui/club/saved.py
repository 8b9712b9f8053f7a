"""What the club knows from every save: the hall of fame, a record's replay, and the regulars."""

from datetime import datetime
from typing import NamedTuple

from engine.evening.digest import Digest
from engine.evening.fame import HallOfFame, RecordHeld
from engine.rules import ONLOOKER
from engine.session.players import Player
from engine.study.replay import Replay
from engine.text import folded
from saves.cache import Progress
from saves.digests import DIGESTS
from saves.library import SaveFile
from saves.reading import load


class Fame(NamedTuple):
    hall: HallOfFame
    saves: list[SaveFile]
    """A record's `source` is a place in this list."""
    left_out: list[SaveFile]
    """The saves that cannot be opened."""

    def replay_of(self, best: RecordHeld) -> Replay:
        """A replay at the step of a record, as the table saw it."""
        replay = Replay(load(self.saves[best.source].path).session, best.number)
        if replay.has_secrets:
            replay.view_as(ONLOOKER)
        replay.seek(best.feat.step)
        return replay


def read_fame(progress: Progress = lambda done, total: None) -> Fame:
    every = DIGESTS.every(progress)
    return Fame(
        HallOfFame([each.value for each in every if each.value]),
        [each.save for each in every if each.value],
        [each.save for each in every if each.error],
    )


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
