"""Setting up with guests, a game master, regulars, house rules and knockouts."""

import pytest

from engine.hosting.commands import BuyIn, ChooseDice, Giver, StartKnockout
from engine.hosting.summaries import evening_of
from engine.session.knockout import TAVERN_NIGHT
from engine.session.log import GUEST_GAME_MASTER, Guest
from engine.session.players import read_player
from saves import library
from saves.presets import Characters, Variants
from saves.reading import load
from tests.hosting import guest, shared, sitting_at
from tests.support import enter, open_table, play_out
from tests.tui.pilot import click_on, in_app, press, running, screen_text, settle, type_ahead, until
from tests.tui.setup.test_setup import turn
from tui.setup.draft import Draft
from tui.setup.next_draft import NextDraft
from tui.setup.regulars import seat_regular
from tui.table.screen import TableScreen

SABACC = ("home", *["down"] * 4)


async def go(pilot, *keys):
    type_ahead(pilot, *keys)
    await settle(pilot)


def words(pilot):
    return " ".join(screen_text(pilot).replace("│", " ").split())


def started():
    return load(library.latest()).session


def after_a_game(*seats):
    """Ann has won 10 from each of the others."""
    return enter(open_table("fifteen", ["Ann,age=34,gambling=6D,sense=4D", *seats]), "6 6 2 1")


@in_app
async def test_guests_and_an_invited_game_master_are_handed_to_the_door(monkeypatch):
    asked = []
    monkeypatch.setattr(
        "tui.setup.screen.start_with_guests", lambda app, *given: asked.extend(given)
    )
    async with running() as pilot:
        await go(pilot, "n", "right", "down", *"Bo", "tab", "right")
        await click_on(pilot, "More options")
        await turn(pilot, "Game master", "left", "escape", *["down"] * 5, "enter")
    new_table, guests = asked
    assert guests == [Guest("seat", "Bo"), GUEST_GAME_MASTER]
    assert library.latest() is None
    new_table(None).close()
    game = started().game
    assert (game.about.name, game.has_game_master) == ("high-rolls", True)
    assert list(game.bots) == [None, None, "mott"]
    assert Draft.remembered().guests() == guests


@in_app
async def test_the_next_game_moves_seats_between_the_keyboard_and_guests():
    host = shared(after_a_game("Bo", "Cy"), "Bo")
    async with running(host) as pilot:
        await go(pilot, "enter", "g")
        assert "Bo ◂ guest ▸" in words(pilot)
        await go(pilot, "right", "left", "down", "right", "enter")
        await go(pilot, "enter")
        assert pilot.app.screen.client.update.role.seats == {"Ann", "Bo"}
        assert pilot.app.screen.client.update.status.company.absent == {"Cy"}
    assert len(started().games) == 2


@pytest.mark.slow
@in_app
async def test_a_steward_is_kept_from_the_hosts_files(monkeypatch):
    table = play_out(open_table("fifteen", ["Ann", "Bo"], seed=1))
    host = shared(table, "Ann", "Bo", headless=True)
    async with running() as pilot:
        await pilot.app.push_screen(TableScreen(pilot.app, host.connect(guest("Ann"))))
        await settle(pilot)
        with monkeypatch.context() as patch:
            patch.setattr(library, "home", lambda: pytest.fail("The host's folder was looked at."))
            await go(pilot, "g", *SABACC, "right", "left")
            assert "Bo ◂ expert ▸" in words(pilot)
            await go(pilot, "right")
            assert ("Bo ◂ guest ▸" in words(pilot), "From the club" in words(pilot)) == (
                True,
                False,
            )
            await click_on(pilot, "choose")
            assert ("Sense secret" in words(pilot), "Save as" in words(pilot)) == (True, False)
            await go(pilot, "escape")
            await click_on(pilot, "More options")
            await turn(pilot, "Game master", "right")
            assert "by invitation" in words(pilot)
            await go(pilot, "right", *["down"] * 24)
            assert ("Currency" in words(pilot), "Save as" in words(pilot)) == (True, False)
            type_ahead(pilot, "escape", "enter")
            await until(lambda: "Sabacc dice · game 2" in words(pilot), "the next game began")
    host.close()
    assert started().game.about.name == "sabacc"


@pytest.mark.slow
@in_app
async def test_classic_farkle_with_a_wager_that_is_not_remembered():
    async with running() as pilot:
        await go(pilot, "n", "down")
        await click_on(pilot, "More options")
        await go(pilot, *["down"] * 30, "up", "up", "enter")
        await go(pilot, "down", *"[b]hat", "enter")
        await go(pilot, *["up"] * 30)
        assert "Vex wagers [b]hat." in words(pilot)
        await click_on(pilot, "Start the game")
    game = started().game
    assert (game.options["opening"], game.wagers) == (500, ("", "[b]hat", ""))
    assert Draft.remembered().notes() == []


@pytest.mark.slow
@in_app
async def test_a_variant_is_saved_replaced_and_chosen_again():
    Variants("farked", files=True).save("Friday", {"target": 100})
    async with running() as pilot:
        await go(pilot, "n", "right")
        await click_on(pilot, "More options")
        await turn(pilot, "Target", *"5k")
        await turn(pilot, "Currency", *"credits", "down", "down", "enter", *"Friday", "enter")
        assert "already a variant called Friday. Replace it?" in words(pilot)
        await go(pilot, "y")
        assert "Variant ◂ Friday ▸" in words(pilot)
        assert "Saved as" in words(pilot)
        await go(pilot, "right")
        assert pilot.app.screen.draft.changed_options() == {}
        await go(pilot, "left", "enter")
    saved = Variants("farked", files=True).find("Friday").values
    assert saved == {"target": 5000, "currency": "credits"}
    assert saved.items() <= started().game.options.items()


@in_app
async def test_a_character_is_saved_only_by_one_who_can_see_it():
    async with running() as pilot:
        await go(pilot, "n", *SABACC, "left")
        await click_on(pilot, "choose")
        await go(pilot, "down", *"9D", "down", "down", *"2D")
        await click_on(pilot, "Save as")
        await go(pilot, *"Lando", "enter")
        assert "Character ◂ Lando ▸" in words(pilot)
        await go(pilot, "left", "enter")
        await click_on(pilot, "choose")
        await click_on(pilot, "Save as")
        assert "A secret cannot be saved unseen" in words(pilot)
    lando = Characters(files=True).find("Lando").values
    assert (lando["gambling"], lando["sense"]) == ("9D", "2D")


@in_app
async def test_regulars_bring_their_purse_and_their_powers_unseen():
    sitting_at(after_a_game("Bo", "Cy")).close()
    async with running() as pilot:
        await go(pilot, "n")
        await click_on(pilot, "From the club")
        assert "Ann left with 520, Age 34, Gambling 6D Bo left with 490" in words(pilot)
        await press(pilot, "p", "enter", "escape")
        await click_on(pilot, "Start the game")
    session = started()
    assert session.game.names == ("Ann", "Vex", "Mott", "Bo")
    assert session.game.rules.setup.purses == (520, 500, 500, 500)
    assert session.roster.named("Ann").traits == {"age": 34, "gambling": "6D", "sense": "4D"}


def test_a_regular_of_this_session_does_not_bring_the_same_purse_twice():
    draft = NextDraft.following(evening_of(after_a_game("Bo").session))
    seat_regular(draft, read_player("Ann,purse=510,sense=9D"), with_purse=True)
    assert draft.next_game().changes == ()


@in_app
async def test_a_knockout_of_chosen_games_from_the_lobby():
    async with running() as pilot:
        await go(pilot, "n", "end", "right")
        assert "The ante goes 15, 30, 60" in words(pilot)
        await turn(pilot, "Game 1", "left", "left", "down", "down", "down", "down", "left")
        await turn(pilot, "First ante", *"40", "enter")
    began = started().knockout.began
    assert (began.games, began.ante) == ((*TAVERN_NIGHT[1:], "farkle"), 40)


def test_a_tavern_night_as_the_next_game():
    table = after_a_game("Bo", "Cy", "Di", "Eve")
    draft = NextDraft.following(evening_of(table.session))
    draft.change_game("knockout")
    command = draft.next_game()
    assert (type(command), draft.length()) == (StartKnockout, "10 min")
    command.carry_out(table, Giver())
    assert (table.session.knockout.began.games, table.game.options["ante"]) == (TAVERN_NIGHT, 14)


def test_after_a_knockout_the_form_offers_an_ordinary_game_with_everyone_in():
    table = after_a_game("Bo,purse=310", "Cy,purse=15")
    table.knock_out(["fifteen"], {"ante": 300})
    draft = NextDraft.following(evening_of(enter(table, "1 1 1 1", "6 6 2 1").session))
    assert (draft.chosen["ante"], draft.short_of_coins()) == (10, [])
    assert {change.name for change in draft.next_game().changes} == {"Bo", "Cy"}
    draft.chosen["ante"], draft.dice["dice"] = 5, False
    assert draft.next_game().changes == (BuyIn("Bo", 500), ChooseDice(False))
