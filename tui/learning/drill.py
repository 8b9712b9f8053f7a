"""Drills: a game's lesson, or a run of positions with a move to find. Both modes show them."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from enum import Enum, auto
from pkgutil import resolve_name
from typing import ClassVar

from engine import games
from engine.coach import Rated, find_coach
from engine.errors import Refused
from engine.moves import Move
from engine.notation import spell_move
from engine.records import replace
from engine.study.lessons import staged
from engine.study.puzzles import Position, Puzzle, Verdict
from tui.client.narration import Narrator, Sentence
from tui.games import parts_of, wording_for
from tui.host.thinking import Think
from tui.learning.tutor import tick_lesson
from tui.learning.words import shortfall
from tui.words.phrases import currency_of
from tui.words.wording import Shout

NATURAL = "The natural move"


class Stage(Enum):
    COVERED = auto()
    """The next position has one person's secrets, and waits until they ask for it."""
    ASKING = auto()
    TOLD = auto()
    DONE = auto()


class Drill(ABC):
    is_guided: ClassVar[bool] = False
    """Whether its notes say what to do, and so speak of every panel of the board."""

    title: str
    stage: Stage
    notes: Sequence[Sentence] = ()
    """What the coach has to say now."""
    task = ""
    keys = ""
    """How to make the move on the board, where the drill says which move."""
    answer: Move | None = None
    """The move that the notes give as right, for the board to mark."""
    shout: Shout | None = None
    line_to_share = ""

    @property
    @abstractmethod
    def progress(self) -> str: ...

    @property
    def position(self) -> Position:
        """The position to show, which offers moves only while one is asked for."""
        now = self._position()
        return (
            now if self.stage is Stage.ASKING else replace(now, scene=replace(now.scene, moves=()))
        )

    @property
    def is_for_coins(self) -> bool:
        """Whether the stakes have any bearing on the position."""
        return True

    @property
    def marks(self) -> Sequence[bool | None]:
        """For each position, whether the first try was right; None until there is one."""
        return ()

    @abstractmethod
    async def attempt(self, move: Move, think: Think) -> None:
        """Judge a move, while ASKING. An illegal one is Refused, and counts for nothing."""

    @abstractmethod
    async def give_up(self, think: Think) -> None:
        """Show the answer, while ASKING."""

    @abstractmethod
    def go_on(self) -> None:
        """Go to the next position once TOLD; while COVERED, skip all of that person's."""

    def uncover(self) -> None:
        """Show the hidden dice, while COVERED."""
        raise NotImplementedError

    @abstractmethod
    def _position(self) -> Position: ...


class Puzzles(Drill):
    """A drill of puzzles. A wrong try may be followed by another, but only the first counts."""

    has_second_tries: ClassVar[bool] = True

    def __init__(
        self,
        title: str,
        puzzles: Sequence[Puzzle],
        *,
        curtain: bool = False,
        results: Sequence[bool] = (),
    ) -> None:
        """Set up the drill. `results` are those of any first puzzles that were already tried."""
        self.title, self._puzzles, self._curtain = title, puzzles, curtain
        self.results = list(results)
        self._uncovered_for = ""
        self._move_to(len(results))

    @property
    def progress(self) -> str:
        return f"{self._at + 1} of {len(self._puzzles)}"

    async def attempt(self, move: Move, think: Think) -> None:
        verdict = await self._verdict(move, think)
        self._count(is_right=verdict.is_right)
        self.shout = Shout("RIGHT!", "good") if verdict.is_right else Shout("NOT THAT", "bad")
        if verdict.is_right:
            natural = await self._verdict(self._puzzle.mistake, think)
            also = [] if move == self._puzzle.mistake else [self._the_mistake(natural)]
            self._tell(verdict.tried.move, self._praise(verdict), *also)
            return
        wrong = Sentence(f"{self._described(move)}: {self._cost(verdict)}.", "bad")
        if self.has_second_tries:
            self.notes = [wrong, Sentence(verdict.tried.reason)]
        else:
            why = Sentence(f"{wrong.text} {_unsaid(verdict)}".strip(), "bad")
            self._tell(verdict.best.move, why, self._answer(verdict))

    async def give_up(self, think: Think) -> None:
        verdict = await self._verdict(self._puzzle.mistake, think)
        self._count(is_right=False)
        self.shout = None
        self._tell(verdict.best.move, self._answer(verdict), self._the_mistake(verdict))

    def go_on(self) -> None:
        later = range(self._at + 1, len(self._puzzles))
        if self.stage is Stage.COVERED:
            others = (at for at in later if self._puzzles[at].name != self._puzzle.name)
            self._move_to(next(others, later.stop))
        else:
            self._move_to(later.start)

    def uncover(self) -> None:
        self._uncovered_for = self._puzzle.name
        self._move_to(self._at)

    def record(self, at: int, *, is_right: bool) -> None:
        """Called with the first try at each puzzle, before its verdict is shown."""

    @property
    def is_for_coins(self) -> bool:
        coach = find_coach(self._puzzle.position.rules)
        return coach is None or coach.unit == "coins"

    @property
    def marks(self) -> Sequence[bool | None]:
        return [*self.results, *[None] * (len(self._puzzles) - len(self.results))]

    def summary(self) -> list[Sentence]:
        if not self.results:
            return [Sentence("That is all.")]
        return [
            Sentence(f"{sum(self.results)} of {len(self.results)} right at the first try.", "gold")
        ]

    def task_at(self, at: int) -> str:
        return f"Find {self._puzzles[at].name}'s best move."

    def about_the_mistake(self, at: int) -> str:
        return "Played in the game"

    @property
    def _puzzle(self) -> Puzzle:
        return self._puzzles[self._at]

    def _position(self) -> Position:
        is_hidden = self._curtain and self.stage in (Stage.COVERED, Stage.DONE)
        return self._puzzle.covered if is_hidden else self._puzzle.position

    def _move_to(self, at: int) -> None:
        self._at, self._is_tried = min(at, len(self._puzzles) - 1), False
        name, self.shout, self.answer = self._puzzle.name, None, None
        if at > self._at:
            self.stage, self.notes = Stage.DONE, self.summary()
        elif self._curtain and name != self._uncovered_for:
            warning = f"Pass to {name}: what comes next shows {name}'s dice."
            self.stage, self.notes = Stage.COVERED, [Sentence(warning, "gold")]
        else:
            self.stage, self.notes, self.task = Stage.ASKING, (), self.task_at(at)

    def _count(self, *, is_right: bool) -> None:
        if not self._is_tried:
            self._is_tried = True
            self.results.append(is_right)
            self.record(self._at, is_right=is_right)

    def _tell(self, answer: Move, *notes: Sentence) -> None:
        self.stage, self.notes, self.answer = Stage.TOLD, notes, answer

    async def _verdict(self, move: Move, think: Think) -> Verdict:
        if verdict := await think(self._puzzle.judging(move)):
            return verdict
        raise Refused("The coach cannot weigh that move. Try another.")

    def _praise(self, verdict: Verdict) -> Sentence:
        tried = self._explained(verdict.tried)
        if verdict.cost <= 0:
            return Sentence(f"Right! {tried}", "good")
        best = self._described(verdict.best.move)
        return Sentence(f"About as good as the best, so right! {tried} The best: {best}.", "good")

    def _answer(self, verdict: Verdict) -> Sentence:
        return Sentence(f"The best: {self._explained(verdict.best)}", "gold")

    def _the_mistake(self, verdict: Verdict) -> Sentence:
        """What the natural move costs and why, given the verdict on it."""
        described, reason = self._described(verdict.tried.move), _unsaid(verdict)
        told = f"{self.about_the_mistake(self._at)}: {described}, {self._cost(verdict)}. {reason}"
        return Sentence(told.strip())

    def _explained(self, rated: Rated) -> str:
        return f"{self._described(rated.move)}. {rated.reason}".strip()

    def _described(self, move: Move) -> str:
        position = self._puzzle.position
        return wording_for(position.rules).describe(move, position.scene.view)

    def _cost(self, verdict: Verdict) -> str:
        return shortfall(verdict, currency_of(self._puzzle.position.rules.options))


def _unsaid(verdict: Verdict) -> str:
    """What is wrong with a try, unless the best move's reason has said it."""
    return "" if verdict.tried.reason in verdict.best.reason else verdict.tried.reason


class GuidedTurn(Drill):
    is_guided = True

    def __init__(self, game: str, *, is_ticked: bool = False) -> None:
        """With `is_ticked`, Learn is told when it is done. A guest's lesson is not the host's."""
        about = games.find(game).about
        self._to_tick = about.name if is_ticked else ""
        lesson = parts_of(about.name).lesson
        if lesson is None:
            raise Refused(f"{about.title} has no lesson. Its rules say all that there is to know.")
        self.title = f"{about.title}: a lesson"
        self._pages = staged(about.name, resolve_name(lesson))
        self._turn_to(0)

    @property
    def progress(self) -> str:
        return f"{self._at + 1} of {len(self._pages)}"

    async def attempt(self, move: Move, think: Think) -> None:
        now = self._pages[self._at]
        now.decide(move)
        if now.move and move != now.move:
            wanted = wording_for(now.position.rules).describe(now.move, now.position.scene.view)
            raise Refused(f"A game would allow that. For the lesson: {wanted}.")
        self.go_on()

    async def give_up(self, think: Think) -> None:
        self.go_on()

    def go_on(self) -> None:
        self._turn_to(self._at + 1)

    def _position(self) -> Position:
        return self._pages[self._at].position

    def _turn_to(self, at: int) -> None:
        self._at, now = at, self._pages[at]
        self.notes, self.keys = [Sentence(now.page.text)], now.page.keys
        self.shout = Narrator(now.position.game).shout(now.position.scene.events)
        if now.move:
            self.stage = Stage.ASKING
            self.task = f"For this lesson, type {spell_move(now.move, now.position.game.names)}."
        else:
            self.stage = Stage.DONE if now is self._pages[-1] else Stage.TOLD
        if self.stage is Stage.DONE and self._to_tick:
            tick_lesson(self._to_tick)
