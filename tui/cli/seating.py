"""Running a session, in whichever mode was asked for. Any command that plays comes here."""

import sys
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from socket import socket
from typing import Any, TypeVar

import click

from engine.errors import Refused
from engine.hosting.commands.seats import NOBODY_TO_TYPE
from engine.hosting.roles import code_holders
from engine.options import GM, Switch, read_pairs
from engine.records import Record
from engine.session.log import GUEST_GAME_MASTER, SPECTATORS, Guest
from engine.session.players import DEFAULT_PLAYERS, NPC, Player, read_player
from engine.text import folded, listed
from saves.saved_table import SavedTable
from tui.cli import common
from tui.cli.full_screen import launch, ready_terminal
from tui.host.host import Host

F = TypeVar("F", bound=Callable[..., None])

REMOTE = Switch("remote", "Remote", "Whether the seat is played by a guest, over SSH.", False)


class RunMode(Record):
    """How to run a table: the values of the options that `run_mode_options` adds to a command."""

    plain: bool
    listen: str | None
    """Where to listen for guests. Empty means where it last did, or else where the club does."""
    headless: bool


def run_mode_options(command: F) -> F:
    listen = click.option(
        "--listen",
        is_flag=False,
        flag_value="",
        metavar="[[ADDRESS:]PORT]",
        help="Open the table to guests over SSH. With no address, on every interface.",
    )
    headless = click.option(
        "--headless",
        is_flag=True,
        help="With --listen: no screen here, and every person is a guest.",
    )
    return common.plain_option(listen(headless(command)))


def new_table_options(command: F) -> F:
    """Add the options that `run_new_session` takes as keywords to a command."""
    dice = click.option(
        "--dice",
        type=click.Choice(["seeded", "manual"], case_sensitive=False),
        default="seeded",
        help="With manual, you throw real dice and type their faces.",
    )
    remote_gm = click.option(
        "--remote-gm",
        is_flag=True,
        help="With --listen: the game master is a guest, and this keyboard never is.",
    )
    rest = common.seed_option(dice(common.new_file_option(run_mode_options(remote_gm(command)))))
    return common.seat_option(common.set_option(rest))


def run_new_session(
    begin: Callable[..., SavedTable],
    *,
    seats: Iterable[str],
    settings: Iterable[str],
    seed: int | None,
    dice: str,
    path: Path | None,
    remote_gm: bool,
    **way: Any,
) -> None:
    """Start a session and play it. `begin` takes what `SavedTable.new` does after the game."""
    (players, guests), options, manual = read_seats(seats), read_pairs(settings), dice == "manual"
    if remote_gm:
        if not GM.read(options.setdefault(GM.key, True)):
            raise Refused("--remote-gm needs a game master, so leave out gm=off.")
        guests.append(GUEST_GAME_MASTER)
    if way["headless"] and manual and not GM.read(options.get(GM.key, False)):
        raise Refused(NOBODY_TO_TYPE)
    opening = partial(begin, players, options, seed=seed, manual_dice=manual, path=path)
    run_session(opening, RunMode(**way), guests, is_new=True)


def read_seats(seats: Iterable[str]) -> tuple[list[Player], list[Guest]]:
    """Parse the players, and say which of them are guests."""
    players, guests = [], []
    for seat in seats:
        name, *pairs = seat.split(",")
        remote = [pair for pair in pairs if folded(pair.partition("=")[0].strip()) == REMOTE.key]
        player = read_player(",".join([name, *(pair for pair in pairs if pair not in remote)]))
        players.append(player)
        if remote and REMOTE.read(remote[-1].partition("=")[2]):
            guests.append(_as_a_guest(player))
    return players or list(DEFAULT_PLAYERS), guests


def run_session(
    open_saved_table: Callable[[], SavedTable], way: RunMode, guests: list[Guest], *, is_new: bool
) -> None:
    """Open a session and play it: on the full screen, in plain mode or headless.

    A wrong call is refused before the session is opened, and so leaves no save behind.
    """
    if way.listen is None and (way.headless or guests):
        names = listed(guest.name for guest in guests if guest.name)
        needy = "--headless" if way.headless else names and f"The remote seat of {names}"
        needy = needy or "--remote-gm"
        raise Refused(f"{needy} needs --listen PORT, to open the table to guests.")
    if not (way.plain or way.headless):
        ready_terminal("--plain" if way.listen is None else "--plain or --headless")
    if way.listen is not None:
        _sit_with_guests(open_saved_table, way, guests, is_new=is_new)
        return
    with open_saved_table() as saved_table, common.blaming_the_save(saved_table.table.session):
        if way.plain and _wants_to_reopen(saved_table):
            _serve(saved_table, way, [], None, is_new=False)
        elif way.plain:
            from tui.cli.plain_mode import play_plainly

            play_plainly(Host(saved_table))
        else:
            launch(Host(saved_table))


def _sit_with_guests(
    open_saved_table: Callable[[], SavedTable], way: RunMode, guests: list[Guest], *, is_new: bool
) -> None:
    from tui.ssh.addresses import listen_at, read_listen_address
    from tui.ssh.club_lines import read_lines

    # Before the save is opened, so that a port that is taken leaves no save behind.
    usual = read_lines().place if is_new else None
    place = read_listen_address(way.listen) if way.listen else usual
    with (
        listen_at(place) if place else nullcontext() as listener,
        open_saved_table() as saved_table,
        common.blaming_the_save(saved_table.table.session),
    ):
        _serve(saved_table, way, guests, listener, is_new=is_new)


def _serve(
    saved_table: SavedTable,
    way: RunMode,
    guests: list[Guest],
    listener: socket | None,
    *,
    is_new: bool,
) -> None:
    from tui.ssh import hosting
    from tui.ssh.access import open_to_guests

    host, named = Host(saved_table), saved_table.table.session.roster.named
    guests = [_as_a_guest(named(guest.name)) if guest.name else guest for guest in guests]
    opening = partial(open_to_guests, host, listener, guests, headless=way.headless, is_new=is_new)
    if way.headless:
        hosting.host_headless(host, opening)
    elif way.plain:
        hosting.host_plainly(host, opening)
    else:
        hosting.host_on_the_full_screen(host, opening)


def _wants_to_reopen(saved_table: SavedTable) -> bool:
    """Ask a person whether to let a session's guests back in. A pipe is not asked."""
    session = saved_table.table.session
    names = [
        each.name or each.title.lower() for each in code_holders(session) if each != SPECTATORS
    ]
    if not (names and sys.stdin.isatty()):
        return False
    from tui.ssh.invitation_store import InvitationStore

    # A save from another folder has no place of its own, and would listen on every interface.
    store = InvitationStore.for_opening(session.identity, saved_table.journal.path, is_new=False)
    question = f"This session has guests: {listed(names)}. Listen on {store.entries.place}?"
    return click.confirm(question, default=True)


def _as_a_guest(player: Player) -> Guest:
    if player.bot:
        raise Refused(f"{player.name} is a bot, and only a person can be remote.")
    if player.traits.get(NPC.key):
        raise Refused(f"{player.name} is the game master's, with npc=on, and so cannot be remote.")
    return Guest("seat", player.name)
