"""The bot interface. A game declares its own bots, `casual` and `expert`, in its `PARTS`."""

from collections.abc import Callable
from pkgutil import resolve_name
from random import Random
from typing import Any, Generic, TypeVar

from engine import games
from engine.moves import Amounts, Legal, Move
from engine.records import Record
from engine.rules import AnyRules, View

GameRules = TypeVar("GameRules", bound=AnyRules)


class TurnOf(Record, Generic[GameRules, View]):
    """All that a seat has to go on when it must choose."""

    rules: GameRules
    seat: int
    view: View
    moves: Legal

    @staticmethod
    def at(rules: AnyRules, state: Any, seat: int) -> "TurnOf[Any, Any]":
        return TurnOf(rules.seen_by(seat), seat, rules.view(state, seat), rules.moves(state))


Turn = TurnOf[Any, Any]
Bot = Callable[[Turn, Random], Move]
"""A function that picks a legal move, drawing any randomness from the generator it is given."""


def random_bot(turn: Turn, rng: Random) -> Move:
    offer = rng.choice(turn.moves)
    return offer.of(rng.randint(offer.low, offer.high)) if isinstance(offer, Amounts) else offer


def find_bot(game: str, name: str) -> Bot:
    """A game's bot by name. Where it has no expert the casual bot stands in, then the random."""
    if name == "random":
        return random_bot
    parts = games.parts_of(game)
    declared = (parts.expert if name == "expert" else None) or parts.casual
    bot: Bot = resolve_name(declared) if declared else random_bot
    return bot


def has_expert(game: str) -> bool:
    return games.parts_of(game).expert is not None
