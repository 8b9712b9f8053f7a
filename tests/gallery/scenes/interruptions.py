"""The crowded boards, with a stand-in, a waiting buy-in, or abandoned."""

from functools import partial

from engine import games
from tests.gallery.scene import Scene
from tests.support import open_table, play_out

NAMES = ["Ann", "Bartholomew", "Cassandra", "Dmitri", "Evangeline", "Fitz", "Gwendolyn", "Hal"]


def crowded(game, **options):
    """The most seats, well into the game, with a stand-in for one that is not to play."""
    seats = NAMES[: games.find(game).about.most]
    table = play_out(open_table(game, seats, seed=3, **options), steps=40)
    table.away(seats[table.game.pending.seat - 1])
    return table


def bought_in():
    table = crowded("barbudi", fee=5)
    table.buy_in("Ann", 200)
    return table


def abandoned(game):
    table = play_out(open_table(game, 3, seed=3), steps=5)
    table.abandon()
    return table


SCENES = [
    Scene("barbudi-buy-in", bought_in),
    Scene("barbudi-abandoned", partial(abandoned, "barbudi")),
    Scene("sabacc-abandoned", partial(abandoned, "sabacc")),
    Scene("cattle-baron-black", partial(crowded, "cattle-baron", brands="g,k,r,b,w,y")),
]
