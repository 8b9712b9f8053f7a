"""Who is a guest is part of the session, and a seat that changes hands keeps its secrets."""

import asyncio
import json
import shutil

import pytest

from engine.errors import Refused
from engine.hosting.commands import Eject, Give, Invite, PlayMove, Recode, Uninvite, Whisper
from engine.hosting.roles import GAME_MASTER, KEYBOARD, SPECTATOR, role_of
from engine.moves import Move
from engine.rules import ONLOOKER, REFEREE
from engine.session.log import GUEST_GAME_MASTER, OWNER, SPECTATORS, Dated, Guest, Invited, Unseeded
from engine.session.verify import verify
from saves.saved_table import SavedTable
from tests.hosting import Recorder, guest, on_a_fake_clock, shared, told_to
from tests.support import enter, open_table, play_out, saved_bytes
from tui.host.host import Host

ANN = Guest("seat", "Ann")


def dealt(anns, seats=("Ann", "Bo", "Cy"), **options):
    """Sabacc by real dice, with Bo to bet."""
    table = open_table("sabacc", list(seats), hands=2, **options)
    return enter(table, anns, "22345", "33456", "check")


async def all_that_is_shown_to(client):
    """The updates, every view of the replay, and any hint."""
    replay, shown = client.connection.replay(), []
    for viewpoint in replay.viewpoints:
        replay.view_as(*viewpoint)
        for step in range(replay.last + 1):
            replay.seek(step)
            shown += [replay.scene(), replay.happenings(step)]
    with pytest.raises(Refused, match="nothing for you to choose"):
        await client.connection.hint()
    sights = [sight for _, update in client.received for sight in update.sights.values()]
    return [*shown, *((sight.scene, sight.news, sight.rules.setup) for sight in sights)]


@pytest.mark.parametrize("command", [Recode(ANN), Eject(ANN)])
@on_a_fake_clock
async def test_twins_whoever_gets_a_new_code_in_mid_hand_learns_nothing(command):
    twins = []
    for anns, sense in (("66666", ",sense=5D"), ("12346", "")):
        table = dealt(anns, (f"Ann{sense}", "Bo", "Cy"), gm=True)
        host = shared(table, "Ann", "Bo", "Cy", "gm", headless=True)
        Recorder(host, GAME_MASTER).send(Whisper("Ann", f"You hold {anns}."))
        owner = Recorder(host, role_of(OWNER))
        owner.send(command)
        assert ANN in owner.connection.invitations().codes
        twins.append(await all_that_is_shown_to(Recorder(host, guest("Ann"))))
        assert ANN not in owner.connection.invitations().codes
    assert twins[0] == twins[1]


@on_a_fake_clock
async def test_a_code_that_is_replaced_under_a_guest_seals_the_hand_in_which_it_is_first_used():
    table = play_out(open_table("sabacc", ["Ann", "Bo"], seed=1, hands=1))
    host = shared(table, "Ann", "Bo", headless=True)
    Recorder(host, guest("Ann"))
    Recorder(host, role_of(OWNER)).send(Recode(ANN))
    host.make(table.again)
    host.start()
    await asyncio.sleep(5)
    assert table.game.position > 0
    newcomer = Recorder(host, guest("Ann"))
    seat = table.game.names.index("Ann")
    assert newcomer.latest.sights[seat].scene == newcomer.latest.sights[ONLOOKER].scene
    assert newcomer.connection.replay().of_game(1).viewpoints == ((ONLOOKER, False),)


@pytest.mark.parametrize("to_a_guest", [True, False])
@on_a_fake_clock
async def test_a_stand_in_finishes_the_hand_and_the_new_holder_plays_the_next(to_a_guest):
    table = play_out(open_table("sabacc", ["Ann", "Vex,bot=casual"], seed=1, hands=2), steps=2)
    host = shared(table, *([] if to_a_guest else ["Ann"]))
    holder = Recorder(host, KEYBOARD)
    holder.send(Invite(ANN) if to_a_guest else Uninvite(ANN))
    if to_a_guest:
        holder = Recorder(host, guest("Ann"))
    with pytest.raises(Refused, match="stand-in is playing"):
        holder.send(PlayMove("Ann", Move("check")))
    await asyncio.sleep(60)
    assert (holder.latest.evening.game.chapter, holder.latest.asked.seat) == (2, 0)
    assert holder.latest.sights[0].scene != holder.latest.sights[ONLOOKER].scene
    assert "changing hands" in repr(told_to(ONLOOKER, table.game))
    verify(table.session)


@on_a_fake_clock
async def test_a_guest_game_master_and_the_keyboard_each_play_and_see_only_their_own():
    table = open_table("sabacc", ["Ann", "Bo", "Drax,npc=on"], seed=1, gm=True)
    host = shared(table, "Bo", "gm")
    keyboard, master = Recorder(host, KEYBOARD), Recorder(host, GAME_MASTER)
    await asyncio.sleep(5)
    assert (keyboard.latest.role.seats, set(keyboard.latest.sights)) == ({"Ann"}, {ONLOOKER, 0})
    assert (master.latest.role.seats, master.latest.asked) == ({"Drax"}, None)
    with pytest.raises(Refused, match="You do not play Ann's seat"):
        master.send(PlayMove("Ann", Move("check")))


@pytest.mark.parametrize("is_a_copy", [False, True])
@on_a_fake_clock
async def test_twins_resuming_changes_neither_the_guests_nor_the_chair(is_a_copy, tmp_path):
    twins = []
    for at, anns in enumerate(("66666", "12346")):
        host = shared(dealt(anns, gm=True), "Ann", "gm")
        path = shutil.copy(host.path, tmp_path / f"{at}.bones") if is_a_copy else host.path
        host.close()
        resumed = Host(SavedTable.resumed(path))
        keyboard = Recorder(resumed, KEYBOARD)
        role = keyboard.latest.role
        assert (role.seats, role.game_master, resumed.awaits_reopening) == (
            {"Bo", "Cy"},
            False,
            True,
        )
        twins.append({at: (s.scene, s.news) for at, s in keyboard.latest.sights.items()})
        resumed.close()
    assert twins[0] == twins[1]
    assert not {0, REFEREE} & set(twins[0])


@on_a_fake_clock
async def test_the_guests_of_a_bones_1_save_are_taken_from_its_guest_book(home, tmp_path):
    session, path = dealt("66666", gm=True).session, tmp_path / "old.bones"
    path.write_bytes(saved_bytes(session))
    book = home / "sharing" / session.identity / "7.json"
    book.parent.mkdir(parents=True)
    book.write_text(json.dumps({"seats": {"Ann": "1234"}, "gm": "5678", "gm_is_a_guest": True}))
    for _ in range(2):
        with SavedTable.resumed(path) as saved_table:
            assert saved_table.table.session.guests == {ANN, GUEST_GAME_MASTER}
            assert saved_table.table.game.stand_ins == (None, None, None)
            added = saved_table.table.session.log[len(session.log) :]
            assert [type(each.events[0]) for each in added] == [Dated, Invited, Invited, Unseeded]


@on_a_fake_clock
async def test_what_is_done_to_anothers_purse_or_code_is_told_with_who_did_it():
    table = play_out(open_table("fifteen", 3, seed=1))
    host = shared(table, headless=True)
    Recorder(host, SPECTATOR)
    owner, bo = Recorder(host, role_of(OWNER)), Recorder(host, guest("Bo"))
    for client, command in ((owner, Give("Cy", "Bo", 100)), (bo, Give("Bo", "Cy", 5))):
        client.send(command)
    owner.send(Recode(SPECTATORS))
    assert told_to(REFEREE, table.game)[-3:] == [
        ["By the owner: Cy's purse pays Bo 100 coins."],
        ["Bo gives Cy 5 coins."],
        ["By the owner: Spectators have a new code."],
    ]
