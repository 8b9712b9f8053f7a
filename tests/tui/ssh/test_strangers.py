"""A guest gets a seat and nothing more, and past a limit is dropped alone."""

import asyncio
import re
import time
from contextlib import asynccontextmanager
from math import log2

import asyncssh
import pytest

from engine.session.log import SPECTATORS
from tests.support import open_table, play_out
from tests.tui.ssh.harness import HERE, PANELS, in_a_loop, log_in, shared, sit, until
from tui.ssh import codes, limits
from tui.ssh.driver import GIVE_BACK
from tui.ssh.login import TOO_OFTEN, WRONG_CODE
from tui.table.screen import TableScreen


@asynccontextmanager
async def with_a_bystander():
    """Whatever is done to this table, Ann must be able to throw afterwards."""
    table = open_table("fifteen", ["Ann", "Bo"], seed=1)
    async with shared(table) as room:
        ann = await room.join_on_screen("Ann")
        yield room
        assert table.session.steps() == 0
        ann.type(" ")
        await until(table.session.steps, lambda: ann.screen)
        assert not ann.has_left


def test_a_code_has_at_least_sixty_bits():
    many = [codes.new_code() for _ in range(2000)]
    assert all(re.fullmatch(r"[0-9]{4}(-[0-9]{4}){4}", code) for code in many)
    assert sum(log2(len(set(place))) for place in zip(*many, strict=True)) >= 60
    assert len(set(many)) == len(many)


def test_every_code_is_compared_in_constant_time(monkeypatch):
    compared, compare = [], codes.hmac.compare_digest
    monkeypatch.setattr("hmac.compare_digest", lambda a, b: compared.append(b) or compare(a, b))
    assert codes.matching("1234", ["12-34", "56-78"]) == "12-34"
    assert compared == [b"1234", b"5678"]
    assert [codes.matching(typed, ["12-34"]) for typed in ("", "123", "12345", "é")] == [None] * 4


@pytest.mark.parametrize("gap", [" ", "\u2013", "\u2014", "\u2011", "\u2212", "\xa0", " - ", ""])
def test_a_code_is_recognised_whatever_is_between_its_digits(gap):
    assert codes.matching(f" 1234{gap}5678 ", ["1234-5678", "1234-5679"]) == "1234-5678"


def test_wrong_guesses_wait_longer_and_longer_by_address(monkeypatch):
    guesses = codes.WrongGuesses()
    assert [guesses.delay_for("a") for _ in range(7)] == [0.5, 1, 2, 4, 8, 16, 16]
    assert guesses.delay_for("b") == 0.5
    later = codes.time.monotonic() + 601
    monkeypatch.setattr(codes.time, "monotonic", lambda: later)
    assert guesses.delay_for("a") == 0.5


@in_a_loop
async def test_a_wrong_code_is_told_so_after_its_delay():
    async with with_a_bystander() as room:
        started = asyncio.get_running_loop().time()
        with pytest.raises(asyncssh.DisconnectError, match=WRONG_CODE):
            await log_in(room.port, "root", password="root")
        assert asyncio.get_running_loop().time() - started >= codes.FIRST_DELAY


@in_a_loop
async def test_wrong_guesses_that_fill_the_porch_lock_nobody_out(monkeypatch):
    monkeypatch.setattr(codes, "FIRST_DELAY", 16)
    monkeypatch.setattr(limits, "MOST_ARRIVING", 3)
    async with with_a_bystander() as room:
        logins = room.access.ssh_server.logins.open
        guesses = [asyncio.create_task(log_in(room.port, codes.new_code())) for _ in range(3)]
        await until(lambda: sum(each.was_refused for each in logins) == 3)
        await room.join_on_screen("Bo")
        (ousted,), waiting = await asyncio.wait(guesses, return_when=asyncio.FIRST_COMPLETED)
        assert "Too many are arriving" in str(ousted.exception())
        for guess in waiting:
            guess.cancel()


@in_a_loop
async def test_a_connection_that_never_logs_in_or_never_sits_is_dropped(monkeypatch):
    async with with_a_bystander() as room:
        monkeypatch.setattr(limits, "SESSION_SECONDS", 0.1)
        await (await room.log_in("Bo")).wait_closed()
        monkeypatch.setattr(limits, "LOGIN_SECONDS", 0.1)
        reader, writer = await asyncio.open_connection(HERE, room.port)
        assert b"Logging in took too long." in await reader.read()
        writer.close()


@in_a_loop
async def test_a_code_that_is_replaced_after_the_login_opens_nothing():
    async with with_a_bystander() as room:
        connection = await room.log_in("watch")
        room.access.codes.replace_code(SPECTATORS)
        assert await (await sit(connection)).leaves() == (1, WRONG_CODE)


@in_a_loop
async def test_joining_again_is_limited_for_that_code_alone(monkeypatch):
    monkeypatch.setattr(limits, "JOINS", limits.Rate(2, 0.001))
    async with with_a_bystander() as room:
        for _ in range(2):
            (await room.log_in("watch")).abort()
        with pytest.raises(asyncssh.DisconnectError, match=TOO_OFTEN):
            await room.log_in("watch")
        await room.join_on_screen("Bo")


def test_a_refusal_does_not_use_up_an_allowance(monkeypatch):
    monkeypatch.setattr(time, "monotonic", lambda: 0)
    joins = limits.Allowance(limits.Rate(2, 0.5))
    assert [joins.take() for _ in range(9)] == [True] * 2 + [False] * 7
    monkeypatch.setattr(time, "monotonic", lambda: 2)
    assert [joins.take(), joins.take()] == [True, False]


@pytest.mark.parametrize(
    ("how", "first", "second"),
    [
        ({}, "?", "q"),
        ({"command": "plain"}, "rules\r", "standings\r"),
        ({"term": None}, "rules\n", "standings\n"),
    ],
    ids=["full screen", "plain", "piped"],
)
@in_a_loop
async def test_input_waits_once_a_code_has_had_its_processor_time(monkeypatch, how, first, second):
    table = play_out(open_table("fifteen", ["Ann", "Bo"], seed=1))
    async with shared(table) as room:
        ann = await room.join("Ann", command="plain")
        await ann.sees("Purses")
        await ann.settles()
        # Enough for no work at all: the first input is dealt with, and overdraws it for hours.
        monkeypatch.setattr(limits, "PROCESSOR", limits.Rate(0, 1e-9))
        bo = await room.join("Bo", **how)
        await bo.sees("Ann")
        await bo.settles()
        before = bo.out
        bo.type(first)
        await until(lambda: bo.out != before)
        await bo.settles()
        before = bo.out
        bo.type(second)
        await bo.settles()
        assert (bo.out, bo.has_left) == (before, False)
        ann.type("standings\r")
        await ann.sees("Bo has")


@in_a_loop
async def test_no_command_is_run(tmp_path):
    async with with_a_bystander() as room:
        for command in (f"touch {tmp_path}/made", f"plain; touch {tmp_path}/made", "scp -f x"):
            status, last = await (await room.join("Bo", term=None, command=command)).leaves()
            assert (status, "runs no commands" in last) == (2, True)
        assert not (tmp_path / "made").exists()


REQUESTS = {
    "sftp": lambda ssh, port, path: ssh.start_sftp_client(),
    "a port out": lambda ssh, port, path: ssh.open_connection(HERE, port),
    "a port in": lambda ssh, port, path: ssh.forward_remote_port(HERE, 0, HERE, port),
    "a socket out": lambda ssh, port, path: ssh.open_unix_connection(path),
    "a socket in": lambda ssh, port, path: ssh.forward_remote_path(f"{path}2", path),
}


@pytest.mark.parametrize("request_for", REQUESTS)
@in_a_loop
async def test_nothing_is_forwarded(request_for, tmp_path_factory):
    """Each is aimed at a server of the test's own, so that it would work if it were allowed."""
    path, reached = str(tmp_path_factory.mktemp("s") / "s"), []

    def note(reader, writer):
        reached.append(writer)

    async with (
        with_a_bystander() as room,
        await asyncio.start_server(note, HERE, 0) as server,
        await asyncio.start_unix_server(note, path),
    ):
        port = server.sockets[0].getsockname()[1]
        with pytest.raises((asyncssh.ChannelOpenError, asyncssh.ChannelListenError)):
            await REQUESTS[request_for](await room.log_in("Bo"), port, path)
        assert not reached


@in_a_loop
async def test_no_agent_display_or_stray_variable_is_taken(tmp_path):
    async with with_a_bystander() as room:
        agent = {"agent_forwarding": str(tmp_path / "agent")}
        async with await log_in(room.port, room.code("watch"), **agent) as connection:
            display = {"x11_display": f"{tmp_path}/x:0", "x11_auth_path": str(tmp_path / "xauth")}
            with pytest.raises(asyncssh.ChannelOpenError, match="X11"):
                await sit(connection, x11_forwarding=True, **display)
        async with await log_in(room.port, room.code("Bo"), **agent) as connection:
            await (await sit(connection, env={"BONES_HOME": "/", "LANG": "C"})).sees(*PANELS)
            (guest_session,) = (
                each for each, guest in room.access.guest_sessions.items() if guest.name == "Bo"
            )
            assert guest_session._channel.get_agent_path() is None
            assert set(guest_session.variables) == {"TERM", "LANG"}


@in_a_loop
async def test_a_connection_has_one_session():
    async with with_a_bystander() as room:
        watcher = await room.join_on_screen("watch")
        with pytest.raises(asyncssh.ChannelOpenError, match="one session"):
            await sit(watcher.connection)


@in_a_loop
async def test_spectators_are_limited_and_never_keep_out_a_seat(monkeypatch):
    monkeypatch.setattr(limits, "MOST_SPECTATORS", 1)
    async with with_a_bystander() as room:
        await room.join_on_screen("watch")
        assert "spectators. Try later." in (await (await room.join("watch")).leaves())[1]
        await room.join_on_screen("Bo")


@in_a_loop
async def test_a_window_past_the_limit_is_refused_at_the_start_or_later():
    refusal = (1, "A window may be at most 500 columns by 200 rows.")
    async with with_a_bystander() as room:
        assert await (await room.join("Bo", size=(2000, 1000))).leaves() == refusal
        bo = await room.join_on_screen("Bo")
        bo.type("\x1b[48;1000;2000;0;0t?")
        await bo.sees("Rules")
        assert room.app_of("Bo").size == (80, 24)
        bo.channel.change_terminal_size(80, 201)
        assert await bo.leaves() == refusal


@pytest.mark.parametrize("flood", ["x" * 3000, "\x1b[200~" + "x" * 50_000], ids=["keys", "paste"])
@in_a_loop
async def test_a_flood_drops_that_guest_with_their_terminal_put_back(flood):
    async with with_a_bystander() as room:
        bo = await room.join_on_screen("Bo")
        bo.type(flood)
        assert await bo.leaves() == (1, str(limits.TooFast()))
        assert GIVE_BACK in bo.output


@in_a_loop
async def test_a_flood_of_packets_that_mean_nothing_is_cut_off():
    async with with_a_bystander() as room:
        bo = await room.join_on_screen("Bo")
        for _ in range(40):
            bo.connection.send_debug("x" * 30_000)
        await bo.connection.wait_closed()


@in_a_loop
async def test_a_long_pipe_is_held_back_and_not_dropped():
    async with with_a_bystander() as room:
        bo = await room.join("Bo", term=None)
        bo.type("# a comment\n" * 100_000)
        await until(lambda: len(room.access.guest_sessions) == 2)
        (guest_session,) = (
            each for each, guest in room.access.guest_sessions.items() if guest.name == "Bo"
        )
        await bo.settles()
        assert (
            limits.MOST_UNREAD < len(guest_session.client._lines.unread) <= 2 * limits.MOST_UNREAD
        )
        assert not bo.has_left


@pytest.mark.parametrize("window", [1024, 2**31], ids=["its window shut", "its socket unread"])
@in_a_loop
async def test_a_frozen_guest_is_dropped_before_its_output_piles_up(window):
    async with with_a_bystander() as room:
        bo = await room.join_on_screen("Bo", window=window)
        (guest_session,) = (
            each for each, guest in room.access.guest_sessions.items() if guest.name == "Bo"
        )
        bo.connection._transport.pause_reading()
        for _ in range(64):
            guest_session.write("x" * (limits.MOST_UNSENT // 4))
            await asyncio.sleep(0)
        assert guest_session not in room.access.guest_sessions


@in_a_loop
async def test_a_guest_who_has_gone_silent_is_dropped(monkeypatch):
    monkeypatch.setattr(limits, "KEEPALIVE_SECONDS", 0.1)
    async with shared(open_table("fifteen", 2, seed=1)) as room:
        bo = await room.join("Bo", term=None)
        await until(lambda: room.access.guest_sessions)
        bo.connection._transport.pause_reading()
        await until(lambda: not room.access.guest_sessions)


@in_a_loop
async def test_bytes_that_are_not_text_do_no_harm():
    async with with_a_bystander() as room:
        bo = await room.join_on_screen("Bo")
        bo.type(b"\xff\xfe\xc3\x1b[99999999u\x1b[48;0;0;0;0t\x1b[<0;9999;9999M\x1a")
        await bo.settles()
        bo.type("?")
        await bo.sees("Rules")


@in_a_loop
async def test_a_fault_ends_one_guests_app_and_tells_them_nothing_of_it(monkeypatch, capsys):
    async with with_a_bystander() as room:
        bo = await room.join_on_screen("Bo")
        with monkeypatch.context() as patch:
            patch.setattr(TableScreen, "perform", lambda screen, action: {}["hidden dice"])
            bo.type("?")
            status, last = await bo.leaves()
        assert (status, "KeyError" in last, "hidden" in bo.output) == (70, True, False)
        assert capsys.readouterr() == ("", "")
        await room.join_on_screen("Bo")
