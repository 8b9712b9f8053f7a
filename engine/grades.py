"""How well somebody plays: what their mistakes cost a decision, beside what the bots' cost.

A game is graded if its folder has a `grading.py` with a `YARDSTICK`.
"""

from collections.abc import Callable, Sequence
from math import log

from engine import games
from engine.coach import Unit
from engine.game import Game
from engine.puzzles import worth_practising
from engine.records import Record
from engine.review import Review
from engine.rules import AnyRules

EDITION = 1
"""Raise this when a `swing` or `worth_practising` changes, so that kept cards are made again."""

_CASUAL, _PERFECT = 50, 100
_WORDS = ((85, "expert"), (65, "strong"), (35, "casual"), (15, "shaky"), (0, "wild"))


class Yardstick(Record):
    """`python -m tests.bench.grading` measures the bots' costs."""

    casual: float
    random: float
    swing: Callable[[AnyRules], float] = lambda rules: 1.0
    """How many times more a like mistake costs at this table than at the usual one."""

    def score(self, cost: float) -> float:
        """100 for no cost, 50 for the casual bot's, and 0 for the random bot's or worse."""
        if cost <= self.casual:
            return _PERFECT - (_PERFECT - _CASUAL) * cost / self.casual
        return max(0.0, _CASUAL * log(self.random / cost) / log(self.random / self.casual))


class ReportCard(Record):
    """One seat in one game."""

    name: str
    game: str
    unit: Unit
    decisions: int
    cost: float
    """Of all its mistakes, as they would count at the usual table."""
    mistakes: tuple[int, ...]
    """The entries of the game that are worth practising. A bot has none."""


class Grade(Record):
    score: float
    """From 0 to 100, and comparable between games."""
    decisions: int

    @property
    def word(self) -> str:
        return next(word for least, word in _WORDS if round(self.score) >= least)


def yardstick_of(game: str) -> Yardstick | None:
    module = games.part(game, "grading")
    yardstick: Yardstick | None = module.YARDSTICK if module else None
    return yardstick


def report_cards(game: Game, review: Review) -> tuple[ReportCard, ...]:
    """From the referee's review of a graded game, for each seat that made a decision."""
    yardstick = yardstick_of(game.about.name)
    assert yardstick
    return tuple(
        ReportCard(
            game.names[seat],
            game.about.name,
            review.unit,
            review.decisions[seat],
            (review.cost[seat] or 0.0) / yardstick.swing(game.rules),
            tuple(worth_practising(review, seat)) if seat in game.people else (),
        )
        for seat in game.rules.seats
        if review.decisions[seat]
    )


def cost_per_decision(cards: Sequence[ReportCard]) -> float:
    """Of cards of one game."""
    return sum(card.cost for card in cards) / sum(card.decisions for card in cards)


def grade_of(cards: Sequence[ReportCard]) -> Grade:
    """Of one card or more. Each game weighs as many decisions as were made in it."""
    total = 0.0
    for game in dict.fromkeys(card.game for card in cards):
        own, yardstick = [card for card in cards if card.game == game], yardstick_of(game)
        assert yardstick
        total += yardstick.score(cost_per_decision(own)) * sum(card.decisions for card in own)
    decisions = sum(card.decisions for card in cards)
    return Grade(total / decisions, decisions)
