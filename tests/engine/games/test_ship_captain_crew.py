from functools import partial

import pytest

from engine.games.ship_captain_crew.rules import Hand
from tests.tavern import figures, thrown

sail = partial(thrown, "ship-captain-crew")

NOTHING = "11111 / 11111 / 11111"
LONE_CAPTAIN = "55111 / 5111 / 1111"
LONE_SHIP = "66111 / 6111 / 1111"
LEAST_CREW = "65111 / 111 / 111"


@pytest.mark.parametrize(
    ("day", "crews"),
    [
        ("62431 / 2254 / 462", [0, 8, 12]),
        ("11655 / 125 / 223", [7, 8, 8]),
        ("51111 / 1111 / 6666", [0, 0, 18]),
        ("65411 / 111 / 111", [6, 6, 6]),
    ],
)
def test_the_best_crew_stands_from_the_throw_that_completes_the_pair(day, crews):
    assert [throw.has.crew for throw in sail(2, day).state.turns[0]] == crews


@pytest.mark.parametrize(
    ("worse", "better"),
    [(NOTHING, LONE_CAPTAIN), (LONE_CAPTAIN, LONE_SHIP), (LONE_SHIP, LEAST_CREW)],
)
def test_hands_compare_by_ship_then_captain_then_crew(worse, better):
    assert sail(2, f"{worse} / {better}").ended.winners == (1,)
    assert sail(2, f"{better} / {worse}").ended.winners == (0,)


def test_tied_leaders_play_another_day_from_nothing():
    game = sail(3, f"{LONE_SHIP} / {NOTHING} / {LONE_SHIP}")
    assert (game.state.waiting, len(game.pending.sides)) == ((0, 2), 5)


@pytest.mark.parametrize(
    ("day", "hand"),
    [
        ("51111", Hand()),
        ("51111 / 61111", Hand(ship=True)),
        ("51111 / 61111 / 5123", Hand(True, True, 6)),
        ("56123", Hand(True, True, 6)),
    ],
)
def test_with_ship_first_an_early_captain_goes_back_in_the_cup(day, hand):
    game = sail(2, day, ship_first=True)
    assert game.rules.score(game.state, 0) == hand


def test_figures():
    odds = figures("ship-captain-crew")
    assert (odds["crew"], odds["mean_crew"]) == pytest.approx((0.828352, 9.762997), abs=5e-7)
    assert odds["morning_crew"] == pytest.approx(1 - 2 * (5 / 6) ** 5 + (4 / 6) ** 5)


def test_figures_follow_ship_first():
    odds = figures("ship-captain-crew", ship_first=True)
    assert odds["no_ship"] == pytest.approx((5 / 6) ** 15)
    assert odds["crew"] < figures("ship-captain-crew")["crew"]
