"""The way from one of the night's best moments to its replay."""

from engine.moments import BestMoment
from engine.replay import Replay
from engine.rules import ONLOOKER
from tui.host.connection import Connection


def replay_of(moment: BestMoment, connection: Connection) -> Replay:
    """A replay at a best moment, in the table's view, by which its step is counted."""
    replay = connection.replay().of_game(moment.game)
    if replay.has_secrets:
        replay.view_as(ONLOOKER)
    replay.seek(moment.feat.step)
    return replay
