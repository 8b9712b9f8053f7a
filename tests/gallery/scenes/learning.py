"""Lessons, puzzles and the tutor."""

from datetime import date
from functools import partial

from tests.gallery.scene import Scene
from tests.support import enter, open_table
from tui.learning.screen import LearningScreen

DAY = date(2026, 3, 14)


def a_win_in_hand():
    return enter(open_table("farked", target=1000), "1 1 1 5 3 4")


def a_blunder():
    return enter(a_win_in_hand(), "roll 5", "1 1 1 2 3", "bank")


def a_bad_fold():
    table = open_table("sabacc", hands=1)
    return enter(table, "6 6 6 6 6", "1 2 3 4 6", "check", "raise 10", "fold")


def learning(day=None):
    return lambda: partial(LearningScreen, day, today=DAY)


SCENES = [
    Scene("lesson-offer", a_win_in_hand, settings={"lessons": True}),
    Scene("lesson", a_win_in_hand, ("k",), {"lessons": True}),
    Scene("tutor", a_win_in_hand, ("4", "space"), {"tutor": True}),
    Scene("mistake", a_blunder, ("k",)),
    Scene("mistake-wrong", a_blunder, ("k", "4", "space")),
    Scene("mistake-right", a_blunder, ("k", "b")),
    Scene("mistake-covered", a_bad_fold, ("k",)),
    Scene("learn", learning()),
    Scene("daily-done", learning(DAY), ("h", "space") * 5),
]
