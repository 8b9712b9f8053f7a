"""The hall of fame, and saves that are searched or have branches."""

from engine import dice, games
from engine.log import Branched, Entry
from engine.session import Session
from engine.table import Table
from tests.evenings import evening
from tests.gallery.scene import Scene
from tests.gallery.scenes.lobby import a_damaged_save, saved
from tests.support import NAMES


def a_season():
    a_damaged_save()
    for week, name in enumerate(("Opening night", "At Bo's", "The rematch")):
        table = evening(week, games.NAMES[week::2], NAMES[:5])
        saved(table, name, 8 + week)
    log = [*table.session.log[:-2], Entry((Branched(dice.seed_from(9)),))]
    saved(Table(Session.folded(log)), "What if", 12)


SCENES = [
    Scene("fame-empty", steps=("h",)),
    Scene("fame", a_season, ("h",)),
    Scene("fame-player", a_season, ("h", "enter")),
    Scene("fame-records", a_season, ("h", "r")),
    Scene("sessions-branch", a_season, ("s",)),
    Scene("sessions-search", a_season, ("s", "/", "b", "a", "r")),
]
