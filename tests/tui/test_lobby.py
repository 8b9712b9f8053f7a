"""The lobby, and the screens that open from it."""

import json

import pytest

from engine import games
from saves import library
from saves.reading import load
from tests.support import enter, fill_the_disk_once, open_table
from tests.tui.pilot import (
    LARGE,
    click_on,
    in_app,
    picture,
    press,
    running,
    screen_text,
    settle,
    sitting_at,
    type_ahead,
)
from tui.app.app import BonesApp
from tui.client import settings
from tui.client.draft import Draft


def saved(*lines):
    with sitting_at(enter(open_table("farked", ["[/b]", "李雷"]), *lines)) as sitting:
        return sitting.journal.path


async def go(pilot, *keys):
    for key in keys:
        await press(pilot, key)
        await settle(pilot)


@in_app
async def test_a_newcomer_throws_dice_in_three_keys_and_can_continue():
    async with running() as pilot:
        await go(pilot, "enter", "enter", "space")
        assert "Player throws" in screen_text(pilot)
        log = pilot.app.screen.client.story
        await go(pilot, "q")
        assert "Farked, game 1, in play" in screen_text(pilot)
        await go(pilot, "enter")
        assert pilot.app.screen.client.story == log


@in_app
async def test_setting_up_a_table_by_mouse_is_remembered():
    async with running() as pilot:
        for text in ("New table", "Barbudi", "+ Add a seat", "↑", "Standard", "Start the game"):
            await click_on(pilot, text)
    game = load(library.latest()).session.game
    assert (game.about.name, game.options["fee"]) == ("barbudi", 5)
    assert game.names == ("Vex", "Mott", "Sable", "Player")
    assert [seat.name for seat in Draft.remembered().seats] == list(game.names)


@in_app
async def test_a_burst_of_keys_crosses_screens_in_order():
    async with running() as pilot:
        type_ahead(pilot, "n", "down", "down", "tab", "tab", *"Zed", "enter", "space")
        await settle(pilot)
    game = load(library.latest()).session.game
    assert (game.about.name, game.names[0], game.entries[1].seat) == ("fifteen", "Zed", 0)


@in_app
async def test_the_list_of_games_follows_the_size_of_the_terminal():
    summaries = [rules.about.summary for rules in games.every()]
    async with running(size=LARGE) as pilot:
        await go(pilot, "n", "down")
        assert all(summary in screen_text(pilot) for summary in summaries)
        await pilot.resize_terminal(80, 24)
        await settle(pilot)
        assert "Sabacc dice" in screen_text(pilot)
        assert "Start the game" in screen_text(pilot)
        assert "High Rolls takes 2 to 12" in screen_text(pilot)


@in_app
async def test_a_burst_of_enters_fills_the_table_and_starts_nothing():
    async with running() as pilot:
        await go(pilot, "n")
        await click_on(pilot, "+ Add a seat")
        type_ahead(pilot, *["enter"] * 3)
        await settle(pilot)
        assert (len(pilot.app.screen.draft.seats), library.latest()) == (7, None)


@in_app
async def test_a_table_that_cannot_be_saved_asks_for_another_place(monkeypatch, tmp_path):
    async with running() as pilot:
        await go(pilot, "n")
        fill_the_disk_once(monkeypatch)
        await go(pilot, "enter")
        for typed in ("~nobody-at-all/x", "a\0b", str(tmp_path / "elsewhere")):
            assert "Save elsewhere" in screen_text(pilot)
            pilot.app.screen.query_one("Input").value = typed
            await go(pilot, "enter")
        await go(pilot, "space")
    assert load(tmp_path / "elsewhere").session.steps() > 0


@in_app
async def test_paging_a_list_that_has_no_room():
    async with running(size=(3, 3)) as pilot:
        await go(pilot, "pagedown", "n", "pagedown", "ctrl+p", "down", "pagedown", "pageup")
        assert pilot.app.fault is None


def test_a_double_click_removes_one_seat():
    draft = Draft.remembered()
    first = draft.seats[0]
    for change in (draft.remove_seat, draft.remove_seat, draft.move_up):
        change(first)
    assert [seat.name for seat in draft.seats] == ["Vex", "Mott"]


@in_app
async def test_a_wrong_value_is_explained_at_its_field():
    async with running() as pilot:
        await go(pilot, "n", "tab", "tab", *"vex")
        assert "That name is taken." in screen_text(pilot)
        await go(pilot, "x", "down", "down", "-", "enter")
        assert "purse takes a whole number from 0 to" in screen_text(pilot)
        assert library.latest() is None
        await go(pilot, "backspace", *"75", "enter")
    assert load(library.latest()).session.purses()["vexx"] == 65


@in_app
async def test_a_character_fills_in_its_dice_codes():
    async with running() as pilot:
        await go(pilot, "n", "up")
        await click_on(pilot, "Ordinary player")
        await go(pilot, "enter")
    game = load(library.latest()).session.game
    assert game.rules.setup.traits[0].items() >= game.about.characters[1].values.items()


@in_app
async def test_renaming_and_deleting_a_session():
    saved()
    async with running() as pilot:
        await go(pilot, "s")
        assert "Purses: [/b] 490 and 李雷 490." in screen_text(pilot)
        await go(pilot, "e", *"../[b]x", "enter")
        assert [library.name_of(path) for path in library.sessions()] == ["../[b]x"]
        assert "../[b]x" in screen_text(pilot)
        await go(pilot, "d", "enter", "n")
        assert library.latest()
        await go(pilot, "d", "y")
        assert library.latest() is None


@in_app
async def test_a_damaged_save_is_listed_and_its_good_part_offered():
    path = saved("1 5 3 3 6 2", "bank")
    damaged = path.read_bytes()[:-9] + b"?" * 9
    path.write_bytes(damaged)
    async with running() as pilot:
        assert "cannot be opened" in screen_text(pilot)
        await go(pilot, "s", "enter")
        assert "damaged at step 2" in " ".join(screen_text(pilot).replace("│", "").split())
        await go(pilot, "y")
        assert "or bank 150" in screen_text(pilot)
    assert path.read_bytes() == damaged


@in_app
async def test_settings_are_remembered():
    async with running() as pilot:
        await go(pilot, "o", "right", "down", "left", "enter")
        assert "Lobby" in screen_text(pilot)
    assert BonesApp().theme == "light"
    assert settings.load_settings()[0]["pace"] == "quick"


@pytest.mark.parametrize("text", ["{", "[1]", '{"theme": "neon"}', '{"pace": []}', "[" * 50_000])
def test_damaged_settings_give_the_defaults_and_a_notice(home, text):
    home.mkdir()
    (home / "settings.json").write_text(text)
    chosen, notice = settings.load_settings()
    assert (chosen["theme"], chosen["pace"], "damaged" in notice) == ("tavern", "normal", True)


@pytest.mark.parametrize(
    "table",
    [
        {"game": "chess", "seats": []},
        {"game": "farked", "seats": [{"values": {"name": "\x1b"}}]},
        7,
    ],
)
def test_a_damaged_last_table_is_forgotten(home, table):
    home.mkdir()
    (home / "last-table.json").write_text(json.dumps(table))
    assert [seat.name for seat in Draft.remembered().seats] == ["Player", "Vex", "Mott"]


@in_app
async def test_statistics_and_the_pages_of_rules():
    sitting_at(enter(open_table("fifteen"), "6 6 2 1")).close()
    async with running() as pilot:
        await go(pilot, "t")
        assert "Ann Fifteen 1 1 100% +10" in " ".join(screen_text(pilot).split())
        await go(pilot, "escape", "?", "right")
        assert "Race to the target" in screen_text(pilot)


def test_picture_of_the_lobby(snap_compare):
    assert picture(snap_compare)


def test_picture_of_a_new_table(snap_compare):
    assert picture(snap_compare, None, "n")
