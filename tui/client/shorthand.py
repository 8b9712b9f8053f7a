"""Typed names that stand for several values: `variant=NAME`, and `character=NAME` in a seat.

`files` says whether the table's own may be used, which is never so for a guest.
"""

from collections.abc import Mapping

from engine.options import Value, read_pairs, spell
from engine.players import split_seat

VARIANT, CHARACTER = "variant", "character"


def variant_values(game: str, name: str, *, files: bool) -> Mapping[str, Value]:
    from saves.presets import Variants

    return Variants(game, files=files).find(name.strip()).values


def with_variant(game: str, options: Mapping[str, Value], *, files: bool) -> dict[str, Value]:
    """Options that are typed beside a variant win over it."""
    typed = dict(options)
    if VARIANT not in typed:
        return typed
    return {**variant_values(game, str(typed.pop(VARIANT)), files=files), **typed}


def written_out(seat: str, *, files: bool) -> str:
    """The seat in pairs that the engine reads. Those typed beside a character win over it."""
    name, pairs = split_seat(seat)
    typed, meant = read_pairs(pairs), dict[str, Value]()
    if CHARACTER in typed:
        from saves.presets import Characters

        meant |= Characters(files=files).find(str(typed.pop(CHARACTER)).strip()).values
    return ",".join([name, *as_pairs(meant | typed)])


def as_pairs(values: Mapping[str, Value]) -> list[str]:
    return [f"{key}={spell(value)}" for key, value in values.items()]
