"""Actions that boards share."""

from functools import cache

from engine.moves import Move
from tui.drawing.actions import Action, Legend

THROW = Action(key="space", label="throw", other_keys=("enter",))


class Play(Action):
    """Makes a move at once. An illegal one is tried all the same, for the rules to say why."""

    move: Move


class Pick(Action):
    """Picks one of a numbered row, such as the dice in the tray."""

    place: int


def pick(place: int) -> Pick:
    return Pick(place, key=str(place + 1))


@cache
def picks(count: int) -> tuple[Action, ...]:
    """The actions that pick among `count` things by digit, and their one footer entry."""
    digits = f"1-{count}" if count > 1 else "1"
    return (Legend(shown_as=digits, label="pick"), *map(pick, range(count)))


class TakesText(Legend):
    """Marks a handler that takes `Pasted` text and answers for every `Unbound` character."""


class Typing(TakesText):
    """Marks a field that is being typed in, so that the table leaves it the letter keys."""


class Pasted(Action):
    text: str
