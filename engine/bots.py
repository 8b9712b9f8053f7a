"""The bot interface. A game declares `casual`, `expert` and its rivals' habits in its `PARTS`."""

from collections.abc import Callable, Iterator, Sequence
from pkgutil import resolve_name
from random import Random
from typing import Any, Generic, TypeVar

from engine import games
from engine.moves import Amounts, Legal, Move
from engine.records import Event, Record
from engine.rivals import RIVALS, Rival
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


class Habit(Record):
    """A way of playing one game that an attentive person can spot and punish."""

    move: Callable[[Turn, Random], Move | None]
    """The move that the habit forces; None where it has no say."""
    tell: str
    """The habit in a sentence, for the card of a rival who has been beaten."""
    answer: str
    """How to punish it."""
    sightings: Callable[[Sequence[Event], int], Iterator[bool]]
    """From a game's public events and a seat: at each chance to show the habit, whether it did."""
    measure: str
    """The sightings in words, with a place for how often and one for out of how many."""


class _RivalBot(Record):
    casual: Bot
    expert: Bot
    care: float
    habit: Habit | None

    def __call__(self, turn: Turn, rng: Random) -> Move:
        if self.habit and (move := self.habit.move(turn, rng)):
            return move
        return (self.expert if rng.random() < self.care else self.casual)(turn, rng)


def random_bot(turn: Turn, rng: Random) -> Move:
    offer = rng.choice(turn.moves)
    return offer.of(rng.randint(offer.low, offer.high)) if isinstance(offer, Amounts) else offer


def find_bot(game: str, name: str) -> Bot:
    """A game's bot by name. Where it has no expert the casual bot stands in, then the random."""
    if name == "random":
        return random_bot
    if rival := RIVALS.get(name):
        return rival_bot(game, rival.care, habit_of(rival) if rival.game == game else None)
    parts = games.parts_of(game)
    declared = (parts.expert if name == "expert" else None) or parts.casual
    bot: Bot = resolve_name(declared) if declared else random_bot
    return bot


def rival_bot(game: str, care: float, habit: Habit | None) -> Bot:
    return _RivalBot(find_bot(game, "casual"), find_bot(game, "expert"), care, habit)


def habit_of(rival: Rival) -> Habit:
    declared = games.parts_of(rival.game).habits
    assert declared
    habit: Habit = resolve_name(declared)[rival.habit]
    return habit


def has_expert(game: str) -> bool:
    return games.parts_of(game).expert is not None
