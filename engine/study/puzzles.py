"""Positions to find a move in, and the coach's verdict on a try."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from engine.bots import Turn, TurnOf
from engine.coach import Rated, Unit, find_coach
from engine.errors import Refused
from engine.hosting.scenes import Scene, scene_at
from engine.hosting.story import Happening, story_of
from engine.hosting.summaries import GameSummary, summary_of
from engine.moves import Move
from engine.records import Record, replace
from engine.rules import ONLOOKER, AnyRules
from engine.session.game import Game
from engine.study.review import Review, ReviewJob, reviewer

NEAR_ENOUGH: dict[Unit, float] = {"chance": 0.001, "coins": 0.1, "number": 0.1}
"""The cost below which a try counts as right, even where the figures are exact."""
_WORTH_PRACTISING = 3
"""How many times `NEAR_ENOUGH` a mistake must cost to be worth practising."""
_MOST_OF_A_GAME = 8


class Position(Record):
    """One moment as one viewer knew it, with nothing of what came after."""

    game: GameSummary
    rules: AnyRules
    scene: Scene[Any]
    story: tuple[Happening, ...]

    @property
    def turn(self) -> Turn:
        return TurnOf(self.rules, self.scene.viewer, self.scene.view, self.scene.moves)


class Verdict(Record):
    tried: Rated
    best: Rated
    unit: Unit
    exact: bool
    is_right: bool
    is_relative: bool

    @property
    def cost(self) -> float:
        return self.best.value - self.tried.value


class Puzzle:
    """A position to find a move in. It holds only what the seat knew, so a client can have it."""

    def __init__(
        self,
        position: Position,
        decide: Callable[[Move], object],
        mistake: Move,
        covered: Position | None = None,
    ) -> None:
        self.position, self._decide = position, decide
        self.mistake = mistake
        """The move that was made here, or that most people would make."""
        self.covered = covered or position
        """The position as the whole table saw it."""

    @property
    def name(self) -> str:
        return self.position.game.names[self.position.scene.viewer]

    def judging(self, move: Move) -> Callable[[], Verdict | None]:
        """A job that judges a move, to be run anywhere. Raises IllegalMove for an illegal one."""
        self._decide(move)
        return partial(judge, self.position.turn, move)


def judge(turn: Turn, move: Move) -> Verdict | None:
    """Judge a legal move on what the seat knows; None if the coach cannot rank it."""
    coach = find_coach(turn.rules)
    if coach is None:
        return None
    advice = coach.advise(turn, move)
    tried = next((rated for rated in advice.ranked if rated.move == move), None)
    if tried is None:
        return None
    best = advice.ranked[0]
    is_right = advice.is_about_as_good(tried) or best.value - tried.value < NEAR_ENOUGH[coach.unit]
    return Verdict(tried, best, coach.unit, advice.exact, is_right, advice.is_relative)


def position_at(game: Game, at: int, viewer: int) -> Position:
    step = game.positions(viewer).index(game.last_seen(at, viewer))
    story = (each for each in story_of(game, viewer) if each.step <= step and not each.is_aside)
    summary = replace(summary_of(game), chapter=game.rules.chapter(game.states[at]), outcome=None)
    scene = scene_at(game, at, viewer, playing=True)
    return Position(summary, game.rules.seen_by(viewer), scene, tuple(story))


def puzzle_at(game: Game, step: int) -> Puzzle:
    """A puzzle of the choice that was made in one entry of a game."""
    entry, at = game.entries[step], step - 1
    assert entry.seat is not None
    assert entry.move is not None
    covered = position_at(game, at, ONLOOKER) if game.about.secrets else None
    decide = partial(game.rules.decide, game.states[at])
    return Puzzle(position_at(game, at, entry.seat), decide, entry.move, covered)


def worth_practising(review: Review, seat: int) -> list[int]:
    """The positions of a seat's worst mistakes in a review, in order of play."""
    least = _WORTH_PRACTISING * NEAR_ENOUGH[review.unit]
    own = (each for each in review.mistakes if each.seat == seat and each.cost >= least)
    worst = sorted(own, key=lambda each: -each.cost)[:_MOST_OF_A_GAME]
    return sorted(each.position for each in worst)


class OwnMistakes:
    """Some seats' mistakes in one finished game, each found from that seat's view alone."""

    def __init__(self, game: Game, seats: Sequence[int]) -> None:
        reviewer(game)
        if game.about.is_pure_luck:
            raise Refused(f"{game.about.title} has no choices, and so no mistakes.")
        if not seats:
            raise Refused("You had no seat in this game, and so made no mistakes.")
        self._game, self.seats = game, seats

    @property
    def needs_curtain(self) -> bool:
        return self._game.about.secrets and len(self.seats) > 1

    def reviewing(self, seat: int) -> ReviewJob:
        return ReviewJob(self._game, seat)

    def puzzles(self, seat: int, review: Review) -> list[Puzzle]:
        """Puzzles of a seat's worst mistakes, given the result of `reviewing` that seat."""
        steps = self._game.positions(seat)
        return [puzzle_at(self._game, steps[at]) for at in worth_practising(review, seat)]
