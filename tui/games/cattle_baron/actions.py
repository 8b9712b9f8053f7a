"""What a person can do on Cattle Baron's board."""

from engine.games.cattle_baron.choices import PASS
from engine.games.cattle_baron.cows import Cow
from tui.board.actions import Play
from tui.drawing.actions import Action, Legend, NextOrPrevious

HERD, STOCK = "herd", "stock"
"""Where a die may be chosen from."""


class ChooseCow(Action):
    place: str
    cow: Cow


class ChooseSeat(Action):
    seat: int


class ChooseColour(Action):
    colour: str


class NextRow(Action):
    by: int


class NextKind(Action, kw_only=True):
    """Goes to the next kind of move, and is labelled with that kind."""

    key: str = "tab"


class Do:
    NEXT = NextOrPrevious(1, key="right", label="choose", shown_as="←→")
    PREVIOUS = NextOrPrevious(-1, key="left")
    UP = NextRow(-1, key="up")
    DOWN = NextRow(1, key="down")
    SWITCH = Action(key="s", label="switch")
    SWISS = Action(key="w", label="Swiss")
    BY_FACE = Legend(shown_as="1-6", label="by face")
    CONFIRM = Action(key="enter", label="accept")
    PASS = Play(PASS, key="p", label="pass")
    THROW = Action(key="space")
    """Pressed again and again between the choices, so here it only says what to press."""
