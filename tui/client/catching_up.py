"""What somebody is told on sitting down to a game that is under way."""

from collections.abc import Collection, Sequence
from itertools import takewhile

from engine.hosting.story import Happening
from engine.hosting.updates import Update

_USUAL_RECAP, _LONGEST_RECAP = 6, 200
"""In happenings."""


def recap_length(update: Update, story: Sequence[Happening]) -> int:
    """How many past happenings to tell on joining: for a guest, all since their last move."""
    if update.role.keyboard or not update.seats:
        return _USUAL_RECAP
    return max(_USUAL_RECAP, len(_since_own_move(story, update.seats)))


def missed_by_guest(update: Update, story: Sequence[Happening], recap: int) -> list[Happening]:
    """What a guest has missed: nothing, unless somebody has played since their last move."""
    game = update.evening.game
    seats = [seat for seat, name in enumerate(game.names) if name in update.role.seats]
    if update.role.keyboard or not update.role.seats:
        return []
    missed = _since_own_move(story[-recap:], seats)
    if game.outcome:
        # The results tell the rest.
        return missed if any(each.by_stand_in and each.seat in seats for each in missed) else []
    has_begun = any(each.by_choice for each in story if each.step)
    is_news = any(each.by_stand_in or each.seat not in seats for each in missed)
    return missed if has_begun and is_news else []


def _since_own_move(story: Sequence[Happening], seats: Collection[int]) -> list[Happening]:
    def is_anothers(step: Happening) -> bool:
        return step.by_stand_in or not (step.by_choice and step.seat in seats)

    return [*takewhile(is_anothers, reversed(story[-_LONGEST_RECAP:]))][::-1]
