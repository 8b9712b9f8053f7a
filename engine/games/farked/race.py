"""Estimates who wins from the start of a turn, at any table, by the steps that each seat needs.

Each seat is taken to play on its own, so that all that counts is how many turns it will take.
Needing less can only shorten that, and so more points never lower a seat's chance. The constants
are fitted to solutions and playouts; `python -m tests.bench.farked_estimate` measures the result.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from math import sqrt
from operator import mul, sub

from engine.games.farked.scoring import DICE
from engine.games.farked.terms import Terms
from engine.games.farked.turn import chance_to_gather, for_points

# With steals: the share of turns whose points are lost, and the share in which they are doubled.
_ROBBED, _ROBBING = 0.29, 0.08
# With a last round: two races, each past the target by so many overshoots. In the first a seat may
# be up to a round behind its rivals, and in the second it must be a round ahead.
_FINISHES = ((0.35, -1, 0.35), (1.3, 1, 0.65))
"""Each with its distance, the rivals' extra turns, and its weight."""

# A race in which every seat needs more than `_LONG` is scaled down to that. From `_HOPELESS`, a
# seat then has no chance to speak of.
_LONG, _HOPELESS = 200, 600
_LARGEST_GAIN = 100
# Where a turn banks less often than this, several are counted as one.
_RARE = 0.1
_MOST_TURNS = 200
_NEGLIGIBLE = 1e-3

Curve = Sequence[float]
"""The chance of being short of a need after -1, 0, 1, 2 and so many turns."""


class Race:
    """The estimates under some terms, for a target of `length` steps."""

    def __init__(self, terms: Terms, length: int) -> None:
        self._terms, self._length = terms, length
        gathers = chance_to_gather(terms.scoring, terms.hot_dice)
        further = sum(map(gathers, range(terms.min_bank, terms.min_bank + _LARGEST_GAIN)))
        self.overshoot = further / gathers(terms.min_bank)
        """How far a turn that is played for distance gets past any mark, on average."""
        finishes = _FINISHES if terms.last_round else ((0, 0, 1),)
        self._finishes = [(round(far * self.overshoot), *rest) for far, *rest in finishes]
        beyond = self._finishes[-1][0]
        self._curves = _curves(terms, min(length, _LONG) + beyond, min(length, _HOPELESS) + beyond)
        self._chase = lru_cache(maxsize=4096)(self._chase_of)

    def chances(self, needs: Sequence[int], unopened: Sequence[bool]) -> list[float]:
        """Each seat's chance. They are given in the order in which they will throw."""
        if (least := min(needs)) > _LONG:
            # Luck grows as the root of the distance, so the roots are kept as far apart.
            needs = [round((sqrt(need) - sqrt(least) + sqrt(_LONG)) ** 2) for need in needs]
        # What is left over when nobody gets home is shared evenly.
        wins = [1e-12] * len(needs)
        for beyond, extra_turns, weight in self._finishes:
            curves = [
                self._curves[is_unopened][min(need, self._length, _HOPELESS) + beyond]
                for need, is_unopened in zip(needs, unopened, strict=True)
            ]
            for seat, chance in enumerate(_first_home(curves, extra_turns)):
                wins[seat] += weight * chance
        total = sum(wins)
        return [each / total for each in wins]

    def chase(self, gaps: Sequence[int], unopened: Sequence[bool]) -> tuple[float, ...]:
        """In the last round: the chance of each seat yet to throw, and then that of the leader."""
        return self._chase(tuple(gaps), tuple(unopened))

    def _chase_of(self, gaps: tuple[int, ...], unopened: tuple[bool, ...]) -> tuple[float, ...]:
        if not gaps:
            return (1.0,)
        gap, later = gaps[0], gaps[1:]
        failed = self._chase(later, unopened[1:])

        def aiming(margin: int) -> tuple[float, ...]:
            aim = gap + margin
            leads = 1.0 if aim < 0 else self._terms.overtakes(aim, unopened[0])
            if leads < _NEGLIGIBLE:
                return (leads, *(each * (1 - leads) for each in failed))
            lead = max(aim, self._terms.least(unopened[0])) - gap + half
            *others, holds = self._chase(tuple(each + lead for each in later), unopened[1:])
            pairs = zip((*others, 0.0), failed, strict=True)
            return (leads * holds, *(leads * led + (1 - leads) * not_led for led, not_led in pairs))

        half = round(self.overshoot / 2)
        return max(aiming(margin) for margin in ((0, half, 2 * half, 3 * half) if later else (0,)))


race_under = lru_cache(maxsize=8)(Race)


def _first_home(curves: Sequence[Curve], extra_turns: int) -> list[float]:
    """Each seat's chance of getting home while no rival has, if rivals get so many extra turns."""

    def times(first: Curve, second: Curve) -> Curve:
        return list(map(mul, first, second))

    ones: Curve = [1.0] * len(curves[0])
    # When a seat takes its first turn, those before it have had one, and those after it none.
    before = accumulate((each[2 + extra_turns :] for each in curves[:-1]), times, initial=ones)
    after = accumulate((each[1 + extra_turns :] for each in curves[:0:-1]), times, initial=ones)
    return [
        sum(map(mul, map(sub, own[1:], own[2:]), map(mul, sooner, later)))
        for own, sooner, later in zip(curves, before, reversed(list(after)), strict=True)
    ]


def _curves(terms: Terms, usual: int, longest: int) -> list[list[Curve]]:
    """For a seat that has opened and for one that has not, a curve for each need to `longest`.

    They run until a seat that needs `usual` is all but surely home. In each turn a seat plays for
    points or for all that it needs, whichever leaves it likelier to be home in time.
    """
    gathers = chance_to_gather(terms.scoring, terms.hot_dice)
    leasts = sorted({terms.least(False), terms.least(True)})
    gains = [_gains(terms, least) for least in leasts]
    haste = max(1, _RARE / max(sum(gains[0]), gathers(terms.min_bank)))
    gains = [[chance * haste for chance in each] for each in gains]
    needs = range(1, longest + 1)
    dashes = [[haste * gathers(max(need, least)) for need in needs] for least in leasts]
    # By whether the seat is unopened, then by the number of turns, then by need from 1.
    short = [[[1.0] * longest] * 2 for _ in leasts]
    while short[-1][-1][usual - 1] > _NEGLIGIBLE and len(short[0]) < _MOST_TURNS:
        opened = short[0][-1][::-1]
        for turns, gain, dash in zip(short, gains, dashes, strict=True):
            stays, now = 1 - sum(gain), turns[-1]
            steady = (sum(map(mul, gain, opened[longest - n + 1 :][:_LARGEST_GAIN])) for n in needs)
            then = [
                min(moved + stays * was, (1 - home) * was)
                for moved, was, home in zip(steady, now, dash, strict=True)
            ]
            # Having yet to open is no help.
            turns.append(then if turns is short[0] else list(map(max, then, short[0][-1])))
    return [[(), *zip(*turns, strict=True)] for turns in (short[0], short[-1])]


def _gains(terms: Terms, least: int) -> list[float]:
    """The chance that a turn played for points gains 1 step, 2 steps and so on, for good."""
    turn = for_points(terms.menus, least, _LARGEST_GAIN // 2)
    gains = [0.0] * _LARGEST_GAIN
    shares = ((1, 1 - _ROBBED - _ROBBING), (2, _ROBBING)) if terms.steals else ((1, 1.0),)
    for bank, chance in turn.endings(0, DICE)[0].items():
        for times, share in shares:
            gains[min(bank.steps * times, _LARGEST_GAIN) - 1] += chance * share
    return gains
