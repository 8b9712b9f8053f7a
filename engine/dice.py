"""Seeded chance. A throw depends on the seed and its own number, and on nothing else."""

from collections.abc import Sequence
from hashlib import blake2b
from random import Random

SEED_BYTES = 32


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
