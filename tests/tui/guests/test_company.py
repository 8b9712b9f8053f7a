"""A shared table on the host's own screen, with guests who are only connections."""

from contextlib import asynccontextmanager

import pytest

from engine.hosting.commands import Say, ThrowDice
from engine.hosting.roles import SPECTATOR
from engine.session.log import SPECTATORS, Guest, Revealed
from tests.hosting import Recorder, guest, shared
from tests.support import open_table, play_out
from tests.tui.pilot import SMALL, app_for, in_app, press, screen_text, type_ahead, until
from tui.drawing.actions import Action
from tui.host.guests import Dismissed
from tui.table.screen import TableScreen


@asynccontextmanager
async def hosting(table, *guests, size=SMALL, **chosen):
    host = shared(table, *guests) if guests else table
    async with app_for(host, **chosen).run_test(size=size, notifications=True) as pilot:
        await sees(pilot, "Invitations" if guests else "Dice tray")
        pilot.rings = []
        pilot.app.bell = lambda: pilot.rings.append(pilot.app.window_title)
        yield pilot


async def sees(pilot, *texts):
    await until(lambda: all(text in screen_text(pilot) for text in texts), f"{texts} was shown")


async def keys(pilot, *names):
    """Without waiting for the turn, which may be a guest's."""
    for name in names:
        await pilot.press(name)
        await until(lambda: not pilot.app.typeahead.busy, f"{name} was taken")


def fifteen(*names, **options):
    return open_table("fifteen", list(names or ("Ann", "Bo")), seed=1, **options)


@in_app
async def test_the_invitations_open_first_and_follow_who_arrives():
    async with hosting(fifteen(), "Bo") as pilot:
        bos = "ssh -p 2323 1111-2222-3333-4444-0000@192.0.2.7"
        await sees(pilot, bos, "-5555@", "SHA256:x", "not connected")
        Recorder(pilot.app.host, guest("Bo"))
        Recorder(pilot.app.host, SPECTATOR)
        await sees(pilot, "1 watching")
        assert "not connected" not in screen_text(pilot)
        await keys(pilot, "c")
        assert pilot.app.clipboard == bos


@in_app
async def test_the_owner_invites_recodes_sends_away_and_takes_back():
    async with hosting(fifteen(), "Bo") as pilot:
        host = pilot.app.host
        bo = Recorder(host, guest("Bo"))
        await keys(pilot, "n", "y")
        await sees(pilot, "-0001@")
        assert not bo.lost
        await keys(pilot, "x", "y")
        await sees(pilot, "-0002@")
        assert isinstance(bo.lost, Dismissed)
        await keys(pilot, "p", "y", "up", "i")
        await sees(pilot, "-0004@")
        assert set(host.connect().invitations().codes) == {Guest("seat", "Ann"), SPECTATORS}


@in_app
async def test_an_absent_guest_gets_a_stand_in_by_one_key():
    table = fifteen("Bo", "Ann")
    async with hosting(table, "Bo") as pilot:
        await keys(pilot, "enter")
        await sees(pilot, "Waiting for Bo, who is not connected.", "× Bo")
        await press(pilot, "x")
        assert table.session.roster.named("Bo").stand_in
        assert table.session.steps() == 1


@in_app
async def test_no_stand_in_is_offered_for_a_guest_who_is_there():
    table = fifteen("Bo", "Ann")
    async with hosting(table, "Bo") as pilot:
        Recorder(pilot.app.host, guest("Bo"))
        await keys(pilot, "enter", "x")
        await sees(pilot, "Waiting for Bo…")
        assert not table.session.roster.named("Bo").stand_in


@in_app
async def test_talk_typed_in_a_burst_is_said_whole_and_makes_no_move():
    table = fifteen()
    async with hosting(table, "Bo") as pilot:
        type_ahead(pilot, "enter", "t", *"q[b]x", "backspace", "space", "u", "enter", "t", "escape")
        await sees(pilot, 'Ann says, "q[b]', "t talk")
        await until(lambda: not pilot.app.typeahead.busy, "the keys were taken")
        assert isinstance(pilot.app.screen, TableScreen)
        assert table.session.steps() == 0
        await keys(pilot, "space")
        assert table.session.steps() == 1


@in_app
async def test_a_click_on_the_board_leaves_the_keys_with_the_talk():
    table = fifteen()
    async with hosting(table, "Bo") as pilot:
        await keys(pilot, "enter", "t", "a")
        await pilot.click(offset=(60, 3))
        await keys(pilot, "space", "b")
        await sees(pilot, "Say: a b")
        assert table.session.steps() == 0


@in_app
async def test_talk_that_is_refused_stays_to_be_sent_again():
    async with hosting(fifteen(), "Bo") as pilot:
        await keys(pilot, "enter", *[key for text in "abcd" for key in ("t", text, "enter")])
        await sees(pilot, "Say: d", "Talk is limited")


@in_app
async def test_talk_is_noticed_while_the_results_cover_the_log():
    async with hosting(play_out(fifteen()), "Bo") as pilot:
        await keys(pilot, "enter")
        Recorder(pilot.app.host, guest("Bo")).send(Say("well played"))
        await sees(pilot, 'Bo says, "well played"')


@pytest.mark.parametrize("cover", ["enter", "?"])
@in_app
async def test_the_bell_rings_for_a_turn_even_behind_another_screen(cover):
    async with hosting(fifteen("Bo", "Ann"), "Bo") as pilot:
        await keys(pilot, cover)
        assert pilot.app.window_title == ""
        Recorder(pilot.app.host, guest("Bo")).send(ThrowDice())
        await until(lambda: pilot.app.window_title == "Your turn - Bones", "the title changed")
        assert len(pilot.rings) == 1


@pytest.mark.parametrize("bell", [True, False])
@in_app
async def test_a_local_table_rings_once_a_turn(bell):
    table = open_table("farked", ["Ann", "Vex,bot=casual"], seed=1)
    async with hosting(table, bell=bell) as pilot:
        await press(pilot, "space", "a")
        assert table.session.steps()
        assert not pilot.rings
        await press(pilot, "b")
        await pilot.pause()
        assert (len(pilot.rings), bool(pilot.app.window_title)) == (bell, bell)


@in_app
async def test_the_turn_clock_counts_down():
    async with hosting(fifteen(clock=600)) as pilot:
        await sees(pilot, "9:5")


@in_app
async def test_a_finished_game_is_revealed_once_the_owner_agrees():
    table = play_out(open_table("sabacc", ["Ann", "Bo"], seed=1, hands=1))
    async with hosting(table, "Bo") as pilot:
        bo = Recorder(pilot.app.host, guest("Bo"))

        def is_revealed():
            return Revealed(1) in bo.latest.sights[1].news[-1].events

        await keys(pilot, "enter", "a", "n")
        assert not is_revealed()
        await keys(pilot, "a", "y")
        assert is_revealed()
        await sees(pilot, "t talk")
        assert "reveal to all" not in screen_text(pilot)


@pytest.mark.parametrize("key", ["q", "ctrl+c"])
@in_app
async def test_leaving_a_shared_table_asks_first(key):
    async with hosting(fifteen(), "Bo") as pilot:
        bo = Recorder(pilot.app.host, guest("Bo"))
        await keys(pilot, "enter", key)
        await sees(pilot, "closes the table for every guest")
        await keys(pilot, "n")
        assert not bo.lost
        assert pilot.app.return_code is None
        await pilot.press(key, "y")
    assert str(bo.lost) == "The host has closed the table."


@in_app
async def test_a_turn_and_talk_reach_somebody_who_is_reading_the_rules():
    async with hosting(fifteen("Bo", "Ann"), "Bo") as pilot:
        bo = Recorder(pilot.app.host, guest("Bo"))
        await keys(pilot, "escape", "question_mark")
        await sees(pilot, "Four dice")
        assert "Your turn" not in screen_text(pilot)
        bo.send(Say("Are you there?"))
        bo.send(ThrowDice())
        await sees(pilot, "Your turn: esc goes back", 'Bo says, "Are you there?"')
        await keys(pilot, "escape")
        await sees(pilot, "Ann to throw", "Are you there?", "saved")
        assert "esc goes back" not in screen_text(pilot)


@in_app
async def test_the_evenings_page_follows_a_game_that_ends_behind_it():
    table = open_table("high-rolls", ["Ann", "Bo"], seed=1)
    table.throw()
    async with hosting(table, "Bo") as pilot:
        await keys(pilot, "escape")
        pilot.app.screen.perform(Action(label="end the evening"))
        await sees(pilot, "Nobody has anything to pay.")
        assert "+10" not in screen_text(pilot)
        Recorder(pilot.app.host, guest("Bo")).send(ThrowDice())
        await sees(pilot, "+10", "-10")
