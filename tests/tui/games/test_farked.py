from contextlib import suppress
from random import Random

import pytest

from engine.errors import IllegalMove
from engine.games.farked.about import CLASSIC
from engine.games.farked.scoring import Prices, Scoring, every_throw
from engine.moves import Move
from saves import library
from saves.reading import load
from tests.support import enter, open_table
from tests.tui.pilot import (
    LARGE,
    board_at,
    click_on,
    hit,
    in_app,
    picture,
    press,
    running,
    screen_text,
)
from tui.client.table import Wait
from tui.drawing.layout import Size
from tui.games.farked.board import toggled


def picking(faces, **options):
    return board_at(enter(open_table("farked", **options), faces))


def test_the_points_and_the_risk_are_shown_before_throwing():
    board = picking("1 5 3 3 6 2")
    hit(board, "1")
    assert (
        board.prompt().plain == "Keep 1 for +100 and throw five dice: 8% to fark (score nothing)."
    )
    assert hit(board, "space") == Move("roll", dice=(1,))


def test_a_triple_is_picked_and_put_back_as_one():
    board = picking("3 2 3 3 3 6")
    hit(board, "4")
    assert hit(board, "space") == Move("roll", dice=(3, 3, 3))
    with pytest.raises(IllegalMove, match="fourth or fifth 3"):
        hit(board, "5")
    hit(board, "1")
    assert not board.picked


def test_the_house_rules_say_what_is_picked_together():
    board = picking("3 2 3 3 3 6", **CLASSIC.values)
    hit(board, "4")
    hit(board, "5")
    assert board.prompt().plain.startswith("Keep 3 3 3 3 for +1,000 and throw two dice: 44%")
    hit(board, "1")
    assert board.picked == {2, 3, 4}
    pairs = picking("2 2 3 3 4 4", **CLASSIC.values)
    hit(pairs, "3")
    assert pairs.prompt().plain.startswith("Keep 2 2 3 3 4 4 for +1,500 and throw six dice: 2%")


@pytest.mark.parametrize(
    "prices", [("off", 1000, 1500, 0, 0, 0), ("double", 300, 0, 750, 2500, 500)]
)
def test_whatever_is_picked_scores(prices):
    rng, scoring = Random(1), Scoring(Prices(*prices))
    for faces in every_throw(6):
        picked = set()
        for place in rng.choices(range(6), k=8):
            before = picked
            with suppress(IllegalMove):
                picked = toggled(scoring, faces, picked, place)
                assert (place in picked) != (place in before)
            kept = tuple(faces[at] for at in sorted(picked))
            assert not kept or scoring.kept_points(kept)


def test_a_seat_that_is_short_of_the_opening_is_not_told_to_bank():
    board = picking("1 5 3 3 6 2", opening=500)
    assert "bank" not in board.prompt().plain
    assert "It takes 500 to open." in board.prompt().plain


@pytest.mark.parametrize(
    ("multiples", "shown"),
    [("flat", "Five of a kind 2,000"), ("double", "Five of a kind triple x4")],
)
def test_the_card_follows_the_house_rules(multiples, shown):
    board = picking("1 5 3 3 6 2", **{**CLASSIC.values, "multiples": multiples})
    assert shown in " ".join(" ".join(each.plain for each in board.stock(Size(76, 10))).split())


def test_a_die_that_cannot_score_says_why():
    with pytest.raises(IllegalMove, match="A 3 scores only in three of a kind"):
        hit(picking("1 5 3 3 6 2"), "3")


def test_picking_every_die_explains_hot_dice():
    board = picking("1 1 1 5 5 5")
    assert "hot dice is off" in board.prompt().plain
    for key in "123456":
        hit(board, key)
    assert "Hot dice is off" in board.prompt().plain
    assert "space" not in [action.key for action in board.offered_actions()]


@pytest.mark.parametrize(
    ("hot_dice", "kept"), [(False, (1, 1, 1, 5, 5)), (True, (1, 1, 1, 5, 5, 5))]
)
def test_all_picks_the_most_that_may_be_kept(hot_dice, kept):
    board = picking("1 1 1 5 5 5", hot_dice=hot_dice)
    hit(board, "a")
    assert hit(board, "space") == Move("roll", dice=kept)


def test_a_steal_cannot_be_skipped_by_habit():
    board = board_at(enter(open_table("farked"), "1 5 3 3 6 2", "bank"))
    with pytest.raises(IllegalMove, match="s to steal"):
        hit(board, "space")


@in_app
async def test_a_whole_game_by_keyboard():
    table = open_table("farked", ["Ann", "Vex,bot=casual"], seed=3, target=1500)
    async with running(table) as pilot:
        client = pilot.app.screen.client
        while client.wait is not Wait.NEXT_GAME:
            view = table.game.state
            if client.wait is Wait.THROW:
                await press(pilot, "space")
            elif view.loot:
                await press(pilot, "s" if view.loot.dice > 2 else "n")
            else:
                await press(pilot, *(("a", "space") if view.cup == 6 else ("b",)))
        await pilot.pause()
        winner = table.game.names[table.game.ended.winners[0]]
        assert f"{winner} wins with" in screen_text(pilot)
    assert load(library.latest()).session.purses()[winner] == 510


@in_app
async def test_a_turn_by_mouse_with_real_dice():
    table = enter(open_table("farked"), "1 5 3 3 6 2")
    async with running(table) as pilot:
        await click_on(pilot, "●   ●")
        assert "Keep 5 for +50" in screen_text(pilot)
        await click_on(pilot, "space  throw")
        for _ in range(5):
            await click_on(pilot, "2  3  4  5  6")
        await click_on(pilot, "enter  done")
        await click_on(pilot, "b  bank")
    assert table.game.state.scores == (250, 0)


def test_picture_of_a_pick(snap_compare):
    table = enter(open_table("farked", 3), "5 2 2 4 6 3", "roll 5", "1 5 3 3 6")
    assert picture(snap_compare, table, "1")


def test_picture_of_a_steal_with_eight_seats(snap_compare):
    assert picture(snap_compare, enter(open_table("farked", 8), "1 1 1 4 6 3", "bank"))


def test_picture_of_a_fark_on_a_large_terminal(snap_compare):
    table = enter(open_table("farked", 4), "1 1 1 4 6 3", "bank", "steal", "5 2 2", "roll 5", "3 4")
    assert picture(snap_compare, table, size=LARGE)
