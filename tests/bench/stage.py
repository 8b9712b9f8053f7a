"""The saves and the running programs that are measured, all in one temporary folder."""

import json
from functools import cache
from itertools import count
from pathlib import Path
from random import Random
from typing import NamedTuple

from engine.bots import find_bot
from tests.bench.tables import fullest_table
from tests.bench.terminal import Terminal
from tests.support import saved_bytes, step

INSTANT = {"pace": "instant", "animation": False, "lessons": False}
TABLE_PAINTED = ("Table", "Bets", "Stock", "Log")
PEER = "one-widget app"


class Save(NamedTuple):
    data: bytes
    steps: int


@cache
def fullest(game, steps, coach=True):
    """A session of at least so many steps by casual players, left at a person's turn."""
    table = fullest_table(game, coach)
    rng, bot = Random(1), find_bot(game, "casual")
    made = 0
    while made < steps or table.game.pending.seat not in table.game.people:
        step(table, rng, bot)
        made += 1
        if table.game.ended:
            table.again()
    return Save(saved_bytes(table.session), made)


class Stage:
    def __init__(self, folder: Path, size):
        self.folder, self.size, self._numbers = folder, size, count()

    def home(self, saves=(), settings=None):
        """A new BONES_HOME, in which the saves are `0.bones`, `1.bones` and so on."""
        home = self.folder / str(next(self._numbers))
        home.mkdir()
        (home / "settings.json").write_text(json.dumps(settings or {}))
        for number, save in enumerate(saves):
            (home / f"{number}.bones").write_bytes(save.data)
        return home

    def bones(self, *arguments, home=None, **where):
        return Terminal("tui", *arguments, home=home or self.home(), size=self.size, **where)

    def peer(self):
        return Terminal("tests.bench.one_widget", home=self.folder, size=self.size)
