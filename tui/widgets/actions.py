"""The actions of the table and the replay, which their parts and logs also offer."""

from engine.hosting.commands import PlayAgain, Redo, StartGame, Undo
from tui.board.actions import THROW
from tui.drawing.actions import Action, Legend, NextOrPrevious


class Scroll(Action):
    rows: int


class GoToStep(Action):
    step: int


class GoToGame(Action):
    number: int


class ChangeSpeed(Action):
    by: int


class AtTable:
    GO_ON = Action(key="space", label="go on", other_keys=("enter",))
    HIDE = Action(key="space", label="hide", other_keys=("enter",))
    THROW = THROW
    HINT = Action(key="h", label="hint")
    UNDO = Action(key=Undo.key, label=Undo.word)
    REDO = Action(key=Redo.key, label=Redo.word, other_keys=("ctrl+y",))
    RETRY = Action(key="enter", label="retry")
    SAVE_ELSEWHERE = Action(key="e", label="save elsewhere")

    PLAY_AGAIN = Action(key=PlayAgain.key, label=PlayAgain.word)
    NEXT_GAME = Action(key=StartGame.key, label="next game")
    TO_THE_ROAD = Action(key=PlayAgain.key, label="the road")
    END_THE_EVENING = Action(key="e", label="end the evening")
    REPLAY = Action(key="w", label="replay")
    REVIEW = Action(key="v", label="review")
    LEARN = Action(key="k", label="learn from mistakes")
    SHOW_RESULTS = Action(key="space", label="results", other_keys=("enter",))
    SHOW_BOARD = Action(key="space", label="board", other_keys=("enter", "escape"))


class InReplay:
    STEPS = Legend(shown_as="←→", label="step")
    PREVIOUS_STEP = NextOrPrevious(-1, key="left", shown_as="←")
    NEXT_STEP = NextOrPrevious(1, key="right", shown_as="→")
    PREVIOUS_CHAPTER = Action(key="up", shown_as="↑")
    NEXT_CHAPTER = Action(key="down", shown_as="↓")
    SCROLL_UP = Scroll(-1, key="up")
    SCROLL_DOWN = Scroll(1, key="down", label="scroll", shown_as="↑↓")
    START = Action(key="home")
    END = Action(key="end")
    TYPE_NUMBER = Legend(shown_as="0-9", label="go to")
    GO_TO_NUMBER = Action(key="enter")

    PLAY = Action(key="space", label="play")
    PAUSE = Action(key="space", label="pause")
    FASTER = ChangeSpeed(1, key="+", label="faster", other_keys=("=",))
    SLOWER = ChangeSpeed(-1, key="-", label="slower")

    NEXT_VIEW = Action(key="tab", label="view")
    REVEAL = Action(key="a", label="reveal all")
    CONCEAL = Action(key="a", label="hide again")
    NEXT_MISTAKE = Action(key="m", label="mistake")
    REVIEW = Action(key="v", label="review")
    LEARN = AtTable.LEARN
    PLAY_ON = Action(key="o", label="play on")
    GAMES = Action(key="g", label="games")
    CANCEL = Action(key="escape", label="cancel", shown_as="esc")
    CLOSE = Action(key="escape", label="close", shown_as="esc")
    ESCAPE = Action(key="escape")
