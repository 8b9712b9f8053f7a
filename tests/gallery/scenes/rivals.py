"""The rivals: their talk, and their cards."""

from tests.gallery.scene import Scene
from tests.support import enter, open_table
from tests.tui.pilot import screen_text, until


def vex_about_to_lose():
    table = open_table("farked", ["Ann", "Vex,bot=vex"], target=500)
    return enter(table, "2 2 2 3 4 6", "bank", "steal", "2 3 4", "1 1 1 2 3 4")


async def read_the_saves(pilot):
    await until(lambda: "beaten" in screen_text(pilot), "the cards")


def vex_about_to_steal():
    table = open_table("farked", ["Ann", "Vex,bot=vex"])
    return enter(table, "2 2 2 3 4 6", "bank", "steal")


SCENES = [
    Scene("rival-talks", vex_about_to_steal, ("1", "2", "3", "enter"), {"banter": True}, True),
    Scene("rival-loses", vex_about_to_lose, ("b",), {"banter": True}),
    Scene("rivals", vex_about_to_lose, ("b", "h", read_the_saves)),
]
