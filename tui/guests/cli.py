"""The `invitations` command."""

from pathlib import Path

import click

from engine.hosting.roles import code_holders
from engine.session.log import GUEST_GAME_MASTER, OWNER, SPECTATORS
from saves import library
from saves.invitations import unlogged_guests
from tui.cli import common


@click.command(epilog="Example: bones invitations --json")
@common.save_argument
@common.json_option
def invitations(save: str | None, as_json: bool) -> None:
    """Print how each guest joins a shared table. By default it is the open one."""
    from tui.guests.words import lines_to_send
    from tui.ssh.invitation_store import InvitationStore

    path = library.find(save)
    if save is None:
        open_saves = (each.entries.save_path for each in InvitationStore.of_open_tables())
        path = min(filter(Path.is_file, open_saves), key=path.__ne__, default=path)
    session = common.read_session(str(path))
    book = InvitationStore.find(session.identity, path)
    session.guests |= unlogged_guests(session) or set()
    guests = code_holders(session, headless=bool(book and book.entries.is_headless))
    offer = book.entries.invitations(guests) if book else None
    is_open = bool(book and book.is_open())
    reopen = f"bones resume {library.argument_for(path.absolute())} --listen"
    if as_json:
        codes = offer.codes if offer else {}
        common.print_json(
            {
                "port": offer.port if offer and is_open else None,
                "fingerprint": offer and offer.fingerprint,
                "seats": {guest.name: code for guest, code in codes.items() if guest.name},
                "watch": codes.get(SPECTATORS),
                "gm": codes.get(GUEST_GAME_MASTER),
                "owner": codes.get(OWNER),
                "addresses": offer.addresses if offer else [],
            }
        )
    elif offer is None:
        print(f"{library.name_of(path)} has never been shared. To open it to guests: {reopen}")
    else:
        closed = [] if is_open else [f"The table is not open. These work again after: {reopen}"]
        print(*closed, *filter(None, lines_to_send(offer)), sep="\n")
