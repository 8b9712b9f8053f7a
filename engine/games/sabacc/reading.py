"""Reading the other seats: how they bet and what they may hold, from what one seat has seen.

A seat's hands fall into bands, weakest first, and it bets alike with all of a band.
"""

from array import array
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, groupby, pairwise
from math import exp
from operator import mul

from engine.games.sabacc import skills, spreads
from engine.games.sabacc.hands import Dice
from engine.games.sabacc.rules import SabaccRules
from engine.games.sabacc.spreads import Knack, Ladder, Spread
from engine.games.sabacc.state import Bet, Peek, View
from engine.records import Record, replace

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

FORESIGHT = 3
"""The most laps of changes that are looked ahead."""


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


class Sighting(Record):
    """All that one seat had seen of another's dice, at some point in the hand."""

    knack: Knack
    held: int
    changed: tuple[int, ...]
    peeked: Dice = ()
    laps_then: int = 0

    @classmethod
    def of(cls, rules: SabaccRules, view: View, seat: int, other: int) -> "Sighting":
        peek = view.screen(seat).peek_at(other) or Peek(other)
        conduct = view.felt.conduct[other]
        return cls(knack(rules, other), conduct.held, conduct.changed, peek.hand, peek.laps)

    def earlier(self) -> "Sighting | None":
        """The sighting before the latest change or die; None if that is before the peek or deal."""
        if len(self.changed) > self.laps_then:
            return replace(self, changed=self.changed[:-1])
        return replace(self, held=self.held - 1) if self.held > len(self.peeked) else None


class Read(Record):
    """One rival, band by band: how likely each is, and how its hands will end."""

    weights: ByBand
    beaten: Sequence[Sequence[float]]
    """For each place in the order of hands, how much of each band it will beat."""
    style: Style


@lru_cache(maxsize=64)
def knack(rules: SabaccRules, seat: int, modifier: int = 0) -> Knack:
    gambling = rules.characters[seat].gambling
    return tuple([skills.meets(gambling, difficulty + modifier) for difficulty in rules.ladder])


def best_hand_chance(rules: SabaccRules, view: View, seat: int) -> float:
    """The chance that no live seat holds a better hand, by which the casual bot goes.

    It counts dice still to be dealt, but neither bets nor changes to come. A tie is a fraction.
    """
    seen = [Sighting.of(rules, view, seat, other) for other in view.felt.live if other != seat]
    own = spreads.prospects(view.screen(seat).dice, knack(rules, seat), 0)
    return spreads.share(own, *[_ladder_now(sighting) for sighting in seen])


def read(rules: SabaccRules, view: View, seat: int, other: int) -> Read:
    """What `seat` should think of `other`, from its changes, its bets and its habits."""
    felt, seen = view.felt, Sighting.of(rules, view, seat, other)
    style = _style(felt.habits[other], rules.limit)
    weights = _weights(seen, felt.conduct[other].bets, style, rules.limit)
    return Read(weights, _beaten(seen, min(FORESIGHT, rules.changes_left(felt, other))), style)


@lru_cache(maxsize=32)
def usual_ends(knack: Knack, laps: int) -> Sequence[float]:
    """For each place, the share of all hands that end no higher after so many laps of changes."""
    return list(accumulate(spreads.prospects((), knack, laps)))


_style = lru_cache(maxsize=16)(Style.of)


def _weights(seen: Sighting, bets: Sequence[Bet], style: Style, limit: int) -> ByBand:
    """The chance of each band: Bayes's rule for each bet, carried over each die or change."""
    stage, earlier = (seen.held, len(seen.changed)), seen.earlier()
    before = [bet for bet in bets if (bet.held, bet.laps) < stage]
    if before and earlier:
        was = _weights(earlier, before, style, limit)
        weights = [sum(map(mul, was, sources)) for sources in _moves(seen, earlier)]
    else:
        weights = list(_sizes(seen))
    for bet in bets[len(before) :]:
        weights = list(map(mul, weights, style.fit(bet, limit)))
    whole = sum(weights)
    return [weight / whole for weight in weights]


@lru_cache(maxsize=24)
def _spread(seen: Sighting) -> Spread:
    earlier = seen.earlier()
    return _whole(_followed(_spread(earlier), seen)) if earlier else {seen.peeked: 1.0}


def _followed(spread: Spread, seen: Sighting) -> Spread:
    """What the latest change or die makes of an earlier spread, times the chance of seeing it."""
    if len(seen.changed) > seen.laps_then:
        return spreads.after_seeing(spread, seen.knack, seen.changed[-1])
    return spreads.filled(spread, seen.held)


def _whole(spread: Spread) -> Spread:
    whole = sum(spread.values())
    return {hand: chance / whole for hand, chance in spread.items()}


@lru_cache(maxsize=128)
def _ladder_now(seen: Sighting) -> Ladder:
    return spreads.ladder(spreads.filled(_spread(seen), len(seen.knack)))


@lru_cache(maxsize=16)
def _band_of(knack: Knack, held: int, laps: int) -> Mapping[Dice, int]:
    """Each handful's band, by where it stands among all at this point in a hand."""
    promise = spreads.promise(len(knack)).__getitem__
    usual = spreads.after_changes(spreads.dealt(held), knack, laps)
    bands: dict[Dice, int] = {}
    below = 0.0
    for _, equals in groupby(sorted(spreads.dealt(held), key=promise), promise):
        chances = {hand: usual.get(hand, 0.0) for hand in equals}
        share = sum(chances.values())
        bands |= dict.fromkeys(chances, bisect_left(BAND_TOPS[:-1], below + share / 2))
        below += share
    return bands


def _banded(spread: Spread, seen: Sighting) -> Sequence[Spread]:
    band_of = _band_of(seen.knack, seen.held, min(FORESIGHT, len(seen.changed)))
    bands: list[dict[Dice, float]] = [{} for _ in BAND_TOPS]
    for hand, chance in spread.items():
        bands[band_of[hand]][hand] = chance
    return bands


@lru_cache(maxsize=256)
def _sizes(seen: Sighting) -> ByBand:
    return [sum(band.values()) for band in _banded(_spread(seen), seen)]


@lru_cache(maxsize=256)
def _moves(seen: Sighting, earlier: Sighting) -> Sequence[ByBand]:
    """For each band, the chance of coming to it as seen, from each earlier band."""
    ends = [_followed(_whole(band), seen) for band in _banded(_spread(earlier), earlier)]
    rows = [[sum(band.values()) for band in _banded(end, seen)] for end in ends]
    return list(zip(*rows, strict=True))


@lru_cache(maxsize=96)
def _beaten(seen: Sighting, laps: int) -> Sequence[Sequence[float]]:
    size, bands = len(seen.knack), _banded(_spread(seen), seen)
    ends = [spreads.after_changes(spreads.filled(_whole(b), size), seen.knack, laps) for b in bands]
    columns = [spreads.percentiles(spreads.ladder(end)) for end in ends]
    return [array("f", row) for row in zip(*columns, strict=True)]
