"""Seeded chance. A throw depends on the seed and its own number, and on nothing else."""

from collections.abc import Iterator, Sequence
from hashlib import blake2b
from itertools import count
from random import Random

SEED_BYTES = 32


def seed_from(*numbers: int) -> bytes:
    """The seed that stands for a number that somebody chose."""
    text = " ".join(map(str, numbers))
    return blake2b(text.encode(), digest_size=SEED_BYTES, person=b"bones seed").digest()


def throw(seed: bytes, number: int, sides: Sequence[int]) -> tuple[int, ...]:
    """The faces of a session's throw with this number, counted from 0."""
    stream = _stream(seed, number)
    faces = []
    for die in sides:
        # Bytes past the last whole multiple of the sides would favour the low faces.
        fair = 256 - 256 % die
        byte = next(stream)
        while byte >= fair:
            byte = next(stream)
        faces.append(byte % die + 1)
    return tuple(faces)


def whim(seed: bytes, *numbers: int) -> Random:
    """A generator for bots, from which nothing can be learned about the dice."""
    text = " ".join(map(str, numbers))
    return Random(blake2b(text.encode(), key=seed, digest_size=16, person=b"bones bots").digest())


def _stream(seed: bytes, number: int) -> Iterator[int]:
    for block in count():
        yield from blake2b(b"%d %d" % (number, block), key=seed, person=b"bones dice").digest()
