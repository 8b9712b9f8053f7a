"""A hint's words and its marks on the board."""

import pytest

from engine.bots import find_bot
from engine.hosting.scenes import hint_for, scene_at
from tests.support import enter, open_table, play_out
from tests.tui.pilot import hit, in_app, press, running, screen_text, settle
from tui.games import board_for
from tui.learning.words import worded


def said(table):
    turn = table.turn()
    return [move for move, _ in worded(hint_for(turn), turn.rules, turn.view).moves]


@pytest.mark.parametrize(
    ("game", "options"),
    [("farked", {"target": 3000}), ("cattle-baron", {}), ("sabacc", {"hands": 12})],
)
def test_one_key_makes_any_move_that_the_board_has_been_suggested(game, options):
    table, verbs = open_table(game, 3, seed=1, **options), set()

    def bot(turn, rng):
        board = board_for(turn.rules)
        board.show(scene_at(table.game, table.game.position, turn.seat, playing=True))
        for move in (each for each in turn.moves if each.verb not in ("raise", "peek")):
            assert hit(board, board.suggest(move).key) == move
            verbs.add(move.verb)
        return find_bot(game, "casual")(turn, rng)

    play_out(table, bot=bot)
    assert len(verbs) >= 4


@in_app
async def test_a_hint_picks_its_dice_and_names_the_key():
    async with running(enter(open_table("farked"), "2 3 1 4 6 6")) as pilot:
        await press(pilot, "h")
        await settle(pilot)
        shown = screen_text(pilot)
        assert "Keep a 1 and throw five dice" in shown
        assert "key 2      keep" in shown
        assert "Press space." in shown
        await press(pilot, "space")
        assert "Ann keeps 1" in screen_text(pilot)


def test_in_a_game_for_coins_a_move_is_weighed_against_the_best():
    moves = said(enter(open_table("sabacc"), "1 2 3 5 6", "2 2 3 5 6", "raise 20"))
    assert moves[:2] == ["Fold: best.", "Call 20: about 7 coins worse."]
    assert not any("+/-" in each or "Peek" in each for each in moves)


def test_cattle_barons_hint_gives_no_second_chance_beside_the_boards():
    table = open_table("cattle-baron", 3, seed=3)
    best, *others = said(play_out(table, steps=6, bot=find_bot("cattle-baron", "casual")))
    assert best.endswith(": best.")
    assert {each.split()[-1] for each in others} <= {"good.", "win."}
    assert any(each.endswith("% less likely to win.") for each in others)
