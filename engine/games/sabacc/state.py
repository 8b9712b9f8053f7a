"""A game of Sabacc at one moment: what lies on the felt, and what is behind each screen."""

from operator import add
from typing import Literal

from engine.games.sabacc.events import ChangeWay, PeekWay, Won
from engine.games.sabacc.hands import Dice, joined
from engine.records import Record, without

Phase = Literal["between", "deal", "bet", "close", "change", "ready", "end", "over"]
"""`close` is the closing lap of betting. `end` passes within a step, as the pots are paid."""
Stage = Literal["", "roll", "wild", "resist", "throw", "choose"]
"""How far a change or a peek has got; empty when none is under way."""
Deed = Literal["", "check", "call", "raise", "fold", "stand", "change", "caught", "ready"]


class Bet(Record):
    """A check, call, raise or fold, and how things stood as it was made."""

    pot: int
    owed: int
    held: int
    laps: int
    """How many laps of changes the seat had had."""
    closing: bool
    """Whether it was in the closing lap, where nobody may raise."""
    by: int
    """What it raised."""
    folded: bool


class Conduct(Record):
    """What the table has seen one seat do in this hand."""

    last: Deed = ""
    amount: int = 0
    """The coins or dice of the last deed."""
    held: int = 0
    """How many dice it has."""
    changed: tuple[int, ...] = ()
    """How many dice in each lap of changes; 0 for standing."""
    bets: tuple[Bet, ...] = ()
    fines: int = 0
    """What it has paid into the pot beyond its stake."""


class Accusation(Record):
    seat: int
    by: int | None
    """The accuser; None for the house."""


class Felt(Record):
    """All that is public. After a hand it keeps the result, until the next die is thrown."""

    purses: tuple[int, ...]
    """What each seat can bet."""
    waiting: tuple[int, ...]
    """Coins that were bought since this hand began, and join the purses as the next one does."""
    bought: tuple[int, ...]
    """Every buy-in of this game, waiting or not."""
    paid: tuple[int, ...]
    """Each seat's stake in this hand."""
    conduct: tuple[Conduct, ...]
    habits: tuple[tuple[Bet, ...], ...]
    """Each seat's latest bets in the earlier hands of the game."""
    lost_skifter: tuple[bool, ...]
    """Who was caught with one. Who still has one is a secret."""
    shown: tuple[Dice, ...]
    hand: int = 0
    phase: Phase = "between"
    lap: int = 0
    """An index into the rules' `laps`."""
    seat: int = 0
    order: tuple[int, ...] = ()
    """The seats that were dealt in, from the starter."""
    live: tuple[int, ...] = ()
    """The seats that are still in the hand, in the game's seat order."""
    pot: int = 0
    """Every stake and fine."""
    won: tuple[Won, ...] = ()
    accusation: Accusation | None = None
    """One that waits for the game master's ruling."""

    @property
    def owned(self) -> tuple[int, ...]:
        """Each purse with the coins that wait to join it."""
        return tuple(map(add, self.purses, self.waiting))

    def fined(self, seat: int) -> int:
        return self.conduct[seat].fines

    def owed(self, seat: int) -> int:
        """What a call costs, which is never more than the purse."""
        debt, purse = max(self.paid) - self.paid[seat], self.purses[seat]
        return debt if debt < purse else purse

    def can_be_raised(self, seat: int) -> bool:
        """Whether another live seat has coins with which to answer this one."""
        for other in self.live:  # noqa: SIM110 - twice as fast as any(), and asked at every bet
            if other != seat and self.purses[other]:
                return True
        return False


class Roll(Record):
    faces: Dice
    """The first throw, wild die first."""
    total: int
    sixes: int
    """How often the wild die has shown 6."""
    wild: int
    """What it shows now."""


class Attempt(Record):
    """A change or a peek, under way or done with."""

    way: ChangeWay | PeekWay
    lap: int
    difficulty: int
    """With any modifier, once the dice are rolled. The Force adds the other's roll to it."""
    dice: Dice = ()
    """The dice to be changed."""
    target: int | None = None
    """The seat to be peeked at."""
    roll: Roll | None = None
    succeeded: bool | None = None
    throws: tuple[Dice, ...] = ()
    throws_left: int = 0


class Peek(Record):
    target: int
    hand: Dice = ()
    """Empty unless it succeeded."""
    laps: int = 0
    """How many laps of changes the target had had by then."""

    def is_stale(self, felt: Felt) -> bool:
        return any(felt.conduct[self.target].changed[self.laps :])


class Screen(Record):
    """What one seat alone knows."""

    dice: Dice = ()
    """In ascending order."""
    peeks: tuple[Peek, ...] = ()
    attempt: Attempt | None = None
    """The seat's latest change or peek in this hand."""
    modifier: int = 0
    """What the game master has added to the difficulty of its next skill roll."""
    distracted: bool = False
    """Whether the game master has distracted the seat. Its own view leaves this out."""

    @property
    def needs(self) -> int:
        """The difficulty of the latest attempt, whether or not it has been rolled for yet."""
        assert self.attempt
        return self.attempt.difficulty + (0 if self.attempt.roll else self.modifier)

    @property
    def lots(self) -> tuple[Dice, Dice] | None:
        """The dice named and those kept, if a change that has succeeded is about to mix them up."""
        if not self.distracted or not self.attempt or self.attempt.throws:
            return None
        kept = without(self.dice, self.attempt.dice)
        return (self.attempt.dice, kept) if kept else None

    def peek_at(self, target: int) -> Peek | None:
        return next((peek for peek in self.peeks if peek.target == target), None)

    def after(self, throw: Dice) -> Dice:
        """The hand that a throw of the change under way would leave."""
        assert self.attempt
        return joined(without(self.dice, self.attempt.dice), throw)


class State(Record):
    felt: Felt
    screens: tuple[Screen, ...]
    stage: Stage = ""
    resisting: Roll | None = None
    """The Perception roll against the latest peek with the Force."""


class View(Record):
    """The felt, and the screens that the viewer may look behind."""

    felt: Felt
    screens: tuple[Screen | None, ...]
    stage: Stage = ""
    """How far a change or a peek has got. Only the seat whose turn it is sees this."""
    resisting: Roll | None = None
    """The Perception roll against a peek with the Force. Only the referee sees this."""

    def screen(self, seat: int) -> Screen:
        """What is behind a seat's screen; an empty one if it is not the viewer's to see."""
        return self.screens[seat] or Screen()
