"""Playing a game out, fast, with everyone greedy.

This is `greedy_move` and the rules over again on bare numbers, some fifty times quicker; a test
holds the two to the same games. A cow is `face << 3 | brand`, where the first colour has the
highest brand, so that the greatest number is the cow that a greedy seat takes.
"""

from bisect import insort
from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import exp, sqrt
from random import Random

from engine.games.cattle_baron.cows import COLOURS, FACES, Cow, colour_of, face_of, pips
from engine.games.cattle_baron.state import PATIENCE, State

Turn = Sequence[tuple[int, int]]
"""The seats and their faces, in the order of acting."""
Future = tuple[Turn, ...]

FUTURES = 720
HORIZON = 10
"""The turns in a future. A game of the usual size is nearly always over by then."""

_NO_STUD = -1


class Ranch:
    """A position after the studs are chosen, to be played out any number of times."""

    def __init__(self, state: State) -> None:
        self.herd = _numbers(state.herd)
        self.stocks = [_numbers(stock) for stock in state.stocks]
        self.at_risk = [pips(stock) for stock in state.stocks]
        self.safe = [pips(swiss) for swiss in state.swiss]
        self.brands = [_brand(stud) if stud else _NO_STUD for stud in state.studs]
        self.turns_left = state.turns_left

    def play(self, future: Iterable[Turn]) -> Sequence[float]:
        """Each seat's chance of winning if the studs fall like this, starting with this turn."""
        herd, stocks = self.herd[:], [stock[:] for stock in self.stocks]
        at_risk, safe, brands = self.at_risk[:], self.safe[:], self.brands[:]
        turns_left, size = self.turns_left, len(herd)
        for turn in future:
            for seat, face in turn:
                stock, brand = stocks[seat], brands[seat]
                if face < 3:
                    for cow in herd[::-1]:
                        if cow & 7 == brand:
                            herd.remove(cow)
                            stock.append(cow)
                            at_risk[seat] += cow >> 3
                            if face == 1:
                                break
                            face = 1
                elif face == 4:
                    if herd and brand not in [cow & 7 for cow in herd]:
                        brands[seat] = _take_stud(herd)
                        insort(herd, 4 << 3 | brand)
                    elif stock and (cow := min(stock)) >> 3 < 4:
                        stock[stock.index(cow)] = 4 << 3 | brand
                        at_risk[seat] += 4 - (cow >> 3)
                        brands[seat] = cow & 7
                elif face == 6:
                    stock.append(6 << 3 | brand)
                    at_risk[seat] += 6
                    brands[seat] = _take_stud(herd) if herd else _NO_STUD
                elif not herd:
                    continue
                elif face == 5:
                    stock.append(cow := herd.pop())
                    at_risk[seat] += cow >> 3
                elif (most := max(at_risk)) > at_risk[seat]:
                    other = at_risk.index(most)
                    stocks[seat], stocks[other] = stocks[other], stock
                    at_risk[seat], at_risk[other] = most, at_risk[seat]
                elif stock:
                    richest, sheltered = _richest(stock)
                    stocks[seat] = [cow for cow in stock if cow & 7 != richest]
                    at_risk[seat] -= sheltered
                    safe[seat] += sheltered
            turns_left = PATIENCE if len(herd) < size else turns_left - 1
            size = len(herd)
            if not herd or not turns_left:
                scores = [a + b for a, b in zip(at_risk, safe, strict=True)]
                return last_throws(scores, [brand != _NO_STUD for brand in brands])
        return _guess(at_risk, safe, size)


def last_throws(scores: Sequence[int], to_throw: Sequence[bool]) -> Sequence[float]:
    """Each seat's exact share of the win, when only these last throws are left."""
    # A seat seven behind cannot catch up, so all such seats are alike to the cache.
    floor = max(scores) - 7
    return _shares(tuple([max(0, score - floor) for score in scores]), tuple(to_throw))


@lru_cache(maxsize=8192)
def _shares(scores: tuple[int, ...], to_throw: tuple[bool, ...]) -> tuple[float, ...]:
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
    return tuple(shares)


def _guess(at_risk: Sequence[int], safe: Sequence[int], herd: int) -> Sequence[float]:
    """For a game still going at the horizon: the longer it has left, the less a stock is yours."""
    kept = 0.3 + 0.7 * 0.9**herd
    spread = 2 + sqrt(herd) * 2 + (1 - kept) * sum(at_risk) / len(safe) / 2
    weights = [exp((a * kept + b) / spread) for a, b in zip(at_risk, safe, strict=True)]
    total = sum(weights)
    return [weight / total for weight in weights]


@lru_cache(maxsize=6)
def futures(youngest_first: tuple[int, ...]) -> tuple[Future, ...]:
    """The same throws for every question, so that two answers differ by the question alone.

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


def _take_stud(herd: list[int]) -> int:
    richest, _ = _richest(herd)
    for cow in herd:
        if cow & 7 == richest:
            herd.remove(cow)
            break
    return richest


def _richest(cows: list[int]) -> tuple[int, int]:
    """The brand with the most pips among these, and its pips."""
    totals = [0] * 8
    for cow in cows:
        totals[~cow & 7] += cow >> 3
    most = max(totals)
    return 7 - totals.index(most), most


def _brand(cow: Cow) -> int:
    return 7 - COLOURS.index(colour_of(cow))


def _numbers(cows: Iterable[Cow]) -> list[int]:
    return sorted(face_of(cow) << 3 | _brand(cow) for cow in cows)
