"""The lobby, and the screens that open from it."""

import json

import pytest

from engine import games
from saves import library
from saves.reading import load
from tests.support import enter, fill_the_disk_once, open_table
from tests.tui.pilot import (
    in_app,
    picture,
    press,
    running,
    screen_picture,
    screen_text,
    settle,
    sitting_at,
)
from tui import settings
from tui.app.app import BonesApp
from tui.games import pages
from tui.setup.draft import Draft
from tui.widgets.question import QuestionScreen
from tui.widgets.terminal import Terminal


def saved(*lines):
    with sitting_at(enter(open_table("farked", ["[/b]", "李雷"]), *lines)) as saved_table:
        return saved_table.journal.path


async def go(pilot, *keys):
    for key in keys:
        await press(pilot, key)
        await settle(pilot)


@in_app
async def test_a_newcomer_throws_dice_in_three_keys_and_can_continue(monkeypatch):
    # A first throw that farked would scroll out of the log.
    monkeypatch.setattr("saves.saved_table._new_seed", lambda: bytes(32))
    async with running() as pilot:
        await go(pilot, "n", "enter", "space")
        assert "Player throws" in screen_text(pilot)
        log = pilot.app.screen.client.story
        await go(pilot, "q")
        assert "Farked, game 1, in play" in screen_text(pilot)
        await go(pilot, "enter")
        assert pilot.app.screen.client.story == log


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
async def test_renaming_and_deleting_a_session():
    saved()
    async with running() as pilot:
        await go(pilot, "s")
        assert "[/b] has 500 and 李雷 has 500." in screen_text(pilot)
        await go(pilot, "e", *"../[b]x", "enter")
        assert [library.name_of(path) for path in library.sessions()] == ["../[b]x"]
        assert "../[b]x" in screen_text(pilot)
        await go(pilot, "d", "enter", "d", "n")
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
        await go(pilot, "o", "right", "j", "left")
        assert "Theme ◂ light ▸" in " ".join(screen_text(pilot).split())
        await go(pilot, "enter")
        assert "Lobby" in screen_text(pilot)
    assert BonesApp().theme == "light"
    assert settings.load_settings()[0]["pace"] == "quick"


@pytest.mark.parametrize(
    "text", ["{", "[1]", '{"theme": "neon"}', '{"pace": []}', "[" * 5000], ids=lambda t: t[:9]
)
def test_damaged_settings_give_the_defaults_and_a_notice(home, text):
    home.mkdir()
    (home / "settings.json").write_text(text)
    chosen, notice = settings.load_settings()
    assert (chosen["theme"], chosen["pace"], "settings.json" in notice) == (
        "tavern",
        "normal",
        True,
    )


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
async def test_the_season_and_the_pages_of_rules():
    sitting_at(enter(open_table("fifteen"), "6 6 2 1")).close()
    async with running() as pilot:
        await go(pilot, "t")
        await go(pilot, "s")
        assert "1 Ann +10 1 1 100%" in " ".join(screen_text(pilot).split())
        await go(pilot, "escape", "?", "right")
        assert "Race to the target" in screen_text(pilot)


@in_app
async def test_j_and_k_move_in_lists_and_pages():
    for _ in range(2):
        saved()
    async with running() as pilot:
        for opening in ((), ("s",), ("?",)):
            await go(pilot, *opening)
            before = screen_picture(pilot)
            await go(pilot, "j")
            assert screen_picture(pilot) != before
            await go(pilot, "k")
            assert screen_picture(pilot) == before


@in_app
async def test_rules_are_in_the_footer_of_every_screen():
    saved()
    async with running() as pilot:
        for keys in ("n", "s", "sd", "t", "o", "cl"):
            await go(pilot, *keys)
            assert "? rules" in screen_text(pilot).splitlines()[-1], keys
            await go(pilot, "?")
            assert "page " in screen_text(pilot).splitlines()[0]
            await go(pilot, *["escape"] * (len(keys) + 1))


@pytest.mark.parametrize("game", games.NAMES)
def test_a_page_on_the_screen_names_options_by_their_labels(game):
    about, page = games.find(game).about, pages.rules_page(game, labelled=True)
    for option in (*about.all_options, *about.traits):
        assert f"**{option.label}**" in page
        assert f"`{option.key}`" not in page
        assert "_" not in option.key or option.key not in page


@pytest.mark.parametrize("no_colour", [False, True])
@in_app
async def test_a_question_hides_what_is_beneath_it_unless_told_otherwise(monkeypatch, no_colour):
    monkeypatch.setattr("tui.app.app.local_terminal", lambda: Terminal(no_colour=no_colour))
    async with running() as pilot:
        assert pilot.app.no_color == no_colour
        for see_through in (False, True):
            box = QuestionScreen("Buy in", "How many?", print, "", see_through=see_through)
            await pilot.app.push_screen(box)
            await settle(pilot)
            assert ("their tab" in screen_text(pilot)) == see_through
            await go(pilot, "escape")


def test_picture_of_the_lobby(snap_compare):
    assert picture(snap_compare)


def test_picture_of_a_new_table(snap_compare):
    assert picture(snap_compare, None, "n")
