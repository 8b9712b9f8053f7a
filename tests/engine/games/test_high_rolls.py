import pytest

from engine.coach import find_coach
from engine.errors import IllegalMove, Refused
from engine.rules import Throw
from tests.support import enter, open_table, play_out
from tests.tavern import figures, thrown


@pytest.mark.parametrize(
    ("typed", "kept", "sides"),
    [
        ("2d6", "2d6", (6, 6)),
        ("d20", "1d20", (20,)),
        (" 2D6 + 1d8 ", "2d6+1d8", (6, 6, 8)),
        ("1d6+1d8+1d6", "1d6+1d8+1d6", (6, 8, 6)),
        ("1d6+1d6", "2d6", (6, 6)),
        ("1d2", "1d2", (2,)),
        ("19d100+d100", "20d100", (100,) * 20),
    ],
)
def test_a_pool_is_thrown_in_the_order_written(typed, kept, sides):
    game = open_table("high-rolls", dice=typed).game
    assert (game.options["dice"], game.pending) == (kept, Throw(0, sides))


@pytest.mark.parametrize(
    "typed",
    [
        *("0d6", "999d6", "21d6", "20d6+1d6", "2d6+0d8", "2d1", "2d0", "2d101", "-1d6", "1.5d6"),
        *("", "d", "6", "2d", "2d6+", "2d6+3", "2d6 1d8", "two d6", "٢d٦"),
        pytest.param("9" * 5000 + "d6", id="endless count"),
        pytest.param("1d6+" * 5000 + "1d6", id="endless terms"),
    ],
)
def test_a_bad_pool_is_refused_with_the_range_and_changes_nothing(typed):
    table = play_out(open_table("high-rolls", seed=1))
    stamp = table.stamp
    with pytest.raises(Refused, match="1 to 20 dice of 2 to 100 sides"):
        table.start("high-rolls", {"dice": typed})
    assert table.stamp == stamp


def test_each_face_of_a_mixed_pool_must_fit_its_own_die():
    table = open_table("high-rolls", dice="2d6+1d8")
    with pytest.raises(IllegalMove, match="die of 6 sides shows 1 to 6, not 8"):
        enter(table, "8 1 1")
    assert enter(table, "1 1 8", "3 3 3").game.ended.winners == (0,)


def test_only_tied_leaders_throw_again_and_for_nothing():
    game = thrown("high-rolls", 4, "63 / 25 / 11 / 45")
    assert (game.state.waiting, game.coins().staked) == ((0, 3), 40)
    assert thrown("high-rolls", 4, "63 / 25 / 11 / 45 / 11 / 12").gains == (-10, -10, -10, 30)


def test_everyone_is_back_for_the_bout_after_a_tie_break():
    game = thrown("high-rolls", 3, "5 / 5 / 1 / 2 / 3", dice="d6", best_of_three=True)
    assert (game.state.bouts, game.state.waiting) == ((1,), (0, 1, 2))


def test_two_bouts_win():
    game = thrown("high-rolls", 2, "1/2 / 2/1 / 1/2", dice="d6", best_of_three=True)
    assert game.ended.winners == (1,)


def test_three_different_winners_play_a_decider_in_seat_order():
    bouts = "1/1/1/6 / 6/1/1/1 / 1/1/6/1"
    game = thrown("high-rolls", 4, bouts, dice="d6", best_of_three=True)
    assert game.state.waiting == (0, 2, 3)
    assert find_coach(game.rules).worth(game.state) == pytest.approx((1 / 3, 0, 1 / 3, 1 / 3))
    game = thrown("high-rolls", 4, f"{bouts} / 2/5/5 / 4/3", dice="d6", best_of_three=True)
    assert game.ended.winners == (2,)


def test_figures():
    assert figures("high-rolls", best_of_three=True) == pytest.approx(
        {
            "mean": 7,
            "likeliest": 6 / 36,
            "highest": 1 / 36,
            "tie": 146 / 1296,
            "win": 1 / 2,
            "after_bout": 3 / 4,
        }
    )


def test_the_largest_pool_has_exact_odds():
    odds = figures("high-rolls", 12, dice="20d100")
    assert (odds["mean"], odds["win"]) == pytest.approx((1010, 1 / 12))
    assert odds["highest"] == 1 / 100**20
