"""A cow is a coloured die, written as it is typed: "r6" is a red die showing 6."""

import re
from collections.abc import Iterable

from engine.errors import IllegalMove
from engine.text import listed, quoted

Cow = str
Cows = tuple[Cow, ...]

COLOURS = ("red", "blue", "white", "green", "yellow", "purple", "orange", "cyan")
"""The colours that are played unless `brands` names others."""
MOST_COLOURS = len(COLOURS)
INITIALS = {colour: colour[0] for colour in COLOURS} | {"black": "k"}
"""Every colour, and the letter that it is typed as. Blue has the b."""
FACES = (1, 2, 3, 4, 5, 6)

_BY_INITIAL = {initial: colour for colour, initial in INITIALS.items()}
_TYPED_COW = re.compile(r"([a-z]+)[ -]?([1-6])[\s,;-]*(?:and )?")


def cow_of(colour: str, face: int) -> Cow:
    return f"{INITIALS[colour]}{face}"


def colour_of(cow: Cow) -> str:
    return _BY_INITIAL[cow[0]]


def face_of(cow: Cow) -> int:
    return int(cow[1])


def pips(cows: Iterable[Cow]) -> int:
    return sum(map(face_of, cows))


def coloured(cows: Cows, colour: str) -> Cows:
    initial = INITIALS[colour]
    return tuple(cow for cow in cows if cow[0] == initial)


def colours_in(cows: Cows) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(colour_of, cows)))


_EVERY_COW = [cow_of(colour, face) for colour in INITIALS for face in reversed(FACES)]
_PLACES = {cow: place for place, cow in enumerate(_EVERY_COW)}


def penned(cows: Iterable[Cow]) -> Cows:
    """Sort cows as they always stand: by colour, and then the fattest first."""
    return tuple(sorted(cows, key=_PLACES.__getitem__))


def colour_named(text: str) -> str | None:
    """The colour that is typed whole or as its letter, if any."""
    return text if text in INITIALS else _BY_INITIAL.get(text)


def read_colour(text: str) -> tuple[str]:
    colour = colour_named(text)
    if colour is None:
        raise IllegalMove(f"{quoted(text)} is not a colour. They are {listed(INITIALS)}.")
    return (colour,)


def read_cows(text: str) -> Cows:
    """Dice typed as `r6 r5`, `r6,r5`, `r6r5` or `red 6`, in any order."""
    cows, at = [], 0
    while at < len(text):
        typed = _TYPED_COW.match(text, at)
        colour = colour_named(typed[1]) if typed else None
        if not typed or colour is None:
            raise IllegalMove(
                f"Type a die as its colour's initial and its face, like r6, not {quoted(text)}."
            )
        cows.append(cow_of(colour, int(typed[2])))
        at = typed.end()
    return penned(cows)
