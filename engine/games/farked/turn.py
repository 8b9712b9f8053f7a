"""The best play of one turn, given what each way of ending it is worth."""

from collections.abc import Callable
from functools import cache
from operator import itemgetter

from engine.games.farked.scoring import DICE, fark_chance
from engine.games.farked.throws import Outcome, Throws, throws

# From about 12,000 points even six dice risk more than they gain, so the search can stop here.
_NEVER_WORTH_A_THROW = 300


class Menu:
    """The outcomes of one throw, arranged so that a choice which several offer is valued once."""

    def __init__(self, outcomes: tuple[Outcome, ...]) -> None:
        banks = list(dict.fromkeys(outcome.bank for outcome in outcomes))
        rolls = list(dict.fromkeys(roll for outcome in outcomes for roll in outcome.rolls))
        self.banks = [(take.steps, take.left) for take in banks]
        self.rolls = [(take.steps, take.left) for take in rolls]
        self.offers = []
        for outcome in outcomes:
            bank = banks.index(outcome.bank)
            # With one place only, itemgetter would not give a tuple.
            others = [len(banks) + rolls.index(roll) for roll in outcome.rolls] or [bank]
            self.offers.append((outcome.chance, bank, itemgetter(bank, *others)))


def menus_of(table: Throws) -> dict[int, Menu]:
    return {dice: Menu(outcomes) for dice, outcomes in table.items()}


@cache
def menus(hot_dice: bool) -> dict[int, Menu]:
    return menus_of(throws(hot_dice))


class Turn:
    """A search of one turn, in steps.

    `banked(steps, left)` is the worth of banking so many steps with so many dice left over. Hot
    dice could go on for ever, so a throw made with `horizon` steps in hand is taken to be the last.
    """

    def __init__(
        self,
        menus: dict[int, Menu],
        farked: float,
        banked: Callable[[int, int], float],
        horizon: int,
    ) -> None:
        self._menus = menus
        self._farked = farked
        self._horizon = horizon
        self.banked = cache(banked)
        self.throw = cache(self._throw)

    def scoring(self, steps: int, dice: int) -> float:
        """The part of a throw's worth that comes from the outcomes that score."""
        return self.throw(steps, dice) - fark_chance(dice) * self._farked

    def _throw(self, steps: int, dice: int) -> float:
        """The worth of throwing so many dice with so many steps at risk."""
        menu, banked, throw = self._menus[dice], self.banked, self.throw
        worths = [banked(steps + gain, left) for gain, left in menu.banks]
        if steps >= self._horizon:
            scored = [chance * worths[bank] for chance, bank, _ in menu.offers]
        else:
            worths += [throw(steps + gain, left) for gain, left in menu.rolls]
            scored = [chance * max(offered(worths)) for chance, _, offered in menu.offers]
        return fark_chance(dice) * self._farked + sum(scored)


def for_points(menus: dict[int, Menu]) -> Turn:
    """The turn that banks the most on average, minding neither steals nor the race."""
    turn = Turn(menus, 0.0, lambda steps, left: steps, _NEVER_WORTH_A_THROW)
    # From the far end, so that no search recurses deeply.
    for steps in range(_NEVER_WORTH_A_THROW, 0, -50):
        turn.throw(steps, DICE)
    return turn
