"""The coach interface. A game declares its own coach in its `PARTS`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from pkgutil import resolve_name
from typing import Any, ClassVar, Generic, Literal

from engine import games
from engine.bots import GameRules, TurnOf
from engine.errors import Refused
from engine.moves import Move
from engine.records import Record
from engine.rules import AnyRules, State, View

Unit = Literal["chance", "coins", "number"]

Progress = Callable[[float], object]
"""Told the share of the work that is done. It may raise, to stop the work."""

_ROUNDING = 1e-12
_solution_store: str | None = None


class Figure(Record):
    """One line of `bones odds`. Its `key` is a JSON key, and so is promised."""

    key: str
    label: str
    value: float
    unit: Unit = "chance"
    exact: bool = True


class Chances(Record):
    """Each seat's live chance; None where the viewer cannot tell."""

    values: tuple[float | None, ...]
    exact: bool
    of: str = "to win"
    """The words that follow the figure, as in "61% to win"."""


class Rated(Record):
    move: Move
    value: float
    """What the move is worth to the seat that makes it, in the coach's `unit`."""
    reason: str = ""
    margin: float = 0.0
    """How far the shortfall from the best move may be out. Within it, a move is about as good."""


class Advice(Record):
    ranked: tuple[Rated, ...]
    """The rated moves, best first."""
    exact: bool
    remark: str = ""
    is_relative: bool = False
    """Whether only the gaps are to be shown, since the board's chance comes from another model."""

    def is_about_as_good(self, rated: Rated) -> bool:
        """Whether a move is within its margin of the best, and so is no mistake."""
        return self.ranked[0].value - rated.value <= rated.margin + _ROUNDING

    @classmethod
    def of(cls, rated: Sequence[Rated], *, exact: bool, remark: str = "") -> "Advice":
        return cls(tuple(sorted(rated, key=lambda each: -each.value)), exact, remark)


class Problem(Record):
    """A table that can be solved on the player's own machine."""

    name: str
    """The name under which its coach will look for the solution."""
    solve: Callable[[Progress], bytes]


class Coach(ABC, Generic[GameRules, State, View]):
    """Odds, hints and the values behind a review. Every answer takes a fixed amount of work."""

    unit: ClassVar[Unit] = "chance"
    """What `advise` and `worth` measure: the chance of winning, or coins gained in the game."""

    def __init__(self, rules: GameRules) -> None:
        self.rules = rules

    @property
    @abstractmethod
    def exact(self) -> bool:
        """Whether `worth` is exact under these options."""

    @abstractmethod
    def figures(self) -> Sequence[Figure]:
        """The odds that matter under these options."""

    def figures_at(self, scores: Sequence[int]) -> Sequence[Figure]:
        """The odds with these scores on the board and the first seat about to start a turn."""
        raise Refused(f"{self.rules.about.title} has no odds by score.")

    def problem(self) -> Problem:
        """What would make an estimate exact. Raises Refused, with the reason, if nothing would."""
        raise Refused(f"{self.rules.about.title} has no solver for a table's own rules.")

    def chances(self, view: View) -> Chances | None:
        """The live odds that a board shows, from one viewer's knowledge."""
        return None

    def advise(self, turn: TurnOf[GameRules, View], also: Move | None = None) -> Advice:
        """Rank the moves worth naming, and `also` among them, on what the seat knows."""
        return Advice((), exact=True, remark="There is no skill in this choice.")

    @abstractmethod
    def worth(self, state: State) -> Sequence[float]:
        """Each seat's prospects, with everything known. Only finished games are asked about."""

    def mean_worth(self, state: State) -> Sequence[float]:
        """The mean of `worth` over every outcome of the pending throw.

        An exact `worth` is that mean already; a coach whose estimate is not overrides this.
        """
        return self.worth(state)


AnyCoach = Coach[Any, Any, Any]


def find_coach(rules: AnyRules) -> AnyCoach | None:
    declared = games.parts_of(rules.about.name).coach
    coach: AnyCoach | None = resolve_name(declared)(rules) if declared else None
    return coach


def look_for_solutions_in(store: str) -> None:
    """Set the function, as "module:name", that reads a kept solution for the engine."""
    global _solution_store
    _solution_store = store


def kept_solution(name: str) -> bytes | None:
    """Give the solution of the `Problem` of that name, if one is kept."""
    found: bytes | None = resolve_name(_solution_store)(name) if _solution_store else None
    return found
