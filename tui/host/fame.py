"""Loading the hall of fame, and the replay of one of its records."""

from typing import NamedTuple

from engine.fame import HallOfFame, RecordHeld
from engine.replay import Replay
from engine.rules import ONLOOKER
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
