"""People's names: which are the same, which may be taken, and which one was typed."""

from collections.abc import Sequence

from engine.errors import Refused
from engine.text import caseless, checked_name, folded, quoted, visible_name

SEAT = "seat:"
"""Typed before a name, says that a seat is meant and not a view or a role."""
RESERVED = frozenset(
    {"all", "table", "revealed"}
    | {"gm", "game master", "the game master", "house", "the house", "the host"}
    | {"owner", "steward", "spectator", "spectators", "watch"}
)
"""The words for views and roles. Only a save from an earlier release has a seat called so."""


def seat_name(typed: str, known: Sequence[str] = ()) -> str:
    """The name under which somebody sits down: as it is `known`, or else checked as a new one."""
    name = checked_name(typed)
    if (at := same_name(name, known)) is not None:
        return known[at]
    seen = folded(visible_name(name))
    if seen in RESERVED:
        raise Refused(f"{quoted(name)} is the word for a view or a role. Choose another name.")
    if seen.startswith(SEAT):
        raise Refused(f'A name cannot start with "{SEAT}", as {quoted(name)} does.')
    return name


def same_name(name: str, names: Sequence[str]) -> int | None:
    """The place of the name that looks like this one.

    An older save may hold two that differ only in what cannot be seen, so the closer one wins.
    """
    for form in (caseless, folded):
        if (wanted := form(name)) and wanted in (forms := [form(each) for each in names]):
            return forms.index(wanted)
    return None


def typed_seat(typed: str, names: Sequence[str]) -> int | None:
    """The place of the seat that was typed, as `Ann` or as `seat:Ann`."""
    at = same_name(typed, names)
    return same_name(caseless(typed).removeprefix(SEAT), names) if at is None else at


def to_type(name: str) -> str:
    """A seat's name as it must be typed where the words for views and roles are taken too."""
    return SEAT + name if folded(name) in RESERVED else name
