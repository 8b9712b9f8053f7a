"""Guests in plain mode, piped or at a terminal."""

import asyncio
import errno
import os
import re
from collections import Counter
from unittest.mock import Mock

import pytest

from engine import games
from engine.hosting.commands import PlayMove
from tests.support import enter, open_table
from tests.tui.ssh.harness import in_a_loop, needs_openssh, openssh, shared, until
from tests.tui.ssh.tables import rehearsed, short_table


async def run_openssh(arguments, typed=""):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), asyncio.subprocess.PIPE)
    process = await asyncio.create_subprocess_exec(*arguments, **pipes)
    try:
        out, err = await process.communicate(typed.encode())
    finally:
        if process.returncode is None:
            process.kill()
    return process.returncode, out.decode(), err.decode()


@needs_openssh
@pytest.mark.parametrize("game", games.NAMES)
@in_a_loop
async def test_a_whole_game_is_piped_through_openssh(game):
    (expected, lines), table = rehearsed(game), short_table(game)
    async with shared(table) as room:
        ran = await asyncio.gather(
            *(
                run_openssh(openssh(room.port, room.code(who), "-T"), "".join(typed))
                for who, typed in {**lines, "watch": []}.items()
            )
        )
    assert [(status, err) for status, _, err in ran] == [(0, "")] * len(ran)
    assert table.game.entries == expected.game.entries
    assert all("Purses" in out and "\x1b" not in out for _, out, _ in ran)


@pytest.mark.parametrize("game", ["barbudi", "cattle-baron", "sabacc"])
@in_a_loop
async def test_guests_who_drop_after_every_move_play_the_same_game(game, monkeypatch):
    """Each move is made over a new connection, so every phase sees a drop and a rejoin."""
    (expected, lines), table = rehearsed(game), short_table(game)

    async def play(who):
        for line in lines[who]:
            guest, made = await room.join(who, term=None), chosen[who]
            guest.type(line)
            await until(lambda made=made: chosen[who] > made, lambda guest=guest: guest.err)
            guest.connection.abort()
        await room.join(who, term=None)

    def counting(command, table, giver, carry_out=PlayMove.carry_out):
        carry_out(command, table, giver)
        chosen[command.name] += 1

    chosen = Counter()
    monkeypatch.setattr(PlayMove, "carry_out", counting)
    async with shared(table) as room:
        await asyncio.gather(*map(play, lines))
        await until(lambda: table.game.over)
    assert table.game.entries == expected.game.entries


@in_a_loop
async def test_a_game_master_types_the_real_dice_of_a_headless_table():
    table = open_table("fifteen", 2, gm=True)
    async with shared(table) as room:
        ann, master = await room.join("Ann", term=None), await room.join("gm", term=None)
        master.type("3 5 4 6\n3 5 1 6\n")
        master.channel.write_eof()
        assert (await master.leaves())[0] == 0
        await ann.sees("Purses")
    assert table.game.ended.winners == (1,)


@in_a_loop
async def test_plain_mode_at_a_terminal_echoes_edits_and_ends_on_ctrl_c():
    table = open_table("farked", ["Ann", "Bo"], seed=1)
    async with shared(table) as room:
        ann = await room.join("Ann", command="plain")
        await ann.sees("> ")
        ann.type("no such\x15stx\x7fandings\r")
        await ann.sees("Bo")
        await ann.settles()
        assert "cannot" not in ann.output.partition("andings")[2]
        ann.type("\x03")
        assert (await ann.leaves())[0] == 0
        assert "\x1b[?" not in ann.output
        assert "\n" not in ann.output.replace("\r\n", "")


@in_a_loop
async def test_a_guest_has_the_arrows_and_keeps_a_half_typed_line_under_talk():
    async with shared(open_table("farked", ["Ann", "Bo"], seed=1)) as room:
        ann, bo = [await room.join(who, command="plain") for who in ("Ann", "Bo")]
        await bo.sees("Waiting for Ann")
        bo.type("say god luck")
        await bo.sees("god luck")
        ann.type("say ready?\r")
        await until(lambda: "say god luck" in bo.output.partition("ready?")[2])
        bo.type("\x1b[D" * 6 + "o\r")
        await ann.sees("good luck")
        bo.type("\x1b[A\x17dice\r")
        await ann.sees("good dice")


@in_a_loop
async def test_a_guest_may_pipe_utf_16():
    async with shared(open_table("farked", ["Ann", "Bo"], seed=1)) as room:
        ann = await room.join("Ann", term=None)
        ann.type("say café\r\n".encode("utf-16"))
        await ann.sees("café")


@in_a_loop
async def test_guests_hear_that_a_bots_step_cannot_be_saved_and_that_play_goes_on(monkeypatch):
    monkeypatch.setattr("tui.host.dealer.RETRY_SECONDS", 0.2)
    table = open_table("fifteen", ["Vex,bot=casual", "Ann"], seed=1)
    async with shared(table) as room:
        with monkeypatch.context() as full:
            full.setattr(os, "write", Mock(side_effect=OSError(errno.ENOSPC, "No space left")))
            ann = await room.join("Ann", term=None)
            await ann.sees("The host cannot save just now")
        await ann.sees("The host can save again", "Vex throws")


@in_a_loop
async def test_the_last_lines_take_the_place_of_a_half_typed_one():
    async with shared(open_table("farked", ["Ann", "Bo"], seed=1)) as room:
        ann = await room.join("Ann", command="plain")
        await ann.sees("\n> ")
        ann.type("say goodb")
        await ann.sees("> say goodb")
        room.host.close()
        await ann.leaves()
    last = ann.output.rpartition("\r\n> ")[2].partition("\r\n")[0]
    shown, column = {}, 2
    for piece in re.findall(r"\x1b\[\d+D|.", last):
        if piece[0] in "\b\x1b":
            column -= int(piece[2:-1] or 1)
        else:
            shown[column], column = piece, column + 1
    assert "".join(shown[at] for at in sorted(shown)) == "Nobody has won yet."


@pytest.mark.parametrize(("who", "plays"), [("Bo", True), ("watch", False), ("owner", False)])
@in_a_loop
async def test_help_lists_moves_only_for_those_who_have_a_seat(who, plays):
    async with shared(open_table("farked", ["Ann", "Bo"], seed=1)) as room:
        guest = await room.join(who, command="plain")
        guest.type("help\r")
        await guest.sees("At any question")
    assert ("\nbank" in guest.output, "tutor on" in guest.output) == (plays, plays)


@pytest.mark.parametrize(("who", "may"), [("gm", True), ("watch", False)])
@in_a_loop
async def test_a_review_points_to_other_views_only_for_those_who_have_them(who, may):
    table = open_table("sabacc", ["Ann", "Bo"], hands=1, gm=True)
    enter(table, "6 6 6 6 6", "1 2 3 4 6", "check", "raise 10", "fold")
    async with shared(table) as room:
        guest = await room.join(who, term=None)
        guest.type("review\nquit\n")
        await guest.leaves()
    assert ("in all" in guest.output, "For another view" in guest.output) == (True, may)
