"""The hall of fame, and saves that are searched or have branches."""

from engine import dice
from engine.session.log import Branched, Entry
from engine.session.session import Session
from engine.session.table import Table
from saves.reading import load
from tests.evenings import evening
from tests.gallery.scene import Scene
from tests.gallery.scenes.lobby import a_damaged_save, saved
from tests.support import NAMES

QUICK = ("ship-captain-crew", "high-rolls", "fifteen")


def a_season():
    a_damaged_save()
    for week, name in enumerate(("Opening night", "At Bo's", "The rematch")):
        table = evening(week, ("farked", *QUICK[week:], "triples"), NAMES[:5])
        path = saved(table, name, 8 + week)
    log = [*load(path).session.log[:-2], Entry((Branched(dice.seed_from(9)),))]
    saved(Table(Session.folded(log)), "What if", 12)


SCENES = [
    Scene("fame-empty", steps=("h", "s")),
    Scene("fame", a_season, ("h", "s")),
    Scene("fame-period", a_season, ("h", "s", "p")),
    Scene("fame-player", a_season, ("h", "s", "enter")),
    Scene("fame-records", a_season, ("h", "s", "r")),
    Scene("sessions-branch", a_season, ("s",)),
    Scene("sessions-search", a_season, ("s", "/", "h", "i", "g")),
]
