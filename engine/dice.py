"""Seeded chance. A throw depends on the seed and its own number, and on nothing else."""

import re
from collections.abc import Sequence
from functools import lru_cache
from hashlib import blake2b
from random import Random

from engine.records import Record
from engine.text import folded_digits

SEED_BYTES = 32
MOST_SKILL_DICE = 12

_CODE = r"([1-9][0-9]?) ?d(?: ?\+ ?([0-2]))?"


def seed_from(*numbers: int) -> bytes:
    """The seed that stands for a number that somebody chose."""
    text = " ".join(map(str, numbers))
    return blake2b(text.encode(), digest_size=SEED_BYTES, person=b"bones seed").digest()


def throw(seed: bytes, number: int, sides: Sequence[int]) -> tuple[int, ...]:
    """The faces of a session's throw with this number, counted from 0."""
    faces: list[int] = []
    block = 0
    while True:
        for byte in blake2b(b"%d %d" % (number, block), key=seed, person=b"bones dice").digest():
            die = sides[len(faces)]
            # Bytes past the last whole multiple of the sides would favour the low faces.
            if byte < 256 - 256 % die:
                faces.append(byte % die + 1)
                if len(faces) == len(sides):
                    return tuple(faces)
        block += 1


def bot_random(seed: bytes, *numbers: int) -> Random:
    """A random generator for bots, from which nothing can be learned about the dice."""
    text = " ".join(map(str, numbers))
    return Random(blake2b(text.encode(), key=seed, digest_size=16, person=b"bones bots").digest())


def story_seed(seed: bytes, number: int) -> bytes:
    """The seed of a game master's roll with this number, which has nothing to do with the dice."""
    return blake2b(b"%d" % number, key=seed, digest_size=SEED_BYTES, person=b"bones story").digest()


class Code(Record):
    """A skill's dice code: 4D+2 is four dice and two pips."""

    dice: int
    pips: int = 0

    def __str__(self) -> str:
        return f"{self.dice}D+{self.pips}" if self.pips else f"{self.dice}D"


@lru_cache(maxsize=128)
def read_code(text: str) -> Code | None:
    found = re.fullmatch(_CODE, folded_digits(text))
    if not found or int(found[1]) > MOST_SKILL_DICE:
        return None
    return Code(int(found[1]), int(found[2] or 0))
