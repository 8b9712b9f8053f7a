"""The coach's appraisal of single steps, from which a review is put together."""

from operator import sub
from typing import Any

from engine.bots import TurnOf
from engine.coach import AnyCoach, find_coach
from engine.log import Entry
from engine.moves import Move
from engine.records import Record, replace
from engine.rules import AnyRules

EDITION = 2
"""The version of cached reviews. Raise it when any coach's figures change, to redo them."""


class StepToAppraise(Record):
    before: Any
    entry: Entry
    after: Any
    is_judged: bool


class Batch(Record):
    rules: AnyRules
    moments: tuple[StepToAppraise, ...]
    sees_dice: bool
    """Whether the viewer sees every seat's dice. If not, only moves are weighed."""


class Appraisal(Record):
    worth: tuple[float, ...] = ()
    """Each seat's prospects after the step."""
    luck: tuple[float, ...] = ()
    """What a throw brought each seat, beyond the mean."""
    weighed: bool = False
    """Whether it was a choice that the coach could rank."""
    better: Move | None = None
    """The best move, if the one that was made is a mistake."""
    cost: float = 0.0
    margin: float = 0.0


def appraise(batch: Batch) -> list[Appraisal]:
    coach = find_coach(batch.rules)
    assert coach
    found = []
    for moment in batch.moments:
        seat, move = moment.entry.seat, moment.entry.move
        appraisal = Appraisal()
        if moment.is_judged and seat is not None and move is not None:
            appraisal = weigh(coach, TurnOf.at(batch.rules, moment.before, seat), move)
        if batch.sees_dice:
            worth = tuple(coach.worth(moment.after))
            mean = coach.mean_worth(moment.before) if moment.entry.faces else ()
            appraisal = replace(appraisal, worth=worth, luck=tuple(map(sub, worth, mean)))
        found.append(appraisal)
    return found


def weigh(coach: AnyCoach, turn: TurnOf[Any, Any], move: Move) -> Appraisal:
    """Compare a move with the coach's best, on what the seat knew."""
    own = coach if turn.rules is coach.rules else type(coach)(turn.rules)
    advice = own.advise(turn, move)
    played = next((rated for rated in advice.ranked if rated.move == move), None)
    if played is None:
        return Appraisal()
    if advice.is_about_as_good(played):
        return Appraisal(weighed=True)
    best = advice.ranked[0]
    return Appraisal((), (), True, best.move, best.value - played.value, played.margin)
