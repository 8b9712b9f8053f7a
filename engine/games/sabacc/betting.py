"""What a check, a call or a raise is worth: estimated at any table, exact at the solved one.

Values are coins from here on, so that giving up the hand is worth none.
"""

from array import array
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate
from math import hypot, prod, sqrt
from operator import mul

from engine.games.sabacc import pots, reading, spreads
from engine.games.sabacc.hands import COUNTED, Dice
from engine.games.sabacc.reading import RAISE_SIZES, ByBand
from engine.games.sabacc.spreads import Knack
from engine.games.sabacc.strategy import EQUILIBRIUM, SIZES, WHOLE, Odds, Spot, Turn, load
from engine.records import Record, replace, without

# The raises that are weighed, as shares of the pot. The largest allowed is weighed too.
_RAISES = (0.25, 0.5, 1.0, 1.5)
# So many evenly spaced outcomes stand for all the ways in which the seat's own hand may end.
_OUTCOMES = 24
# Each lap of betting after the next is played for this much of the one before.
_FADING = 0.6
# In a later lap, a rival bets so often with a strong hand, and so often with any other.
_BETS, _BLUFFS = 0.85, 0.08
# How far off a read may well be, in an even chance of winning, and in one that all fold.
_MISREAD, _MISJUDGED = 0.12, 0.2
# The share of the pot that is in doubt even when the result is not.
_ROUGHNESS = 0.03

_ALL_PLACES = range(len(spreads.ORDER))

# The share of the pot by which a value may be out, from rounding and from sizes not solved.
_ROUNDING = 0.01
# Every hand is taken to be this likely at least, for a rival may stray from the equilibrium.
_STRAY = 1e-3


class Forecast(Record):
    value: float
    margin: float
    folds: float
    """The chance that every rival folds."""
    wins: float
    """The seat's share of the showdown, if they do not."""


class Stayer(Record):
    """A rival, once it has been asked to pay `owed` for this `pot`."""

    read: reading.Read
    owed: int
    pot: int
    weights: ByBand
    """The chance of each band of hands, of those that stay in."""
    folds: float

    def beaten(self, places: Sequence[int]) -> list[float]:
        """For each place, the chance that the rival folds or ends below it."""
        rows, weights, folds = self.read.beaten, self.weights, self.folds
        return [sum(map(mul, weights, rows[place]), folds) for place in places]


class Betting:
    """One seat's bets at one moment."""

    def __init__(self, turn: Turn) -> None:
        self.rules, self.seat, self.felt = turn.rules, turn.seat, turn.view.felt
        self.dice = turn.view.screen(turn.seat).dice
        self.reads = {
            other: reading.read(self.rules, turn.view, self.seat, other)
            for other in self.felt.live
            if other != self.seat
        }

    def raises(self) -> Sequence[int]:
        """The sizes that are worth weighing, before they are held to the limit and the purse."""
        pot = self.felt.pot + self.felt.owed(self.seat)
        return [*(5 * round(pot * share / 5) for share in _RAISES), self.rules.limit]

    def forecast(self, by: int) -> Forecast:
        """Forecast a call, and a raise `by` so much."""
        places, chances = self._own
        after = Called(self, by, places)
        cost, folds = self.felt.owed(self.seat) + by, after.all_fold
        value = spreads.mean(chances, after.takings()) - cost
        for calling, folding in after.if_raised():
            value += max(spreads.mean(chances, calling), spreads.mean(chances, folding))
        wins = spreads.mean(chances, after.contested(after.best))
        misread = _MISREAD * _doubt(wins) * (1 - folds) * (after.pot + after.later_stake())
        misjudged = _MISJUDGED * _doubt(folds) * (self.felt.pot + cost - wins * after.pot)
        margin = hypot(misread, misjudged if by else 0.0, _ROUGHNESS * self.felt.pot)
        return Forecast(value, margin * pots.share_in_reach(self.felt, self.seat), folds, wins)

    def ends(self) -> tuple[Sequence[float], Sequence[float]]:
        """For every final hand, what it takes and its share of a showdown."""
        after = Called(self, 0, _ALL_PLACES)
        return after.takings(), after.best

    @cached_property
    def _own(self) -> tuple[Sequence[int], Sequence[float]]:
        laps = min(reading.FORESIGHT, self.rules.changes_left(self.felt, self.seat))
        ladder = spreads.prospects(self.dice, reading.knack(self.rules, self.seat), laps)
        below = list(accumulate(ladder))
        found = Counter(bisect_left(below, (at + 0.5) / _OUTCOMES) for at in range(_OUTCOMES))
        return list(found), [count / _OUTCOMES for count in found.values()]


def _doubt(chance: float) -> float:
    """How uncertain a chance is: 1 for an even chance, and 0 for a certainty."""
    return 2 * sqrt(max(0.0, chance * (1 - chance)))


class Called:
    """The table once the seat has called and raised `by`, and each rival has paid or folded.

    Lists run over `places`, the hands on which the seat may end.
    """

    def __init__(self, betting: Betting, by: int, places: Sequence[int]) -> None:
        self.rules, self.seat, self.felt = betting.rules, betting.seat, betting.felt
        felt, self.places = self.felt, places
        self.top = max(felt.paid) + by
        self.paid = list(felt.paid)
        for seat in felt.live:
            self.paid[seat] = min(self.top, felt.paid[seat] + felt.purses[seat])
        pot = felt.pot + self.paid[self.seat] - felt.paid[self.seat]
        self.rivals: dict[int, Stayer] = {}
        for seat, read in betting.reads.items():
            owed = self.paid[seat] - felt.paid[seat]
            weights = list(map(mul, read.weights, read.style.staying(owed, pot)))
            self.rivals[seat] = Stayer(read, owed, pot, weights, max(0.0, 1 - sum(weights)))
        self.beaten = {seat: rival.beaten(places) for seat, rival in self.rivals.items()}
        self.best = self._beats(self.rivals)
        self.all_fold = prod(rival.folds for rival in self.rivals.values())
        calls = sum(rival.owed * (1 - rival.folds) for rival in self.rivals.values())
        self.pot = pot + calls / (1 - self.all_fold)
        """The mean pot, if somebody stays in."""

    def contested(self, chances: Sequence[float]) -> list[float]:
        """Chances of beating everybody, given that somebody stays in."""
        return [max(0.0, each - self.all_fold) / (1 - self.all_fold) for each in chances]

    def takings(self) -> list[float]:
        """What each hand takes from the pots, and from the laps of betting to come."""
        felt, takings, bottom = self.felt, self._later(), 0
        for pot in pots.pots(felt, self.paid):
            if self.seat not in pot.claimants:
                break
            rivals = [at for at in pot.claimants if at != self.seat]
            takings = _plus(takings, pot.coins, self._beats(rivals))
            # That counted every call as paid, so take off those of the seats that fold instead.
            top = min(self.paid[at] for at in pot.claimants)
            for seat in rivals:
                called = max(0, top - max(bottom, felt.paid[seat]))
                if lost := self.rivals[seat].folds * called:
                    takings = _plus(takings, -lost, self._beats(rivals, but=seat))
            bottom = top
        return takings

    def if_raised(self) -> Iterator[tuple[Sequence[float], Sequence[float]]]:
        """For each raise that may still come in this lap, what a call and a fold add."""
        felt = self.felt
        for seat in felt.order[felt.order.index(self.seat) + 1 :]:
            most = min(self.rules.limit, self._spare(self.seat), self._spare(seat))
            if felt.phase != "bet" or seat not in self.rivals or most <= 0:
                continue
            rival, rest = self.rivals[seat], self._beats(self.rivals, but=seat)
            pot = rival.pot + rival.owed
            raising = rival.read.style.raising(rival.owed, rival.pot)
            for size, often in zip(RAISE_SIZES, raising, strict=True):
                raiser = replace(rival, weights=list(map(mul, rival.weights, often)), folds=0.0)
                wins = list(map(mul, rest, raiser.beaten(self.places)))
                chance = sum(raiser.weights)
                price = min(most, size.typical * min(self.rules.limit, pot))
                yield [price * (2 * win - chance) for win in wins], [-pot * win for win in wins]

    def later_stake(self) -> float:
        """What a seat that bets in every later lap may put in."""
        laps = self.rules.laps[self.felt.lap + 1 :].count("bet")
        most = min(self._spare(self.seat), max(map(self._spare, self.rivals)))
        each = min(self.rules.limit, self.pot)
        return max(0.0, min(most, each * (1 - _FADING**laps) / (1 - _FADING)))

    def _later(self) -> list[float]:
        """What each hand gains in the later laps, foreseen as one lap against the best rival.

        A weak hand must fold or pay off a strong one, and a strong hand is paid.
        """
        stake, pot = self.later_stake(), self.pot
        if not stake:
            return [0.0] * len(self.places)
        modest, timid = self._field(stake)
        bets = _BETS * (1 - modest) + _BLUFFS * modest
        gains = []
        for beats in self.contested(self.best):
            win = _BLUFFS * min(beats, modest) + _BETS * max(0.0, beats - modest)
            waiting = max(-pot * win, stake * (2 * win - bets))
            betting = pot * max(0.0, timid - beats) + stake * (2 * max(beats, timid) - timid - 1)
            gains.append((1 - self.all_fold) * (waiting + max(0.0, betting)))
        return gains

    def _field(self, stake: float) -> Sequence[float]:
        """The chances that no rival will end strong enough to bet, and to call."""
        modest = timid = 1.0
        for seat, rival in self.rivals.items():
            style, laps = rival.read.style, self.rules.changes_left(self.felt, seat)
            laps = min(reading.FORESIGHT, laps + len(self.felt.conduct[seat].changed))
            usual = reading.usual_ends(reading.knack(self.rules, seat), laps)
            bold = sum(
                rate * min(1, size.typical)
                for rate, size in zip(style.opens, RAISE_SIZES, strict=True)
            )
            price = round(min(stake, self.rules.limit, self.pot))
            lines = 1 - bold, style.folding(price, round(self.pot) + price)
            no_bet, no_call = rival.beaten([bisect_left(usual, line) for line in lines])
            modest, timid = modest * no_bet, timid * no_call
        return self.contested((modest, timid))

    def _spare(self, seat: int) -> int:
        return self.felt.paid[seat] + self.felt.purses[seat] - self.top

    def _beats(self, rivals: Iterable[int], but: int | None = None) -> list[float]:
        chances = [1.0] * len(self.places)
        for seat in rivals:
            if seat != but:
                chances = list(map(mul, chances, self.beaten[seat]))
        return chances


def _plus(takings: Sequence[float], coins: float, chances: Sequence[float]) -> list[float]:
    return [each + coins * chance for each, chance in zip(takings, chances, strict=True)]


class SolvedBetting:
    """One seat's bets at the solved table, in place of `Betting`."""

    def __init__(self, turn: Turn, spot: Spot) -> None:
        self.turn, self.spot, self.ante = turn, spot, turn.rules.ante
        self.place = spreads.place(turn.view.screen(turn.seat).dice)

    def raises(self) -> Sequence[int]:
        return SIZES[1:]

    def forecast(self, by: int) -> Forecast:
        """Forecast a call, and a raise `by` so much."""
        opening, reply = self.spot.opening, self.spot.reply
        if opening is None:
            return self._opening(by)
        stake = self.ante + opening + (by if reply is None else reply)
        lines = _odds(opening, by if reply is None else reply)
        wins = sum(self._wins(line) * weight for line, weight in lines)
        if reply is not None:
            return Forecast(2 * stake * wins - reply, _ROUNDING * 2 * stake, 0.0, wins)
        folds = sum((1 - line.called) * weight for line, weight in lines) if by else 0.0
        value = folds * 2 * (stake - by) + (1 - folds) * (2 * stake * wins - by) - opening
        return Forecast(value, _ROUNDING * 2 * stake, folds, wins)

    def ends(self) -> tuple[Sequence[float], Sequence[float]]:
        """For every final hand, what it takes and its share of a showdown."""
        wins = _beaten(self.spot, reading.knack(self.turn.rules, self.turn.seat))
        return [self.turn.view.felt.pot * each for each in wins], wins

    def _opening(self, by: int) -> Forecast:
        value = stays = wins = 0.0
        for reply in SIZES:
            for line, weight in _odds(by, reply):
                chance, share = weight * line.replied, self._wins(line)
                value += chance * (max(0.0, 2 * (self.ante + by + reply) * share - reply) - by)
                stays, wins = stays + chance, wins + chance * share
        folds, margin = max(0.0, 1 - stays), _ROUNDING * 2 * (self.ante + by)
        return Forecast(value + folds * 2 * self.ante, margin, folds, wins / stays)

    def _wins(self, line: Odds) -> float:
        return line.equities[self.spot.second][self.place] / WHOLE


def _odds(opening: int, reply: int) -> Sequence[tuple[Odds, float]]:
    lines = load(EQUILIBRIUM).lines(opening, reply)
    return [(line.odds, weight) for line, weight in lines if line.odds]


@lru_cache(maxsize=128)
def _beaten(spot: Spot, knack: Knack) -> Sequence[float]:
    """For each place, how much it beats of the final hands of a rival who has played so.

    The rival's extra throws are left out, and so is its answer to the change yet to be made.
    """
    opening, reply = spot.opening or 0, spot.reply or 0
    changes = load(EQUILIBRIUM).changes(Spot(not spot.second, opening, reply, seen=1))
    stood: dict[Dice, float] = defaultdict(float)
    threw: dict[Dice, float] = defaultdict(float)
    for hand, chance in _range(not spot.second, opening, reply):
        dice = changes.to_change(hand)
        works = knack[len(dice) - 1] if dice else 0.0
        stood[hand] += chance * (1 - works)
        threw[without(hand, dice)] += chance * works
        # It may be seen to change a number of dice that the equilibrium never would.
        threw[hand[spot.seen :]] += chance * _STRAY
    if not spot.second:
        parts = {kept: stood[kept] + threw[kept] for kept in stood | threw}
    elif spot.seen:
        parts = {kept: each for kept, each in threw.items() if len(kept) == COUNTED - spot.seen}
    else:
        parts = stood
    ladder = spreads.ladder(spreads.filled(parts, COUNTED))
    whole = sum(ladder)
    return array("d", [each / whole for each in spreads.percentiles(ladder)])


def _range(second: bool, opening: int, reply: int) -> Iterator[tuple[Dice, float]]:
    """Each hand, and the chance that one of the seats is dealt it and bets so."""
    lines, openings = load(EQUILIBRIUM).lines(opening, reply), load(EQUILIBRIUM).openings(opening)
    for hand, dealt in spreads.dealt(COUNTED).items():
        at = spreads.place(hand)
        if second:
            made = sum(line.replies[at] * weight for line, weight in lines) / WHOLE
        else:
            made = sum(line.calls[at] * weight for line, weight in lines) / WHOLE
            made *= sum(each.opens[at] * weight for each, weight in openings) / WHOLE
        yield hand, dealt * (made + _STRAY)
