"""What the club knows from every save: the hall of fame, a record's replay, and the regulars."""

from datetime import datetime
from typing import NamedTuple

from engine.evening.digest import Digest
from engine.evening.fame import HallOfFame, RecordHeld
from engine.evening.season import History, Season
from engine.session.players import Player
from engine.study.replay import Replay
from engine.text import folded
from saves.book import book_or_blank
from saves.cache import Progress
from saves.digests import DIGESTS
from saves.library import SaveFile
from saves.reading import load
from tui.club.fame import left_out


class Fame(NamedTuple):
    history: History
    saves: list[SaveFile]
    """A record's `source` is a place in this list."""
    left_out: list[SaveFile]
    """The saves that cannot be opened."""
    notice: str
    """Says what could not be read."""

    def hall(self, season: Season) -> HallOfFame:
        return HallOfFame(self.history, season)

    def replay_of(self, best: RecordHeld) -> Replay:
        """A replay from just before a record, as the table saw it."""
        replay = Replay(load(self.saves[best.source].path).session, best.result.number)
        replay.lead_up_to(best.feat.step)
        return replay


def read_fame(progress: Progress = lambda done, total: None) -> Fame:
    every, (book, notice) = DIGESTS.every(progress), book_or_blank()
    damaged = [each.save for each in every if each.error]
    notices = notice, left_out([save.name for save in damaged]) if damaged else ""
    return Fame(
        History([each.value for each in every if each.value], book),
        [each.save for each in every if each.value],
        damaged,
        " ".join(filter(None, notices)),
    )


class Regular(NamedTuple):
    player: Player
    """Ready to be seated: as they last played, with the purse that they left with. It may be 0."""
    last_played: datetime | None
    evenings: int


def regulars(progress: Progress = lambda done, total: None) -> list[Regular]:
    """Everyone in the saves, the latest first.

    The first call reads every save, so a screen makes it in a thread.
    """
    saves = [(each.save, each.value) for each in DIGESTS.every(progress) if each.value]
    latest: dict[str, tuple[Player, datetime | None]] = {}
    evenings: dict[str, set[bytes]] = {}
    for save, digest in sorted(saves, key=lambda each: _is_make_believe(each[1])):
        for player in digest.players:
            key = folded(player.name)
            if key not in latest:
                latest[key] = (
                    Player(player.name, player.purse, player.bot, player.traits),
                    save.played,
                )
            evenings.setdefault(key, set()).add(digest.id.origin)
    return [Regular(*latest[key], len(evenings[key])) for key in latest]


def _is_make_believe(digest: Digest) -> bool:
    """Whether a save is a branch or of bots alone, and so yields to any other as a source."""
    return digest.is_branch or all(player.bot for player in digest.players)
