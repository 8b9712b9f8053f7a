"""Bringing somebody who has played here before to a table that is being set up."""

from engine.hosting.summaries import public_traits
from engine.options import MOST_COINS, spell
from engine.players import BOT, DEFAULT_PLAYERS, PERSON, PURSE, Player, every_trait
from engine.text import folded
from tui.client.draft import Draft
from tui.client.seat_draft import NAME, SeatDraft


def described(player: Player) -> str:
    """A regular's bot and public traits, in words.

    A character's name is left out, since it would tell of secret traits.
    """
    public = public_traits(player.traits)
    traits = [
        f"{trait.label} {spell(public[trait.key])}"
        for trait in every_trait()
        if public.get(trait.key, trait.default) != trait.default
    ]
    return ", ".join([f"{player.bot} bot", *traits] if player.bot else traits)


def seated_with(draft: Draft, name: str) -> str:
    """The purse that a regular has in the draft, as text; empty if they have no seat."""
    seat = _seat_called(draft, name)
    purse = draft.purses().get(seat) if seat else None
    return "" if purse is None else f"{purse:,}"


def seat_regular(draft: Draft, player: Player, *, with_purse: bool) -> None:
    """Give a regular a seat in the draft.

    Somebody who has sat in this session keeps the purse and traits that they have there.
    """
    seat = _seat_called(draft, player.name)
    if seat is None:
        seat = _unclaimed(draft) or draft.add_seat()
        seat.values = {NAME.key: player.name}
    if not (seat.staying or seat.is_guest):
        seat.values[BOT.key] = player.bot or PERSON
    if draft.known(player.name):
        return
    seat.values.update(player.traits)
    seat.values[PURSE.key] = min(player.purse, MOST_COINS) if with_purse else PURSE.default
    seat.remembered = True


def _seat_called(draft: Draft, name: str) -> SeatDraft | None:
    return next((seat for seat in draft.taken if folded(seat.name) == folded(name)), None)


def _unclaimed(draft: Draft) -> SeatDraft | None:
    """The seat that a new table offers to whoever is setting it up."""
    seat = _seat_called(draft, DEFAULT_PLAYERS[0].name)
    return None if seat is None or seat.staying else seat
