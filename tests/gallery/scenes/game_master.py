"""The game master's chair."""

from functools import partial

from engine.hosting.commands import Whisper
from engine.session.log import RanOut
from tests.gallery.scene import Scene
from tests.support import enter, open_table

SEATS = ["Baron Drax,gambling=6D,skifter=on", "Ann", "Bo,prepared=on", "Vex,sense=4D,bot=casual"]


def casino(*lines):
    """By real dice, so that the hands are these. The Baron is about to roll for a change."""
    table = open_table("sabacc", SEATS, gm=True)
    enter(table, "26666", "33555", "12246", "12346", "raise 20", "call", "call")
    enter(table, "peek Ann force", "5554", "223", "call", "distract Baron Drax", "modify Ann +5")
    return enter(table, "cheat 2", *lines)


STORY = (
    "The lights dip, and two guards in grey take up places by the door. The Baron does not look "
    "up. He slides one more chip to the middle, and hums a tune that you last heard on the night "
    "that your ship was taken. Under the table, something small and cold is pressed into your hand."
)


async def a_long_whisper(pilot):
    pilot.app.screen.client.send(Whisper("Ann", STORY))


def late():
    table = open_table("farked", ["Ann", "Vex,bot=casual"], seed=1, clock=60)
    table.aside(RanOut("Ann", away=True))
    return table


SCENES = [
    Scene("game-master-whisper", casino, (a_long_whisper,)),
    Scene("game-master-catch", partial(casino, "155444"), ("c",)),
    Scene("clock-table-waits", late, bots_rest=True),
    Scene("game-master", casino),
    Scene("game-master-accusation", partial(casino, "155444")),
    Scene("game-master-menu", casino, ("m",)),
    Scene("game-master-modifier", casino, ("m", "m", "2")),
    Scene("game-master-secrets", casino, ("m", "s")),
]
