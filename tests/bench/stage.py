"""The saves and the running programs that are measured, all in one temporary folder."""

import json
from functools import cache
from itertools import count
from pathlib import Path
from random import Random
from typing import NamedTuple

from engine import games
from engine.bots import find_bot
from tests.bench.terminal import Terminal
from tests.support import NAMES, open_table, saved_bytes, step

# The most dice, and the longest game, so that a long session is as few games as can be.
FULLEST = {
    "farked": {"target": 100_000},
    "high-rolls": {"dice": "20d6", "best_of_three": True},
    "barbudi": {"rounds": 1000, "fee": 5},
    "cattle-baron": {"colours": 8, "per_colour": 12},
    "sabacc": {"corellian": True, "hands": 10000},
}
INSTANT = {"pace": "instant", "animation": False}
TABLE_PAINTED = ("Table", "Bets", "Stock", "Log")
PEER = "one-widget app"


class Save(NamedTuple):
    data: bytes
    steps: int


def most_seats(game):
    """All people; but one against bots where there are secrets, as the curtain takes a second."""
    about = games.find(game).about
    bot = ",bot=casual" * about.secrets
    return [f"{name},purse=100000{bot * bool(at)}" for at, name in enumerate(NAMES[: about.most])]


@cache
def fullest(game, steps, coach=True):
    """A session of at least so many steps by casual players, left at a person's turn."""
    options = FULLEST.get(game, {}) | {"hints": coach, "odds": coach}
    table = open_table(game, most_seats(game), seed=1, **options)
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
        self._folder, self._size, self._numbers = folder, size, count()

    def home(self, saves=(), settings=None):
        """A new BONES_HOME, in which the saves are `0.bones`, `1.bones` and so on."""
        home = self._folder / str(next(self._numbers))
        home.mkdir()
        (home / "settings.json").write_text(json.dumps(settings or {}))
        for number, save in enumerate(saves):
            (home / f"{number}.bones").write_bytes(save.data)
        return home

    def bones(self, *arguments, home=None):
        return Terminal("tui", *arguments, home=home or self.home(), size=self._size)

    def peer(self):
        return Terminal("tests.bench.one_widget", home=self._folder, size=self._size)
