"""How well somebody plays: what their mistakes cost a decision, beside what the bots' cost.

A game is graded if its `PARTS` have a `yardstick`.
"""

from collections.abc import Callable, Sequence
from math import log
from pkgutil import resolve_name
from statistics import NormalDist

from engine import games
from engine.coach import Unit
from engine.records import Record
from engine.rules import AnyRules
from engine.session.game import Game
from engine.study.puzzles import worth_practising
from engine.study.review import Choice, Review

EDITION = 5
"""The version of cached report cards. Raise it when a `swing` or `worth_practising` changes."""

FEWEST_DECISIONS = 20
"""On fewer, one slip would swing a grade by several words."""

_DECIDED = 0.005
"""The nearest to 0 or 1 that a chance is taken to be, so that every decision has some weight."""
_CASUAL, _PERFECT = 50, 100
_WORDS = ((85, "expert"), (65, "strong"), (35, "casual"), (15, "shaky"), (0, "wild"))


class Yardstick(Record):
    """What the bots' mistakes cost a decision in one game: the scale for its grades.

    `python -m tests.bench.grading` measures these costs.
    """

    casual: float
    random: float
    swing: Callable[[AnyRules], float] = lambda rules: 1.0
    """How many times more a like mistake costs at this table than at the usual one."""

    random_at: Callable[[AnyRules], float | None] = lambda rules: None
    """The random bot's cost at a table where, even allowing for the swing, it is another."""

    def score(self, cost: float, random: float | None = None) -> float:
        """Score a cost: 100 for none, 50 for the casual bot's, 0 for the random bot's or worse."""
        if cost <= self.casual:
            return _PERFECT - (_PERFECT - _CASUAL) * cost / self.casual
        random = random or self.random
        return max(0.0, _CASUAL * log(random / cost) / log(random / self.casual))


class ReportCard(Record):
    """How well one seat decided in one game."""

    name: str
    game: str
    unit: Unit
    decisions: int
    """Those made without a hint or the tutor. The next two are of these alone."""
    cost: float
    weight: float
    """What its decisions count as, where one in an even game at the usual table counts as 1."""
    mistakes: tuple[int, ...]
    """The entries of the game that are worth practising. A bot has none."""
    random: float | None
    """The yardstick's `random_at` this table."""


class Grade(Record):
    score: float
    """A score from 0 to 100, comparable between games."""
    decisions: int

    @property
    def is_given(self) -> bool:
        """Whether it rests on enough decisions to be shown."""
        return self.decisions >= FEWEST_DECISIONS

    @property
    def word(self) -> str:
        return next(word for least, word in _WORDS if round(self.score) >= least)


def yardstick_of(game: str) -> Yardstick | None:
    declared = games.parts_of(game).yardstick
    yardstick: Yardstick | None = resolve_name(declared) if declared else None
    return yardstick


def report_cards(game: Game, review: Review) -> tuple[ReportCard, ...]:
    """A card for each seat whose choices the review weighed; none if the game is not graded."""
    yardstick = yardstick_of(game.about.name)
    if yardstick is None:
        return ()
    return tuple(
        ReportCard(
            game.names[seat],
            game.about.name,
            review.unit,
            len(review.unaided(seat)),
            sum(choice.cost for choice in review.unaided(seat)),
            yardstick.swing(game.rules) * sum(_openness(review, c) for c in review.unaided(seat)),
            tuple(worth_practising(review, seat)) if seat in game.people else (),
            yardstick.random_at(game.rules),
        )
        for seat in game.rules.seats
        if review.decisions[seat]
    )


def cost_per_decision(cards: Sequence[ReportCard]) -> float:
    """The mean cost of a decision, over cards that are all for the same kind of game."""
    return sum(card.cost for card in cards) / sum(card.weight for card in cards)


def grade_of(cards: Sequence[ReportCard]) -> Grade:
    """The grade for some cards. Each game weighs as many decisions as were made in it."""
    total, cards = 0.0, [card for card in cards if card.decisions]
    for game, random in dict.fromkeys((card.game, card.random) for card in cards):
        own = [card for card in cards if (card.game, card.random) == (game, random)]
        yardstick = yardstick_of(game)
        assert yardstick
        score = yardstick.score(cost_per_decision(own), random)
        total += score * sum(card.decisions for card in own)
    decisions = sum(card.decisions for card in cards)
    return Grade(total / max(1, decisions), decisions)


def _openness(review: Review, choice: Choice) -> float:
    """How undecided the game was at a choice: 1 for an even game.

    Where the dice have all but settled a game, no mistake can cost much of the chance.

    Left alone, that would let luck flatter a grade. A like mistake costs in proportion to the
    slope of the chance of winning, which is taken to be a normal curve's.
    """
    if review.unit != "chance":
        return 1.0
    normal = NormalDist()
    chance = min(1 - _DECIDED, max(_DECIDED, review.worth[choice.position - 1][choice.seat]))
    return normal.pdf(normal.inv_cdf(chance)) / normal.pdf(0)
