"""A player, and how one is typed: `Vex,bot=expert,purse=200`."""

import re
from collections.abc import Mapping

from engine import games
from engine.errors import Refused
from engine.options import MOST_COINS, Choice, Number, Option, Value, read_pairs
from engine.records import Record
from engine.text import checked_name, listed, quoted

BOTS = ("random", "casual", "expert")
DEFAULT_PURSE = 500

PURSE = Number("purse", "Purse", "The coins brought to the table.", DEFAULT_PURSE, 0, MOST_COINS)
BOT = Choice("bot", "Bot", "Which bot plays the seat.", "casual", BOTS)

# The comma in 1,000 does not end a pair.
_BETWEEN_PAIRS = re.compile(r",(?![0-9]{3}(?![0-9]))")


class Player(Record):
    name: str
    purse: int = DEFAULT_PURSE
    bot: str | None = None
    traits: Mapping[str, Value] = {}
    """Traits for any game: each game takes those that it knows."""
    seated: bool = True
    wins: int = 0
    gain: int = 0
    """Over the session's finished games. A buy-in is no gain."""


REGULARS = (Player("Player"), Player("Vex", bot="casual"), Player("Mott", bot="casual"))
"""Who sits down when nobody is named. Every game takes three seats."""


def read_player(text: str) -> Player:
    name, *pairs = _BETWEEN_PAIRS.split(text)
    values = read_pairs(pair for pair in pairs if pair.strip())
    purse = int(PURSE.read(values.pop("purse", DEFAULT_PURSE)))
    bot = str(BOT.read(values.pop("bot"))) if "bot" in values else None
    return Player(checked_name(name), purse, bot, checked_traits(values))


def checked_traits(traits: Mapping[str, Value]) -> dict[str, Value]:
    return {key: _trait(key).read(value) for key, value in traits.items()}


def _trait(key: str) -> Option:
    known = [PURSE.key, BOT.key]
    for rules in games.every():
        for trait in rules.about.traits:
            if trait.key == key:
                return trait
            known.append(trait.key)
    raise Refused(f"A seat has no {quoted(key)}. It may have {listed(known)}.")
