"""A knockout's estimated length, against knockouts that are played out."""

from statistics import mean

import pytest

from engine.session.knockout import TAVERN_NIGHT, knockout_minutes
from tests.bench.tavern_night import minutes, night


@pytest.mark.parametrize(("seats", "ante"), [(2, 15), (5, 15), (8, 15), (5, 100), (4, 2)])
def test_the_estimate_is_within_a_fifth_of_the_mean(seats, ante):
    played = mean(minutes(night(seats, seed, ante=ante)[1]) for seed in range(100, 130))
    assert knockout_minutes(TAVERN_NIGHT, {}, ante, [500] * seats) == pytest.approx(played, rel=0.2)


def test_a_knockout_that_cannot_start_has_no_length():
    assert knockout_minutes(TAVERN_NIGHT, {}, 100, [500, 99]) == 0
