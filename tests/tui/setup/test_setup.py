"""Setting up a table, and the next game at one."""

import pytest

from engine import games
from engine.hosting.commands import BuyIn, Giver
from engine.hosting.summaries import evening_of
from engine.session.log import Left
from saves import library
from saves.reading import load
from tests.support import enter, open_table
from tests.tui.pilot import LARGE, click_on, in_app, press, running, screen_text, settle, type_ahead
from tui.setup.draft import Draft
from tui.setup.next_draft import NextDraft


async def go(pilot, *keys):
    await press(pilot, *keys)
    await settle(pilot)


def words(pilot):
    return " ".join(screen_text(pilot).replace("│", " ").split())


def footer(pilot):
    return screen_text(pilot).splitlines()[-1]


def started():
    return load(library.latest()).session


async def turn(pilot, label, *keys):
    """Go down the form to a field, and press the keys there."""
    for _ in range(40):
        if pilot.app.screen.help_line.content.startswith(f"{label}: "):
            return await go(pilot, *keys)
        await press(pilot, "down")
    pytest.fail(f"There is no field {label}.")


def after_a_game(*seats):
    """Ann has won 10 from each of the others."""
    return enter(open_table("fifteen", ["Ann", *seats]), "6 6 2 1")


@in_app
async def test_four_friends_are_a_name_and_enter_each_however_fast():
    names = ("Ann", "Bo", "Cy", "Di")
    async with running() as pilot:
        keys = (key for name in names for key in (*name, "enter"))
        type_ahead(pilot, "n", *["down"] * 5, "j", "right", *keys, "enter")
        await settle(pilot)
    game = started().game
    assert (game.about.name, game.names, any(game.bots)) == ("fifteen", names, False)


@in_app
async def test_names_typed_before_a_tall_form_is_laid_out_reach_their_seats():
    async with running(size=LARGE) as pilot:
        type_ahead(pilot, "n", *["down"] * 4, "right", *"Ann", "down", *"Bo", "escape", "enter")
        await settle(pilot)
    assert started().game.names == ("Ann", "Bo", "Mott")


@in_app
async def test_a_table_set_up_by_mouse_is_remembered():
    async with running() as pilot:
        for text in ("New table", "Barbudi", "+ Add a seat", "↑", "Standard", "Vex"):
            await click_on(pilot, text)
        await go(pilot, *"Eve")
        await click_on(pilot, "Start the game")
    game = started().game
    assert (game.about.name, game.options["fee"]) == ("barbudi", 5)
    assert game.names == ("Eve", "Mott", "Juno", "Player")
    assert list(game.bots) == [None, "mott", "juno", None]
    assert [seat.name for seat in Draft.remembered().seats] == list(game.names)


@in_app
async def test_down_keeps_to_its_column_and_a_chosen_bot_can_be_renamed():
    async with running() as pilot:
        await go(pilot, "n", "right", "tab", "down", "right", "shift+tab", *"Rex", "tab", "tab")
        await go(pilot, "down", *"75", "enter")
    session = started()
    assert (session.game.names[1], session.game.bots[1]) == ("Rex", "juno")
    assert session.game.rules.setup.purses == (500, 500, 75)


@in_app
async def test_enter_does_what_the_footer_says_after_adding_and_removing():
    async with running() as pilot:
        await go(pilot, "n")
        await click_on(pilot, "+ Add a seat")
        await go(pilot, *"Eve")
        await click_on(pilot, "✗")
        assert "enter next name" in footer(pilot)
        await go(pilot, "enter", "enter", "enter")
        assert "enter start" in footer(pilot)
        await go(pilot, "enter")
    assert started().game.names == ("Vex", "Mott", "Eve")


@pytest.mark.parametrize(
    ("name", "reason"), [("Table", "a view or a role"), ("\u3164", "blank"), ("Vex\u3164", "taken")]
)
@in_app
async def test_a_name_that_cannot_be_had_is_explained_and_stops_the_start(name, reason):
    async with running() as pilot:
        await go(pilot, "n", "right", *name, "escape", "enter")
        assert reason in words(pilot)
        assert library.latest() is None


@in_app
async def test_a_wrong_value_is_explained_by_its_label_and_stops_the_start():
    async with running() as pilot:
        await go(pilot, "n", "right", "down", *"mott", "enter", "down", "enter")
        assert "That name is taken." in words(pilot)
        await go(pilot, "x", "tab", "tab", "-", "escape", "enter")
        assert "Purse takes a whole number from 0 to" in words(pilot)
        assert library.latest() is None
        await go(pilot, *"75", "enter")
    assert started().purses()["x"] == 65


@pytest.mark.slow
@in_app
async def test_rare_options_are_folded_but_counted():
    async with running() as pilot:
        await go(pilot, "n")
        assert "Three pairs" not in words(pilot)
        await click_on(pilot, "More options")
        await turn(pilot, "Three pairs", *"750")
        await click_on(pilot, "More options")
        assert "More options (1 changed)" in words(pilot)
        assert "Three pairs" not in words(pilot)
        await click_on(pilot, "Start the game")
    assert started().game.options["three_pairs"] == 750


@in_app
async def test_a_first_game_is_short_the_length_follows_the_options_and_luck_is_marked():
    async with running() as pilot:
        await go(pilot, "n")
        assert "3 seats, about 3 min" in words(pilot)
        assert ("Fifteen *" in words(pilot), "Farked *" in words(pilot)) == (True, False)
        await click_on(pilot, "◂ Short")
        assert "3 seats, about 15 min" in words(pilot)
        await pilot.resize_terminal(160, 50)
        await settle(pilot)
        assert all(rules.about.summary in words(pilot) for rules in games.every())


@pytest.mark.slow
@in_app
async def test_a_character_once_set_is_never_shown_again_but_stays():
    async with running() as pilot:
        await go(pilot, "n", *["down"] * 4)
        await click_on(pilot, "choose")
        await go(pilot, "right", "right")
        assert "Cheat" in words(pilot)
        await go(pilot, "enter")
        assert "Cheat" not in words(pilot)
        await click_on(pilot, "Start the game")
    async with running() as pilot:
        await go(pilot, "n")
        await click_on(pilot, "choose")
        assert "Cheat" not in words(pilot)
        for field in ("Gambling 5D+1", "Sense secret", "Skifter ◂ secret ▸"):
            assert field in words(pilot)
        await go(pilot, "enter")
        await click_on(pilot, "Start the game")
    assert len(library.sessions()) == 2
    assert started().game.rules.setup.traits[0]["skifter"] is True


@in_app
async def test_the_next_game_shows_what_a_returner_has_and_offers_the_broke_a_buy_in():
    table = after_a_game("Bo,purse=10", "Cy,skifter=on", "Di")
    table.reseat(Left("Cy"))
    async with running(table) as pilot:
        await go(pilot, "g", "right", "down", "down", "down", *"cy")
        assert "cy ◂ person ▸ 490 + 0" in words(pilot)
        assert "Bo ◂ person ▸ 0 + 500" in words(pilot)
        await click_on(pilot, "↑")
        await click_on(pilot, "Start the game")
    session = started()
    assert session.game.names == ("Di", "Ann", "Cy", "Bo")
    assert session.game.rules.setup.purses == (490, 530, 490, 500)
    assert session.roster.named("Cy").traits["skifter"] is True


def test_a_next_game_left_as_it_is_changes_no_seat():
    draft = NextDraft.following(evening_of(after_a_game("Bo,age=9", "Cy").session))
    assert [seat.name for seat in draft.seats] == ["Bo", "Cy", "Ann"]
    assert draft.next_game().changes == ()


def test_lots_decide_who_starts_the_next_game(monkeypatch):
    table = after_a_game("Bo", "Cy,purse=10")
    draft = NextDraft.following(evening_of(table.session))
    monkeypatch.setattr("random.sample", lambda seats, count: seats[::-1])
    draft.draw_lots()
    command = draft.next_game()
    command.carry_out(table, Giver())
    assert BuyIn("Cy", 500) in command.changes
    assert table.game.names == ("Ann", "Cy", "Bo")


def test_a_new_name_inherits_no_power_from_the_last_evening():
    draft = Draft.remembered()
    draft.game = "sabacc"
    for seat in draft.seats:
        seat.values["skifter"] = True
    draft.open_table().close()
    draft = Draft.remembered()
    draft.seats[0].values["name"] = "Zed"
    draft.renamed(draft.seats[0])
    assert [draft.player(seat).traits.get("skifter") for seat in draft.seats] == [None, True, True]


@in_app
async def test_a_newcomers_form_is_the_game_the_seats_and_start_even_on_a_phone():
    async with running(size=(45, 30)) as pilot:
        await go(pilot, "n")
        shown = words(pilot)
        assert all(each in shown for each in ("Knockout", "Mott", "More options", "Start the game"))
        for folded in ("Game master", "Forfeit", "Wagers", "Real dice", "From the club", "Ante"):
            assert folded not in shown
        assert shown.index("Sabacc") < shown.index("High Rolls")


@in_app
async def test_what_is_in_use_is_not_folded_and_npc_comes_with_a_game_master():
    draft = Draft.remembered()
    assert "npc" not in draft.played_by.choices
    draft.chosen["gm"] = draft.dice["dice"] = "on"
    assert "npc" in draft.played_by.choices
    draft.open_table().close()
    async with running() as pilot:
        await go(pilot, "n")
        assert all(each in words(pilot) for each in ("Ante", "Game master", "Real dice"))
        assert "Forfeit" not in words(pilot)
