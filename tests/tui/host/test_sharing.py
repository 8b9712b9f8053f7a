"""A table with guests: who is here, who owns it, talk, and a game master's words."""

import asyncio
import os

import pytest

from engine.errors import Refused
from engine.hosting.commands import (
    Eject,
    HandBack,
    Invite,
    Join,
    Leave,
    Note,
    PlayAgain,
    Recode,
    Reveal,
    Say,
    StartGame,
    TakeOver,
    ThrowDice,
    TypeFaces,
    Uninvite,
    Whisper,
)
from engine.hosting.roles import GAME_MASTER, KEYBOARD, SPECTATOR
from engine.rules import ONLOOKER
from engine.session.log import OWNER, SPECTATORS, Guest, Talked
from engine.session.verify import verify
from saves import library
from saves.reading import load
from tests.hosting import Recorder, guest, hosting, on_a_fake_clock, shared
from tests.support import open_table, play_out
from tui.client.table import TableClient
from tui.host.dealer import TALK_SECONDS
from tui.host.guests import Dismissed
from tui.host.workers import Workers

BO = Guest("seat", "Bo")


def heard(client):
    return [
        e for _, u in client.received for s in u.sights.values() for h in s.news for e in h.events
    ]


@on_a_fake_clock
async def test_everyone_sees_who_is_connected_and_the_newest_connection_wins():
    host = shared(open_table("farked", 3, seed=1), "Bo", "Cy")
    keyboard, first = Recorder(host, KEYBOARD), Recorder(host, guest("Bo"))
    second, watcher = Recorder(host, guest("Bo")), Recorder(host, SPECTATOR)
    assert "newer connection" in str(first.lost)
    company = keyboard.latest.status.company
    assert (company.present, company.absent, company.spectators) == ({"Bo"}, {"Cy"}, 1)
    assert keyboard.latest.role.seats == {"Ann"}
    second.connection.leave()
    assert watcher.latest.status.company.absent == {"Bo", "Cy"}
    with pytest.raises(Refused, match="have left"):
        first.send(Say("still here"))


@on_a_fake_clock
async def test_at_a_headless_table_the_first_connected_seat_is_steward_until_the_owner_comes():
    host = shared(play_out(open_table("fifteen", 3, seed=1)), headless=True)
    cy = Recorder(host, guest("Cy"))
    assert (cy.latest.role.steward, cy.latest.role.owner) == (True, False)
    ann = Recorder(host, guest("Ann"))
    assert (ann.latest.role.steward, cy.latest.role.steward) == (True, False)
    with pytest.raises(Refused, match="owner"):
        ann.connection.invitations()
    owner = Recorder(host, guest(owner=True))
    with pytest.raises(Refused, match="owner"):
        ann.send(PlayAgain())
    owner.send(Join("Di", 100))
    # Bo's code would let the owner read Bo's dice, so they have only the one that they asked for.
    assert set(owner.connection.invitations().codes) == {Guest("seat", "Di"), OWNER, SPECTATORS}
    owner.send(Leave("Cy"))
    assert "no longer has a guest's seat" in str(cy.lost)
    with pytest.raises(Dismissed):
        host.connect(guest("Cy"))


@on_a_fake_clock
async def test_the_owner_invites_recodes_and_sends_away():
    host = shared(open_table("farked", seed=1))
    keyboard = Recorder(host, KEYBOARD)
    keyboard.send(Invite(Guest("seat", "bo")))
    bo, codes = Recorder(host, guest("Bo")), [keyboard.connection.invitations().codes[BO]]
    for command in (Invite(BO), Recode(BO), Eject(BO), Uninvite(BO)):
        with pytest.raises(Refused, match="owner"):
            bo.send(command)
    with pytest.raises(Refused, match="owner"):
        bo.connection.invitations()
    for command, lost in ((Recode(BO), False), (Eject(BO), True)):
        keyboard.send(command)
        codes.append(keyboard.connection.invitations().codes[BO])
        assert bool(bo.lost) == lost
    assert len(set(codes)) == 3
    keyboard.send(Uninvite(BO))
    assert keyboard.latest.role.seats == {"Ann", "Bo"}


@on_a_fake_clock
async def test_talk_is_signed_by_the_host_saved_and_limited():
    host = shared(open_table("farked", seed=1), "Bo")
    bo, watcher = Recorder(host, guest("Bo")), Recorder(host, SPECTATOR)
    for refused, reason in ((Say("x" * 121), "at most 120"), (Say("\x1b[2J"), "control")):
        with pytest.raises(Refused, match=reason):
            bo.send(refused)
    await asyncio.sleep(TALK_SECONDS)
    for _ in range(3):
        bo.send(Say("[/b] hello"))
    with pytest.raises(Refused, match="3 lines in 10 seconds"):
        bo.send(Say("again"))
    with pytest.raises(Refused, match="those who play"):
        watcher.send(Say("boo"))
    assert heard(watcher) == [Talked("Bo", "[/b] hello")] * 3
    assert load(library.latest()).session.log[-1].events == (Talked("Bo", "[/b] hello"),)


@on_a_fake_clock
async def test_a_guest_who_rejoins_is_told_all_since_their_own_last_step():
    table = open_table("high-rolls", ["Ann", *(f"B{n},bot=casual" for n in range(11))], seed=2)
    host = shared(table, "Ann")
    Recorder(host, guest("Ann")).send(ThrowDice())
    await asyncio.sleep(60)
    client = TableClient(host.connect(guest("Ann")), lambda: 0)
    assert [each.step for each in client.take_news()] == list(range(2, table.game.position + 1))
    assert table.game.position > 8


@on_a_fake_clock
async def test_the_owner_may_reveal_a_game_once_it_is_over():
    table = open_table("sabacc", seed=1, hands=1)
    host = shared(table, "Bo")
    keyboard = Recorder(host, KEYBOARD)
    with pytest.raises(Refused, match="until it is over"):
        keyboard.send(Reveal(1))
    host = shared(play_out(open_table("sabacc", seed=1, hands=1)), "Bo")
    keyboard, bo = Recorder(host, KEYBOARD), Recorder(host, guest("Bo"))
    with pytest.raises(Refused, match="owner"):
        bo.send(Reveal(1))
    keyboard.send(Reveal(1))
    assert bo.connection.replay().viewpoints == ((1, True), (1, False), (ONLOOKER, False))


@on_a_fake_clock
async def test_real_dice_need_a_keyboard_or_a_game_master():
    with pytest.raises(Refused, match="need a game master"):
        shared(open_table("fifteen"), headless=True)
    host = shared(open_table("fifteen", gm=True), headless=True)
    ann, master = Recorder(host, guest("Ann")), Recorder(host, GAME_MASTER)
    with pytest.raises(Refused, match="types real dice"):
        ann.send(TypeFaces((6, 6, 2, 1)))
    master.send(TypeFaces((6, 6, 2, 1)))
    with pytest.raises(Refused, match="need a game master"):
        ann.send(StartGame("fifteen", {"gm": "off"}))


@pytest.mark.parametrize("game", ["farked", "sabacc"])
@on_a_fake_clock
async def test_a_whisper_reaches_one_seat_live_and_in_replay(game):
    table = open_table(game, 3, seed=1, gm=True)
    host = shared(table, "Bo", "Cy")
    master = Recorder(host, KEYBOARD)
    others = [Recorder(host, role) for role in (guest("Bo"), guest("Cy"), SPECTATOR)]
    await asyncio.sleep(1)
    before = [len(each.received) for each in others]
    master.send(Whisper("bo", "Smoke!"))
    assert [len(each.received) - was for each, was in zip(others, before, strict=True)] == [1, 0, 0]
    master.send(Note("The door opens."))
    for client, hears in zip((master, *others), (True, True, False, False), strict=True):
        replay = client.connection.replay()
        replayed = [replay.happenings(step) for step in range(replay.last + 1)]
        for seen in (repr(heard(client)), repr(replayed)):
            assert ("Smoke!" in seen, "The door opens." in seen) == (hears, True)
    verify(table.session)


@on_a_fake_clock
async def test_a_table_with_no_game_master_takes_no_ruling():
    with pytest.raises(Refused, match="has none"):
        Recorder(hosting(open_table("farked")), KEYBOARD).send(Note("x"))


@on_a_fake_clock
async def test_a_game_master_plays_a_bots_seat_for_a_while():
    table = open_table("farked", ["Vex,bot=casual", "Ann"], seed=1, gm=True)
    master = Recorder(shared(table, "Ann"), KEYBOARD, beat=5)
    master.send(TakeOver("Vex"))
    await asyncio.sleep(60)
    assert (table.game.position, master.latest.seats) == (0, (0,))
    master.send(ThrowDice())
    master.send(HandBack("Vex"))
    await asyncio.sleep(60)
    assert table.game.to_play == 1
    with pytest.raises(Refused, match="not a bot"):
        master.send(TakeOver("Ann"))


def test_a_bot_thinks_in_another_process_even_if_one_is_killed():
    table = play_out(open_table("sabacc", ["A,bot=casual,sense=3D", "B"], seed=1), steps=2)

    async def think():
        workers = Workers()
        try:
            worker = await workers(os.getpid)
            os.kill(worker, 9)
            return worker, await workers(table.bot_thought())
        finally:
            workers.close()

    worker, move = asyncio.run(asyncio.wait_for(think(), 60))
    assert (worker != os.getpid(), move) == (True, table.bot_thought()())
