"""What can happen in Sabacc, grouped by who may know of it."""

from typing import Annotated, Literal

from msgspec import Meta

from engine.records import Amount, Event, Seat, Seats

MOST_EXTRA_THROWS = 99
MOST_MODIFIER = 30

Pip = Annotated[int, Meta(ge=1, le=6)]
Hand = Annotated[tuple[Pip, ...], Meta(min_length=1, max_length=7)]
SkillDice = Annotated[tuple[Pip, ...], Meta(min_length=1, max_length=13)]
Count = Annotated[int, Meta(ge=1, le=7)]
Amounts = Annotated[tuple[Amount, ...], Meta(min_length=1, max_length=6)]
Difficulty = Annotated[int, Meta(ge=0, le=400)]
"""What a roll must make, before any modifier; 0 for one that is made against another roll."""
Modifier = Annotated[int, Meta(ge=-MOST_MODIFIER, le=MOST_MODIFIER)]
ChangeWay = Literal["change", "cheat", "skifter"]
PeekWay = Literal["gambling", "force", "prepared"]


class Act(Event):
    """An event of the seat whose turn it is."""

    seat: Seat


# Everyone sees these.


class HandBegan(Event, tag="hand_began"):
    number: Amount
    order: Annotated[Seats, Meta(min_length=2)]
    """The seats that are dealt in, from the starter."""
    antes: Amounts
    """The ante that each seat paid."""


class Checked(Act, tag="checked"):
    pass


class Called(Act, tag="called"):
    coins: Amount
    all_in: bool


class Raised(Act, tag="raised"):
    called: Amount
    by: Amount
    all_in: bool


class Folded(Act, tag="folded"):
    pass


class Stood(Act, tag="stood"):
    """A seat changes no dice: by choice, or because a straight change failed."""


class Changed(Act, tag="changed"):
    count: Count


class Accused(Act, tag="accused"):
    """The house accuses a seat, at a table with no game master, so that nothing comes of it."""


class Charged(Event, tag="charged"):
    """An accusation that stops play until the game master has ruled."""

    seat: Seat
    by: Seat | None
    """The accuser; None for the house."""


class Dismissed(Event, tag="dismissed"):
    seat: Seat


class Fined(Event, tag="fined"):
    seat: Seat
    coins: Amount


class Caught(Act, tag="caught"):
    """A seat is caught. At what is not said, since that could tell of a peek.

    A game master may catch a seat out of turn.
    """

    fine: Amount
    lost_skifter: bool


class Readied(Act, tag="readied"):
    pass


class Showed(Event, tag="showed"):
    seat: Seat
    hand: Hand


class Returned(Event, tag="returned"):
    """A stake that nobody matched."""

    seat: Seat
    coins: Amount


class Won(Event, tag="won"):
    pot: Annotated[int, Meta(ge=0, le=6)]
    """Which pot: 0 for the only one, 1 for the main pot of several, and the side pots from 2."""
    winners: Annotated[Seats, Meta(min_length=1)]
    shares: Amounts
    hand: Hand | None
    """The winning hand; None if it was not shown."""


class HandEnded(Event, tag="hand_ended"):
    winners: Annotated[Seats, Meta(min_length=1)]
    """The winners of the main pot."""
    starter: Seat | None
    """Who starts the next hand; None if this was the last."""


class SetAside(Event, tag="set_aside"):
    """A buy-in, which may come at any moment and waits for the next hand."""

    seat: Seat
    coins: Amount
    starter: Seat | None
    """Who starts the next hand, now that this seat has coins; None during a hand."""


# Only the seat itself sees these.


class Dealt(Act, tag="dealt"):
    """A seat is dealt dice. The others see `Screened`."""

    dice: Hand


class TriedChange(Act, tag="tried_change"):
    way: ChangeWay
    dice: Hand
    difficulty: Difficulty
    modifier: Modifier = 0


class TriedPeek(Act, tag="tried_peek"):
    way: PeekWay
    target: Seat
    difficulty: Difficulty
    modifier: Modifier = 0


class Rolled(Act, tag="rolled"):
    """A skill roll, or its wild die again."""

    faces: SkillDice
    total: Amount
    """The total so far, pips included."""
    again: bool


class Succeeded(Act, tag="succeeded"):
    extra_throws: Annotated[int, Meta(ge=0, le=MOST_EXTRA_THROWS)]


class Failed(Act, tag="failed"):
    wild_one: bool
    """Whether the total was enough, and only a wild 1 spoiled it."""


class Rethrew(Act, tag="rethrew"):
    dice: Hand


class WentAgain(Act, tag="again"):
    pass


class Kept(Act, tag="kept"):
    hand: Hand
    """The whole hand, after the change."""


class Peeked(Act, tag="peeked"):
    target: Seat
    hand: Hand


class Modified(Event, tag="modified"):
    seat: Seat
    by: Modifier
    total: Modifier
    """What is now added to the difficulty of the seat's next skill roll."""


class Fumbled(Act, tag="fumbled"):
    """A distracted seat leaves a die that it named, and picks up one that it meant to keep."""

    stays: Pip
    thrown: Pip


# Only a game master sees these in play.


class Distracted(Event, tag="distracted"):
    seat: Seat


class Resisted(Act, tag="resisted"):
    """The Perception roll of the seat that `seat` peeks at with the Force."""

    target: Seat
    faces: SkillDice
    total: Amount
    again: bool


class Screened(Act, tag="screened"):
    """What is left of `Dealt` for the other seats. It is never saved."""

    count: Count


PUBLIC = (
    HandBegan,
    Checked,
    Called,
    Raised,
    Folded,
    Stood,
    Changed,
    Accused,
    Caught,
    Readied,
    Showed,
    Returned,
    Won,
    HandEnded,
    SetAside,
    Charged,
    Dismissed,
    Fined,
)
PRIVATE = (
    Dealt,
    TriedChange,
    TriedPeek,
    Rolled,
    Succeeded,
    Failed,
    Rethrew,
    WentAgain,
    Kept,
    Peeked,
    Modified,
    Fumbled,
)
EVENTS: tuple[type[Event], ...] = (*PUBLIC, *PRIVATE, Resisted, Distracted)
