"""What a seat may do."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from engine.errors import IllegalMove
from engine.records import Amount, Faces, Record, Seat, replace

Word = Annotated[str, Meta(pattern=r"^[a-z0-9]{1,16}\Z")]


class Move(Record, omit_defaults=True):
    """One move, in the order in which it is typed: `peek Bo force`, `back fader 10`, `roll 1 5`.

    Dice are in ascending order, so that equal moves compare equal.
    """

    verb: Word
    seat: Seat | None = None
    words: Annotated[tuple[Word, ...], Meta(max_length=8)] = ()
    dice: Faces = ()
    amount: Amount | None = None


class Amounts(Record):
    """A move that is legal with any amount from `low` to `high`."""

    move: Move
    low: int
    high: int
    on_top_of: int | None = None
    """For a raise, the call that is paid as well."""

    @property
    def verb(self) -> str:
        return self.move.verb

    def of(self, amount: int) -> Move:
        """The move with the nearest legal amount."""
        return replace(self.move, amount=max(self.low, min(self.high, amount)))

    def span(self) -> str:
        return f"{self.low:,}" if self.low == self.high else f"{self.low:,} to {self.high:,}"

    def checked(self, amount: int | None) -> int:
        """The amount, or a refusal that gives the range."""
        if amount is None or not self.low <= amount <= self.high:
            tried = "" if amount is None else f", not {amount:,}"
            raise IllegalMove(f"You can {self.verb} {self.span()}{tried}.")
        return amount


Legal = Sequence[Move | Amounts]


def only_move(legal: Legal) -> Move | None:
    """The one legal move, if there is no choice."""
    if len(legal) != 1:
        return None
    offer = legal[0]
    if isinstance(offer, Move):
        return offer
    return offer.of(offer.low) if offer.low == offer.high else None
