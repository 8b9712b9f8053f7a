"""On a guest's full screen: all that lies around the turns, and coming back at any point."""

import pytest

from engine import games
from engine.hosting.awaiting import ChoiceDue, awaited
from engine.hosting.roles import KEYBOARD
from saves import library
from tests.hosting import Recorder, held_still, repeat
from tests.support import enter, open_table, play_out
from tests.tui.ssh.harness import in_a_loop, shared, until
from tests.tui.ssh.tables import rehearsed, short_table


@in_a_loop
async def test_a_guest_has_a_hint():
    table = enter(open_table("farked", ["Bo", "Ann"]), "1 5 3 3 6 2")
    async with shared(table, ["Bo"]) as room:
        bo = await room.join_on_screen("Bo")
        bo.type("h")
        await bo.sees("Hint", "Keep a 1")


@pytest.mark.slow
@in_a_loop
async def test_a_guest_replays_reviews_learns_and_settles_from_their_own_view(home):
    table = play_out(open_table("sabacc", ["Ann", "Bo"], seed=1, hands=3))
    async with shared(table, ["Bo"]) as room:
        bo = await room.join_on_screen("Bo", size=(140, 45))
        saves = library.sessions()
        bo.type("w")
        await bo.sees("eplay", "as Bo saw it")
        assert "reveal all" not in bo.screen
        bo.type("v")
        await bo.sees("═ Review ═")
        bo.type("k")
        await bo.sees("mistakes", "1 of ")
        assert "Ann's" not in bo.screen.partition("\n")[0]
        bo.type("qqe")
        await bo.sees("pays")
        assert str(home) not in bo.output
        assert library.sessions() == saves
    assert not (home / "training.json").exists()


@pytest.mark.slow
@in_a_loop
async def test_an_invited_game_master_whispers_to_one_guest_from_the_full_screen():
    table = open_table("sabacc", ["Ann", "Bo"], seed=1, gm=True)
    async with shared(table) as room:
        master = await room.join_on_screen("gm", size=(140, 45))
        ann, bo = [await room.join_on_screen(who, size=(140, 45)) for who in ("Ann", "Bo")]
        master.type(":whisper Bo The dealer winks\r")
        await bo.sees("The dealer winks")
        master.type(":note A glass breaks\r")
        await ann.sees("A glass breaks")
        assert "winks" not in ann.output


@in_a_loop
async def test_a_guest_who_returns_after_the_end_is_told_what_their_stand_in_did():
    table = open_table("fifteen", ["Bo", "Ann"], seed=1)
    table.away("Bo")
    async with shared(play_out(table), ["Bo"]) as room:
        bo = await room.join_on_screen("Bo", size=(160, 60))
        await bo.sees("What you missed", "Bo (stand-in) throws")
        bo.type("!")
        await bo.sees("Game 1 is over")


def moves_asked(table):
    due = awaited(table.game)
    return due.moves if isinstance(due, ChoiceDue) else ()


def first_of_each_phase(game):
    """The positions at which the table first awaits each kind of thing, and the end."""
    table, kinds = short_table(game), {}
    for entry in rehearsed(game)[0].game.entries[len(table.game.entries) :]:
        kind = frozenset(move.verb for move in moves_asked(table))
        kinds.setdefault(kind, len(table.game.entries))
        table.repeat(entry)
    return {*kinds.values(), len(table.game.entries)}


@pytest.mark.parametrize("game", games.NAMES)
@in_a_loop
async def test_a_guest_who_drops_in_any_phase_comes_back_to_the_same_question(game):
    table, entries = short_table(game), rehearsed(game)[0].game.entries
    host = held_still(table)
    async with shared(table, table.game.names, host=host) as room:
        steady = Recorder(host, KEYBOARD)
        for position in sorted(first_of_each_phase(game)):
            for entry in entries[len(table.game.entries) : position]:
                repeat(host, entry)
            name = table.game.names[table.game.to_play or 0]
            guest = await room.join_on_screen(name)
            await guest.sees("Dice tray")
            assert room.app_of(name).screen.client.scene.moves == moves_asked(table)
            guest.connection.abort()
            await until(lambda name=name: name in steady.latest.status.company.absent)
            await until(lambda: not room.access.guest_sessions)
    assert table.game.entries == entries
