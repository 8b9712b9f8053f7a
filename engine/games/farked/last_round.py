"""Estimates of who wins when reaching the target gives every other seat one more turn.

A seat's *need* is the steps that it lacks of the target, and is negative beyond it.
"""

from collections.abc import Sequence
from math import hypot, sqrt

from engine.games.farked.turn import ChanceToGather

# In steps: how far a seat that takes the lead usually goes past it, and the lead that the winner
# of a level race usually has at the target, which grows with the root of the race's length.
_OVERSHOOT = 6
_LEAST_LEAD = 8
_LEAD_BY_ROOT = 2


def finish(reach: ChanceToGather, needs: Sequence[int], waiting: Sequence[int]) -> list[float]:
    """Each seat's chance in the last round, when those `waiting` have yet to take their turns."""
    best = min(needs)
    ahead = tuple(seat for seat, need in enumerate(needs) if need == best)
    leads = {(best, ahead): 1.0}
    for seat in waiting:
        then: dict[tuple[int, tuple[int, ...]], float] = {}
        for (best, ahead), chance in leads.items():
            overtakes = _overtakes(reach, needs[seat] - best)
            for lead, part in (
                ((best, ahead), 1 - overtakes),
                ((best - _OVERSHOOT, (seat,)), overtakes),
            ):
                then[lead] = then.get(lead, 0) + chance * part
        leads = then
    chances = [0.0] * len(needs)
    for (_, ahead), chance in leads.items():
        for seat in ahead:
            chances[seat] += chance / len(ahead)
    return chances


def with_upsets(
    reach: ChanceToGather, needs: Sequence[int], first_home: Sequence[float]
) -> list[float]:
    """Each seat's chance of winning, given its chance of being the first to the target."""
    chances = [0.0] * len(needs)
    for closer, held in enumerate(first_home):
        usual = _LEAST_LEAD + _LEAD_BY_ROOT * sqrt(needs[closer])
        for later in range(1, len(needs)):
            # From the last to throw, whom nobody can answer.
            seat = closer - later
            upset = held * _overtakes(reach, hypot(max(0, needs[seat] - needs[closer]), usual))
            chances[seat] += upset
            held -= upset
        chances[closer] += held
    return chances


def _overtakes(reach: ChanceToGather, gap: float) -> float:
    """The chance of making up a gap in one turn. A tie counts as half."""
    steps, part = divmod(gap + 0.5, 1)
    return (1 - part) * reach(int(steps)) + part * reach(int(steps) + 1)
