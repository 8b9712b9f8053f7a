"""What a person can do on Sabacc's board."""

from engine.games.sabacc import offers
from tui.board.actions import Play
from tui.drawing.actions import Action, NextOrPrevious


class ChooseWay(Action):
    way: str


class NextSeat(Action):
    by: int


class Do:
    CHECK = Play(offers.CHECK, key="p", label="check")
    CALL = Play(offers.CALL, key="c", label="call")
    RAISE = Action(key="r", label="raise")
    CONFIRM_RAISE = Action(key="enter", label="raise")
    FOLD = Play(offers.FOLD, key="f", label="fold")

    PICK_ALL = Action(key="a", label="all")
    CLEAR = Action(key="escape", label="clear", shown_as="esc")
    NEXT_WAY = NextOrPrevious(1, key="tab", label="way")
    ROLL = Action(key="space", label="change", other_keys=("enter",))
    STAND = Play(offers.STAND, key="p", label="stand")

    KEEP = Action(key="p", label="keep", other_keys=("enter",))
    THROW_AGAIN = Play(offers.AGAIN, key="space", label="again")
    READY = Play(offers.READY, key="p", label="ready", other_keys=("space", "enter"))

    PEEK = Action(key="e", label="peek")
    NEXT_SEAT = NextSeat(1, key="right", label="seat", shown_as="←→")
    PREVIOUS_SEAT = NextSeat(-1, key="left")
    CONFIRM_PEEK = Action(key="enter", label="peek")

    UP = NextOrPrevious(-1, key="up")
    DOWN = NextOrPrevious(1, key="down")
    NEXT_THROW = NextOrPrevious(1, key="tab")
