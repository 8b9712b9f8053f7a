"""A person's line is theirs at every table of the club, and elsewhere it only knocks."""

import asyncio
import json
import os
import shutil
import signal
from pathlib import Path

import pytest

from engine.evening.book import Renamed
from engine.hosting.commands import Admit, Eject, Join, Recode, Uninvite, read_command
from engine.hosting.roles import KEYBOARD, role_of
from engine.rules import ONLOOKER
from engine.session.log import OWNER, Guest
from saves import library
from saves.book import write_in_book
from saves.saved_table import SavedTable
from tests.hosting import Recorder
from tests.support import open_table, play_out
from tests.tui.ssh.harness import in_a_loop, log_in, needs_openssh, openssh, shared, sit, until
from tui.host.host import Host
from tui.ssh.access import SshTableOpener

BO = Guest("seat", "Bo")
RELEASE = Path(__file__).parents[2] / "old_saves/homes/1.0.0"


def table_of(*seats, game="fifteen", seed=1):
    return open_table(game, list(seats), seed=seed)


def resumed(path):
    return shared(None, host=Host(SavedTable.resumed(path)), is_new=False)


async def line_of(name):
    async with shared(table_of("Al", name, seed=9)) as room:
        return room.code(name)


async def come(room, code, **options):
    room.connections.append(await log_in(room.port, code))
    return await sit(room.connections[-1], **options)


async def role_at(room, code):
    visitor = await come(room, code, term=None)
    await visitor.sees("onnected")
    return room.host._lines[-1].update


@in_a_loop
async def test_a_line_opens_its_seat_at_every_table_and_follows_a_rename():
    code = await line_of("Bo")
    write_in_book(lambda book: Renamed("Bo", "Robert", is_merge=False))
    for seed, name in enumerate(("bo", "Robert")):
        async with shared(table_of("Ann", name, seed=seed)) as room:
            assert room.code(name) == code
            assert (await role_at(room, code)).role.seats == {name}


@in_a_loop
async def test_after_a_merge_either_line_works_until_one_new_code_replaces_both():
    codes = [await line_of(name) for name in ("Bo", "Bob")]
    write_in_book(lambda book: Renamed("Bob", "Bo", is_merge=True))
    async with shared(table_of("Ann", "Bo"), ["Bo"]) as room:
        for code in codes:
            assert (await role_at(room, code)).role.seats == {"Bo"}
        Recorder(room.host, KEYBOARD).send(Recode(BO))
        assert [room.access.recognise(code) for code in codes] == [None, None]


@in_a_loop
async def test_a_new_table_listens_where_the_club_does_whatever_a_second_one_chose():
    async with shared(table_of("Ann", "Bo")) as first, shared(table_of("Cy", "Di", seed=2)):
        assert SshTableOpener().last_reach(None) == (False, first.port)


@in_a_loop
async def test_a_copy_of_the_folder_has_the_same_codes(bones, home, tmp_path, monkeypatch):
    paths = []
    for _ in range(2):
        async with shared(table_of("Ann", "Bo")) as room:
            paths.append(room.host.path)
    before = [bones("invitations", path, "--json").json for path in paths]
    assert before[0]["watch"] != before[1]["watch"]
    copy = shutil.copytree(home, tmp_path / "copy")
    for age, path in enumerate(sorted(copy.rglob("*.json"))):
        os.utime(path, (0, 1000 - age))
    monkeypatch.setenv("BONES_HOME", str(copy))
    assert [bones("invitations", copy / path.name, "--json").json for path in paths] == before


@in_a_loop
async def test_invitations_speaks_of_the_open_table(bones):
    async with shared(table_of("Ann", "Bo")) as room:
        later = SavedTable.new("fifteen", room.host.evening.players, {})
        later.close()
        assert library.find(None) == later.journal.path
        assert bones("invitations", "--json").json["port"] == room.port


@in_a_loop
async def test_a_line_from_the_first_release_opens_its_session_and_no_other(home):
    shutil.copytree(RELEASE / "home", home)
    old, path = json.loads((RELEASE / "invitations.json").read_text()), library.find(None)
    new = await line_of("Bo")
    async with shared(table_of("Ann", "Bo")) as room:
        assert room.access.recognise(old["seats"]["Bo"]) is None
    async with resumed(path) as room:
        for code in (old["seats"]["Bo"], new, old["seats"]["Bo"]):
            assert (await role_at(room, code)).role.seats == {"Bo"}
        Recorder(room.host, KEYBOARD).send(Eject(BO))
        assert room.access.recognise(old["seats"]["Bo"]) is None


@pytest.mark.parametrize("is_replaced", [False, True])
@in_a_loop
async def test_a_line_replaced_at_another_table_is_shown_no_hand_in_play(is_replaced):
    async with shared(play_out(table_of("Ann", "Bo", game="sabacc"), steps=2)) as room:
        path = room.host.path
    async with shared(table_of("Cy", "Bo", seed=2)) as room:
        Recorder(room.host, KEYBOARD).send(Recode(BO if is_replaced else Guest("seat", "Cy")))
    async with resumed(path) as room:
        sights = (await role_at(room, room.code("Bo"))).sights
        assert (sights[1].scene == sights[ONLOOKER].scene) == is_replaced


@in_a_loop
async def test_an_owner_who_is_a_guest_sees_only_passes_which_a_line_ends():
    await line_of("Di")
    async with shared(play_out(table_of("Ann", "Bo"))) as room:
        owner = Recorder(room.host, role_of(OWNER))
        for command in (Recode(BO), Join("Cy"), Join("Di")):
            owner.send(command)
        seen = {guest.name: code for guest, code in owner.connection.invitations().codes.items()}
        assert seen.keys() == {"Bo", "Cy", ""}
        assert not {room.code("Bo"), room.code("Cy")} & {*seen.values()}
        async with shared(table_of("Bo", "Cy", seed=2)) as other:
            assert not any(map(other.access.recognise, seen.values()))
        for code in (seen["Bo"], room.code("Bo")):
            assert (await role_at(room, code)).role.seats == {"Bo"}
        assert room.access.recognise(seen["Bo"]) is None


@in_a_loop
async def test_a_line_without_a_seat_shows_nothing_until_it_is_admitted():
    async with shared(play_out(table_of("Ann", "Bo")), ["Bo"]) as room:
        keyboard, code = Recorder(room.host, KEYBOARD), room.code("Bo")
        keyboard.send(Uninvite(BO))
        bo = await come(room, code)
        await bo.sees("you have knocked")
        assert ("Ann" in bo.output, keyboard.latest.status.company.knocks) == (False, ("Bo",))
        keyboard.send(Admit("Bo"))
        await bo.sees("Game 1 is over")
        assert keyboard.latest.status.company.present == {"Bo"}


@in_a_loop
async def test_a_pipe_that_waits_keeps_its_lines_and_one_that_ends_stops_knocking():
    code = await line_of("Di")
    async with shared(play_out(table_of("Ann", "Bo")), ["Bo"]) as room:
        keyboard, quitter = Recorder(room.host, KEYBOARD), await come(room, code, term=None)
        quitter.channel.write_eof()
        assert (await quitter.leaves())[0] == 0
        assert keyboard.latest.status.company.knocks == ()
        di = await come(room, code, term=None)
        di.type("knock\nsay first\nsay second\n")
        await until(lambda: di.output.count("you have knocked") == 2)
        keyboard.send(Admit("Di"))
        await di.sees("first", "second")


@in_a_loop
async def test_a_spectator_knocks_through_a_pipe_and_comes_back_by_a_line_of_their_own():
    async with shared(table_of("Ann", "Bo"), ["Bo"]) as room:
        keyboard, di = Recorder(room.host, KEYBOARD), await room.join("watch", term=None)
        di.type("knock Di\n")
        await until(lambda: keyboard.latest.status.company.knocks)
        keyboard.send(Admit("Di"))
        await di.sees(f"Your own code is {room.code('Di')}")
        assert [*room.access.guest_sessions.values()] == [Guest("seat", "Di")]
        assert (await role_at(room, room.code("Di"))).role.seats == {"Di"}


@in_a_loop
async def test_a_spectator_knocks_and_is_admitted_by_key():
    async with shared(table_of("Ann", "Bo")) as room:
        ann, di = await room.join_on_screen("Ann"), await room.join_on_screen("watch")
        di.type("j")
        await di.sees("Under what name")
        di.type("Di\r")
        await di.sees("You have knocked as Di")
        await ann.sees("press j to admit Di")
        ann.type("j")
        await di.sees("Your own code")
        await di.sees(room.code("Di"))
        di.type("\x03")
        await di.leaves()
        assert room.code("Di") in di.output.rpartition("\x1b[?1049l")[2]


@in_a_loop
async def test_guests_are_left_with_the_recap_and_their_own_part_of_the_tab():
    table = play_out(table_of("Ann", "Bo", "Cy"))
    winner = table.game.names[table.game.winners[0]]
    loser, other = (name for name in table.game.names if name != winner)
    async with shared(table) as room:
        owner = Recorder(room.host, role_of(OWNER))
        owner.send(read_command("close 0.5 EUR", owner.latest))
        guests = [await room.join_on_screen(loser), await room.join("watch", term=None)]
        await guests[1].sees("onnected")
        room.host.close()
        for each in guests:
            assert await each.leaves() == (1, "The host has closed the table.")
    left, watched = guests[0].output.rpartition("\x1b[?1049l")[2], guests[1].output
    recap, _, tab = left.partition("On the club's tab, counting every evening:")
    assert recap.startswith(winner)
    assert (loser in tab, "5.00 EUR" in tab, other in tab) == (True, True, False)
    assert (recap.splitlines()[0] in watched, "club's tab" in watched) == (True, False)


@needs_openssh
@in_a_loop
async def test_a_guest_too_slow_to_hang_up_is_still_left_with_the_recap(monkeypatch):
    monkeypatch.setattr("tui.ssh.access._CLOSING_SECONDS", 0.4)
    async with shared(table_of("Ann", "Bo")) as room:
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), asyncio.subprocess.PIPE)
        ssh = await asyncio.create_subprocess_exec(*openssh(room.port, room.code("Bo")), **pipes)
        await ssh.stdout.readuntil(b"Connected")
        ssh.send_signal(signal.SIGSTOP)
    await asyncio.sleep(0.05)
    ssh.send_signal(signal.SIGCONT)
    assert b"Nobody has won yet." in await ssh.stdout.read()
    await ssh.communicate()
