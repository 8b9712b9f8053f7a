"""The lobby, and the screens that open from it."""

import os
from datetime import datetime

from saves import library
from tests.gallery.scene import Scene
from tests.hosting import sitting_at
from tests.support import enter, open_table


def saved(table, name, day):
    """Under a name and a date that do not change."""
    with sitting_at(table) as saved_table:
        made = saved_table.journal.path
    path = made.rename(made.with_name(name + library.SUFFIX))
    played = datetime(2025, 3, day, 20, 30).timestamp()
    os.utime(path, (played, played))
    return path


def two_evenings():
    saved(enter(open_table("fifteen", 3), "6 6 2 1"), "Thursday", 6)
    saved(enter(open_table("farked"), "1 5 3 3 6 2"), "Friday", 7)


def a_damaged_save():
    path = saved(enter(open_table("farked"), "1 5 3 3 6 2", "bank"), "Friday", 7)
    played = path.stat().st_mtime
    path.write_bytes(path.read_bytes()[:-9] + b"?" * 9)
    os.utime(path, (played, played))


SCENES = [
    Scene("lobby-first-visit"),
    Scene("lobby", two_evenings),
    Scene("new-table", steps=("n",)),
    Scene("settings", steps=("o",)),
    Scene("rules", steps=("?",)),
    Scene("sessions", two_evenings, ("s",)),
    Scene("sessions-rename", two_evenings, ("s", "e")),
    Scene("sessions-delete", two_evenings, ("s", "d")),
    Scene("damaged-save", a_damaged_save, ("c",)),
]
