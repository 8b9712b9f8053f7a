import pytest

from tests.tavern import shouted, shown, thrown, told


@pytest.mark.parametrize(
    ("seats", "script", "last", "shout"),
    [
        (3, "225", "Ann throws 2 2 5.", None),
        (3, "444", "Ann throws 4 4 4. A triple!", "TRIPLE 4s!"),
        (3, "444 / 312", "Ann wins with 1-2-3.", "ONE, TWO, THREE!"),
        (3, "444 / 645", "4-5-6! Ann is out, and 4-4-4 is void.", "FOUR, FIVE, SIX: OUT!"),
        (2, "645", "Bo wins as the last seat left.", "FOUR, FIVE, SIX: OUT!"),
        (2, "124/" * 6, "Nobody has a triple. Another round.", None),
        (2, "222/124/124/" * 2, "A tie! Ann and Bo play a round alone.", "A TIE!"),
        (2, "222/" + "124/" * 5, "Ann wins with 2-2-2.", None),
    ],
)
def test_runs_and_triples_have_their_moment(seats, script, last, shout):
    game = thrown("triples", seats, script)
    assert (told(game)[-1], shouted(game)) == (last, shout)


def test_the_triple_to_beat_goes_out_with_its_seat():
    script = "222 / 124 / 124 / 555"
    assert "Bo" in shown(thrown("triples", 3, script), "stock")
    game = thrown("triples", 3, f"{script} / 456")
    assert "Ann" in shown(game, "stock")
    assert "✗ Bo" in shown(game, "table")
    assert "2-2-2◂" in shown(game, "table")
