"""Solutions of two-seat Farked: which tables have one, their bytes, and where they are found."""

import zlib
from array import array
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from hashlib import blake2b
from itertools import accumulate, pairwise

from msgspec import DecodeError, msgpack

from engine.coach import kept_solution
from engine.games import read_shipped_file
from engine.games.farked.about import ABOUT, BOXED, CLASSIC
from engine.games.farked.rules import FarkedRules
from engine.games.farked.scoring import DICE
from engine.games.farked.terms import Terms
from engine.games.farked.throws import STEP, steps_for
from engine.options import resolve
from engine.records import Record

LONGEST = 200
"""The highest target that can be solved, in steps."""
SCALE = 2**24
"""What a certain win is stored as."""
SHIPPED = {
    Terms.under(resolve(ABOUT.options, values, ABOUT.title)): file
    for file, values in (
        ("farked.bin", {}),
        ("classic.bin", CLASSIC.values),
        ("boxed.bin", BOXED.values),
    )
}
"""The files in this folder, which `python -m saves.solutions farked` rebuilds."""

_EDITION = 1
_LARGEST_THROW = 20_000


class _Packed(Record):
    edition: int
    terms: Terms
    longest: int
    bends: list[int]
    """The second differences of the chances, which are small, and so compress well."""


class Solution:
    """The chance of the seat about to throw six dice, for any target of up to `longest` steps.

    `wins` has a row for each need of that seat, from 1, and in it each need of its rival. With an
    `opening`, a second such layer is for when the seat that needs more has yet to open; if they
    are level, both have.
    """

    def __init__(self, terms: Terms, longest: int, wins: Iterable[int]) -> None:
        self.terms, self.longest, self._wins = terms, longest, array("i", wins)
        if len(self._wins) != (2 if terms.opening else 1) * longest**2:
            raise ValueError("not a whole table")

    def chance(self, mine: int, theirs: int, *, has_unopened: bool = False) -> float:
        row = has_unopened * self.longest + mine - 1
        return self._wins[row * self.longest + theirs - 1] / SCALE

    def packed(self) -> bytes:
        bends = _differences(_differences(self._wins))
        return zlib.compress(msgpack.encode(_Packed(_EDITION, self.terms, self.longest, bends)), 9)


def obstacle(rules: FarkedRules) -> str:
    """Why a table cannot be solved; empty if it can."""
    terms, scoring = Terms.under(rules.options), rules.scoring
    if len(rules.seats) != 2:
        return f"Only two seats can be solved, not {len(rules.seats)}."
    if rules.target > LONGEST * STEP:
        return f"Only a target of up to {LONGEST * STEP:,} can be solved, not {rules.target:,}."
    if rules.three_farks:
        return "A table with three_farks cannot be solved, since its scores can go backwards."
    if terms.steals and (terms.last_round or terms.opening):
        rule = "last_round" if terms.last_round else "opening"
        return f"A table with {rule} can be solved only with steals=off."
    if scoring.unit != STEP:
        return f"A table can be solved only if every bonus is a multiple of {STEP}."
    if terms.last_round and scoring.most_points(DICE) > _LARGEST_THROW:
        return f"With last_round, no throw may score over {_LARGEST_THROW:,} if it is to be solved."
    return ""


def file_name(terms: Terms) -> str:
    """The name under which a solution is kept."""
    return f"farked-{blake2b(msgpack.encode(terms), digest_size=8).hexdigest()}"


@lru_cache(maxsize=8)
def shipped_for(rules: FarkedRules) -> Solution | None:
    """A table's solution, if it is one that every installation has."""
    file = None if obstacle(rules) else SHIPPED.get(Terms.under(rules.options))
    return _shipped(file) if file else None


def solution_for(rules: FarkedRules) -> Solution | None:
    """A table's solution, whether it is shipped or was made on this machine."""
    if (solution := shipped_for(rules)) or obstacle(rules):
        return solution
    terms = Terms.under(rules.options)
    kept = kept_solution(file_name(terms))
    solution = unpacked(kept) if kept else None
    fits = solution and solution.terms == terms and solution.longest >= steps_for(rules.target)
    return solution if fits else None


@lru_cache(maxsize=4)
def unpacked(data: bytes) -> Solution | None:
    """Decode a solution; None if the bytes are damaged, or are of another edition."""
    try:
        packed = msgpack.decode(zlib.decompress(data), type=_Packed)
        solution = Solution(packed.terms, packed.longest, accumulate(accumulate(packed.bends)))
    except (zlib.error, DecodeError, ValueError, OverflowError):
        return None
    return solution if packed.edition == _EDITION else None


@cache
def _shipped(file: str) -> Solution | None:
    return unpacked(read_shipped_file(__package__, file))


def _differences(numbers: Sequence[int]) -> list[int]:
    return [after - before for before, after in pairwise((0, *numbers))]
