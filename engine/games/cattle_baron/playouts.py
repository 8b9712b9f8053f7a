"""Playing a game out to see who wins, on dice that are held as bare numbers for speed.

This is the rules and `greedy_move` over again, many times quicker; a test holds the two to the
same games. A cow is `face << 3 | brand`, and the first colour has the highest brand, so that the
greatest number is the cow that a greedy seat takes.
"""

from bisect import bisect_left, insort
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from math import exp, sqrt
from operator import add
from random import Random

from engine.games.cattle_baron.cows import FACES, Cow, colour_of, colours_in, face_of, penned, pips
from engine.games.cattle_baron.state import PATIENCE, State

NO_STUD = -1

# How wary a wary seat is: found by trial against greedy seats.
_LAST_COWS = 4
_TOO_FAR_BEHIND = 3
_WORTH_OF_DENYING = 1.5

Turn = Sequence[tuple[int, int]]
"""The seats and their faces, in the order of acting."""
Future = tuple[Turn, ...]

FUTURES = 720
HORIZON = 10
"""The turns in a future. A game of the usual size is nearly always over by then."""


class Ranch:
    """A game's dice as lists of numbers, changed in place as it is played out.

    The herd is in ascending order, and `left` is its pips by brand, the highest first. The other
    lists go by seat, and `safe` is Swiss pips.
    """

    __slots__ = ("at_risk", "brands", "herd", "left", "safe", "stocks")

    def __init__(
        self,
        herd: list[int],
        stocks: list[list[int]],
        at_risk: list[int],
        safe: list[int],
        brands: list[int],
        left: list[int],
    ) -> None:
        self.herd, self.stocks, self.brands = herd, stocks, brands
        self.at_risk, self.safe, self.left = at_risk, safe, left

    @classmethod
    def of(cls, state: State) -> "Ranch":
        studs = tuple(filter(None, state.studs))
        # There are nine colours but eight brands, so only those on the table are numbered.
        colours = colours_in(penned(chain(state.herd, studs, *state.stocks)))
        brands = {colour: 7 - at for at, colour in enumerate(colours)}
        herd = _numbers(state.herd, brands)
        return cls(
            herd,
            [_numbers(stock, brands) for stock in state.stocks],
            [pips(stock) for stock in state.stocks],
            [pips(swiss) for swiss in state.swiss],
            [brands[colour_of(stud)] if stud else NO_STUD for stud in state.studs],
            _totals(herd),
        )

    def copy(self) -> "Ranch":
        stocks = [stock[:] for stock in self.stocks]
        return Ranch(
            self.herd[:], stocks, self.at_risk[:], self.safe[:], self.brands[:], self.left[:]
        )

    def scores(self) -> list[int]:
        return list(map(add, self.at_risk, self.safe))

    def act_greedily(self, seat: int, face: int) -> None:
        herd, brand = self.herd, self.brands[seat]
        if face < 3:
            for cow in self._fattest(brand, face):
                self._take(seat, cow)
        elif face == 4:
            if herd and not self.left[7 - brand]:
                self._take_stud(seat)
                self._turn_loose(brand)
            else:
                self._fatten(seat)
        elif face == 6:
            self.stocks[seat].append(6 << 3 | brand)
            self.at_risk[seat] += 6
            self._take_stud(seat)
        elif herd and face == 5:
            self._take(seat, herd[-1])
        elif herd:
            self._switch_or_shelter(seat, 0)

    def act_warily(self, seat: int, face: int, three_to_come: bool) -> None:
        """Act greedily, but mind a coming 3, the end of the game and what others can take."""
        herd, brand = self.herd, self.brands[seat]
        if not herd:
            self.act_greedily(seat, face)
        elif face < 3:
            cows = self._fattest(brand, face)
            gain, left = sum([cow >> 3 for cow in cows]), len(herd) - len(cows)
            richest = self.at_risk[seat] + gain > _best_rival(seat, self.at_risk)
            exposed = three_to_come and left and richest
            if cows and not exposed and not self._ends_it_behind(seat, gain, left):
                for cow in cows:
                    self._take(seat, cow)
        elif face == 3:
            self._switch_or_shelter(seat, 2 if three_to_come else 0)
        elif face == 4:
            if not self._fatten(seat):
                self._turn_loose(brand)
                self._take_stud(seat)
        elif face == 5:
            near_the_top = herd[bisect_left(herd, (herd[-1] >> 3) - 1 << 3) :]
            cow = max(near_the_top, key=lambda c: (c >> 3) + _WORTH_OF_DENYING * (c & 7 != brand))
            if not self._ends_it_behind(seat, cow >> 3, len(herd) - 1):
                self._take(seat, cow)
        elif not self._ends_it_behind(seat, 6, len(herd) - 1):
            self.act_greedily(seat, face)

    def _ends_it_behind(self, seat: int, gain: int, left: int) -> bool:
        if left >= _LAST_COWS:
            return False
        scores = self.scores()
        return scores[seat] + gain + _TOO_FAR_BEHIND < _best_rival(seat, scores)

    def _fattest(self, brand: int, most: int) -> list[int]:
        """One or two of the herd's cows of that brand, the leaner first."""
        cows: list[int] = []
        left = self.left[7 - brand]
        if left:
            for cow in reversed(self.herd):
                if cow & 7 == brand:
                    cows.insert(0, cow)
                    left -= cow >> 3
                    if not left or len(cows) == most:
                        break
        return cows

    def _turn_loose(self, brand: int) -> None:
        """Put a stud that shows 4 into the herd."""
        insort(self.herd, 4 << 3 | brand)
        self.left[7 - brand] += 4

    def _take(self, seat: int, cow: int) -> None:
        del self.herd[bisect_left(self.herd, cow)]
        self.left[~cow & 7] -= cow >> 3
        self.stocks[seat].append(cow)
        self.at_risk[seat] += cow >> 3

    def _take_stud(self, seat: int) -> None:
        """Take the leanest cow of the richest colour as stud."""
        left = self.left
        self.brands[seat] = brand = 7 - left.index(max(left)) if self.herd else NO_STUD
        for cow in self.herd:
            if cow & 7 == brand:
                self.herd.remove(cow)
                left[7 - brand] -= cow >> 3
                return

    def _fatten(self, seat: int) -> bool:
        """Swap a stud showing 4 for a leaner cow of its stock, if there is one."""
        stock = self.stocks[seat]
        if not stock or (cow := min(stock)) >> 3 >= 4:
            return False
        stock[stock.index(cow)] = 4 << 3 | self.brands[seat]
        self.at_risk[seat] += 4 - (cow >> 3)
        self.brands[seat] = cow & 7
        return True

    def _switch_or_shelter(self, seat: int, caution: int) -> None:
        """Play a 3: switch or shelter. A pip made safe counts as `caution` pips from a switch."""
        stocks, at_risk = self.stocks, self.at_risk
        most = max(at_risk)
        brand, sheltered = _richest(stocks[seat]) if caution or most == at_risk[seat] else (0, 0)
        if most - at_risk[seat] > caution * sheltered:
            other = at_risk.index(most)
            stocks[seat], stocks[other] = stocks[other], stocks[seat]
            at_risk[seat], at_risk[other] = most, at_risk[seat]
        else:
            stocks[seat] = [cow for cow in stocks[seat] if cow & 7 != brand]
            at_risk[seat] -= sheltered
            self.safe[seat] += sheltered


def _best_rival(seat: int, values: list[int]) -> int:
    return max(values[:seat] + values[seat + 1 :])


def _richest(cows: list[int]) -> tuple[int, int]:
    """The brand with the most pips among these, and its pips."""
    totals = _totals(cows)
    most = max(totals)
    return 7 - totals.index(most), most


def _totals(cows: list[int]) -> list[int]:
    """The pips of each brand, the highest brand first."""
    totals = [0] * 8
    for cow in cows:
        totals[~cow & 7] += cow >> 3
    return totals


def _numbers(cows: Iterable[Cow], brands: Mapping[str, int]) -> list[int]:
    return sorted(face_of(cow) << 3 | brands[colour_of(cow)] for cow in cows)


def play_out(
    start: Ranch, turns_left: int, future: Iterable[Turn], wary: int | None = None
) -> Sequence[float]:
    """Each seat's chance of winning if the studs fall like this, and all but `wary` are greedy."""
    ranch = start.copy()
    herd, size = ranch.herd, len(ranch.herd)
    for turn in future:
        for seat, face in turn:
            if seat != wary:
                ranch.act_greedily(seat, face)
            else:
                later = turn[turn.index((seat, face)) + 1 :] if face <= 3 else ()
                ranch.act_warily(seat, face, 3 in [each for _, each in later])
        turns_left = PATIENCE if len(herd) < size else turns_left - 1
        size = len(herd)
        if not herd or not turns_left:
            return last_throws(ranch.scores(), [brand != NO_STUD for brand in ranch.brands])
    return _guess(ranch.at_risk, ranch.safe, size)


def last_throws(scores: Sequence[int], to_throw: Sequence[bool]) -> Sequence[float]:
    """Each seat's exact share of the win, when only these last throws are left."""
    # Only how far behind each is matters, and one that is seven behind cannot catch up.
    floor = max(scores) - 7
    places = [
        (score - floor) * 2 + throws if score > floor else 0
        for score, throws in zip(scores, to_throw, strict=True)
    ]
    shares = _by_place(tuple(sorted(filter(None, places))))
    return [shares[place] for place in places]


@lru_cache(maxsize=8192)
def _by_place(places: tuple[int, ...]) -> dict[int, float]:
    """Each place's share of the win. A place is twice a score, plus one for a throw to come."""
    shares = _shares([place // 2 for place in places], [place % 2 == 1 for place in places])
    return {0: 0.0, **dict(zip(places, shares, strict=True))}


def _shares(scores: Sequence[int], to_throw: Sequence[bool]) -> Sequence[float]:
    ends = [
        range(score + 1, score + 7) if throws else range(score, score + 1)
        for score, throws in zip(scores, to_throw, strict=True)
    ]
    shares = [0.0] * len(ends)
    for top in range(max(end[0] for end in ends), max(end[-1] for end in ends) + 1):
        below = [min(1.0, max(0.0, (top - end[0]) / len(end))) for end in ends]
        for seat, end in enumerate(ends):
            if top in end:
                # ties[n] is the chance that n rivals finish level and the rest below.
                ties = [1 / len(end)]
                for rival, theirs in enumerate(ends):
                    if rival != seat:
                        level = (top in theirs) / len(theirs)
                        pairs = zip([*ties, 0.0], [0.0, *ties], strict=True)
                        ties = [same * below[rival] + one * level for same, one in pairs]
                shares[seat] += sum(chance / ways for ways, chance in enumerate(ties, 1))
    return shares


def _guess(at_risk: Sequence[int], safe: Sequence[int], herd: int) -> Sequence[float]:
    """Guess the chances in a game still going at the horizon.

    The longer it has left, the less a stock counts as its owner's.
    """
    kept = 0.3 + 0.7 * 0.9**herd
    spread = 2 + sqrt(herd) * 2 + (1 - kept) * sum(at_risk) / len(safe) / 2
    weights = [exp((a * kept + b) / spread) for a, b in zip(at_risk, safe, strict=True)]
    total = sum(weights)
    return [weight / total for weight in weights]


@lru_cache(maxsize=6)
def futures(youngest_first: tuple[int, ...]) -> tuple[Future, ...]:
    """The fixed sample of future throws, shared so that answers differ by the question alone.

    In each run of six futures, every stud shows every face once in every turn.
    """
    rng, found = Random(0), []
    pairs = {seat: [(seat, face) for face in FACES] for seat in youngest_first}
    for _ in range(FUTURES // 6):
        turns = []
        for _ in range(HORIZON):
            throws = zip(*(rng.sample(pairs[seat], 6) for seat in youngest_first), strict=True)
            turns.append([tuple(sorted(turn, key=lambda pair: pair[1])) for turn in throws])
        found += list(zip(*turns, strict=True))
    return tuple(found)
