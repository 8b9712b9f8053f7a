"""The `invitations` command."""

import click

from saves import library
from tui.cli import common


@click.command(epilog="Example: bones invitations --json")
@common.save_argument
@common.json_option
def invitations(save: str | None, as_json: bool) -> None:
    """Print how each guest joins a shared table."""
    from tui.client.invitations import lines_to_send
    from tui.host.door import GUEST_GAME_MASTER, SPECTATORS
    from tui.ssh.guest_book import GuestBook

    path = library.find(save)
    session = common.read_session(str(path))
    book = GuestBook.find(session.identity, path)
    people = [player.name for player in session.roster.seated if not player.bot]
    offer = book.entries.invitations_for(people, session.game.has_game_master) if book else None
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
                "addresses": offer.addresses if offer else [],
            }
        )
    elif offer is None:
        print(f"{library.name_of(path)} has never been shared. To open it to guests: {reopen}")
    else:
        closed = [] if is_open else [f"The table is not open. These work again after: {reopen}"]
        print(*closed, *filter(None, lines_to_send(offer)), sep="\n")
