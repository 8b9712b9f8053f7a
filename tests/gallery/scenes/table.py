"""What every game's table shares: its waits, overlays and questions."""

import pytest

from engine.moves import Move
from engine.study.replay import Replay
from tests.gallery.scene import Scene
from tests.gallery.scenes.lobby import saved
from tests.support import enter, fill_the_disk_once, open_table, play_out
from tests.tui.pilot import lift_curtain, press, screen_text, until
from tui.host.opening import resumed_table


def a_choice():
    return enter(open_table("farked", 3), "1 5 3 3 6 2")


def an_evening():
    table = open_table("fifteen", 4, seed=2, forfeit="the washing-up")
    for _ in range(3):
        play_out(table).again()
    return play_out(table)


def a_shared_keyboard():
    return open_table("sabacc", seed=1, peek_difficulty=100)


def a_bots_turn():
    return open_table("farked", ["Vex,bot=casual", "Ann"], seed=1)


def a_replay():
    return Replay(play_out(open_table("farked", seed=2, target=1500)).session)


async def hands_off(pilot):
    await until(lambda: "Hands off" not in screen_text(pilot), "the keyboard had rested")


async def get_caught(pilot):
    pilot.app.screen.client.play(Move("peek", 1, ("gambling",)))


async def throw_on_a_full_disk(pilot):
    with pytest.MonkeyPatch.context() as monkeypatch:
        fill_the_disk_once(monkeypatch)
        await press(pilot, "space")


def a_throw():
    return resumed_table(saved(open_table("farked", seed=1), "Friday", 7))


SCENES = [
    Scene("throw", a_throw),
    Scene("faces", lambda: open_table("farked"), ("1", "5")),
    Scene("hint", a_choice, ("h",)),
    Scene(
        "hint-to-solve",
        lambda: enter(open_table("farked", steals=False, target=600), "1 5 3 3 6 2"),
        ("h",),
    ),
    Scene("log", a_choice, ("l",)),
    Scene("palette", a_choice, ("ctrl+p",)),
    Scene("command", a_choice, (":",)),
    Scene("curtain", a_shared_keyboard, (hands_off,)),
    Scene("hiding", a_shared_keyboard, (lift_curtain, get_caught)),
    Scene("reading", a_shared_keyboard, (lift_curtain, get_caught, "space")),
    Scene("others", a_bots_turn, bots_rest=True),
    Scene("full-disk", a_throw, (throw_on_a_full_disk,)),
    Scene("save-elsewhere", a_throw, (throw_on_a_full_disk, "e")),
    Scene("results", an_evening),
    Scene("next-game", an_evening, ("g",)),
    Scene("replay", a_replay, ("down", "right")),
    Scene("review", a_replay, ("v",)),
    Scene("replay-games", lambda: Replay(an_evening().session), ("g",)),
]
