"""Frozen values, and the bounds that their fields are held to when a save is read."""

from collections.abc import Iterable
from typing import Annotated, TypeVar, dataclass_transform

from msgspec import Meta, Struct
from msgspec.structs import replace as replace

T = TypeVar("T")

MOST_SEATS = 12

Seat = Annotated[int, Meta(ge=0, lt=MOST_SEATS)]
"""A place in one game, counted from that game's first seat."""
Seats = Annotated[tuple[Seat, ...], Meta(max_length=MOST_SEATS)]
Face = Annotated[int, Meta(ge=1, le=100)]
Faces = Annotated[tuple[Face, ...], Meta(max_length=20)]
Amount = Annotated[int, Meta(ge=0, le=2**53)]
"""Coins, points or a count."""
Gain = Annotated[int, Meta(ge=-(2**53), le=2**53)]


@dataclass_transform(frozen_default=True)
class Record(Struct, frozen=True, array_like=True, gc=False):
    """An immutable value. Records never form cycles, so the collector skips them."""


class Event(Record, forbid_unknown_fields=True):
    """Something that happened, saved as its `tag` followed by its fields in order.

    Tags and fields are the save format: never rename, reorder or remove one. A new field goes
    last and has a default.
    """


def swapped(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """`items` with another one at `index`."""
    changed = list(items)
    changed[index] = item
    return tuple(changed)


def added(numbers: tuple[int, ...], index: int, amount: int) -> tuple[int, ...]:
    """`numbers` with `amount` added at `index`."""
    changed = list(numbers)
    changed[index] += amount
    return tuple(changed)


def without(items: tuple[T, ...], taken: Iterable[T]) -> tuple[T, ...]:
    """`items` less one of each of `taken`. Raises ValueError if one is not there."""
    left = list(items)
    for item in taken:
        left.remove(item)
    return tuple(left)
