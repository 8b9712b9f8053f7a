"""The runs of puzzles: a game's mistakes, and a round of training."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence

from engine.errors import Refused
from engine.study.puzzles import Puzzle, worth_practising
from engine.study.replay import Replay
from engine.study.review import Review, ReviewJob
from saves.training import TrainingFile
from tui.client.narration import Sentence
from tui.learning.drill import NATURAL, Puzzles
from tui.learning.saved import Gradebook, past_mistakes, solved_puzzles

ROUND = 10
_OWN_IN_A_ROUND = 7


def is_flawless(replay: Replay, review: Review) -> bool:
    """Whether a review shows that the player's own seats have no mistake to practise."""
    return all(
        review.cost[seat] is not None and not worth_practising(review, seat)
        for seat in replay.own_seats
    )


async def mistakes_of(
    replay: Replay, work_out: Callable[[ReviewJob], Awaitable[Review]]
) -> Puzzles:
    """A drill of the mistakes of the player's own seats. Raises Refused if there are none."""
    own, puzzles = replay.own_mistakes(), list[Puzzle]()
    for seat in own.seats:
        review = await work_out(own.reviewing(seat))
        puzzles += await asyncio.to_thread(own.puzzles, seat, review)
    if not puzzles:
        raise Refused("Well played: there is no mistake here that is worth practising.")
    return Puzzles("Learn from your mistakes", puzzles, curtain=own.needs_curtain)


class TrainingRound(Puzzles):
    """A round of training: somebody's past mistakes, filled up with solved Farked."""

    def __init__(self, file: TrainingFile, own: Mapping[str, Puzzle], others: Sequence[Puzzle]):
        self._file, self._keys = file, list(own)
        super().__init__("Training", [*own.values(), *others])

    @classmethod
    async def gathered(
        cls,
        file: TrainingFile,
        name: str | None,
        progress: Callable[[int, int], object],
    ) -> "TrainingRound":
        own, solved = {}, file.training.solved
        if name:
            book = await asyncio.to_thread(Gradebook)
            own = await past_mistakes(book, name, solved, _OWN_IN_A_ROUND, progress)
        return cls(file, own, await asyncio.to_thread(solved_puzzles, ROUND - len(own)))

    def record(self, at: int, *, is_right: bool) -> None:
        if is_right and at < len(self._keys):
            self._file.change(lambda kept: kept.solved.add(self._keys[at]))

    def task_at(self, at: int) -> str:
        source = "From a past game." if at < len(self._keys) else "From solved Farked."
        return f"{source} {super().task_at(at)}"

    def about_the_mistake(self, at: int) -> str:
        return super().about_the_mistake(at) if at < len(self._keys) else NATURAL

    def summary(self) -> list[Sentence]:
        own = self.results[: len(self._keys)]
        fate = f"Of your own mistakes, {sum(own)} put right and {own.count(False)} to come back."
        return [*super().summary(), Sentence(fate)] if own else super().summary()
