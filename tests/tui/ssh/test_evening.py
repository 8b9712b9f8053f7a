"""Tables that are opened from within the app, and what their guests see."""

import socket
from contextlib import asynccontextmanager

from engine.hosting.commands import PlayAgain
from engine.session.log import Guest
from engine.session.players import Player
from saves import library
from tests.hosting import hosting
from tests.support import open_table, play_out
from tests.tui.pilot import screen_text
from tests.tui.ssh.harness import HERE, QUICK, in_a_loop, log_in, shared, sit, until
from tui import settings
from tui.app.app import BonesApp
from tui.client.queue import UpdateQueue
from tui.guests.inviting import go_on_with_guests, start_with_guests
from tui.host.opening import new_table
from tui.ssh.access import SshTableOpener

BO = Guest("seat", "Bo")
PAGE_UP = "\x1b[5~"


@asynccontextmanager
async def running(opening=None):
    settings.remember("settings", QUICK)
    app = BonesApp(opening, SshTableOpener)
    async with app.run_test(notifications=True) as pilot:
        yield pilot
    await app.see_guests_out()


async def shows(pilot, text):
    await until(lambda: text in screen_text(pilot), lambda: screen_text(pilot))


async def listen_here(pilot, port=0):
    await shows(pilot, "This machine only")
    pilot.app.screen.query_one("Input").value = str(port)
    await pilot.press("m")


async def join(app, guest):
    offer = app.host.connect().invitations()
    assert offer.addresses == (HERE,)
    return await sit(await log_in(offer.port, offer.codes[guest]))


def new_sabacc(path):
    return new_table("sabacc", [Player("Bo"), Player("Ann")], {}, manual_dice=False, path=path)


@in_a_loop
async def test_a_new_table_never_sends_the_keyboard_a_guests_view(monkeypatch):
    viewers, receive = set(), UpdateQueue.receive

    def noting(queue, update):
        viewers.update(update.sights if update.role.keyboard else ())
        receive(queue, update)

    monkeypatch.setattr(UpdateQueue, "receive", noting)
    async with running() as pilot:
        start_with_guests(pilot.app, new_sabacc, [BO])
        await listen_here(pilot)
        await shows(pilot, "Invitations")
        bo = await join(pilot.app, BO)
        await bo.sees("Bo, check or raise?")
        assert {viewer for viewer in viewers if viewer >= 0} == {1}
        await pilot.press("enter", "q", "y")
        assert await bo.leaves() == (1, "The host has closed the table.")
        await shows(pilot, "New table")
        await pilot.press("ctrl+c")
        assert pilot.app.return_code == 0


@in_a_loop
async def test_a_port_that_is_taken_is_asked_for_again_and_leaves_no_save():
    with socket.create_server((HERE, 0)) as taken:
        async with running() as pilot:
            start_with_guests(pilot.app, new_sabacc, [BO])
            await listen_here(pilot, taken.getsockname()[1])
            await shows(pilot, "Cannot listen")
            assert not library.sessions()
            await pilot.press("enter")
            await listen_here(pilot)
            await shows(pilot, "Invitations")


@in_a_loop
async def test_a_table_in_play_is_opened_by_a_key():
    table = open_table("fifteen", ["Bo", "Ann"], seed=1)
    async with running(hosting(table)) as pilot:
        await pilot.press("o")
        await listen_here(pilot)
        await shows(pilot, "Invitations")
        await pilot.press("i")
        bo = await join(pilot.app, BO)
        await bo.sees("Bo to throw")
        bo.type(" ")
        await until(table.session.steps)


@in_a_loop
async def test_the_next_game_opens_the_table_for_its_first_guest():
    table = play_out(open_table("fifteen", ["Ann", "Bo"], seed=1))
    async with running(hosting(table)) as pilot:
        client = pilot.app.screen.client
        await pilot.press("g")
        await shows(pilot, "The next game")
        go_on_with_guests(pilot.app, client, PlayAgain(), [BO])
        assert table.game.number == 1
        await listen_here(pilot)
        await shows(pilot, "Invitations")
        assert (table.game.number, client.latest.role.seats) == (2, {"Ann"})


@in_a_loop
async def test_a_guest_is_told_all_that_a_stand_in_did_and_has_the_seat_back():
    table = open_table("farked", ["Bo", "Ann"], seed=1)
    table.away("Bo")
    play_out(table, steps=12)
    async with shared(table, ["Bo"]) as room:
        bo = await room.join_on_screen("Bo", size=(160, 60))
        await bo.sees("What you missed", "Bo (stand-in) throws")
        assert "Game 1: Farked" not in bo.screen
        bo.type(PAGE_UP * 5)
        await bo.sees("What you missed", "Game 1: Farked")
        assert not table.session.roster.named("Bo").stand_in
        bo.type("!")
        await until(lambda: "What you missed" not in bo.screen)


@in_a_loop
async def test_the_owners_code_manages_the_table_and_sees_no_other_seats_code(home):
    table = play_out(open_table("fifteen", ["Ann", "Bo"], seed=1))
    async with shared(table) as room:
        ann = await room.join_on_screen("owner")
        ann.type("o")
        await ann.sees("Invitations", room.code("watch"), "Only the host sees this code")
        assert room.code("Bo") not in ann.output
        ann.type("\rg")
        await ann.sees("The next game")
        ann.type("\r")
        await until(lambda: table.game.number == 2, lambda: ann.screen)
        assert not list(home.glob("*.json"))
