"""A player, and how one is typed: `Vex,bot=expert,purse=200`."""

import re
from collections.abc import Callable, Mapping

from engine import games
from engine.errors import Refused
from engine.options import (
    MOST_COINS,
    ChoiceOption,
    FreeText,
    Number,
    Option,
    Switch,
    Value,
    read_pairs,
)
from engine.records import Record
from engine.rivals import RIVALS
from engine.text import checked_name, listed, quoted

BOTS = ("random", "casual", "expert")
PERSON = "person"
DEFAULT_PURSE = 500

PURSE = Number("purse", "Purse", "What is brought to the table.", DEFAULT_PURSE, 0, MOST_COINS)
BOT = ChoiceOption(
    "bot", "Played by", "A person, a bot or a rival.", PERSON, (PERSON, *BOTS, *RIVALS)
)
WAGER = FreeText("wager", "Wager", "Its own stake in the next game, such as a hat.", "", 60)
NPC = Switch("npc", "Character", "Whether the game master plays it, if there is one.", False)
_OF_ANY_GAME: dict[str, Option] = {each.key: each for each in (WAGER, NPC)}

# The comma in 1,000 does not end a pair.
_BETWEEN_PAIRS = re.compile(r",(?!\d{3}(?!\d))")
_A_RIVAL = re.compile("[a-z]{1,16}")


class Player(Record):
    name: str
    purse: int = DEFAULT_PURSE
    bot: str | None = None
    traits: Mapping[str, Value] = {}
    """Traits for any game: each game takes those that it knows."""
    seated: bool = True
    wins: int = 0
    gain: int = 0
    """The gain over the session's finished games. A buy-in is no gain."""
    taken_over: bool = False
    """Whether this is a bot's seat that the game master plays for now."""
    stand_in: str | None = None
    """The bot that plays for a person who is away."""
    is_leaving: bool = False
    """Whether they left during a game, to be unseated at its end."""
    timed_out: bool = False
    """Whether it was the turn clock that sent them away."""


DEFAULT_PLAYERS = (Player("Player"), Player("Vex", bot="vex"), Player("Mott", bot="mott"))
"""Who sits down when nobody is named. Every game takes three seats."""


def read_player(text: str, known: Callable[[str], Player | None] = lambda name: None) -> Player:
    """Parse a typed seat. What is left out is as for the `known` player of that name, if any."""
    typed_name, pairs = split_seat(text)
    name, values = checked_name(typed_name), read_pairs(pairs)
    was = known(name) or Player(name)
    purse = int(PURSE.read(values.pop(PURSE.key, was.purse)))
    bot = read_bot(values.pop(BOT.key, was.bot or PERSON))
    return Player(was.name, purse, bot, checked_traits({**was.traits, **values}))


def split_seat(text: str) -> tuple[str, list[str]]:
    """Split a typed seat into its name and its `KEY=VALUE` pairs, unchecked."""
    name, *pairs = _BETWEEN_PAIRS.split(text)
    return name, [pair for pair in pairs if pair.strip()]


def read_bot(typed: Value) -> str | None:
    """Parse a bot's name; None for a person."""
    bot = str(BOT.read(typed))
    return None if bot == PERSON else bot


def saved_bot(name: str | None) -> str | None:
    """The bot that a save names. `casual` plays for a rival who is no longer among them."""
    if name is None:
        return None
    return (
        "casual"
        if _A_RIVAL.fullmatch(name) and name not in (PERSON, *BOTS, *RIVALS)
        else read_bot(name)
    )


def with_character(
    traits: Mapping[str, Value], bot: str | None, was: str | None
) -> dict[str, Value]:
    """A seat's traits as it passes from one bot to another: a rival takes its character along."""
    going, coming = (RIVALS[key].traits if key in RIVALS else {} for key in (was, bot))
    return {**coming, **{key: value for key, value in traits.items() if going.get(key) != value}}


def checked_traits(traits: Mapping[str, Value]) -> dict[str, Value]:
    return {key: _trait(key).read(value) for key, value in traits.items()}


def every_trait() -> list[Option]:
    return [trait for rules in games.every() for trait in rules.about.traits]


def _trait(key: str) -> Option:
    if key in _OF_ANY_GAME:
        return _OF_ANY_GAME[key]
    known = [PURSE.key, BOT.key, *_OF_ANY_GAME]
    for rules in games.every():
        for trait in rules.about.traits:
            if trait.key == key:
                return trait
            known.append(trait.key)
    raise Refused(f"A seat has no {quoted(key)}. It may have {listed(known)}.")
