from functools import partial

import pytest

from engine.games.ship_captain_crew.rules import Hand
from tests.tavern import shouted, shown, thrown, told
from tui.games.ship_captain_crew.board import harbour

sail = partial(thrown, "ship-captain-crew", 2)


@pytest.mark.parametrize(
    ("script", "line", "shout"),
    [
        ("12344", "Ann's morning: 1 2 3 4 4. No ship.", None),
        ("62431", "Ann's morning: 6 2 4 3 1. Ship!", "SHIP!"),
        ("52431", "Ann's morning: 5 2 4 3 1. Captain!", "CAPTAIN!"),
        ("62431 / 6111", "Ann's afternoon: 6 1 1 1. No captain.", None),
        ("62431 / 2254", "Ann's afternoon: 2 2 5 4. Captain and crew of 8!", "CAPTAIN AND CREW!"),
        ("62431 / 2254 / 462", "Ann's evening: 4 6 2. A better crew of 12!", "CREW OF 12!"),
        ("11655 / 125 / 223", "Ann's evening: 2 2 3. Crew 7; 8 stands.", None),
        (
            "11655",
            "Ann's morning: 1 1 6 5 5. Ship, captain and crew of 7!",
            "SHIP, CAPTAIN AND CREW!",
        ),
        ("11655 / 666", "Ann's afternoon: 6 6 6. A better crew of 18!", "A FULL CREW!"),
    ],
)
def test_ship_captain_and_crew_each_have_their_moment(script, line, shout):
    game = sail(script)
    assert (told(game), shouted(game)) == ([line], shout)


def test_dice_that_were_set_aside_stay_in_the_tray():
    assert "ship crew crew CAPTAIN crew" in shown(sail("62431 / 2254"), "tray")


def test_the_hand_to_beat_lies_over_the_hand_in_play():
    stock = shown(sail("62431 / 2254 / 462 / 51111"), "stock")
    assert stock.startswith("To beat: ship captain crew Ann ✓ ✓ 12 ▶ Bo · ✓ ·")


@pytest.mark.parametrize("tall", [False, True])
def test_each_kind_of_hand_has_its_own_picture(tall):
    hands = [Hand(), Hand(captain=True), Hand(ship=True), Hand(True, True, 9)]
    assert len({tuple(each.plain for each in harbour(hand, tall=tall)) for hand in hands}) == 4
