"""Many different evenings, for whatever reads a whole library."""

from random import Random

from engine import dice, games
from engine.bots import find_bot
from engine.session.log import Opened
from engine.session.players import Player
from engine.session.table import Table
from tests.support import NAMES, play_out

SHORT = {"farked": {"target": 1500}, "sabacc": {"hands": 2}, "barbudi": {"rounds": 2}}
_DAY = 86_400


def evening(number, chosen=None, names=NAMES):
    """Three to five people play those games, or else one to five of any. No two are alike."""
    rng = Random(number)
    seated = rng.sample(names, rng.randint(3, min(5, len(names))))
    opened = Opened(dice.seed_from(number), manual_dice=False, date=number * _DAY)
    table = Table.opened(opened, [Player(name, 5000) for name in seated])
    for game in chosen or rng.choices(games.NAMES, k=rng.randint(1, 5)):
        table.start(game, SHORT.get(game, {}))
        # Random bets would leave too few purses for the next game.
        careful = {"bot": find_bot(game, "casual")} if game in ("barbudi", "sabacc") else {}
        play_out(table, seed=number, **careful)
    return table
