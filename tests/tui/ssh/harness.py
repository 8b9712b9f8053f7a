"""Tables that the tests open on 127.0.0.1, and guests who join them."""

import asyncio
import os
import pickle
import re
import shutil
from contextlib import asynccontextmanager, suppress
from functools import wraps

import asyncssh
import pytest
from rich.cells import cell_len

from engine.session.log import GUEST_GAME_MASTER, OWNER, SPECTATORS, Guest
from tests.hosting import guests_named, hosting, invite_all_along
from tui.ssh.access import open_to_guests
from tui.ssh.addresses import ListenAddress, listen_at

HERE = "127.0.0.1"
PATIENCE = 60
PANELS = ("Table", "Dice tray", "Stock", "Bets")
QUICK = {"pace": "instant", "animation": False}
needs_openssh = pytest.mark.skipif(not shutil.which("ssh"), reason="OpenSSH is not installed")

_PIECE = re.compile(r"\x1b\[(\d+);(\d+)H|\x1b\[([\d;]*)m|\x1b\[[ -?]*[@-~]|\x1b\].*?\a|(.)", re.S)


def in_a_loop(test):
    """Run an `async def` test, with a deadline."""

    @wraps(test)
    def run(*args, **kwargs):
        asyncio.run(asyncio.wait_for(test(*args, **kwargs), 2 * PATIENCE))

    return run


async def until(condition, explain=lambda: ""):
    deadline = asyncio.get_running_loop().time() + PATIENCE / 2
    while not condition():
        assert asyncio.get_running_loop().time() < deadline, explain()
        await asyncio.sleep(0.01)


def cells_of(output):
    """What a terminal would show: a character and its colours, by row and column."""
    cells, row, column, style = {}, 1, 1, ""
    for piece in _PIECE.finditer(output):
        to_row, to_column, codes, character = piece.groups()
        if to_row:
            row, column = int(to_row), int(to_column)
        elif codes is not None:
            style = codes
        elif character == "\n":
            row += 1
        elif character == "\r":
            column = 1
        elif character and character.isprintable():
            cells[row, column] = character, style
            column += cell_len(character)
    return cells


def text_of(output):
    rows = {}
    for (row, _), (character, _) in sorted(cells_of(output).items()):
        rows[row] = rows.get(row, "") + character
    return "\n".join(rows.values())


class Visitor(asyncssh.SSHClientSession):
    """A guest with asyncssh's client."""

    def __init__(self):
        self.out = self.err = b""
        self.has_left = False

    def connection_made(self, chan):
        self.channel = chan

    def data_received(self, data, datatype):
        if datatype:
            self.err += data
        else:
            self.out += data

    def connection_lost(self, exc):
        self.has_left = True

    @property
    def output(self):
        return self.out.decode(errors="replace")

    @property
    def screen(self):
        return text_of(self.output.rpartition("\x1b[?1049h")[2])

    def type(self, keys):
        self.channel.write(keys.encode() if isinstance(keys, str) else keys)

    async def sees(self, *texts):
        await until(lambda: all(text in self.screen for text in texts), lambda: self.screen)

    async def settles(self):
        """Wait for 0.3 s without output, in short spells: one stall of the loop is no silence."""
        quiet_spells = 0
        while quiet_spells < 10:
            before = self.out
            await asyncio.sleep(0.03)
            quiet_spells = quiet_spells + 1 if before == self.out else 0

    async def leaves(self):
        """The exit status, and the last line."""
        await until(lambda: self.has_left, lambda: self.screen)
        last = (self.err or self.out).decode().rpartition("\x1b[?1049l")[2].splitlines()[-1:]
        return self.channel.get_exit_status(), "".join(last)


async def log_in(port, code, **options):
    """With nothing of the user's own SSH set-up."""
    nothing = {"known_hosts": None, "client_keys": None, "config": None, "agent_path": None}
    return await asyncssh.connect(
        HERE, port, username=code, gss_host=None, x509_trusted_certs=None, **nothing | options
    )


async def sit(connection, term="xterm-256color", size=(80, 24), **options):
    """With no `term`, through a pipe."""
    terminal = {"term_type": term, "term_size": size} if term else {}
    _, visitor = await connection.create_session(Visitor, encoding=None, **terminal, **options)
    visitor.connection = connection
    return visitor


def openssh(port, code, *options):
    unchecked = ("StrictHostKeyChecking=no", f"UserKnownHostsFile={os.devnull}", "LogLevel=ERROR")
    own = ("BatchMode=yes", "IdentityAgent=none", "IdentityFile=none", *unchecked)
    flags = [word for each in own for word in ("-o", each)]
    return ["ssh", "-F", os.devnull, *flags, "-p", str(port), *options, f"{code}@{HERE}"]


class Shared:
    def __init__(self, host, access):
        self.host, self.access, self.port = host, access, access.place.port
        self.connections = []

    def code(self, who):
        guest = {"watch": SPECTATORS, "gm": GUEST_GAME_MASTER, "owner": OWNER}.get(who) or Guest(
            "seat", who
        )
        return self.host.invitations().codes[guest]

    async def log_in(self, who):
        self.connections.append(await log_in(self.port, self.code(who)))
        return self.connections[-1]

    async def join(self, who, **options):
        return await sit(await self.log_in(who), **options)

    async def join_on_screen(self, who, **options):
        visitor = await self.join(who, **options)
        await visitor.sees("Bones", "game ")
        return visitor

    def app_of(self, who):
        (guest_session,) = (
            each for each in self.access.guest_sessions if each.login.code == self.code(who)
        )
        return guest_session.client.app


async def as_if_in_a_worker(thought):
    """Starting a real one takes longer than most tests."""
    return pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(thought))()))


@asynccontextmanager
async def shared(table, guests=(), *, host=None, is_new=True):
    """Headless, unless there are `guests`."""
    if table:
        invite_all_along(table, guests, headless=not guests)
    host = host or hosting(table)
    listener = listen_at(ListenAddress(HERE, 0))
    access = await open_to_guests(
        host, listener, guests_named(guests), headless=not guests, is_new=is_new
    )
    host.think = host.think_for_clients = as_if_in_a_worker
    table = Shared(host, access)
    try:
        yield table
    finally:
        host.close()
        for connection in table.connections:
            with suppress(OSError):
                connection.abort()
        await access.wait_closed()
