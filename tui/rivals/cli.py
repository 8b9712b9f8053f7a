"""The command `rivals`."""

import click

from engine.errors import Refused
from engine.text import checked_name, listed, quoted
from tui.cli import common


@click.command(epilog="Seat one at any table: bones play farked --seat Ann --seat Tarn,bot=tarn")
@click.option("--name", metavar="NAME", help="Whose cards; by default, whoever last met a rival.")
def rivals(name: str | None) -> None:
    """Print the rivals' cards. Those that you have beaten show their habits."""
    from tui.rivals.saved import read_cards
    from tui.rivals.words import card_lines

    found = read_cards(common.reading_progress, [] if name is None else [checked_name(name)])
    person, *others = found
    if name and not any(card.games for card in found[person]):
        instead = f" Try {listed(others, 'or')}." if others else ""
        raise Refused(f"Nobody called {quoted(name)} has finished a game with a rival.{instead}")
    print(*card_lines(found), sep="\n")
