"""The SSH server itself, and the connections that have no place at the table."""

import asyncio
import logging
import os
import socket
from contextlib import suppress
from functools import partial

import asyncssh

from saves.errors import SaveError, shown
from saves.invitations import folder, write_privately
from tui.ssh import limits
from tui.ssh.full_screen import VARIABLES
from tui.ssh.guest_session import Admitter, GuestSession
from tui.ssh.login import Login, Logins

# Clients would choose ChaCha20, for which asyncssh makes four contexts a packet.
_CIPHERS = ("aes128-gcm@openssh.com", "aes256-gcm@openssh.com", "aes128-ctr", "aes256-ctr")


def host_key() -> asyncssh.SSHKey:
    path = folder() / "host_key"
    if not os.path.lexists(path):
        write_privately(path, asyncssh.generate_private_key("ssh-ed25519").export_private_key())
    try:
        return asyncssh.read_private_key(path)
    except (OSError, ValueError):
        raise SaveError(
            f"{shown(path)} cannot be read. Delete it, and tell the guests the new fingerprint."
        ) from None


class SshServer:
    def __init__(self, table: Admitter) -> None:
        self.logins = Logins(table.recognise, partial(GuestSession, table))
        self._server: asyncssh.SSHAcceptor | None = None

    async def open(self, listener: socket.socket, key: asyncssh.SSHKey) -> None:
        logging.getLogger("asyncio").addFilter(_is_worth_saying)
        self._server = await asyncssh.listen(
            sock=listener,
            server_factory=lambda: Login(self.logins),
            server_host_keys=[key],
            server_version="Bones",
            # Nothing of the host's own SSH set-up, and nothing that it turns on by default.
            config=None,
            gss_host=None,
            x509_trusted_certs=None,
            agent_forwarding=False,
            x11_forwarding=False,
            accept_env=VARIABLES,
            # A small packet could unpack to a large one.
            compression_algs=["none"],
            encryption_algs=_CIPHERS,
            encoding=None,
            line_editor=False,
            window=limits.MOST_UNREAD,
            # Its own limit turns newcomers away, so a guesser could lock everyone out.
            max_startups=None,
            # Login keeps the deadlines.
            login_timeout=0,
        )

    def stop_listening(self) -> None:
        if self._server:
            self._server.close()

    async def clear(self, seconds: float) -> None:
        """Give guests so long to read their last lines and hang up, then drop the rest."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                for login in [each for each in self.logins.open if each.code]:
                    await login.closed.wait()
        for login in tuple(self.logins.open):
            login.drop("The table has closed.")
        await asyncio.sleep(0)


def _is_worth_saying(record: logging.LogRecord) -> bool:
    """Filter out asyncio's warning for each write to a guest who has just vanished."""
    return record.msg != "socket.send() raised exception."
