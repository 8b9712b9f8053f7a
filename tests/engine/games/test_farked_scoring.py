"""Farked's scoring under every house rule, against a model that tries every split of the dice."""

from collections import Counter
from functools import cache
from itertools import combinations, permutations, product

import pytest

from engine.games.farked.scoring import Prices, Scoring

FACES = range(1, 7)
THROWS = {
    size: Counter(tuple(sorted(throw)) for throw in product(FACES, repeat=size)) for size in FACES
}
# Two triples at 700 are worth more than some pairs of triples apart, and less than others.
TABLES = list(product(("off", "double", "flat"), (0, 500, 1500), (0, 700, 2500)))
# Four and a pair at 1,000 is worth more than some fours alone, as much as some, and less than some.
TABLES += [
    (multiples, 1500, 2500, *rest)
    for multiples in ("off", "double", "flat")
    for rest in ((300, 0, 1000), (1050, 500, 500), (300, 1500, 1500))
]


def priced(multiples, three_pairs, two_triples, three_ones=1000, straight=1500, four_and_pair=0):
    return Scoring(Prices(multiples, three_ones, straight, three_pairs, two_triples, four_and_pair))


def scorers(multiples, three_pairs, two_triples, three_ones=1000, straight=1500, four_and_pair=0):
    """What may be set aside, as the rules list it. Any other handful is several of these."""
    triples = {1: three_ones, 2: 200, 3: 300, 4: 400, 5: 500, 6: 600}
    listed = {(1,): 100, (5,): 50, (1, 2, 3, 4, 5, 6): straight}
    for face, triple in triples.items():
        listed[(face,) * 3] = triple
        for count, times, flat in ((4, 2, 1000), (5, 4, 2000), (6, 8, 3000)):
            listed[(face,) * count] = {"off": 0, "double": triple * times, "flat": flat}[multiples]
    listed |= {(a, a, b, b, c, c): three_pairs for a, b, c in combinations(FACES, 3)}
    listed |= {(a, a, a, b, b, b): two_triples for a, b in combinations(FACES, 2)}
    pairs = permutations(FACES, 2)
    listed |= {tuple(sorted((a, a, a, a, b, b))): four_and_pair for a, b in pairs}
    return {dice: points for dice, points in listed.items() if points}


@cache
def splits(dice):
    """Every way to take some of these dice, with the rest."""
    places = range(len(dice))
    return {
        (tuple(dice[at] for at in taken), tuple(dice[at] for at in places if at not in taken))
        for size in places
        for taken in combinations(places, size + 1)
    }


def model(listed):
    """The best points for each handful that splits wholly into scorers."""
    best = {(): 0}
    for size in FACES:
        for dice in THROWS[size]:
            ways = [listed[a] + best[b] for a, b in splits(dice) if a in listed and b in best]
            if ways:
                best[dice] = max(ways)
    return best


@pytest.mark.parametrize("table", TABLES, ids=str)
def test_every_throw_scores_the_best_split_into_scorers(table):
    scoring, best = priced(*table), model(scorers(*table))
    for size, throws in THROWS.items():
        farks = 0
        for throw, ways in throws.items():
            worth = {kept: best[kept] for kept, _ in splits(throw) if kept in best}
            assert {kept: scoring.kept_points(kept) for kept in scoring.keeps(throw)} == worth
            assert scoring.points(throw) == max(worth.values(), default=0)
            assert scoring.scoring_dice(throw) == max(
                worth, key=lambda k: (worth[k], len(k)), default=()
            )
            farks += 0 if worth else ways
        assert scoring.fark_chance(size) == farks / 6**size


@pytest.mark.parametrize(
    ("table", "throw", "points"),
    [
        (("double", 0, 0), "111123", 2000),
        (("double", 0, 0), "333335", 1250),
        (("flat", 0, 0), "111123", 1100),
        (("flat", 0, 0), "222222", 3000),
        (("off", 1500, 0), "113355", 1500),
        (("off", 1500, 0), "222244", 200),
        (("off", 0, 2500), "222222", 400),
        (("off", 0, 700), "111666", 1600),
    ],
)
def test_examples(table, throw, points):
    assert priced(*table).points(tuple(map(int, throw))) == points


def test_three_pairs_save_one_fark_in_four():
    assert priced("off", 750, 0).fark_chance(6) == 1080 / 46_656


@pytest.mark.parametrize("table", [TABLES[0], TABLES[-1], ("double", 0, 700)], ids=str)
def test_the_card_shows_every_shape_that_scores_and_no_other(table):
    def shapes(handfuls):
        return {tuple(sorted(Counter(dice).values())) for dice in handfuls}

    assert shapes(dice for _, dice in priced(*table).card()) == shapes(scorers(*table))
