"""What dice are worth in Farked. Dice are always given in ascending order."""

from functools import cache, lru_cache
from itertools import combinations, combinations_with_replacement
from math import factorial, gcd, prod

from msgspec import convert

from engine.options import Options
from engine.records import Record

DICE = 6
STRAIGHT = (1, 2, 3, 4, 5, 6)
SINGLE_POINTS = {1: 100, 5: 50}

Dice = tuple[int, ...]


# The throw on the table is asked for several times running.
@lru_cache(maxsize=2)
def in_order(faces: tuple[int, ...]) -> Dice:
    return tuple(sorted(faces))


@cache
def every_throw(dice: int) -> dict[Dice, int]:
    """Each different throw of so many dice, and the number of ways in which it can fall."""
    return {
        faces: factorial(dice) // prod(factorial(faces.count(face)) for face in set(faces))
        for faces in combinations_with_replacement(STRAIGHT, dice)
    }


class Prices(Record):
    """The options that say what dice are worth."""

    multiples: str
    three_ones: int
    straight: int
    three_pairs: int
    two_triples: int
    four_and_pair: int


class Scoring:
    """One table's scoring. Tables that score alike share one, and so its caches: see `under`."""

    def __init__(self, prices: Prices) -> None:
        self.prices = prices
        # By how many there are of each face, fewest first.
        self._patterns: dict[tuple[int, ...], int] = {
            (1, 1, 1, 1, 1, 1): prices.straight,
            (2, 2, 2): prices.three_pairs,
            (3, 3): prices.two_triples,
            (2, 4): prices.four_and_pair,
        }
        self.unit = gcd(*SINGLE_POINTS.values(), prices.three_ones, *self._patterns.values())
        """What every score is a multiple of."""
        self.points = cache(self._points)
        self.kept_points = cache(self._kept_points)
        self.scoring_dice = cache(self._scoring_dice)
        self.keeps = cache(self._keeps)
        self.fark_chance = cache(self._fark_chance)
        self.most_points = cache(self._most_points)

    @staticmethod
    def under(options: Options) -> "Scoring":
        return priced(convert([options[key] for key in Prices.__struct_fields__], Prices))

    def card(self) -> list[tuple[str, Dice]]:
        """Each way to score, by name, with an example that `kept_points` can price."""
        card: list[tuple[str, Dice]] = [("A 5", (5,)), ("A 1", (1,))]
        card += [(f"Three {face}s", (face,) * 3) for face in sorted(STRAIGHT, key=self._triple)]
        if self.prices.multiples != "off":
            counts = {"Four": 4, "Five": 5, "Six": 6}
            card += [(f"{word} of a kind", (4,) * count) for word, count in counts.items()]
        patterns = (
            ("A straight", STRAIGHT),
            ("Three pairs", (2, 2, 3, 3, 4, 4)),
            ("Four and a pair", (2, 2, 2, 2, 3, 3)),
            ("Two triples", (2, 2, 2, 3, 3, 3)),
        )
        return card + [(name, dice) for name, dice in patterns if self._all_six(dice)]

    def keeps_to_throw_on(self, throw: Dice, hot_dice: bool) -> list[Dice]:
        """The dice that may be kept before throwing on. Without hot dice, one must be left."""
        return [kept for kept in self.keeps(throw) if hot_dice or len(kept) < len(throw)]

    def _points(self, dice: Dice) -> int:
        """The most that the dice score together; those that do not score add nothing."""
        return max(self._by_face(dice), self._all_six(dice))

    def _kept_points(self, dice: Dice) -> int:
        """The most that the dice score in a way that uses every one; 0 if there is no such way.

        That can be less than their `points`: four 1s may be worth more than four and a pair.
        """
        return self.points(dice) if self.scoring_dice(dice) == dice else self._all_six(dice)

    def _scoring_dice(self, dice: Dice) -> Dice:
        """The dice that are worth most; of two ways worth the same, the one with more dice."""
        if self._all_six(dice) >= max(1, self._by_face(dice)):
            return dice
        scoring: list[int] = []
        for face in sorted(set(dice)):
            count = dice.count(face)
            every_one = face in SINGLE_POINTS or (count > 3 and self.prices.multiples != "off")
            scoring += [face] * (count if every_one else count - count % 3)
        return tuple(scoring)

    def _keeps(self, dice: Dice) -> tuple[Dice, ...]:
        """Every different handful of these dice in which each die scores, smallest first."""
        handfuls = {kept for size in range(len(dice)) for kept in combinations(dice, size + 1)}
        return tuple(sorted(filter(self.kept_points, handfuls), key=lambda kept: (len(kept), kept)))

    def _fark_chance(self, dice: int) -> float:
        """The chance that nothing scores in a throw of so many dice."""
        throws = every_throw(dice)
        return sum(ways for faces, ways in throws.items() if not self.points(faces)) / sum(
            throws.values()
        )

    def _most_points(self, dice: int) -> int:
        """The most that a throw of so many dice can score."""
        return max(map(self.points, every_throw(dice)))

    def _by_face(self, dice: Dice) -> int:
        return sum(self._alike(face, dice.count(face)) for face in set(dice))

    def _triple(self, face: int) -> int:
        return self.prices.three_ones if face == 1 else face * 100

    def _alike(self, face: int, count: int) -> int:
        triples, singles = divmod(count, 3)
        apart = triples * self._triple(face) + singles * SINGLE_POINTS.get(face, 0)
        if count <= 3 or self.prices.multiples == "off":
            return apart
        if self.prices.multiples == "double":
            return self._triple(face) << (count - 3)
        # Four 1s may be worth more as a triple and a single.
        return max(apart, 1000 * (count - 3))

    def _all_six(self, dice: Dice) -> int:
        """The points of a pattern that takes all six dice, if they make one."""
        return self._patterns.get(tuple(sorted(map(dice.count, set(dice)))), 0)


priced = lru_cache(maxsize=32)(Scoring)
