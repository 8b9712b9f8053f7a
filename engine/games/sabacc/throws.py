"""The throws that Sabacc asks for, each with its purpose for whoever types real dice."""

from collections.abc import Sequence
from functools import lru_cache

from engine.games.sabacc import attempts
from engine.games.sabacc.hands import Dice
from engine.games.sabacc.skills import Character
from engine.games.sabacc.state import State
from engine.rules import Throw
from engine.text import spaced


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
        dice = attempts.skill(characters[seat], attempt.way).dice
        return hidden(seat, dice, name, attempts.skill_name(attempt.way), roll=True)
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
