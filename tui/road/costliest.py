"""The costliest decision of a run, from the reviews of its games."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from engine.session.run import Run
from engine.study.replay import Replay
from engine.study.review import Review, ReviewJob
from tui.games import wording_for
from tui.road.words import coins

NO_MISTAKE = "The coach finds no mistake of yours in this run."


class Decision(NamedTuple):
    cost: float
    """In coins. A chance of winning counts as that share of the pot."""
    sentence: str
    replay: Replay
    """At the step before it."""


async def costliest_decision(
    run: Run, latest: Replay, review_of: Callable[[ReviewJob], Awaitable[Review]]
) -> Decision | None:
    found = []
    for number, played in enumerate(run.tries, 1):
        replay = latest.of_game(number)
        if replay.summary.about.is_pure_luck:
            continue
        review = await review_of(replay.reviewing())
        for slip in review.worst(1, replay.people):
            pot = replay.summary.price * len(replay.summary.names)
            cost = slip.cost * (pot if review.unit == "chance" else 1)
            describe = wording_for(replay.rules).describe
            share = f"{slip.cost:.1%} of a win, or " if review.unit == "chance" else ""
            sentence = (
                f"Your costliest decision was at {played.house.name}: "
                f"{describe(slip.move, slip.view)}. It cost {share}about "
                f"{coins(max(1, round(cost)))}. Better: {describe(slip.better, slip.view)}."
            )
            replay.seek(slip.position - 1)
            found.append(Decision(cost, sentence, replay))
    return max(found, key=lambda each: each.cost, default=None)
