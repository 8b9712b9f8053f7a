"""An evening in Markdown, to send. It has lists and no tables, which few chats can show."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from engine.ledger import Ledger
from tui.words import settling

_MARKUP = re.compile(
    r"[\\`*_\[\]<>&~|#$@]"
    r"|^[-+=]"
    # What would make a link of an address.
    r"|:(?=//)|(?<=\w)\.(?=[^\W\d])"
)
_NUMBERING = re.compile(r"^(\d+)([.)])")


class Chapter(NamedTuple):
    """One game."""

    title: str
    result: Sequence[str]
    told: Sequence[str]


def recap(title: str, lead: Iterable[str], ledger: Ledger | None, games: Sequence[Chapter]) -> str:
    """Every line is escaped whole, so it matters not which words in it are a player's."""
    blocks = [f"# {escaped(title)}", *(escaped(text) for text in lead if text)]
    blocks += _accounts(ledger) if ledger else ()
    blocks.append("## The games" if ledger else "## The game")
    blocks.append("\n".join(line for game in games for line in _chapter(game)))
    return "\n\n".join(blocks)


def escaped(text: str) -> str:
    return _NUMBERING.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text.strip()))


def _accounts(ledger: Ledger) -> Iterator[str]:
    to_pay = settling.payments(ledger) or [settling.ALL_SQUARE]
    sections = {
        "Standings": settling.accounts(ledger),
        "Settling up": [*to_pay, *map(settling.debt, ledger.debts)],
        "Best moments": [*map(settling.moment, ledger.moments)],
    }
    for heading, lines in sections.items():
        if lines:
            yield f"## {heading}"
            yield "\n".join(f"- {escaped(text)}" for text in lines)


def _chapter(game: Chapter) -> Iterator[str]:
    first, *rest = game.result
    yield f"- {escaped(f'{game.title}. {first}')}"
    yield from (f"  - {escaped(text)}" for text in (*game.told, *rest))
