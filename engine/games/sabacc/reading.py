"""Reading the other seats: what they may hold, from what one seat has seen of them."""

from array import array
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, groupby
from operator import mul

from engine.games.sabacc import skills, spreads
from engine.games.sabacc.habits import BAND_TOPS, ByBand, Style
from engine.games.sabacc.hands import Dice
from engine.games.sabacc.rules import SabaccRules
from engine.games.sabacc.spreads import Knack, Ladder, Spread
from engine.games.sabacc.state import Bet, Peek, View
from engine.records import Record, replace

FORESIGHT = 3
"""The most laps of changes that are looked ahead."""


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

    @property
    def is_exact(self) -> bool:
        """Whether no guess about how the seat changes dice goes into its spread."""
        since = self.changed[self.laps_then :]
        return not (any(since) if self.peeked else since)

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


def best_hand_chance(rules: SabaccRules, view: View, seat: int) -> tuple[float, bool]:
    """The chance that no live seat holds a better hand, and whether that figure is exact.

    It counts dice still to be dealt, but neither bets nor changes to come. A tie is a fraction.
    """
    seen = [Sighting.of(rules, view, seat, other) for other in view.felt.live if other != seat]
    own = spreads.prospects(view.screen(seat).dice, knack(rules, seat), 0)
    share = spreads.share(own, *[_ladder_now(sighting) for sighting in seen])
    return share, all(sighting.is_exact for sighting in seen)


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
