"""Changes and peeks: what each rolls, what it risks, and what comes of its throws."""

from collections.abc import Sequence
from functools import lru_cache

from engine.games.sabacc import skills
from engine.games.sabacc.events import (
    MOST_EXTRA_THROWS,
    Accused,
    Caught,
    Changed,
    Failed,
    Kept,
    Peeked,
    Resisted,
    Rethrew,
    Rolled,
    Stood,
    Succeeded,
)
from engine.games.sabacc.hands import Dice
from engine.games.sabacc.skills import Character, Code
from engine.games.sabacc.state import Attempt, Felt, Roll, State
from engine.records import Event, Record

RISKY = ("cheat", "skifter", "gambling")
"""The ways in which a failure or a wild 1 is caught."""
PREPARED_DIFFICULTY = 10
_SKILL_NAMES = {"force": "Sense", "prepared": "Perception"}


class Risk(Record):
    success: float
    caught: float


def change_difficulty(dice: int) -> int:
    return 5 + 5 * dice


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
def risk(code: Code, way: str, against: int | Code) -> Risk:
    """The exact chances of a roll against a difficulty, or against another roll."""
    if isinstance(against, Code):
        return Risk(skills.matches(code, against), 0.0)
    success = skills.meets(code, against)
    if way not in RISKY:
        return Risk(success, 0.0)
    success -= skills.meets_with(code, against, wild=1)
    return Risk(success, 1 - success)


class Judge:
    """Says what the throws of a change or a peek come to.

    Whatever happens, the table sees a change in one step only: the last.
    """

    def __init__(self, characters: Sequence[Character], ante: int) -> None:
        self.characters = characters
        self.ante = ante

    def thrown(self, state: State, faces: Dice) -> Sequence[Event]:
        seat = state.felt.seat
        attempt = state.screens[seat].attempt
        assert attempt
        if state.stage == "throw":
            return (Rethrew(seat, faces),)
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
        accused = (Accused(seat),) if screen.attempt.roll.faces[0] == 1 else ()
        return (Kept(seat, screen.after(throw)), *accused, Changed(seat, len(throw)))

    def has_skifter(self, felt: Felt, seat: int) -> bool:
        return self.characters[seat].skifter and not felt.lost_skifter[seat]

    def caught(self, felt: Felt) -> Caught:
        seat = felt.seat
        return Caught(seat, min(self.ante, felt.purses[seat]), self.has_skifter(felt, seat))

    def _outcome(
        self, state: State, attempt: Attempt, rolled: Rolled, before: Roll | None
    ) -> Sequence[Event]:
        seat, target = rolled.seat, attempt.target
        met = rolled.total >= attempt.difficulty
        wild_one = before is None and rolled.faces[0] == 1
        if attempt.way in RISKY and (wild_one or not met):
            return (Failed(seat, met), self.caught(state.felt))
        if target is not None:
            return (self._peek(state, target, met),)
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
        return (resisted, self._peek(state, target, attempt.roll.total >= total))

    def _peek(self, state: State, target: int, succeeded: bool) -> Event:
        seat = state.felt.seat
        return (
            Peeked(seat, target, state.screens[target].dice) if succeeded else Failed(seat, False)
        )
