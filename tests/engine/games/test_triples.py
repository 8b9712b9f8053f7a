import pytest

from tests.tavern import figures, thrown

NOTHING = "124 / 665 / 234"


@pytest.mark.parametrize(
    ("seats", "script", "winner"),
    [
        pytest.param(3, "666 / 124 / 124 / 312", 1, id="1-2-3 wins at once"),
        pytest.param(2, "645", 1, id="the last seat left wins without a throw"),
        pytest.param(3, f"666 / 456 / 111 / 124 / 124 / {NOTHING}", 1, id="4-5-6 voids a triple"),
        pytest.param(2, "555 / 111 / 124 / 444 / 444 / 444", 0, id="the best triple stands"),
        pytest.param(
            3, "222/124/124 / 222/124/124 / 111/124/124 / 456", 1, id="out of a tie-break"
        ),
        pytest.param(2, f"333/333/124 / 333/124/124 / {NOTHING} / 111/124/124", 1, id="afresh"),
    ],
)
def test_who_wins(seats, script, winner):
    assert thrown("triples", seats, script).ended.winners == (winner,)


def test_with_no_triple_everyone_still_in_plays_on():
    game = thrown("triples", 3, f"{NOTHING} / 124 / 456 / {NOTHING}")
    assert (game.state.waiting, game.state.number) == ((0, 2), 2)


def test_going_out_on_the_last_throw_of_a_turn_skips_nobody():
    assert thrown("triples", 3, "124 / 124 / 456").state.waiting == (1, 2)


def test_a_tie_break_without_a_triple_stays_between_the_tied():
    tie = f"333/124/124 / {NOTHING} / 333/124/124"
    assert thrown("triples", 3, f"{tie} / {NOTHING} / {NOTHING}").state.waiting == (0, 2)


def test_figures():
    odds = figures("triples")
    assert odds["throw_wins"] == odds["throw_out"] == pytest.approx(6 / 216)
    assert odds["throw_triple"] == pytest.approx(6 / 216)
    assert odds["turn_wins"] == pytest.approx((1 - (204 / 216) ** 3) / 2)
    assert odds["turn_triple"] == pytest.approx((204 / 216) ** 3 - (198 / 216) ** 3)
    # Between two, going first risks 4-5-6 exactly as often as it gains 1-2-3.
    assert odds["first_of_2"] == pytest.approx(1 / 2)
    assert odds["first_of_8"] > 1 / 8
