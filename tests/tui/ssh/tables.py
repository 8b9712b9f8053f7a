"""Short games, and the lines that play them."""

from random import Random

from engine import games
from engine.bots import find_bot
from engine.notation import spell_move
from engine.rules import Choose
from tests.support import open_table, step

SHORT = {
    "farked": {"target": 1000},
    "barbudi": {"rounds": 1},
    "cattle-baron": {"colours": 3, "per_colour": 4},
    "sabacc": {"hands": 1},
}


def short_table(game):
    return open_table(game, max(2, games.find(game).about.fewest), seed=1, **SHORT.get(game, {}))


def rehearsed(game):
    """A table played to its end, and the lines that each seat would have typed."""
    table, rng, bot = short_table(game), Random(1), find_bot(game, "casual")
    names, lines = table.game.names, {name: [] for name in table.game.names}
    while not table.game.over:
        due = table.game.pending
        if isinstance(due, Choose) and not table.game.forced_move():
            move = bot(table.turn(), rng)
            lines[names[due.seat]].append(f"{spell_move(move, names)}\n")
            table.play(due.seat, move)
        else:
            step(table, rng)
    return table, lines
