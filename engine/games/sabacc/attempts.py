"""Changes and peeks: what each rolls and risks, and the throws that Sabacc asks for."""

from collections.abc import Sequence
from functools import lru_cache

from engine.dice import Code
from engine.games.sabacc import skills
from engine.games.sabacc.events import (
    MOST_EXTRA_THROWS,
    Accused,
    Caught,
    Changed,
    Charged,
    Failed,
    Fumbled,
    Kept,
    Peeked,
    Resisted,
    Rethrew,
    Rolled,
    Stood,
    Succeeded,
)
from engine.games.sabacc.hands import Dice
from engine.games.sabacc.skills import Character
from engine.games.sabacc.state import Attempt, Felt, Roll, State
from engine.options import Options
from engine.records import Event, Record
from engine.rules import Throw
from engine.text import spaced

RISKY = ("cheat", "skifter", "gambling")
"""The ways in which a failure or a wild 1 is caught."""
PREPARED_DIFFICULTY = 10
_SKILL_NAMES = {"force": "Sense", "prepared": "Perception"}


class Risk(Record):
    success: float
    caught: float
    accused: float = 0.0
    """The chance that a game master is asked to rule. A cheat's `success` leaves that case out."""


def ladder(options: Options, size: int) -> tuple[int, ...]:
    """The difficulty of changing one die, two, and so on up to a whole hand."""
    easiest, step = options.number("change_difficulty"), options.number("change_step")
    return tuple([easiest + step * more for more in range(size)])


def skill_name(way: str) -> str:
    return _SKILL_NAMES.get(way, "Gambling")


def skill(character: Character, way: str) -> Code:
    if way == "skifter":
        return Code(character.gambling.dice + 1, character.gambling.pips)
    if way == "force":
        assert character.sense
        return character.sense
    return character.perception if way == "prepared" else character.gambling


@lru_cache(maxsize=1024)
def risk(code: Code, way: str, against: int, *, ruled_on: bool = False) -> Risk:
    """The exact chances of a roll. `ruled_on` says that a wild 1 goes before a game master."""
    met = skills.meets(code, against)
    if way not in RISKY:
        return Risk(met, 0.0, 1 / 6 if ruled_on else 0.0)
    spoiled = skills.meets_with(code, against, wild=1)
    success = met - spoiled
    return Risk(success, 1 - met, spoiled) if ruled_on else Risk(success, 1 - success)


class Judge:
    """Says what the throws of a change or a peek come to.

    Whatever happens, the table sees a change in one step only: the last. The exception is a
    wild 1 before a game master, which stops play as it falls.
    """

    def __init__(self, characters: Sequence[Character], fine: int, has_game_master: bool) -> None:
        self.characters = characters
        self.fine = fine
        self.has_game_master = has_game_master

    def thrown(self, state: State, faces: Dice) -> Sequence[Event]:
        seat = state.felt.seat
        attempt = state.screens[seat].attempt
        assert attempt
        if state.stage == "throw":
            lots = state.screens[seat].lots
            return (Fumbled(seat, *_drawn(lots, faces)) if lots else Rethrew(seat, faces),)
        if state.stage == "resist":
            return self._resisted(state, attempt, faces)
        before = attempt.roll
        total = sum(faces) + (
            before.total if before else skill(self.characters[seat], attempt.way).pips
        )
        rolled = Rolled(seat, faces, total, before is not None)
        if faces[0] == 6 or attempt.way == "force":
            return (rolled,)
        return (rolled, *self._outcome(state, attempt, rolled, before))

    def keep(self, state: State, throw: Dice) -> Sequence[Event]:
        seat = state.felt.seat
        screen = state.screens[seat]
        assert screen.attempt
        assert screen.attempt.roll
        wild_one = screen.attempt.roll.faces[0] == 1
        accused = (Accused(seat),) if wild_one and not self.has_game_master else ()
        return (Kept(seat, screen.after(throw)), *accused, Changed(seat, len(throw)))

    def has_skifter(self, felt: Felt, seat: int) -> bool:
        return self.characters[seat].skifter and not felt.lost_skifter[seat]

    def caught(self, felt: Felt, seat: int | None = None) -> Caught:
        """The event of being caught, for this seat or else the one whose turn it is."""
        seat = felt.seat if seat is None else seat
        return Caught(seat, min(self.fine, felt.purses[seat]), self.has_skifter(felt, seat))

    def _outcome(
        self, state: State, attempt: Attempt, rolled: Rolled, before: Roll | None
    ) -> Sequence[Event]:
        seat, target = rolled.seat, attempt.target
        met = rolled.total >= state.screens[seat].needs
        wild_one = before is None and rolled.faces[0] == 1
        charged = wild_one and self.has_game_master and target is None
        if attempt.way in RISKY and (not met or (wild_one and not charged)):
            return (Failed(seat, met), self.caught(state.felt))
        if target is not None:
            return (self._peek(state, target, met),)
        if charged:
            return (Succeeded(seat, 0) if met else Failed(seat, False), Charged(seat, None))
        if met:
            return (Succeeded(seat, min(before.sixes, MOST_EXTRA_THROWS) if before else 0),)
        return (Failed(seat, False), *((Accused(seat),) if wild_one else ()), Stood(seat))

    def _resisted(self, state: State, attempt: Attempt, faces: Dice) -> Sequence[Event]:
        target, before = attempt.target, state.resisting
        assert target is not None
        assert attempt.roll
        total = sum(faces) + (before.total if before else self.characters[target].perception.pips)
        resisted = Resisted(state.felt.seat, target, faces, total, before is not None)
        if faces[0] == 6:
            return (resisted,)
        return (
            resisted,
            self._peek(state, target, attempt.roll.total >= total + attempt.difficulty),
        )

    def _peek(self, state: State, target: int, succeeded: bool) -> Event:
        seat = state.felt.seat
        return (
            Peeked(seat, target, state.screens[target].dice) if succeeded else Failed(seat, False)
        )


def _drawn(lots: tuple[Dice, Dice], faces: Dice) -> list[int]:
    """One die from each lot, counted from the lowest. No die is thrown for a lot of one."""
    places = iter(faces)
    return [lot[next(places) - 1] if lot[1:] else lot[0] for lot in lots]


def secret(state: State, characters: Sequence[Character], names: Sequence[str]) -> Throw:
    """The pending secret throw. It is in the acting seat's name, since the thrower is seen."""
    seat, stage = state.felt.seat, state.stage
    attempt, name = state.screens[seat].attempt, names[seat]
    assert attempt
    if stage == "throw" and (lots := state.screens[seat].lots):
        return _lots(seat, name, *lots)
    if stage == "throw":
        return hidden(seat, len(attempt.dice), name, "change")
    if stage == "roll":
        dice = skill(characters[seat], attempt.way).dice
        return hidden(seat, dice, name, skill_name(attempt.way), roll=True)
    if stage == "resist" and attempt.target is not None:
        name = names[attempt.target]
        if state.resisting is None:
            dice = characters[attempt.target].perception.dice
            return hidden(seat, dice, name, "Perception", roll=True)
    return hidden(seat, 1, name, "wild die, again")


@lru_cache(maxsize=1024)
def hidden(seat: int, dice: int, name: str, what: str, roll: bool = False) -> Throw:
    purpose = f"{name}'s {what}{' roll, wild die first' if roll else ''}"
    return Throw(seat, (6,) * dice, purpose, dealt=True)


def _lots(seat: int, name: str, named: Dice, kept: Dice) -> Throw:
    """A die for each lot that holds a choice, with a side for each of the lot's dice."""
    lots = [(lot, fate) for lot, fate in ((named, "stays"), (kept, "goes")) if lot[1:]]
    which = ", and ".join(f"which of {spaced(lot)} {fate}" for lot, fate in lots)
    return Throw(seat, tuple(len(lot) for lot, _ in lots), f"{name}'s slip: {which}", dealt=True)
