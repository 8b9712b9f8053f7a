"""Cattle Baron with the colours that a table owns."""

import pytest

from engine.bots import find_bot
from engine.errors import IllegalMove, Refused
from tests.support import enter, open_table, play_out, reloaded

GAME = "cattle-baron"


@pytest.mark.parametrize(
    ("options", "colours"),
    [
        ({}, "red blue white"),
        ({"brands": "none"}, "red blue white"),
        ({"brands": "green,black,red"}, "green black red"),
        ({"brands": " Green, BLACK  r,"}, "green black red"),
        ({"brands": "k,b,g,y"}, "black blue green"),
        ({"brands": "k,b,g,y", "colours": 4}, "black blue green yellow"),
    ],
)
def test_the_colours_in_play(options, colours):
    assert open_table(GAME, **options).game.rules.colours == tuple(colours.split())


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"brands": "green,black"}, "3 seats need a colour each, but brands names only green and"),
        ({"brands": "g,k,r", "colours": 4}, "colours is 4, but brands names only green, black and"),
        ({"brands": "black,red,k"}, "names black twice"),
        ({"brands": "green,pink,red"}, "cyan and black, but not .pink."),
    ],
)
def test_contradictions_are_refused_with_the_reason(options, reason):
    with pytest.raises(Refused, match=reason):
        open_table(GAME, **options)


def test_black_is_typed_k_and_is_never_taken_for_blue():
    table = open_table(GAME, brands="black,blue,green", per_colour=3)
    enter(table, "colour black", "colour b")
    assert table.game.pending.purpose == "the black herd"
    enter(table, "651", "641", "321", "stud black 1", "stud b1", "stud g1", "2", "6", "6")
    with pytest.raises(IllegalMove, match="b6 is the wrong colour: yours is black"):
        enter(table, "take b6")
    assert enter(table, "take k5 k6").game.state.stocks[0] == ("k6", "k5")


@pytest.mark.parametrize("bot", ["random", "casual", "expert"])
def test_a_game_with_black_and_blue_is_played_out_saved_and_verified(bot):
    table = open_table(GAME, seed=1, brands="k,c,o,p,y,g,w,b", colours=8, per_colour=2)
    game = reloaded(play_out(table, bot=find_bot(GAME, bot))).game
    assert game.winners
    assert any(cow[0] == "k" for state in game.states for cow in state.herd)
