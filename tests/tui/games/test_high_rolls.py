from functools import partial

import pytest

from tests.tavern import shouted, shown, thrown, told
from tui.games import wording_for

roll = partial(thrown, "high-rolls")
DECIDER = "6/1/1 / 1/6/1 / 1/1/5"


@pytest.mark.parametrize(
    ("script", "lines", "shout"),
    [
        ("63", ["Ann throws 6 3 for 9."], None),
        ("63 / 25", ["Bo throws 2 5 for 7, which is short of 9."], None),
        ("63 / 66", ["Bo throws 6 6 for 12, which beats 9."], "TOP THROW!"),
        (
            "63 / 25 / 45",
            ["Cy throws 4 5 for 9, which ties 9.", "A tie! Ann and Cy throw again."],
            "A TIE!",
        ),
        ("63 / 25 / 11", ["Cy throws 1 1 for 2, which is short of 9.", "Ann wins with 9."], None),
    ],
)
def test_each_throw_is_told_against_the_one_to_beat(script, lines, shout):
    game = roll(3, script)
    assert (told(game), shouted(game)) == (lines, shout)


def test_a_decider_is_announced_and_the_verdict_names_the_bouts():
    game = roll(3, DECIDER, dice="d6", best_of_three=True)
    assert told(game)[1:] == ["Cy takes bout 3.", "One bout each: Ann, Bo and Cy play a decider."]
    assert shouted(game) == "DECIDER!"
    assert shown(game, "table").count("●○") == 3
    game = roll(3, f"{DECIDER} / 1/2/1", dice="d6", best_of_three=True)
    assert told(game)[-1] == "Bo wins, having taken bouts 2 and 4."


def test_the_throw_to_beat_is_in_view_with_the_chance_of_beating_it():
    stock = shown(roll(3, "63 / 25"), "stock")
    assert all(words in stock for words in ("To beat", "Ann", "17%"))


def test_a_tie_stays_on_the_table_until_the_next_throw():
    assert shown(roll(3, "63 / 25 / 45"), "table").count("9◂") == 2
    assert "✗ Bo" in shown(roll(3, "63 / 25 / 45"), "table")
    assert "9◂" not in shown(roll(3, "63 / 25 / 45 / 11"), "table")


def test_twenty_dice_are_all_in_the_tray_as_numerals():
    faces = [str(face) for face in range(81, 101)]
    tray = shown(roll(12, " ".join(faces), dice="20d100"), "tray")
    assert all(face in tray for face in faces)


def test_a_long_pool_is_counted_in_the_headline():
    assert wording_for(roll(2, "", dice="2d6+1d8").rules).headline() == "High Rolls with 2d6+1d8"
    long = roll(2, "", dice="d4+d6+d8+d10+d12+d20", best_of_three=True)
    assert wording_for(long.rules).headline() == "High Rolls with six dice, best of three"


def test_between_bouts_the_stock_says_who_took_the_last():
    stock = shown(roll(2, "11 / 65", best_of_three=True), "stock")
    assert all(words in stock for words in ("Bout 1 to", "Bo "))
