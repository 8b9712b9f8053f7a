"""Playing a game out to see who wins."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import exp, sqrt
from random import Random

from engine.games.cattle_baron.cows import FACES
from engine.games.cattle_baron.ranch import NO_STUD, Ranch
from engine.games.cattle_baron.state import PATIENCE

Turn = Sequence[tuple[int, int]]
"""The seats and their faces, in the order of acting."""
Future = tuple[Turn, ...]

FUTURES = 720
HORIZON = 10
"""The turns in a future. A game of the usual size is nearly always over by then."""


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
