import pytest

from engine.coach import find_coach
from tests.tavern import figures, thrown


def test_exactly_fifteen_wins_at_once():
    assert thrown("fifteen", 3, "3546 / 3516").gains == (-10, 20, -10)


def test_nothing_accumulates_and_the_dice_go_round():
    game = thrown("fifteen", 2, "1114 / 2264 / 2222 / 4444")
    assert (game.ended, game.pending.seat, game.rules.chapter(game.state)) == (None, 0, 3)


def test_the_edge_of_throwing_next_moves_with_the_dice():
    game = thrown("fifteen", 2, "1111")
    assert find_coach(game.rules).worth(game.state)[1] == pytest.approx(0.528548, abs=5e-7)


def test_figures():
    odds = figures("fifteen")
    assert odds["throw_wins"] == 140 / 1296
    assert (odds["first_of_2"], odds["first_of_8"]) == pytest.approx((0.528548, 0.180252), abs=5e-7)
