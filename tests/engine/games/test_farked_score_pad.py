"""A whole turn with real dice, typed as its score."""

import pytest

from engine.errors import IllegalMove
from engine.session.verify import throw_count
from tests.support import enter, open_table, reloaded


def padded(*turns, game="farkle", **options):
    table = open_table(game, 2, **options)
    for points in turns:
        table.score_turn(points)
    return table


def test_scores_and_throws_mix_and_the_last_round_follows():
    table = padded(650, 0, target=1500)
    enter(table, "1 1 1 2 3 4", "bank")
    assert (table.game.state.scores, table.game.state.closer) == ((1650, 0), 0)
    table.score_turn(1700)
    assert (table.game.winners, reloaded(table).steps()) == ((1,), 5)
    assert throw_count(table.session).typed == 1


def test_typed_farks_count_towards_three_running():
    assert padded(600, 0, 0, 0, 0, 0, 0, three_farks=500).game.state.scores == (100, 0)


@pytest.mark.parametrize(
    ("points", "options", "reason"),
    [
        (450, {}, "first bank must be 500"),
        (625, {}, "multiple of 50"),
        (250, {"opening": 0, "min_bank": 300}, "A bank must be 300"),
        (3050, {"hot_dice": False}, "at most 3,000"),
        (10**9, {}, "at most 100,000"),
        (650, {"steals": True}, "no steals"),
        (650, {"seed": 1}, "real dice"),
    ],
)
def test_a_score_that_could_not_be_banked_is_refused(points, options, reason):
    table = padded(**options)
    with pytest.raises(IllegalMove, match=reason):
        table.score_turn(points)
    assert table.game.position == 0


def test_an_odd_bonus_allows_an_odd_score():
    assert padded(775, three_pairs=725).game.state.scores == (775, 0)


def test_a_turn_that_has_begun_is_finished_by_its_dice():
    with pytest.raises(IllegalMove, match="first throw"):
        enter(padded(), "1 5 3 3 4 6", "roll 1").score_turn(650)


def test_a_mended_score_leaves_the_later_ones_to_redo():
    table = padded(650, 500, 100)
    for _ in range(3):
        table.undo()
    table.score_turn(750)
    table.redo()
    table.redo()
    assert reloaded(table).game.state.scores == (850, 500)
