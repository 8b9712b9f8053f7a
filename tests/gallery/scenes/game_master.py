"""The game master's chair."""

from functools import partial

from tests.gallery.scene import Scene
from tests.support import enter, open_table

SEATS = ["Baron Drax,gambling=6D,skifter=on", "Ann", "Bo,prepared=on", "Vex,sense=4D,bot=casual"]


def casino(*lines):
    """By real dice, so that the hands are these. The Baron is about to roll for a change."""
    table = open_table("sabacc", SEATS, gm=True)
    enter(table, "26666", "33555", "12246", "12346", "raise 20", "call", "call")
    enter(table, "peek Ann force", "5554", "223", "call", "distract Baron Drax", "modify Ann +5")
    return enter(table, "cheat 2", *lines)


SCENES = [
    Scene("game-master", casino),
    Scene("game-master-accusation", partial(casino, "155444")),
    Scene("game-master-menu", casino, ("m",)),
    Scene("game-master-modifier", casino, ("m", "m", "2")),
    Scene("game-master-secrets", casino, ("m", "s")),
]
