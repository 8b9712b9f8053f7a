"""Money between people: reading an amount, rounding at a rate, and the fewest payments."""

import re
from collections.abc import Mapping
from fractions import Fraction
from math import floor
from typing import Annotated

from msgspec import Meta

from engine.errors import Refused
from engine.records import Record
from engine.text import folded, folded_digits, quoted, visible_name

Party = str | None
"""A person's name, or None for the house."""
Name = Annotated[str, Meta(min_length=1, max_length=16)]

CENTS = 100
"""The club counts every kind of money in hundredths."""
MOST_MONEY = 10**12

_MOST_SEARCHED = 15
"""The search for the fewest payments takes twice as long for each further party."""
_TWO_WAYS = r"[1-9][0-9]{0,2}[.,][0-9]{3}"
_DECIMAL = r"(?=[.,]?[0-9])(?P<whole>[0-9]{0,13})([.,](?P<part>[0-9]{1,9}))?"
_GROUPED = (
    r"(?P<whole>[1-9][0-9]{0,2}(?P<mark>[., '])[0-9]{3}((?P=mark)[0-9]{3}){0,3})"
    r"((?!(?P=mark))[.,](?P<part>[0-9]{1,9}))?"
)


class Owing(Record):
    """One payment, made or still to be made."""

    payer: Name | None
    payee: Name | None
    """None is the house."""
    cents: Annotated[int, Meta(ge=1)]
    money: Name
    is_whole: bool = False
    """Whether this kind of money has only ever been counted in whole numbers."""

    @property
    def amount(self) -> str:
        """The amount as a plain decimal: `595` or `5.95`."""
        whole, part = divmod(self.cents, CENTS)
        return str(whole) if self.is_whole else f"{whole}.{part:02}"


class Rate(Record):
    worth: Fraction
    """Of one coin."""
    money: str
    currency: str | None = None
    """The currency that it is for. By default, that of the latest game with anything to close."""


def read_money(typed: str) -> str:
    """Parse the name of a kind of money."""
    money = visible_name(typed.strip(), "The name of a kind of money")
    if any(map(str.isdecimal, money)):
        raise Refused(f"{quoted(money)} is not the name of a kind of money, as EUR is.")
    return money


def read_number(typed: str) -> Fraction:
    """Parse a number above zero, with a point or a comma for its decimal mark."""
    text = folded_digits(typed)
    if re.fullmatch(_TWO_WAYS, text):
        whole, part = re.split("[.,]", text)
        small = f"{whole}.{part[:2] if part.endswith('0') else part + '0'}"
        raise Refused(f"{quoted(typed)} can be read two ways. Write {whole}{part} or {small}.")
    found = re.fullmatch(_DECIMAL, text) or re.fullmatch(_GROUPED, text)
    if not found:
        raise Refused(f"{quoted(typed)} is not an amount. Write one such as 20 or 5.95.")
    number = Fraction(f"0{re.sub('[^0-9]', '', found['whole'])}.{found['part'] or 0}")
    if not 0 < number <= MOST_MONEY:
        raise Refused(f"An amount is above 0 and at most {MOST_MONEY:,}; {quoted(typed)} is not.")
    return number


def read_cents(typed: str) -> int:
    """Parse an amount of money, into hundredths."""
    cents = read_number(typed) * CENTS
    if cents.denominator != 1:
        raise Refused(f"Money has at most two decimal places, and {quoted(typed)} has more.")
    return int(cents)


def amount_and_money(typed: str) -> tuple[str | None, str | None]:
    """Split `5.95 EUR` or `half` into an amount and the name of a money. Either may be missing."""
    found = re.fullmatch(r"(?is)(half\b|.*\d|)\s*(.*)", typed.strip())
    assert found
    return found[1] or None, found[2] or None


def read_rate(typed: str) -> Fraction:
    """Parse what one coin is worth: `0.01`, `0,01` or `1/100`."""
    worth, slash, coins = typed.partition("/")
    return read_number(worth) / (read_number(coins) if slash else 1)


def spell_number(number: Fraction) -> str:
    """A number as `read_rate` takes it: `20`, `0.03`, or `100/3` if no decimal is exact."""
    text = f"{float(number):.9f}".rstrip("0").rstrip(".")
    if Fraction(text) != number:
        return str(number)
    return f"{text}0" if re.fullmatch(_TWO_WAYS, text) else text


def in_cents(gains: Mapping[Party, int], rate: Fraction) -> dict[Party, int]:
    """What gains that add up to zero are worth, rounded so that they still do.

    Each is rounded down, and the cents left over go to those who lost most by that.
    """
    exact = {party: gain * rate * CENTS for party, gain in gains.items()}
    cents = {party: floor(worth) for party, worth in exact.items()}
    nearest = sorted(exact, key=lambda party: (cents[party] - exact[party], _by_name(party)))
    for party in nearest[: -sum(cents.values())]:
        cents[party] += 1
    return cents


def fewest_payments(balances: Mapping[Party, int]) -> list[tuple[Party, Party, int]]:
    """The payer, payee and amount of each payment that clears balances which add up to zero."""
    left = {party: balances[party] for party in sorted(balances, key=_by_name) if balances[party]}
    circles = []
    # A debt that matches a credit is always best paid straight across.
    for party in list(left):
        if party in left and (alike := [each for each in left if left[each] == -left[party]]):
            circles.append({each: left.pop(each) for each in (party, alike[0])})
    circles += _most_circles(left) if len(left) <= _MOST_SEARCHED else [left]
    made = [payment for circle in circles for payment in _cleared(circle)]
    return sorted(made, key=lambda each: (_by_name(each[0]), _by_name(each[1])))


def _most_circles(balances: dict[Party, int]) -> list[dict[Party, int]]:
    """Split the parties into as many circles as can settle among themselves.

    A circle takes one payment fewer than it has parties. Sets of parties are bit masks.
    """
    parties = {1 << at: party for at, party in enumerate(balances)}
    sums = [0]
    for balance in balances.values():
        sums += [total + balance for total in sums]
    most = [0] * len(sums)
    for chosen in range(1, len(sums)):
        most[chosen] = max(most[chosen ^ bit] for bit in parties if chosen & bit)
        most[chosen] += sums[chosen] == 0
    circles = []
    chosen = began = len(sums) - 1
    while chosen:
        chosen = max((chosen ^ bit for bit in parties if chosen & bit), key=most.__getitem__)
        if sums[chosen] == 0:
            circles.append({p: balances[p] for bit, p in parties.items() if bit & (began ^ chosen)})
            began = chosen
    return circles


def _cleared(circle: dict[Party, int]) -> list[tuple[Party, Party, int]]:
    """Pair debtors with creditors in the order given, so that a part payment moves no other."""
    owed = {party: balance for party, balance in circle.items() if balance > 0}
    made = []
    for payer, balance in circle.items():
        owing = -balance
        for payee, credit in owed.items():
            if (amount := min(owing, credit)) > 0:
                made.append((payer, payee, amount))
                owing -= amount
                owed[payee] -= amount
    return made


def _by_name(party: Party) -> tuple[bool, str]:
    return party is None, folded(party or "")
