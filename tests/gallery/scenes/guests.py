"""A shared table, behind a door that listens nowhere."""

from unittest.mock import Mock

from engine.errors import Refused
from tests.gallery.scene import Scene
from tests.hosting import Recorder, guest, shared
from tests.support import open_table
from tui.guests.inviting import ReachScreen
from tui.host.opener import ListenChoice


def evening(*names):
    host = shared(open_table("farked", list(names), seed=3), "Bo", "Cassandra")
    Recorder(host, guest("Cassandra"))
    return host


def own_turn():
    return evening("Ann", "Bo", "Cassandra")


def knocked_at():
    host = own_turn()
    host.knock(Mock(), "Di")
    return host


def waiting_to_deal():
    return shared(open_table("sabacc", ["Ann", "Bo"], seed=3, wait=True), "Bo")


async def ask_where_to_listen(pilot):
    async def refuse(reach):
        raise Refused("The gallery opens no port.")

    await pilot.app.push_screen(ReachScreen(ListenChoice(everywhere=True, port=2323), refuse))


SCENES = [
    Scene("guests-listen", steps=(ask_where_to_listen,)),
    Scene("guests-invitations", own_turn, ("c",)),
    Scene("guests-absent", lambda: evening("Bo", "Ann", "Cassandra"), ("enter",), bots_rest=True),
    Scene("guests-knock", knocked_at),
    Scene("guests-awaited", waiting_to_deal, ("enter",), bots_rest=True),
    Scene("guests-talk", own_turn, ("enter", "t", "h", "i")),
    Scene("guests-leaving", own_turn, ("enter", "q")),
]
