"""The best play of one turn, given what each way of ending it is worth."""

from collections.abc import Callable
from functools import cache, lru_cache
from math import ceil
from operator import itemgetter

from engine.games.farked.scoring import DICE, Scoring
from engine.games.farked.throws import ThrowClass, Throws, throws

# A search recurses once for each step, so a long one is made in stages of this many.
_STAGE = 40


class ThrowChoices:
    """The outcomes of one throw, arranged so that a choice which several offer is valued once."""

    def __init__(self, outcomes: tuple[ThrowClass, ...]) -> None:
        banks = list(dict.fromkeys(outcome.bank for outcome in outcomes))
        rolls = list(dict.fromkeys(roll for outcome in outcomes for roll in outcome.rolls))
        self.banks = [(take.steps, take.left) for take in banks]
        self.rolls = [(take.steps, take.left) for take in rolls]
        self.fark = 1 - sum(outcome.chance for outcome in outcomes)
        self.mean = sum(outcome.chance * outcome.bank.steps for outcome in outcomes)
        self.offers = []
        for outcome in outcomes:
            bank = banks.index(outcome.bank)
            # With one place only, itemgetter would not give a tuple.
            others = [len(banks) + rolls.index(roll) for roll in outcome.rolls] or [bank]
            self.offers.append((outcome.chance, bank, itemgetter(bank, *others)))


def menus_of(table: Throws) -> dict[int, ThrowChoices]:
    return {dice: ThrowChoices(outcomes) for dice, outcomes in table.items()}


@lru_cache(maxsize=8)
def menus(scoring: Scoring, hot_dice: bool) -> dict[int, ThrowChoices]:
    return menus_of(throws(scoring, hot_dice))


class TurnSearch:
    """A search of one turn, in steps.

    `banked(steps, left)` is the worth of banking so many steps with so many dice left over. Hot
    dice could go on for ever, so a throw made with `horizon` steps in hand is taken to be the last.
    """

    def __init__(
        self,
        menus: dict[int, ThrowChoices],
        farked: float,
        banked: Callable[[int, int], float],
        horizon: int,
    ) -> None:
        self._menus = menus
        self.farked = farked
        self._horizon = horizon
        self.banked = cache(banked)
        self.throw = cache(self._throw)

    def prepare(self, steps: int) -> None:
        """Search back from the horizon to so many steps, so that nothing recurses deeply."""
        for far in range(self._horizon - _STAGE, steps, -_STAGE):
            self.throw(far, DICE)

    def scoring(self, steps: int, dice: int) -> float:
        """The part of a throw's worth that comes from the outcomes that score."""
        return self.throw(steps, dice) - self._menus[dice].fark * self.farked

    def _throw(self, steps: int, dice: int) -> float:
        """The worth of throwing so many dice with so many steps at risk."""
        menu, banked, throw = self._menus[dice], self.banked, self.throw
        worths = [banked(steps + gain, left) for gain, left in menu.banks]
        if steps >= self._horizon:
            scored = [chance * worths[bank] for chance, bank, _ in menu.offers]
        else:
            worths += [throw(steps + gain, left) for gain, left in menu.rolls]
            scored = [chance * max(offered(worths)) for chance, _, offered in menu.offers]
        return menu.fark * self.farked + sum(scored)


def for_points(
    menus: dict[int, ThrowChoices], opening: int = 0, horizon: int | None = None
) -> TurnSearch:
    """The turn that banks the most on average, minding neither steals nor the race."""
    if horizon is None:
        # From here every throw risks more than it gains, so stopping the search loses nothing.
        horizon = max(opening, *(ceil(menu.mean / menu.fark) for menu in menus.values()))
    turn = TurnSearch(menus, 0.0, lambda steps, left: steps if steps >= opening else 0, horizon)
    turn.prepare(0)
    return turn


class ChanceToGather:
    """The chance that a turn gathers so many steps, when it is played for nothing else."""

    def __init__(self, menus: dict[int, ThrowChoices]) -> None:
        self._turn = TurnSearch(menus, 0.0, lambda steps, left: float(steps >= 0), 0)
        self._chances = [1.0]

    def __call__(self, steps: int) -> float:
        # Steps in hand are counted up to 0, so that one search serves every distance.
        for more in range(len(self._chances), steps + 1):
            self._chances[more : more + 1] = [self._turn.throw(-more, DICE)]
        return self._chances[max(0, steps)]
