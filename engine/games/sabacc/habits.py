"""How a seat is thought to bet: like a usual player, until its own bets show otherwise.

A seat's hands fall into bands, weakest first, and it bets alike with all of a band.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from math import exp
from operator import mul

from engine.games.sabacc.state import Bet
from engine.records import Record

BAND_TOPS = (0.18, 0.36, 0.52, 0.66, 0.78, 0.9, 1.0)
_WIDTHS = [top - bottom for bottom, top in pairwise((0.0, *BAND_TOPS))]
_MIDDLES = [top - width / 2 for top, width in zip(BAND_TOPS, _WIDTHS, strict=True)]
# How blurred the line is between the hands with which a seat bets and those with which it does not.
_BLUR = 0.07
# The usual rates count for as much as this many of a seat's own bets.
_DOUBT = 5
# A seat that owes raises this much as often as one that does not.
_RERAISES = 0.55
# With a hand that is good enough for a larger raise, a smaller one is this much less likely.
_CAPPED = 0.6
# A price that is a smaller share of the pot than this is as good as none.
_TRIFLE = 0.1
_USUAL_FOLDS = 0.47

ByBand = Sequence[float]


class RaiseSize(Record):
    """A class of raises. They are measured against the pot, or the limit if that is less."""

    below: float
    typical: float
    usual: float
    """How often a usual player makes one, when it owes nothing."""
    idle: float
    """The share of them that say nothing of the hand."""


RAISE_SIZES = (
    RaiseSize(0.3, 0.1, 0.03, 0.8),
    RaiseSize(0.6, 0.5, 0.07, 0.5),
    RaiseSize(1.5, 1.0, 0.13, 0.2),
    RaiseSize(float("inf"), 2.5, 0.13, 0.15),
)


class Style(Record):
    opens: tuple[float, ...]
    """How often it raises by each size, when it owes little or nothing."""
    reraises: tuple[float, ...]
    folds: float
    """The share of its hands that it folds to a raise of the size of the pot."""

    @classmethod
    def of(cls, bets: Sequence[Bet], limit: int) -> "Style":
        made = [[0] * (len(RAISE_SIZES) + 1) for _ in ("opens", "reraises")]
        folds, pressure = _USUAL_FOLDS * _DOUBT, float(_DOUBT)
        for bet in bets:
            if not bet.closing:
                made[_is_pressed(bet.owed, bet.pot)][_size(bet, limit)] += 1
            if bet.owed:
                folds += bet.folded
                pressure += _pressure(bet.owed, bet.pot)
        opens = _rates(made[0], [size.usual for size in RAISE_SIZES])
        return cls(opens, _rates(made[1], [_RERAISES * rate for rate in opens]), folds / pressure)

    def folding(self, owed: int, pot: int) -> float:
        """The share of all hands that are too weak to pay so much for this pot."""
        return min(0.9, self.folds * _pressure(owed, pot)) if owed else 0.0

    def staying(self, owed: int, pot: int) -> ByBand:
        return _staying(round(self.folding(owed, pot), 2))

    def raising(self, owed: int, pot: int) -> Sequence[ByBand]:
        """For each size, how often it raises so, of the times that it stays in."""
        return _raising(self.reraises if _is_pressed(owed, pot) else self.opens)

    def fit(self, bet: Bet, limit: int) -> ByBand:
        """How likely the bet was."""
        stays, raises = self.staying(bet.owed, bet.pot), self.raising(bet.owed, bet.pot)
        if bet.closing:
            return stays
        if bet.by:
            return raises[_size(bet, limit)]
        return [stay * (1 - sum(each)) for stay, *each in zip(stays, *raises, strict=True)]


def _size(bet: Bet, limit: int) -> int:
    """The number of the bet's class; one past the last, if it is no raise."""
    if not bet.by:
        return len(RAISE_SIZES)
    if bet.by == limit:
        return len(RAISE_SIZES) - 1
    share = bet.by / min(limit, max(1, bet.pot + bet.owed))
    return sum(share >= size.below for size in RAISE_SIZES)


def _is_pressed(owed: int, pot: int) -> bool:
    return owed > _TRIFLE * pot


def _pressure(owed: int, pot: int) -> float:
    """How hard a price presses: 1 for a raise of the size of the pot, which is in it by now."""
    return 0.2 + 1.6 * owed / pot


def _rates(made: Sequence[int], usual: Sequence[float]) -> tuple[float, ...]:
    chances = sum(made) + _DOUBT
    return tuple([(n + _DOUBT * rate) / chances for n, rate in zip(made, usual, strict=False)])


def _beyond(line: float) -> ByBand:
    return [1 / (1 + exp((line - middle) / _BLUR)) for middle in _MIDDLES]


@lru_cache(maxsize=128)
def _staying(line: float) -> ByBand:
    return [some / every for some, every in zip(_beyond(line), _beyond(0), strict=True)]


@lru_cache(maxsize=256)
def _raising(rates: tuple[float, ...]) -> Sequence[ByBand]:
    """For each size, how often each band raises so.

    The largest raises come from the best hands, the next from the next best, and so on.
    """
    lines = [1 - above for above in accumulate(reversed(rates), initial=0.0)][::-1]
    chances = []
    for size, rate, (bottom, top) in zip(RAISE_SIZES, rates, pairwise(lines), strict=True):
        bands = zip(_beyond(bottom), _beyond(top), strict=True)
        capped = 0.0 if size is RAISE_SIZES[-1] else _CAPPED
        shape = [good * (1 - capped * better) for good, better in bands]
        scale = (1 - size.idle) / sum(map(mul, shape, _WIDTHS))
        chances.append([rate * (size.idle + scale * each) for each in shape])
    # No hand is sure to raise.
    totals = [max(1.0, sum(band) / 0.95) for band in zip(*chances, strict=True)]
    return [[each / total for each, total in zip(row, totals, strict=True)] for row in chances]
