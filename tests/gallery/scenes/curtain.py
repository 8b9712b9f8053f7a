"""A whisper and a real secret throw at one keyboard."""

from engine.session.log import GUEST_GAME_MASTER, Whispered
from tests.gallery.scene import Scene
from tests.gallery.scenes.table import hands_off
from tests.hosting import shared
from tests.support import enter, open_table
from tests.tui.pilot import lift_curtain


def a_whisper():
    table = open_table("farked", seed=1, gm=True)
    table.aside(Whispered("Bo", "The barman nods at the back door."))
    host = shared(table)
    host._sharing.invite([GUEST_GAME_MASTER])
    return host


def a_bots_hand():
    return enter(open_table("sabacc", ["Ann", "Vex,bot=casual"]), "12346")


SCENES = [
    Scene("curtain-whisper", a_whisper, ("escape", lift_curtain)),
    Scene("curtain-referee", a_bots_hand, (hands_off,)),
]
