"""What dice are worth in Farked. Dice are always given in ascending order."""

from functools import cache, lru_cache
from itertools import combinations, combinations_with_replacement
from math import factorial, prod

from engine.options import Options

DICE = 6
STRAIGHT = (1, 2, 3, 4, 5, 6)
STRAIGHT_POINTS = 1500
SINGLE_POINTS = {1: 100, 5: 50}

Dice = tuple[int, ...]


# The throw on the table is asked for several times running.
@lru_cache(maxsize=2)
def in_order(faces: tuple[int, ...]) -> Dice:
    return tuple(sorted(faces))


def triple_points(face: int) -> int:
    return 1000 if face == 1 else face * 100


@cache
def every_throw(dice: int) -> dict[Dice, int]:
    """Each different throw of so many dice, and the number of ways in which it can fall."""
    return {
        faces: factorial(dice) // prod(factorial(faces.count(face)) for face in set(faces))
        for faces in combinations_with_replacement(STRAIGHT, dice)
    }


class Scoring:
    """One table's scoring. Tables that score alike share one, and so its caches: see `under`."""

    def __init__(self, multiples: str, three_pairs: int, two_triples: int) -> None:
        self.multiples = multiples
        self.three_pairs = three_pairs
        self.two_triples = two_triples
        self.points = cache(self._points)
        self.scoring_dice = cache(self._scoring_dice)
        self.keeps = cache(self._keeps)
        self.fark_chance = cache(self._fark_chance)

    @staticmethod
    def under(options: Options) -> "Scoring":
        bonuses = options.number("three_pairs"), options.number("two_triples")
        return _shared(options.text("multiples"), *bonuses)

    def card(self) -> list[tuple[str, Dice]]:
        """Each way to score, by name, with an example that `points` can price."""
        card: list[tuple[str, Dice]] = [("A 5", (5,)), ("A 1", (1,))]
        card += [(f"Three {face}s", (face,) * 3) for face in (2, 3, 4, 5, 6, 1)]
        if self.multiples != "off":
            counts = {"Four": 4, "Five": 5, "Six": 6}
            card += [(f"{word} of a kind", (4,) * count) for word, count in counts.items()]
        card.append(("A straight", STRAIGHT))
        if self.three_pairs:
            card.append(("Three pairs", (2, 2, 3, 3, 4, 4)))
        if self.two_triples:
            card.append(("Two triples", (2, 2, 2, 3, 3, 3)))
        return card

    def keeps_to_throw_on(self, throw: Dice, hot_dice: bool) -> list[Dice]:
        """The dice that may be kept before throwing on. Without hot dice, one must be left."""
        return [kept for kept in self.keeps(throw) if hot_dice or len(kept) < len(throw)]

    def _points(self, dice: Dice) -> int:
        """The most that the dice score together; those that do not score add nothing."""
        by_face = sum(self._alike(face, dice.count(face)) for face in set(dice))
        return max(by_face, self._all_six(dice))

    def _scoring_dice(self, dice: Dice) -> Dice:
        """Those of the dice that score."""
        if self._all_six(dice):
            return dice
        scoring: list[int] = []
        for face in sorted(set(dice)):
            count = dice.count(face)
            every_one = face in SINGLE_POINTS or (count > 3 and self.multiples != "off")
            scoring += [face] * (count if every_one else count - count % 3)
        return tuple(scoring)

    def _keeps(self, dice: Dice) -> tuple[Dice, ...]:
        """Every different handful of these dice in which each die scores, smallest first."""
        handfuls = {kept for size in range(len(dice)) for kept in combinations(dice, size + 1)}
        scoring = (kept for kept in handfuls if self.scoring_dice(kept) == kept)
        return tuple(sorted(scoring, key=lambda kept: (len(kept), kept)))

    def _fark_chance(self, dice: int) -> float:
        """The chance that nothing scores in a throw of so many dice."""
        throws = every_throw(dice)
        return sum(ways for faces, ways in throws.items() if not self.points(faces)) / sum(
            throws.values()
        )

    def _alike(self, face: int, count: int) -> int:
        triples, singles = divmod(count, 3)
        apart = triples * triple_points(face) + singles * SINGLE_POINTS.get(face, 0)
        if count <= 3 or self.multiples == "off":
            return apart
        if self.multiples == "double":
            return triple_points(face) << (count - 3)
        # Four 1s are worth more as a triple and a single.
        return max(apart, 1000 * (count - 3))

    def _all_six(self, dice: Dice) -> int:
        """The points of a pattern that takes all six dice, if they make one."""
        if dice == STRAIGHT:
            return STRAIGHT_POINTS
        counts = [dice.count(face) for face in set(dice)]
        if counts == [2, 2, 2]:
            return self.three_pairs
        return self.two_triples if counts == [3, 3] else 0


_shared = lru_cache(maxsize=32)(Scoring)
