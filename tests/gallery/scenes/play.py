"""The table in its less usual states: house rules, crowds, stand-ins, leavers and themes."""

from functools import partial

from engine.games.farked.about import CLASSIC
from tests.gallery.scene import Scene
from tests.gallery.scenes.games import under_way
from tests.gallery.scenes.interruptions import abandoned, crowded
from tests.support import NAMES, enter, open_table, play_out
from tests.tui.pilot import lift_curtain

FARK = "2 2 3 3 4 6"


def farkle(*lines, seats=3, **options):
    return lambda: enter(open_table("farked", seats, **{**CLASSIC.values, **options}), *lines)


def ended(game, seats, **options):
    return lambda: play_out(open_table(game, seats, seed=3, **options))


def twelve_after_six_games():
    table = open_table("fifteen", 12, seed=2, forfeit="the washing-up")
    for _ in range(5):
        play_out(table).again()
    return play_out(table)


def a_stand_ins_turn():
    table = open_table("farked", 3, seed=1)
    table.away("Ann")
    return table


LAST_ROUND = farkle("1 1 1 1 1 1", "bank", FARK, "4 4 4 4 2 3", target=2000, three_farks=500)

SCENES = [
    Scene("farkle-opening", farkle("1 5 3 3 6 2"), ("1",)),
    Scene("farkle-last-round", LAST_ROUND, ("1", "4")),
    Scene("farkle-doubling", farkle(FARK, multiples="double", three_farks=1000)),
    Scene("farked-crowded", partial(crowded, "farked", three_farks=500, opening=300)),
    Scene("farked-abandoned", partial(abandoned, "farked")),
    Scene("farked-stand-in", a_stand_ins_turn, bots_rest=True),
    Scene("farked-light", partial(under_way, "farked"), settings={"theme": "light"}),
    Scene("sabacc-crowded", partial(crowded, "sabacc"), (lift_curtain,)),
    Scene("sabacc-hint", partial(under_way, "sabacc"), ("h",)),
    Scene("barbudi-hint", partial(under_way, "barbudi"), ("h",)),
    Scene("cattle-baron-hint", partial(under_way, "cattle-baron"), ("h",)),
    Scene("results-farked", ended("farked", 8, target=1000)),
    Scene("results-barbudi", ended("barbudi", 4, fee=5)),
    Scene(
        "results-cattle-baron", ended("cattle-baron", [f"{name},bot=casual" for name in NAMES[:6]])
    ),
    Scene("results-sabacc", ended("sabacc", 4)),
    Scene("results-twelve", twelve_after_six_games),
]
