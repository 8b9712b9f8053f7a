"""What a saved step must satisfy, whatever the rules were when it was made."""

from functools import cache
from typing import Any, get_args

from msgspec.structs import fields

from engine.errors import IllegalMove, Impossible
from engine.notation import check_faces
from engine.records import Event, Seat
from engine.rules import AwaitRuling, Coins, Over, Pending, Throw
from engine.session.log import Entry, GameEnded, Interjection, Rebought, Ruled

_NO_SUCH_SEAT = "it names a seat that is not in the game"


class Checks:
    """The checks on one game's saved entries. Each method raises Impossible."""

    def __init__(self, kinds: tuple[type[Event], ...], purses: tuple[int, ...]) -> None:
        self._seat_fields = _seat_fields(kinds)
        self._seats, self._total = len(purses), sum(purses)
        self._sound, self._bought = Coins(purses), 0

    def turn(self, entry: Entry, pending: Pending) -> None:
        if isinstance(pending, (Over, AwaitRuling)) or pending.seat != entry.seat:
            raise Impossible("it is not that seat's turn")
        if not isinstance(pending, Throw):
            if entry.move is None or entry.faces is not None:
                raise Impossible("dice are thrown where a move is due")
            if (entry.move.seat or 0) >= self._seats:
                raise Impossible(_NO_SUCH_SEAT)
        elif entry.faces is None or entry.move is not None:
            raise Impossible("a move is made where a throw is due")
        elif not entry.whole_turn:
            try:
                check_faces(entry.faces, pending.sides)
            except IllegalMove as error:
                raise Impossible("its faces do not fit the dice") from error

    def interjection(self, asked: Interjection, pending: Pending) -> None:
        if isinstance(pending, Over):
            raise Impossible("it interrupts a game that is over")
        if isinstance(asked, Rebought) and asked.seat >= self._seats:
            raise Impossible(_NO_SUCH_SEAT)
        if isinstance(asked, Ruled) and (asked.ruling.seat or 0) >= self._seats:
            raise Impossible(_NO_SUCH_SEAT)

    def events(self, events: tuple[Event, ...]) -> None:
        for event in events:
            held = self._seat_fields.get(type(event))
            if held is None:
                raise Impossible("it holds an event that is not of this game")
            for field in held:
                seats = getattr(event, field)
                if (seats if type(seats) is int else _highest(seats)) >= self._seats:
                    raise Impossible(_NO_SUCH_SEAT)

    def outcome(self, pending: Pending, coins: Coins, ended: GameEnded | None, bought: int) -> None:
        if isinstance(pending, Over) != (ended is not None):
            raise Impossible("it is wrong about the end of the game")
        if ended:
            if max(ended.winners) >= self._seats:
                raise Impossible(_NO_SUCH_SEAT)
            coins = Coins(ended.purses, 0, ended.house)
        self.coins(coins, bought)

    def coins(self, coins: Coins, bought: int) -> None:
        """Check that the coins add up. `bought` is all that the seats bought in for in the game."""
        if coins == self._sound and bought == self._bought:
            return
        if len(coins.purses) != self._seats or min(*coins.purses, coins.staked, coins.house) < 0:
            raise Impossible("it spends coins that are not there")
        if sum(coins.purses) + coins.staked + coins.house != self._total + bought:
            raise Impossible("its coins do not add up")
        self._sound, self._bought = coins, bought


@cache
def _seat_fields(kinds: tuple[type[Event], ...]) -> dict[type[Event], tuple[str, ...]]:
    """For each kind of event, the fields that hold seats."""
    return {
        kind: tuple(field.name for field in fields(kind) if _holds_seats(field.type))
        for kind in kinds
    }


def _holds_seats(hint: object) -> bool:
    return hint == Seat or any(map(_holds_seats, get_args(hint)))


def _highest(seats: int | tuple[Any, ...] | None) -> int:
    return max(map(_highest, seats), default=0) if isinstance(seats, tuple) else seats or 0
