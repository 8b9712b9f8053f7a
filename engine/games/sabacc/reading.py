"""Reading the other seats: what they may hold, from what one seat has seen of them."""

from collections.abc import Sequence
from functools import lru_cache
from math import exp
from operator import mul

from engine.games.sabacc import spreads
from engine.games.sabacc.hands import Dice
from engine.games.sabacc.rules import SabaccRules
from engine.games.sabacc.skills import Code
from engine.games.sabacc.spreads import Ladder, Spread
from engine.games.sabacc.state import Felt, Peek, View
from engine.records import Record

# A seat's possible hands fall into bands, weakest first, and it bets alike with all of a band.
_BAND_TOPS = (0.25, 0.5, 0.72, 0.89, 1.0)
_BAND_MIDDLES = (0.125, 0.375, 0.61, 0.805, 0.945)
# How blurred the line is between the hands with which a seat bets and those with which it does not.
_BLUR = 0.07
_BLUFFS = 0.08
_USUAL_RAISES, _USUAL_FOLDS = 0.33, 0.47
# The usual rates count for as much as this many of a seat's own bets.
_DOUBT = 6
FORESIGHT = 3
"""No more laps of changes than this are looked ahead."""


class Sighting(Record):
    """All that one seat has seen of another's dice."""

    size: int
    gambling: Code
    changed: tuple[int, ...]
    peeked: Dice = ()
    laps_then: int = 0

    @classmethod
    def of(cls, rules: SabaccRules, view: View, seat: int, other: int) -> "Sighting":
        peek = view.screen(seat).peek_at(other) or Peek(other)
        changed = view.felt.conduct[other].changed
        return cls(rules.size, rules.characters[other].gambling, changed, peek.hand, peek.laps)

    @property
    def is_exact(self) -> bool:
        """Whether no guess about how the seat changes dice goes into its spread."""
        since = self.changed[self.laps_then :]
        return not (any(since) if self.peeked else since)


class Read(Record):
    """One rival, band by band: how likely each is, and where its hands will end."""

    weights: Sequence[float]
    ladders: Sequence[Ladder]
    """Each adds up to the share of the rival's hands that are in its band."""
    raises: float
    """The share of its hands with which it is thought to raise."""
    folds: float
    """The share that it is thought to fold to a raise of the size of the pot."""

    def ladder(self, pressure: float = 0.0) -> Ladder:
        """Its final hands, less those that it folds to a raise that is this share of the pot."""
        line = min(0.9, self.folds * (0.3 + 1.4 * pressure))
        return self._mixed([_calls(middle, line) if pressure else 1 for middle in _BAND_MIDDLES])

    def raising(self, *, owing: bool) -> Ladder:
        """Those of its final hands with which it will raise."""
        return self._mixed([_bold(middle, self.raises, owing=owing) for middle in _BAND_MIDDLES])

    def _mixed(self, shares: Sequence[float]) -> Ladder:
        a, b, c, d, e = map(mul, self.weights, shares)
        bands = zip(*self.ladders, strict=True)
        return [a * v + b * w + c * x + d * y + e * z for v, w, x, y, z in bands]


def best_hand_chance(rules: SabaccRules, view: View, seat: int) -> tuple[float, bool]:
    """The chance that no live seat holds a better hand, and whether that figure is exact.

    It counts dice still to be dealt, but neither bets nor changes to come. A tie is a fraction.
    """
    seen = [Sighting.of(rules, view, seat, other) for other in view.felt.live if other != seat]
    own = spreads.prospects(view.screen(seat).dice, rules.size, rules.characters[seat].gambling, 0)
    shares = spreads.shares([_ladder_now(sighting) for sighting in seen])
    return min(1.0, spreads.mean(own, shares)), all(sighting.is_exact for sighting in seen)


def read(rules: SabaccRules, view: View, seat: int, other: int) -> Read:
    """What `seat` should think of `other`, from its changes, its bets and its habits."""
    felt = view.felt
    laps = min(FORESIGHT, rules.changes_left(felt, other))
    sizes, ladders = _bands(Sighting.of(rules, view, seat, other), laps)
    raises, folds = _leanings(felt, other)
    conduct = felt.conduct[other]
    # Bets that were made on other dice than it holds now say less.
    heed = conduct.held / rules.size * (0.6 if any(conduct.changed) else 1.0)
    heed /= max(1, conduct.raises + conduct.calls + conduct.checks) ** 0.5
    fits = []
    for middle in _BAND_MIDDLES:
        bold, bolder = _bold(middle, raises, owing=False), _bold(middle, raises, owing=True)
        fit = (
            bold ** (conduct.raises - conduct.reraises)
            * bolder**conduct.reraises
            * (_calls(middle, folds) * (1 - bolder)) ** conduct.calls
            * (1 - bold) ** conduct.checks
        )
        fits.append(fit**heed)
    whole = sum(fit * size for fit, size in zip(fits, sizes, strict=True))
    return Read([fit / whole for fit in fits], ladders, raises, folds)


def _leanings(felt: Felt, seat: int) -> tuple[float, float]:
    """How often a seat raises, and folds to a raise: a usual player's rates, until it shows."""
    habits = felt.habits[seat]
    answers = habits.calls + habits.folds
    # A seat that answers a raise seldom raises again, so those chances count for less.
    chances = habits.raises + habits.checks + answers / 2
    return (
        (habits.raises + _USUAL_RAISES * _DOUBT) / (chances + _DOUBT),
        (habits.folds + _USUAL_FOLDS * _DOUBT) / (answers + _DOUBT),
    )


def _beyond(middle: float, line: float) -> float:
    return 1 / (1 + exp((line - middle) / _BLUR))


def _bold(middle: float, raises: float, *, owing: bool) -> float:
    """The chance of a raise. It takes more to raise on top of another, and few bluff so."""
    share, bluffs = (raises**1.6, _BLUFFS / 4) if owing else (raises, _BLUFFS)
    return bluffs + (0.95 - bluffs) * _beyond(middle, 1 - share)


def _calls(middle: float, line: float) -> float:
    return min(1.0, _beyond(middle, line) / _beyond(middle, 0))


def _spread(seen: Sighting) -> Spread:
    spread = spreads.filled({seen.peeked: 1.0}, seen.size)
    for changed in seen.changed[seen.laps_then :]:
        spread = spreads.after_seeing(spread, seen.size, seen.gambling, changed)
    return spread


@lru_cache(maxsize=256)
def _ladder_now(seen: Sighting) -> Ladder:
    return spreads.ladder(_spread(seen))


@lru_cache(maxsize=192)
def _bands(seen: Sighting, laps: int) -> tuple[Sequence[float], Sequence[Ladder]]:
    """The size of each band, and its ladder after so many more laps of changes."""
    standing = spreads.percentiles(_ladder_now(Sighting(seen.size, seen.gambling, seen.changed)))
    bands: list[dict[Dice, float]] = [{} for _ in _BAND_TOPS]
    for hand, chance in _spread(seen).items():
        beats = standing[spreads.place(hand)]
        bands[sum(beats > top for top in _BAND_TOPS[:-1])][hand] = chance
    ends = [spreads.after_changes(band, seen.size, seen.gambling, laps) for band in bands]
    return [sum(band.values()) for band in bands], [spreads.ladder(end) for end in ends]
