"""The table: pacing, keys, the curtain, a disk that fails, and the end of a game."""

import asyncio

import pytest
from textual import events

from engine.errors import IllegalMove
from saves import library
from saves.reading import load
from tests.support import enter, fill_the_disk_once, open_table, play_out
from tests.tui.pilot import (
    LARGE,
    click_on,
    hit,
    in_app,
    lift_curtain,
    picture,
    press,
    running,
    screen_text,
    settle,
    type_ahead,
)
from tui.board.faces import FacesEntry
from tui.client.curtain import QUIET_SECONDS
from tui.client.table import Wait


@in_app
async def test_fast_typing_loses_no_key():
    table = open_table("farked")
    async with running(table, pace="slow", animation=True) as pilot:
        type_ahead(pilot, *"111553", "enter", "a", "space", "5", "enter", *"123456", "enter", "b")
        await settle(pilot)
    assert table.game.state.scores == (1150, 1500)


@in_app
async def test_a_key_pressed_in_a_bots_turn_never_plays_your_move():
    table = open_table("fifteen", ["Vex,bot=casual", "Ann"], seed=1)
    early = events.Key("space", " ")
    async with running(table, pace="quick") as pilot:
        assert (pilot.app.screen.client.wait, table.game.position) == (Wait.THROW, 1)
        pilot.app.post_message(early)
        await settle(pilot)
        assert table.game.position == 1
        await pilot.press("space")
        assert table.game.position >= 2


@in_app
async def test_the_dice_tumble_before_the_result_shows_and_a_key_skips_it(monkeypatch):
    monkeypatch.setattr("tui.widgets.board_view._FRAME_SECONDS", 60)
    table = open_table("farked", seed=1)
    async with running(table, animation=True) as pilot:
        await pilot.press("space")
        assert load(library.latest()).session.steps() == 1
        assert "Ann throws" not in screen_text(pilot)
        await pilot.press("x")
        assert "Ann throws 5 1 6 4 3 6." in screen_text(pilot)


@in_app
async def test_neither_the_footer_nor_the_results_tell_of_dice_in_the_air(monkeypatch):
    monkeypatch.setattr("tui.widgets.board_view._FRAME_SECONDS", 60)
    table = enter(open_table("fifteen"))
    async with running(table, animation=True) as pilot:
        await press(pilot, *"6531", "enter")
        assert table.game.ended
        assert "again" not in screen_text(pilot)
        await pilot.press("x")
        assert "Game 1 is over" in screen_text(pilot)
        assert "y  again" in screen_text(pilot)


@in_app
async def test_a_refusal_a_hint_and_an_undo():
    table = enter(open_table("farked"), "1 5 3 3 6 2")
    async with running(table) as pilot:
        await press(pilot, "space")
        assert "Set aside at least one scoring die" in screen_text(pilot)
        await press(pilot, "h")
        await settle(pilot)
        assert "These figures are exact." in screen_text(pilot)
        await press(pilot, "u")
        assert "Throw six dice for Ann" in screen_text(pilot)
        assert "exact" not in screen_text(pilot)


@in_app
async def test_the_buttons_stay_put_and_the_footer_shows_only_what_is_legal():
    def places(pilot):
        row = next(each for each in screen_text(pilot).splitlines() if "space  throw" in each)
        return [row.index(word) for word in ("all", "throw", "bank", "steal", "fresh")]

    async with running(open_table("farked", seed=1, hints="off")) as pilot:
        before = places(pilot)
        assert "pick" not in screen_text(pilot).splitlines()[-1]
        await press(pilot, "space")
        footer = screen_text(pilot).splitlines()[-1]
        assert ("pick" in footer, "? rules" in footer, "hint" in footer) == (True, True, False)
        assert places(pilot) == before
        await press(pilot, "b")
        assert places(pilot) == before


@in_app
async def test_resizing_loses_nothing_and_a_small_terminal_scrolls():
    async with running(enter(open_table("farked"), "1 5 3 3 6 2")) as pilot:
        await press(pilot, "1")
        for size in (LARGE, (60, 16), (80, 24)):
            await pilot.resize_terminal(*size)
            await settle(pilot)
            assert "Keep 1 for +100" in screen_text(pilot)


@in_app
async def test_the_screen_never_runs_ahead_of_the_file(monkeypatch, tmp_path):
    table = open_table("farked", seed=1)
    async with running(table) as pilot:
        fill_the_disk_once(monkeypatch)
        await press(pilot, "space")
        assert "NOT SAVED" in screen_text(pilot)
        assert table.game.position == 0
        await press(pilot, "enter")
        assert "Ann throws 5 1 6 4 3 6." in screen_text(pilot)

        fill_the_disk_once(monkeypatch)
        await press(pilot, "b", "e")
        pilot.app.screen.query_one("Input").value = str(tmp_path / "elsewhere")
        await press(pilot, "enter")
        await settle(pilot)
        assert "Ann banks 150" in screen_text(pilot)
    assert load(tmp_path / "elsewhere").session.log == table.session.log


@in_app
async def test_a_held_key_does_not_lift_the_curtain():
    async with running(play_out(open_table("sabacc", seed=1), steps=2)) as pilot:
        screen = pilot.app.screen
        hit(screen, "x")
        for _ in range(12):
            hit(screen, "enter")
            await asyncio.sleep(QUIET_SECONDS / 10)
        assert "Pass to Ann, then press Enter." in screen_text(pilot)
        assert screen.board_view.board.scene.viewer < 0
        await lift_curtain(pilot)
        assert screen.board_view.board.scene.viewer == 0
        await press(pilot, "p")
        assert "Pass to Bo" in screen_text(pilot)
        assert screen.board_view.board.scene.viewer < 0


@in_app
async def test_one_person_has_no_curtain():
    async with running(open_table("sabacc", ["Ann", "Vex,bot=casual"], seed=1)) as pilot:
        assert pilot.app.screen.client.wait is Wait.CHOICE


@in_app
async def test_after_a_game_one_key_plays_again():
    table = enter(open_table("fifteen", ["[/b]", "a[b=", "李雷"], forfeit="[red]tea"), "6 6 2 1")
    async with running(table) as pilot:
        assert "a[b= and 李雷 owe the forfeit: [red]tea" in screen_text(pilot)
        await press(pilot, "y")
        assert table.game.names == ("a[b=", "李雷", "[/b]")


@in_app
async def test_the_verdict_keeps_a_wide_name_whole():
    for name in ("雷" * 16, "x" + "雷" * 15):
        async with running(enter(open_table("fifteen", [name, "Bo"]), "6 6 2 1")) as pilot:
            assert f" {name} wins" in screen_text(pilot)


@in_app
async def test_the_next_game_with_a_buy_in_and_a_newcomer():
    table = enter(open_table("fifteen", ["Ann", "Bo,purse=10"]), "6 6 2 1")
    async with running(table) as pilot:
        await press(pilot, "y")
        await settle(pilot)
        assert pilot.app.screen.query(".coins Input")[0].value == "500"
        await click_on(pilot, "Triples")
        await click_on(pilot, "+ Add a seat")
        pilot.app.screen.query(".coins Input")[0].value = "100"
        await click_on(pilot, "Start the game")
        assert "Triples" in screen_text(pilot).splitlines()[0]
    assert load(library.latest()).session.purses() == {"Ann": 500, "Bo": 90, "Mott": 490}


@in_app
async def test_the_log_the_rules_and_the_palette():
    table = enter(open_table("farked"), "1 5 3 3 6 2")
    async with running(table) as pilot:
        for key, text in (("l", "Log of game 1"), ("?", "Race to the target")):
            await press(pilot, key)
            await settle(pilot)
            assert text in screen_text(pilot)
            await press(pilot, "escape")
        await press(pilot, "ctrl+p", *"bank")
        await settle(pilot)
        await press(pilot, "enter")
        await settle(pilot)
    assert table.game.state.scores == (150, 0)


@in_app
async def test_closing_the_palette_twice_leaves_the_table():
    async with running(open_table("farked")) as pilot:
        table = pilot.app.screen
        await press(pilot, "ctrl+p")
        palette = pilot.app.screen
        for _ in range(2):
            palette.dismiss()
        await settle(pilot)
        assert pilot.app.screen is table


def test_a_face_that_cannot_be_right_is_refused_as_it_is_typed():
    entry = FacesEntry((6, 20, 20))
    with pytest.raises(IllegalMove, match="1 to 6, not 7"):
        hit(entry, "7")
    for key in "6123":
        hit(entry, key)
    with pytest.raises(IllegalMove, match="every die"):
        hit(entry, "4")
    assert hit(entry, "enter") == (6, 12, 3)


@in_app
async def test_ascii_only():
    async with running(enter(open_table("farked"), "1 5 3 3 6 2"), ascii=True) as pilot:
        assert screen_text(pilot).isascii()
        assert "| o   o |" in screen_text(pilot)


def test_picture_of_the_results(snap_compare):
    table = open_table("fifteen", 12, seed=2, forfeit="the washing-up")
    for _ in range(5):
        play_out(table).again()
    assert picture(snap_compare, play_out(table))


def test_picture_in_the_light_theme(snap_compare):
    assert picture(snap_compare, enter(open_table("farked"), "1 5 3 3 6 2"), "2", theme="light")
