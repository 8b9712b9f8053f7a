"""Farked's sentences and rules page under house rules."""

import pytest

from tests.support import enter, open_table
from tui.games import wording_for
from tui.games.farked.wording import A_FARK

TWO = ("--seat", "Ann", "--seat", "Bo", "--plain", "--dice", "manual")
FARK = "223346"


def question(*lines, **options):
    game = enter(open_table("farked", **options), *lines).game
    return wording_for(game.rules).ask(game.state, game.state.seat)


def test_a_fark_is_explained_once(bones):
    typed = "152334\nroll 1\n15233\nbank\nfresh\n152334\n"
    assert bones("play", "farked", *TWO, typed=typed).out.count(A_FARK) == 1


def test_the_question_offers_no_bank_short_of_the_opening():
    assert question(FARK, FARK, "152334", opening=500) == (
        "Ann, 150 is too little to bank, so go on with roll 1, roll 5 or roll 1 5. "
        "It takes 500 to open."
    )
    assert "to open" not in question("555234", opening=500)


def test_the_question_gives_the_penalty_and_the_lead_to_beat():
    lines = (FARK, "111234", "bank", *[FARK] * 4, "123456", "bank", "122346")
    asked = question(*lines, target=1500, last_round=True, steals=False, three_farks=500)
    assert asked.endswith("A third fark costs 500. Last turn: it takes over 500 to lead.")


@pytest.mark.parametrize(
    ("game", "options", "headline"),
    [
        ("farked", {}, "Farked to 10,000"),
        ("farkle", {"target": 5000}, "Classic Farkle to 5,000"),
        ("farkle", {"three_farks": 500}, "Classic Farkle to 10,000, house rules"),
        ("farkle", {"three_ones": 300, "four_and_pair": 1500}, "Boxed Farkle to 10,000"),
        ("farkle", {"opening": 0}, "Farked to 10,000, hot dice, house rules"),
    ],
)
def test_the_headline(game, options, headline):
    assert wording_for(open_table(game, **options).game.rules).headline() == headline


def test_a_shared_win_at_classic_farkle(bones):
    typed = "rules\n224466\nb\n1 5 2 3 4 6\ntable\nb\n"
    played = bones("play", "farkle", "--set", "target=1500", *TWO, typed=typed)
    assert played.err == ""
    for said in (
        "Three pairs must be of different faces.",
        "The first to bank up to 1,500 begins the",
        "LAST ROUND! Everyone else has one turn to beat Ann.",
        "Yet to open with 500: Bo.",
        "Ann and Bo share the win with 1,500 each.",
    ):
        assert said in played.out


def test_the_rules_page_follows_the_name_of_the_game(bones):
    usual, classic = (bones("rules", game).out for game in ("farked", "farkle"))
    for house_rule in ("| Three pairs |", "| Four of a kind |", "**Opening**", "Steals are off"):
        assert house_rule in classic
        assert house_rule not in usual
    assert "| Chance of a fark | 2% |" in classic
    assert "| Chance of a fark | 3% |" in usual
