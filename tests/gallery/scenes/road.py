"""A run on the road."""

from functools import partial

from engine.session.route import HouseChosen
from tests.gallery.scene import Scene
from tests.runs import after_a_game, finish, on_the_road


def at_the_third_house():
    table = after_a_game(won=True, purse=500)
    while table.session.run.won < 2:
        table.travel(HouseChosen(0))
        finish(table)
    return table


SCENES = [
    Scene("road-name", steps=("r",)),
    Scene("road-start", on_the_road),
    Scene("road", at_the_third_house),
    Scene("road-throw", at_the_third_house, ("t",)),
    Scene("road-game-won", partial(after_a_game, won=True), ("escape",)),
    Scene("road-over", partial(after_a_game, won=False, purse=100)),
]
