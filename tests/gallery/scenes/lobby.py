"""The lobby, and the screens that open from it."""

from datetime import datetime

from tests.evenings import keep
from tests.gallery.scene import Scene
from tests.support import enter, open_table


def saved(table, name, day):
    """Under a name and a date that do not change."""
    return keep(table.session, name, datetime(2025, 3, day, 20, 30))


def two_evenings():
    saved(enter(open_table("fifteen", 3), "6 6 2 1"), "Thursday", 6)
    saved(enter(open_table("farked"), "1 5 3 3 6 2"), "Friday", 7)


def a_damaged_save():
    path = saved(enter(open_table("farked"), "1 5 3 3 6 2", "bank"), "Friday", 7)
    path.write_bytes(path.read_bytes()[:-9] + b"?" * 9)


SCENES = [
    Scene("lobby-first-visit"),
    Scene("lobby", two_evenings),
    Scene("new-table", steps=("n",)),
    Scene("settings", steps=("o",)),
    Scene("rules", steps=("?",)),
    Scene("sessions", two_evenings, ("s",)),
    Scene("sessions-rename", two_evenings, ("s", "e")),
    Scene("sessions-delete", two_evenings, ("s", "d")),
    Scene("sessions-deleted", two_evenings, ("s", "d", "y", "u")),
    Scene("damaged-save", a_damaged_save, ("c",)),
]
