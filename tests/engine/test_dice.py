from collections import Counter
from itertools import pairwise

import pytest

from engine import dice
from engine.session.verify import FaceCount
from tests.support import open_table, play_out, read_bytes, saved_bytes

SEED = dice.seed_from(1)


@pytest.mark.parametrize("sides", [2, 6, 7, 20, 86, 100])
def test_every_face_is_as_likely_as_another(sides):
    # With 86 or 100 sides, taking a byte modulo the sides would favour some faces by half.
    faces = Counter(f for n in range(3000) for f in dice.throw(SEED, n, (sides,) * 20))
    assert sorted(faces) == list(range(1, sides + 1))
    assert FaceCount(tuple(faces.values())).chance_of_as_uneven() > 0.001


def test_one_throw_says_nothing_of_the_next():
    pairs = Counter(pairwise(dice.throw(SEED, n, (6,))[0] for n in range(20_000)))
    assert FaceCount(tuple(pairs.values())).chance_of_as_uneven() > 0.001


def test_loaded_dice_are_noticed():
    assert FaceCount((100, 100, 100, 100, 100, 160)).chance_of_as_uneven() < 0.001
    assert FaceCount((1, 0, 0, 0, 0, 9)).chance_of_as_uneven() is None


def test_the_test_of_evenness_agrees_with_the_tables():
    # Chi-squared is 11.08 here, and its 5% point for five degrees of freedom is 11.07.
    count = FaceCount((123, 77, 103, 97, 104, 96))
    assert count.chance_of_as_uneven() == pytest.approx(0.05, abs=0.002)


def test_quitting_cannot_change_the_dice_or_the_bots():
    def bots_play(table, steps):
        for _ in range(steps):
            if hasattr(table.game.pending, "sides"):
                table.throw()
            else:
                table.play(table.game.pending.seat, table.bot_thought()())
        return table

    seats = ["A,bot=random", "B,bot=random"]
    straight = bots_play(open_table("farked", seats, seed=9), 60)
    halted = bots_play(open_table("farked", seats, seed=9), 25)
    halted.session = read_bytes(saved_bytes(halted.session)).session
    assert bots_play(halted, 35).session.log == straight.session.log


def test_another_seed_gives_other_dice():
    first, second = (play_out(open_table("farked", seed=n), steps=9).game.entries for n in (1, 2))
    assert first[1].faces != second[1].faces
