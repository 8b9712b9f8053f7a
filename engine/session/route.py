"""A run's route as it is saved, and the events of a run.

The whole route is in the run's first event, so a run never depends on today's houses.
"""

from typing import Annotated

from msgspec import Meta

from engine.options import MOST_COINS, Value
from engine.records import MOST_SEATS, Event, Record

Coins = Annotated[int, Meta(ge=0, le=MOST_COINS)]
Name = Annotated[str, Meta(min_length=1, max_length=32)]
Sentence = Annotated[str, Meta(max_length=120)]
_MOST_STAGES, _MOST_DOORS, _MOST_WARES = 16, 4, 8


class Regular(Record):
    """A bot who plays at a house."""

    name: Name
    bot: Name
    traits: dict[str, Value]


class House(Record):
    name: Name
    line: Sentence
    game: Name
    options: dict[str, Value]
    regulars: Annotated[tuple[Regular, ...], Meta(min_length=1, max_length=MOST_SEATS - 1)]
    door: Coins
    """What is paid for each try, apart from the game."""
    stack: Coins
    """What each regular sits down with."""
    needs: Coins
    """The least purse that is let in, the door included."""
    prize: Coins = 0
    """What the house pays for a win, apart from the game."""


class Stage(Record):
    """One step of the way. A win at any of its houses leads to the next."""

    houses: Annotated[tuple[House, ...], Meta(min_length=1, max_length=_MOST_DOORS)]
    roadside: House | None
    """Where one throw may be staked on the way there. The stake sets its ante and its stack."""


class Ware(Record):
    """Traits that are for sale between houses."""

    key: Name
    title: Name
    line: Sentence
    traits: dict[str, Value]
    price: Coins
    rise: Coins
    """What each house that has been won adds to the price."""
    is_for_the_last_table: bool


class RunBegan(Event, tag="run_began"):
    """The one person at the table sets out along this route."""

    stages: Annotated[tuple[Stage, ...], Meta(min_length=1, max_length=_MOST_STAGES)]
    wares: Annotated[tuple[Ware, ...], Meta(max_length=_MOST_WARES)]


class HouseChosen(Event, tag="house_chosen"):
    """The next game is at this house of the stage. Its door is paid as that game starts."""

    house: Annotated[int, Meta(ge=0, lt=_MOST_DOORS)]


class ThrowStaked(Event, tag="throw_staked"):
    """The next game is the stage's roadside throw."""

    coins: Annotated[int, Meta(ge=1, le=MOST_COINS)]


class WareBought(Event, tag="ware_bought"):
    key: Name


class Retired(Event, tag="retired"):
    """The run is given up where it stands."""


RunEvent = RunBegan | HouseChosen | ThrowStaked | WareBought | Retired
