"""Every game's board under way, and the questions that only one game asks."""

from functools import partial

from engine import games
from engine.rules import Choose
from tests.gallery.scene import Scene
from tests.support import enter, open_table, play_out

STEPS_IN = {"fifteen": 1, "high-rolls": 2, "ship-captain-crew": 4, "triples": 2}


def under_way(game):
    """Ann against bots, at her turn."""
    table = open_table(game, ["Ann", "Vex,bot=casual", "Mott,bot=casual"], seed=3)
    play_out(table, steps=STEPS_IN.get(game, 20))
    while not table.game.ended and not _is_anns_turn(table.game):
        play_out(table, steps=1)
    return table


def _is_anns_turn(game):
    chooses = isinstance(game.pending, Choose) and not game.forced_move()
    return game.pending.seat == 0 and (chooses or game.about.name in STEPS_IN)


def typed(game, seats, *lines):
    return lambda: enter(open_table(game, seats), *lines)


DEALT = ("sabacc", ["Ann,skifter=on,sense=4D", "Bo,bot=casual"], "2 3 5 5 6", "1 4 4 4 6")

SCENES = [
    *(Scene(game, partial(under_way, game)) for game in games.NAMES),
    Scene("farked-steal", typed("farked", 3, "1 1 1 4 6 3", "bank")),
    Scene("barbudi-side-bet", typed("barbudi", 4, *"6543", "banco 50", "cover 50")),
    Scene("cattle-baron-colour", typed("cattle-baron", 3)),
    Scene("sabacc-raise", typed(*DEALT), ("2", "5")),
    Scene("sabacc-peek", typed(*DEALT), ("e",)),
    Scene("sabacc-change", typed(*DEALT, "check", "check"), ("1", "2")),
]
