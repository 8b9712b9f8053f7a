"""A pool of dice, as it is written: `2d6`, `d20`, `2d6+1d8`."""

import re
from itertools import groupby

from engine.options import Option, Value
from engine.text import folded

MOST_DICE = 20
FEWEST_SIDES, MOST_SIDES = 2, 100

_TERM = re.compile(r" ?([0-9]{0,3}) ?d ?([0-9]{1,3}) ?")


def read_pool(text: str) -> tuple[int, ...]:
    """The sides of each die in the order written; none if the text is no pool."""
    pool: list[int] = []
    for term in folded(text).split("+"):
        written = _TERM.fullmatch(term)
        if written is None:
            return ()
        dice, sides = int(written[1] or 1), int(written[2])
        if not (1 <= dice <= MOST_DICE - len(pool) and FEWEST_SIDES <= sides <= MOST_SIDES):
            return ()
        pool += [sides] * dice
    return tuple(pool)


def spell_pool(pool: tuple[int, ...]) -> str:
    return "+".join(f"{len(list(alike))}d{sides}" for sides, alike in groupby(pool))


class Pool(Option):
    def allowed(self) -> str:
        return (
            f"1 to {MOST_DICE} dice of {FEWEST_SIDES} to {MOST_SIDES} sides, as in 2d6 or 2d6+1d8"
        )

    def parse(self, text: str) -> Value | None:
        return spell_pool(read_pool(text)) or None
