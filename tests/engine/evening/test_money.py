"""Amounts as they are typed, rounding at a rate, and the fewest payments."""

from collections import Counter
from fractions import Fraction
from itertools import combinations
from random import Random

import pytest

from engine.errors import Refused
from engine.evening.money import fewest_payments, in_cents, read_cents, read_rate, spell_number


@pytest.mark.parametrize(
    ("cents", "spellings"),
    [
        (595, ["5.95", "5,95", " 5.950000 ", "05.95", "５．９５", "٥٫٩٥"]),
        (50, ["0.5", ",5", "0,500"]),
        (123_450, ["1234.5", "1,234.50", "1.234,50", "1 234,50", "1'234.50"]),
        (100_000_000, ["1,000,000", "1.000.000", "1 000 000"]),
    ],
)
def test_spellings_of_one_amount(cents, spellings):
    assert {read_cents(each) for each in spellings} == {cents}


@pytest.mark.parametrize(
    ("reason", "typed"),
    [
        ("two ways. Write 1500 or 1.50", ["1,500", "1.500"]),
        ("two decimal places", ["0.001", "5.9501"]),
        ("above 0", ["0", "0,00", "9" * 13]),
        ("not an amount", ["", ".", "-5", "1e3", "nan", "5,95,5", "1,234,50", "5²", "9" * 5000]),
    ],
)
def test_what_is_no_amount(reason, typed):
    for each in typed:
        with pytest.raises(Refused, match=reason):
            read_cents(each)


@pytest.mark.parametrize("rate", ["1/100", "100", "0,03", "100/3", "1.1250", "1000", "1/1024"])
def test_a_rate_is_spelt_so_that_it_reads_back(rate):
    assert read_rate(spell_number(read_rate(rate))) == read_rate(rate)


def random_balances(rng, most):
    gains = {f"P{n}": rng.randint(-most, most) for n in range(rng.randint(1, 7))}
    return {**gains, None: -sum(gains.values())}


def most_circles(amounts):
    """By brute force: into how many sets that add up to zero the amounts can be split."""
    if not amounts:
        return 0
    first, *rest = amounts
    return 1 + max(
        most_circles([each for at, each in enumerate(rest) if at not in chosen])
        for size in range(len(rest) + 1)
        for chosen in combinations(range(len(rest)), size)
        if first + sum(rest[at] for at in chosen) == 0
    )


def test_rounded_gains_add_up_to_zero_and_each_is_within_a_cent():
    rng = Random(1)
    for _ in range(300):
        gains, rate = random_balances(rng, 999), Fraction(rng.randint(1, 9), rng.randint(1, 999))
        cents = in_cents(gains, rate)
        assert sum(cents.values()) == 0
        assert all(abs(cents[each] - gains[each] * rate * 100) < 1 for each in gains)
        assert in_cents(dict(reversed(gains.items())), rate) == cents


def test_no_fewer_payments_would_do():
    rng = Random(2)
    for _ in range(300):
        balances = random_balances(rng, 9)
        payments, left = fewest_payments(balances), Counter(balances)
        for payer, payee, amount in payments:
            assert amount > 0
            left.update({payer: amount, payee: -amount})
        amounts = [each for each in balances.values() if each]
        assert not any(left.values())
        assert len(payments) == len(amounts) - most_circles(amounts)


def test_a_large_club_takes_fewer_payments_than_it_has_people():
    balances = {f"P{n}": 3**n for n in range(30)}
    assert len(fewest_payments({**balances, None: -sum(balances.values())})) == 30
