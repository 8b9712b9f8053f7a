"""The best play of one turn, given what each way of ending it is worth. All counts are in steps."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from itertools import repeat
from math import ceil, inf
from operator import call, itemgetter, mul

from engine.games.farked.scoring import DICE, Scoring
from engine.games.farked.throws import Take, ThrowClass, throws

# A search recurses once for each step, so a long one is made in stages of this many.
_STAGE = 40
FARTHEST = 2500
"""Beyond any target. Only an outsize bonus opens a wider gap, which is taken to be this wide."""


class ThrowChoices:
    """The outcomes of one throw, arranged so that a choice which several offer is valued once."""

    def __init__(self, outcomes: tuple[ThrowClass, ...]) -> None:
        self.banks = sorted({outcome.bank for outcome in outcomes})
        self.rolls = sorted({roll for outcome in outcomes for roll in outcome.rolls})
        self.chances = [outcome.chance for outcome in outcomes]
        self.fark = 1 - sum(self.chances)
        self.mean = sum(outcome.chance * outcome.bank.steps for outcome in outcomes)
        self.offers = [
            (
                self.banks.index(each.bank),
                *(len(self.banks) + self.rolls.index(r) for r in each.rolls),
            )
            for each in outcomes
        ]
        """For each outcome, the places of its choices among the banks and then the rolls."""
        # With one place only, itemgetter would not give a tuple.
        self.getters = [
            itemgetter(*offer) if offer[1:] else itemgetter(*offer * 2) for offer in self.offers
        ]


Menus = dict[int, ThrowChoices]
"""By the number of dice thrown."""
Spread = dict[Take, float]
"""The chance of each number of steps in hand and dice left."""


@lru_cache(maxsize=8)
def menus(scoring: Scoring, hot_dice: bool) -> Menus:
    return {dice: ThrowChoices(outcomes) for dice, outcomes in throws(scoring, hot_dice).items()}


class TurnSearch:
    """A search of one turn.

    `banked(steps, left)` is the worth of banking so many steps with so many dice left over, which
    is allowed from `least` steps up. Hot dice could go on for ever, so a throw made with `horizon`
    steps in hand is taken to be the last.
    """

    def __init__(
        self,
        menus: Menus,
        farked: float,
        banked: Callable[[int, int], float],
        horizon: float,
        least: float = -inf,
    ) -> None:
        self._menus, self.horizon, self._least = menus, max(horizon, least), least
        self.farked = farked
        self.banked = cache(banked)
        self.throw = cache(self._throw)
        self._play = cache(self._played)

    def endings(self, steps: int, dice: int, rare: float = 0.0) -> tuple[Spread, Spread]:
        """How often the best play from a throw ends in each bank; the rest of the time it farks.

        A throw that is reached less often than `rare` is not followed, and is given apart.
        """
        banks, unfollowed = defaultdict[Take, float](float), {}
        throws = defaultdict(float, {Take(steps, dice): 1.0})
        while throws:
            reached = throws.pop(throw := min(throws))
            if reached < rare:
                unfollowed[throw] = reached
                continue
            for is_bank, take, chance in self._play(*throw):
                (banks if is_bank else throws)[take] += reached * chance
        return banks, unfollowed

    def _throw(self, steps: int, dice: int) -> float:
        """The worth of throwing so many dice with so many steps at risk."""
        menu = self._menus[dice]
        best: Iterable[float] = map(max, map(call, menu.getters, repeat(self._worths(steps, menu))))
        if steps + 1 < self._least:
            best = (self.farked if worth == -inf else worth for worth in best)
        return menu.fark * self.farked + sum(map(mul, menu.chances, best))

    def _played(self, steps: int, dice: int) -> list[tuple[bool, Take, float]]:
        """How the best play answers a throw: whether it banks, with what, and how often."""
        menu, places = self._menus[dice], defaultdict[int, float](float)
        worths = self._worths(steps, menu)
        for chance, offer in zip(menu.chances, menu.offers, strict=True):
            places[max(offer, key=worths.__getitem__)] += chance
        takes = menu.banks + menu.rolls
        return [
            (place < len(menu.banks), Take(steps + takes[place].steps, takes[place].left), chance)
            for place, chance in places.items()
            if worths[place] > -inf
        ]

    def _worths(self, steps: int, menu: ThrowChoices) -> list[float]:
        banked, throw = self.banked, self.throw
        least = self._least - steps
        worths = [
            banked(steps + gain, left) if gain >= least else -inf for gain, left in menu.banks
        ]
        if steps >= self.horizon:
            return worths + [-inf] * len(menu.rolls)
        return worths + [throw(steps + gain, left) for gain, left in menu.rolls]


def prepare(turns: Sequence[TurnSearch], steps: int) -> None:
    """Search back from the horizon to so many steps, so that nothing recurses deeply."""
    if (horizon := max(turn.horizon for turn in turns)) < inf:
        for far in range(int(horizon) - _STAGE, steps, -_STAGE):
            for turn in turns:
                turn.throw(far, DICE)


def for_points(menus: Menus, least: int = 0, horizon: int | None = None) -> TurnSearch:
    """The turn that banks the most on average, minding neither steals nor the race."""
    if horizon is None:
        # From here every throw risks more than it gains, so stopping the search loses nothing.
        horizon = max(ceil(menu.mean / menu.fark) for menu in menus.values())
    turn = TurnSearch(menus, 0.0, lambda steps, left: steps, horizon, least)
    prepare([turn], 0)
    return turn


class ChanceToGather:
    """The chance that a turn gathers so many steps, when it is played for nothing else.

    Gathering just that many, and no more, counts as `level`.
    """

    def __init__(self, menus: Menus, level: float = 1.0) -> None:
        # Steps in hand are counted up to 0, so that one search serves every distance.
        self._turn = TurnSearch(menus, 0.0, lambda steps, left: 1.0 if steps else level, 1, least=0)
        self._searched = 0

    def __call__(self, steps: int, dice: int = DICE) -> float:
        steps = min(steps, FARTHEST)
        for nearer in range(self._searched, steps, _STAGE):
            self._turn.throw(-nearer, DICE)
            self._searched = nearer
        return self._turn.throw(-steps, dice)


@lru_cache(maxsize=16)
def chance_to_gather(scoring: Scoring, hot_dice: bool, level: float = 1.0) -> ChanceToGather:
    return ChanceToGather(menus(scoring, hot_dice), level)
