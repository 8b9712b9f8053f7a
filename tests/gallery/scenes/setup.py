"""Setting up a table, and the next game."""

from engine.session.log import Left
from saves.presets import Variants
from tests.gallery.scene import Scene
from tests.hosting import sitting_at
from tests.support import enter, open_table
from tests.tui.pilot import click_on, type_ahead

TO_THE_NAMES = ("n", "right")
KNOCKOUT = ("n", "end")
SABACC = ("n", *["down"] * 4)


def typing(*names):
    async def step(pilot):
        type_ahead(pilot, *(key for name in names for key in (*name, "enter")))

    return step


async def to_the_wagers(pilot):
    type_ahead(pilot, *["down"] * 30, "up", "up", "enter")


def clicking(text):
    return lambda pilot: click_on(pilot, text)


def a_game_that_broke_bo():
    """Ann has won, Bo has nothing, and Cy has left with 490."""
    players = ["Ann", "Bo,purse=10", "Cy", "Vex,bot=casual"]
    table = enter(open_table("fifteen", players), "6 6 2 1")
    table.reseat(Left("Cy"))
    return table


async def among_regulars(pilot):
    players = ["Ann,age=34,gambling=6D,sense=4D", "Bartholomew-Jane", "[b]Di", "Vex,bot=expert"]
    sitting_at(enter(open_table("fifteen", players), "6 6 2 1")).close()


async def with_a_wrong_file(pilot):
    path = Variants("farked", files=True).save("Friday", {"target": 5000})
    path.write_text(path.read_text().replace("5000", "5"))


SIX = typing("Ann", "Bo", "Bartholomew-Jane", "李雷", "[b]Di", "Eve")
SCENES = [
    Scene("new-table-four-friends", steps=(*TO_THE_NAMES, typing("Ann", "Bo", "Cy", "Di"))),
    Scene("new-table-twelve-seats", steps=("n", *["down"] * 5, "right", SIX, typing(*"FGHIJK"))),
    Scene("new-table-wrong-value", steps=(*TO_THE_NAMES, "tab", "tab", "x")),
    Scene("new-table-rare-options", steps=("n", clicking("More options"), *["down"] * 3)),
    Scene("new-table-ages", steps=(*SABACC, "up", "right", SIX)),
    Scene("new-table-sabacc", steps=(*SABACC, "right", SIX)),
    Scene("new-table-character", steps=(*SABACC, clicking("choose"), "right", "right")),
    Scene("new-table-knockout", steps=(*KNOCKOUT, "right")),
    Scene("new-table-regulars", steps=(among_regulars, "n", clicking("From the club"), "p")),
    Scene("new-table-wagers", steps=(*SABACC, clicking("More options"), to_the_wagers, *"hat")),
    Scene("new-table-wrong-file", steps=(with_a_wrong_file, "n")),
    Scene("next-game-coins", a_game_that_broke_bo, ("g", "right", *["down"] * 3, typing("cy"))),
    Scene(
        "next-game-character", a_game_that_broke_bo, ("g", "home", *SABACC[1:], clicking("choose"))
    ),
]
