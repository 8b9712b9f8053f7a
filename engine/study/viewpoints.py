"""The views from which a game can be shown, replayed or reviewed."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.errors import Refused
from engine.names import RESERVED, to_type, typed_seat
from engine.rules import ONLOOKER, REFEREE
from engine.session.log import Guest
from engine.session.session import Session
from engine.text import folded, listed


class Viewpoint(NamedTuple):
    viewer: int
    """A seat, ONLOOKER or REFEREE."""
    revealed: bool = False
    """Whether every seat's dice are shown too. Whispers, peeks, skill rolls and powers are not."""


TABLE, ALL = Viewpoint(ONLOOKER), Viewpoint(REFEREE)


def viewpoint_named(word: str, names: Sequence[str], own: int = ONLOOKER) -> Viewpoint:
    """The view that was typed: `table`, `all`, a seat, or `revealed` for `own` with the dice."""
    views = {"table": TABLE, "revealed": Viewpoint(own, revealed=True), "all": ALL}
    if folded(word) in views:
        return views[folded(word)]
    if folded(word) in RESERVED or (seat := typed_seat(word, names)) is None:
        raise Refused(f"A view is {listed((*views, *map(to_type, names)), 'or')}.")
    return Viewpoint(seat)


def lone_person(session: Session) -> str | None:
    """The one person among bots, who has nobody to keep a secret from; else None."""
    people = {player.name for player in session.roster.players if not player.bot}
    people.update(game.names[seat] for game in session.games for seat in game.people)
    if len(people) != 1:
        return None
    (name,) = people
    # Whoever reads the save is at the host's machine, and so is not the guest.
    return None if Guest("seat", name) in session.guests else name
