"""What a day's throws come to in Ship, Captain and Crew."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated

from msgspec import Meta

from engine.records import Record
from engine.tavern.odds import throw_odds

DICE = 5
SHIP, CAPTAIN = 6, 5
WATCHES = ("morning", "afternoon", "evening")
FULL_CREW = 18

Crew = Annotated[int, Meta(ge=0, le=FULL_CREW)]


class Hand(Record, order=True):
    """A seat's ship, captain and crew, which compare in that order.

    Saves hold these fields, in this order.
    """

    ship: bool = False
    captain: bool = False
    crew: Crew = 0
    """The best of the day."""

    @property
    def aside(self) -> tuple[int, ...]:
        return (SHIP,) * self.ship + (CAPTAIN,) * self.captain

    @property
    def dice_left(self) -> int:
        return DICE - self.ship - self.captain


def after(hand: Hand, faces: tuple[int, ...], *, ship_first: bool) -> tuple[Hand, int]:
    """The hand after one more throw, and the crew of that throw: 0 if it has none."""
    ship = hand.ship or SHIP in faces
    captain = hand.captain or (CAPTAIN in faces and (ship or not ship_first))
    crew = sum(hand.aside + faces) - SHIP - CAPTAIN if ship and captain else 0
    return Hand(ship, captain, max(hand.crew, crew)), crew


@lru_cache(maxsize=256)
def day_odds(hand: Hand, throws: int, *, ship_first: bool) -> Mapping[Hand, float]:
    """The chance of each hand that this one may become in so many more throws."""
    if not throws:
        return {hand: 1.0}
    odds: dict[Hand, float] = defaultdict(float)
    if throws == 1:
        for faces, chance in throw_odds(hand.dice_left).items():
            odds[after(hand, faces, ship_first=ship_first)[0]] += chance
    else:
        for then, chance in day_odds(hand, 1, ship_first=ship_first).items():
            for last, later in day_odds(then, throws - 1, ship_first=ship_first).items():
                odds[last] += chance * later
    return dict(odds)
