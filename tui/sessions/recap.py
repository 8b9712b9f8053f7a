"""An evening in Markdown, to send. It has lists and no tables, which few chats can show."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from engine.evening.ledger import Ledger
from tui.club import settling
from tui.club.words import ALL_SQUARE

_MARKUP = re.compile(
    r"[\\`*_\[\]<>&~|#$@]"
    r"|^[-+=]"
    # What would make a link of an address.
    r"|:(?=//)|(?<=\w)\.(?=[^\W\d])"
)
_NUMBERING = re.compile(r"^(\d+)([.)])")


class Chapter(NamedTuple):
    """One game's section of a recap."""

    heading: str
    lines: Sequence[str]


def of_the_evening(
    title: str, lead: Iterable[str], ledger: Ledger, games: Iterable[Chapter]
) -> str:
    to_pay = settling.payments(ledger) or [ALL_SQUARE]
    sections = (
        Chapter("Standings", settling.accounts(ledger)),
        Chapter("Settling up", [*to_pay, *map(settling.debt, ledger.debts)]),
        Chapter("Best moments", [*map(settling.moment, ledger.moments)]),
    )
    items = (item for game in games for item in _items([game.heading]) + _items(game.lines, "  "))
    return "\n\n".join([document(title, lead, sections), "## The games", "\n".join(items)])


def document(title: str, lead: Iterable[str], sections: Iterable[Chapter]) -> str:
    """Build a Markdown document. Every line is escaped whole, since any may be a player's."""
    blocks = [f"# {escaped(title)}", *(escaped(text) for text in lead if text)]
    for heading, lines in sections:
        blocks += [f"## {escaped(heading)}", "\n".join(_items(lines))] if lines else []
    return "\n\n".join(blocks)


def escaped(text: str) -> str:
    return _NUMBERING.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text.strip()))


def _items(lines: Iterable[str], indent: str = "") -> list[str]:
    return [f"{indent}- {escaped(text)}" for text in lines]
