"""The actions of the table and the replay, which their parts and logs also offer."""

from engine.hosting.commands import ComeBack, Command, StepAway
from engine.hosting.updates import Update
from tui.board.actions import THROW
from tui.drawing.actions import Action, Legend, Step


class Scroll(Action):
    rows: int


class GoToStep(Action):
    step: int


class GoToGame(Action):
    number: int


class ChangeSpeed(Action):
    by: int


class Give(Action):
    """A command that needs no more asking."""

    command: Command


class BuyInFor(Action):
    name: str


class AtTable:
    GO_ON = Action(key="space", label="go on", other_keys=("enter",))
    HIDE = Action(key="space", label="hide", other_keys=("enter",))
    LIFT_CURTAIN = Action(key="enter", label="show my dice")
    THROW = THROW
    HINT = Action(key="h", label="hint")
    UNDO = Action(key="u", label="undo")
    REDO = Action(key="z", label="redo", other_keys=("ctrl+y",))
    ABANDON = Action(label="abandon the game")
    TYPE_ORDER = Action(key=":", label="command")
    RETRY = Action(key="enter", label="retry")
    SAVE_ELSEWHERE = Action(key="e", label="save elsewhere")

    PLAY_AGAIN = Action(key="y", label="again")
    NEXT_GAME = Action(key="g", label="next game")
    REPLAY = Action(key="w", label="replay")
    REVIEW = Action(key="v", label="review")
    LEARN = Action(key="k", label="learn from mistakes")
    SHOW_RESULTS = Action(key="space", label="results", other_keys=("enter",))
    SHOW_BOARD = Action(key="space", label="board", other_keys=("enter", "escape"))


class InReplay:
    STEPS = Legend(shown_as="←→", label="step")
    PREVIOUS_STEP = Step(-1, key="left", shown_as="←")
    NEXT_STEP = Step(1, key="right", shown_as="→")
    PREVIOUS_CHAPTER = Action(key="up", shown_as="↑")
    NEXT_CHAPTER = Action(key="down", shown_as="↓")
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


def seat_actions(update: Update) -> list[Action]:
    """Stepping away, coming back, buying in and abandoning, as far as this role may."""
    role, game = update.role, update.evening.game
    knockout = update.evening.knockout
    may_buy = knockout is None or bool(knockout.winners)
    actions: list[Action] = []
    for player in update.evening.seated:
        name = player.name
        if not (role.owner or name in role.seats):
            continue
        if player.stand_in:
            key = "i" if name in role.seats and not any(each.key for each in actions) else ""
            actions.append(Give(ComeBack(name), key=key, label=f"{name} is here"))
        elif not player.bot:
            actions.append(Give(StepAway(name), label=f"away: a bot plays for {name}"))
            expert = StepAway(name, "expert")
            actions.append(Give(expert, label=f"away: an expert plays for {name}"))
        if may_buy and (game.outcome or game.rules.takes_buy_ins or name not in game.names):
            actions.append(BuyInFor(name, label=f"buy in for {name}"))
    return [*actions, AtTable.ABANDON] if role.owner and not game.outcome else actions
