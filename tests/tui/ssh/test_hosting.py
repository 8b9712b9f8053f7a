"""Sharing a table from the command line, and what it keeps outside the save."""

import asyncio
import json
import os
import shutil
import signal
import socket
import stat
import subprocess
import sys
from contextlib import asynccontextmanager
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from engine.errors import Refused
from engine.hosting.roles import KEYBOARD
from saves import library
from saves.reading import load
from saves.saved_table import SavedTable
from tests.hosting import Recorder
from tests.support import open_table
from tests.tui.ssh.harness import HERE, in_a_loop, log_in, shared, sit, until
from tui.cli.seating import _wants_to_reopen
from tui.host.host import Host
from tui.host.saving import SaveAgain
from tui.ssh import addresses
from tui.ssh.addresses import ListenAddress, addresses_of, listen_at, read_listen_address

ROOT = Path(__file__).parents[3]
LISTEN = ("--listen", f"{HERE}:0")
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and file modes")


@asynccontextmanager
async def running(*arguments):
    """A host in a process of its own, once it has printed its invitations."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = (sys.executable, "-m", "tui", *map(str, arguments))
    process = await asyncio.create_subprocess_exec(*command, cwd=ROOT, **pipes)
    try:
        process.printed = (await process.stdout.readuntil(b"SHA256:")).decode()
        yield process
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()


@pytest.mark.slow
@posix_only
@in_a_loop
async def test_a_killed_host_goes_on_at_the_same_step_and_every_table_has_the_same_lines(
    bones, tmp_path
):
    save, seats = tmp_path / "evening.bones", ("--seat", "Ann", "--seat", "Bo", "--seed", 1)
    async with running("play", "farked", *seats, "--save", save, *LISTEN, "--headless") as host:
        before = bones("invitations", "--json").json
        assert f"Bo: ssh -p {before['port']} {before['seats']['Bo']}@{HERE}" in host.printed
        ann = await sit(await log_in(before["port"], before["seats"]["Ann"]), term=None)
        await until(lambda: load(save).session.steps())
        await ann.settles()
        host.kill()
    steps = load(save).session.steps()
    assert bones("invitations", "--json").json == before | {"port": None}
    assert "not open" in bones("invitations").out
    assert not any(code.encode() in save.read_bytes() for code in before["seats"].values())

    async with running("resume", "--headless", "--listen") as host:
        assert bones("invitations", save, "--json").json == before
        assert load(save).session.steps() == steps
        connection = await log_in(before["port"], before["seats"]["Bo"])
        assert connection.get_server_host_key().get_fingerprint() == before["fingerprint"]
        bo = await sit(connection)
        await bo.sees("Dice tray")
        host.send_signal(signal.SIGTERM)
        assert await bo.leaves() == (1, "The host has closed the table.")
        connection.close()
        out, err = await host.communicate()
        assert (host.returncode, err, b"bones resume" in out) == (143, b"", True)

    async with running("play", "fifteen", "--seat", "Cy", *seats, "--headless", "--listen") as host:
        assert f"Bo: ssh -p {before['port']} {before['seats']['Bo']}@{HERE}" in host.printed


@in_a_loop
async def test_a_host_in_plain_mode_serves_guests_while_it_waits_for_a_line(bones):
    seats = ("--seat", "Ann", "--seat", "Bo, Remote = ON,purse=1,000", "--seed", 1)
    async with running("play", "farked", *seats, *LISTEN, "--plain") as host:
        offer = bones("invitations", "--json").json
        assert (list(offer["seats"]), offer["gm"]) == (["Bo"], None)
        async with await log_in(offer["port"], offer["seats"]["Bo"]) as connection:
            bo = await sit(connection, term=None)
            await bo.sees("Type help")
            host.stdin.write(b"say good evening\nquit\n")
            assert await bo.leaves() == (1, "The host has closed the table.")
            assert "good evening" in bo.output
        assert (await host.wait(), await host.stderr.read()) == (0, b"")


@posix_only
@in_a_loop
async def test_under_nohup_a_headless_table_outlives_its_terminal():
    before = signal.signal(signal.SIGHUP, signal.SIG_IGN)
    try:
        async with running("play", "fifteen", *LISTEN, "--headless") as host:
            host.send_signal(signal.SIGHUP)
            host.send_signal(signal.SIGTERM)
            assert await host.wait() == 128 + signal.SIGTERM
    finally:
        signal.signal(signal.SIGHUP, before)


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's files")
@in_a_loop
async def test_a_headless_host_says_why_a_bots_step_cannot_be_saved():
    bots = ("--seat", "Vex,bot=casual", "--seat", "Mott,bot=casual")
    async with running("play", "farked", *bots, *LISTEN, "--headless") as host:
        psutil.Process(host.pid).rlimit(psutil.RLIMIT_FSIZE, (0, 0))
        said = (await host.stderr.readline()).decode()
    assert "too large" in said
    assert said.endswith("The table waits, and tries again.\n")


def own_codes(room):
    return {room.code("watch"), room.code("owner")}


async def codes_of(saved_table, is_new=False):
    async with shared(None, host=Host(saved_table), is_new=is_new) as room:
        return own_codes(room)


def new_sitting():
    table = open_table("fifteen", 2, seed=1)
    return SavedTable(table.session, library.create(table.session.log, "test"))


@in_a_loop
async def test_codes_follow_a_save_but_not_its_branch(tmp_path):
    saved_table = new_sitting()
    codes = await codes_of(saved_table, is_new=True)
    renamed = library.rename(saved_table.journal.path, "Friday")
    async with shared(None, host=Host(SavedTable.resumed(renamed)), is_new=False) as room:
        assert own_codes(room) == codes
        Recorder(room.host, KEYBOARD).send(SaveAgain(tmp_path / "moved.bones"))
        copy = SavedTable.resumed(shutil.copy(renamed, tmp_path / "copy.bones"))
    assert await codes_of(SavedTable.resumed(tmp_path / "moved.bones")) == codes
    assert not codes & await codes_of(SavedTable.branched(copy.table.session.log))
    copy.close()


@in_a_loop
async def test_tables_begun_alike_in_one_second_have_codes_of_their_own():
    one, other = new_sitting(), new_sitting()
    first, second = await codes_of(one, is_new=True), await codes_of(other, is_new=True)
    assert not first & second
    assert await codes_of(SavedTable.resumed(one.journal.path)) == first


@posix_only
@in_a_loop
async def test_codes_and_key_are_for_the_user_alone(home):
    before = os.umask(0)
    try:
        await codes_of(new_sitting())
    finally:
        os.umask(before)
    kept = [home / "sharing", *(home / "sharing").rglob("*")]
    assert len(kept) == 7
    assert [path for path in kept if stat.S_IMODE(path.stat().st_mode) & 0o077] == []


@pytest.mark.parametrize("name", ["host_key", "lines.json", "*/*.json"])
def test_a_damaged_key_or_list_of_codes_is_named_and_left_alone(bones, home, name):
    asyncio.run(codes_of(new_sitting()))
    (path,) = (home / "sharing").glob(name)
    path.write_bytes(b"\xff{")
    status, _, err = bones("resume", *LISTEN, "--headless")
    assert (status, path.name in err, "Delete it" in err) == (1, True, True)
    assert path.read_bytes() == b"\xff{"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--headless"], "needs --listen"),
        (["--seat", "Ann", "--seat", "Bo,remote=on", "--plain"], "Bo needs --listen"),
        (["--seat", "Ann", "--seat", "Vex,bot=casual,remote=on", *LISTEN], "is a bot"),
        (["--seat", "Ann", "--seat", "Bo,remote=maybe", *LISTEN], "on or off"),
        (["--dice", "manual", "--headless", *LISTEN], "game master"),
        (["--headless", "--listen", f"{HERE}:70000"], "0 to 65535"),
        ([*LISTEN], "--plain or --headless"),
    ],
)
def test_a_wrong_call_is_refused_and_leaves_no_save(bones, arguments, cause):
    status, _, err = bones("play", "fifteen", *arguments)
    assert (status, cause in err, library.sessions()) == (2, True, [])


def test_a_port_that_is_taken_is_refused_and_leaves_no_save(bones):
    with socket.create_server((HERE, 0)) as taken:
        port = taken.getsockname()[1]
        status, _, err = bones("play", "fifteen", "--headless", "--listen", f"{HERE}:{port}")
    assert (status, "Choose another port" in err, library.sessions()) == (2, True, [])


@in_a_loop
async def test_resuming_says_where_it_would_listen_even_in_another_folder(home, monkeypatch):
    session = open_table("sabacc", ["Ann", "Bo"], gm=True).session
    saved = SavedTable(session, library.create(session.log, "test"))
    async with shared(None, ["Bo", "gm"], host=Host(saved)) as room:
        pass
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(isatty=lambda: True))
    monkeypatch.setattr("click.confirm", lambda question, default: question)
    guests = "This session has guests: Bo and the game master."
    assert _wants_to_reopen(saved) == f"{guests} Listen on port {room.port} of {HERE}?"
    shutil.rmtree(home / "sharing")
    assert _wants_to_reopen(saved) == f"{guests} Listen on port 2323 of every interface?"


def test_a_session_that_was_never_shared_has_no_invitations(bones):
    bones("play", "fifteen", "--plain")
    assert "never been shared" in bones("invitations").out
    offer = bones("invitations", "--json").json
    assert (offer["port"], offer["seats"], offer["watch"]) == (None, {}, None)


def test_a_table_that_is_not_shared_imports_none_of_this():
    script = (
        "import json, sys; from tui.cli import main; main(['play', 'fifteen', '--plain']);"
        "main(['--help']); import tui.app.launch, tui.app.app, tui.table.screen;"
        "print(json.dumps(list(sys.modules)))"
    )
    ran = subprocess.run(
        [sys.executable, "-c", script], input=b"", capture_output=True, cwd=ROOT, timeout=60
    )
    loaded = json.loads(ran.stdout.splitlines()[-1])
    assert "tui.table.plain" in loaded
    assert [name for name in loaded if name.startswith(("tui.ssh", "asyncssh", "psutil"))] == []


def test_a_place_is_read_without_looking_up_a_name():
    places = [
        read_listen_address(text) for text in ("22", "localhost:0", "[::1]:9", "10.0.0.1:65535")
    ]
    assert places == [("", 22), (HERE, 0), ("::1", 9), ("10.0.0.1", 65535)]
    for text in ("", "x", "-1", "²", "example.invalid:22", HERE):
        with pytest.raises(Refused):
            read_listen_address(text)


@pytest.mark.parametrize("both", [True, False])
def test_with_no_address_it_would_listen_on_every_interface_and_say_so(monkeypatch, both):
    monkeypatch.setattr(socket, "has_dualstack_ipv6", lambda: both)
    monkeypatch.setattr(socket, "create_server", lambda place, **how: (place, how))
    family = socket.AF_INET6 if both else socket.AF_INET
    assert listen_at(read_listen_address("2323")) == (
        ("", 2323),
        {"family": family, "dualstack_ipv6": both},
    )
    assert str(read_listen_address("2323")) == "port 2323 of every interface"


def test_addresses_come_from_the_interfaces_that_are_up(monkeypatch):
    cards = {
        "lo": [HERE, "::1"],
        "wifi": ["2001:db8::5", "fe80::1%wifi", "192.0.2.5"],
        "cable": ["198.51.100.7"],
    }

    def entry(address):
        family = socket.AF_INET6 if ":" in address else socket.AF_INET
        return SimpleNamespace(family=family, address=address)

    found = {name: [entry(address) for address in each] for name, each in cards.items()}
    states = {name: SimpleNamespace(isup=name != "cable") for name in cards}
    monkeypatch.setattr("psutil.net_if_addrs", lambda: found)
    monkeypatch.setattr("psutil.net_if_stats", lambda: states)
    monkeypatch.delattr(addresses.socket, "socket")
    assert addresses_of(ListenAddress()) == ["192.0.2.5", "2001:db8::5"]
    assert addresses_of(ListenAddress("0.0.0.0")) == ["192.0.2.5"]
    assert addresses_of(ListenAddress(HERE)) == [HERE]
    del found["wifi"]
    assert addresses_of(ListenAddress()) == ["localhost"]
