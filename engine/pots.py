"""Antes, pots and who gained most."""

from collections.abc import Sequence

from engine.options import Options
from engine.rules import Coins, OpenRules, Setup, State


def split(pot: int, ways: int) -> tuple[int, ...]:
    """Even shares, with the odd coins going one each to the first."""
    share, odd = divmod(pot, ways)
    return tuple(share + (place < odd) for place in range(ways))


def leaders(values: Sequence[int]) -> tuple[int, ...]:
    """The places that hold the highest value."""
    best = max(values)
    return tuple(place for place, value in enumerate(values) if value == best)


def gained_most(before: Sequence[int], after: Sequence[int]) -> tuple[int, ...]:
    return leaders([now - then for then, now in zip(before, after, strict=True)])


class AnteRules(OpenRules[State]):
    """A game in which everyone pays the `ante` option once and the winners take the pot."""

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        ante = self.price(setup.options)
        self._anted = Coins(tuple(purse - ante for purse in setup.purses), ante * len(self.seats))

    @classmethod
    def price(cls, options: Options) -> int:
        return options.number("ante")

    def coins(self, state: State) -> Coins:
        return self._anted

    def payout(self, state: State, winners: tuple[int, ...]) -> Coins:
        purses = list(self._anted.purses)
        shares = split(self._anted.staked, len(winners))
        for seat, share in zip(sorted(winners), shares, strict=True):
            purses[seat] += share
        return Coins(tuple(purses))
