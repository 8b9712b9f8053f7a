"""The actions of Sabacc's board, a question that is asked, and the peek before any answer."""

from collections.abc import Sequence

from engine.bots import TurnOf
from engine.errors import IllegalMove
from engine.games.sabacc import offers
from engine.games.sabacc.attempts import Risk
from engine.games.sabacc.rules import SabaccRules
from engine.games.sabacc.state import View
from engine.moves import Move
from engine.text import capitalised, percent
from tui.board.actions import Play
from tui.drawing.actions import Action, ActionHandler, Common, NextOrPrevious
from tui.drawing.buttons import Button
from tui.drawing.layout import Size, fit
from tui.drawing.lines import Line, Part, clickable, line, wrapped
from tui.games.sabacc import naming

Turn = TurnOf[SabaccRules, View]

_LABELS = {
    "change": "Honest",
    "cheat": "Cheat",
    "skifter": "Skifter",
    "gambling": "Gambling",
    "force": "Force",
    "prepared": "Prepared",
}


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


class Question(ActionHandler["Move | Question | None"]):
    def __init__(self, turn: Turn) -> None:
        self.turn, self.rules, self.felt = turn, turn.rules, turn.view.felt
        self.screen = turn.view.screen(turn.seat)
        self.name = (self.rules.names[turn.seat], "turn")
        self.peeks = [m for m in turn.moves if isinstance(m, Move) and m.verb == "peek"]

    def menu(self, size: Size) -> Sequence[Line]:
        """What stands beside the dice."""
        raise NotImplementedError

    def prompt(self) -> Line:
        raise NotImplementedError

    def buttons(self) -> Sequence[Button]:
        """The question's own buttons; none unless they take the place of the usual ones."""
        return ()

    def is_offered(self, action: Action) -> bool:
        if isinstance(action, Play):
            return action.move in self.turn.moves
        return action != Do.PEEK or bool(self.peeks)

    def perform(self, action: Action) -> "Move | Question | None":
        """The move that an action makes, or the question that it leads to."""
        match action:
            case Play(move):
                return move
            case Do.PEEK if self.peeks:
                return Peeking(self)
            case Do.PEEK:
                raise IllegalMove("You have had your one peek at every seat that is still in.")
        return None

    def risk(self, move: Move) -> Risk:
        return self.rules.risk(self.turn.seat, move, self.screen.modifier)

    def _notes(self, size: Size, *notes: str) -> list[Line]:
        """The hand's name, over what the choices mean if there is room."""
        lines = [
            each for note in filter(None, notes) for each in wrapped((note, "soft"), size.width)
        ]
        hand = line((capitalised(naming.named(self.screen.dice)), "strong"))
        return [hand, *lines] if len(lines) < size.height else [hand]

    def _ways(self, heading: Part, moves: Sequence[Move], chosen: Move, size: Size) -> list[Line]:
        """Draw the exact chances of each way to make a change or a peek."""
        room = min(16, size.width - len(" works >99% caught"))
        lines = [line(fit(heading, room), (" Works Risk", "soft"))]
        for move in moves:
            risk, way = self.risk(move), _way(move)
            label = (f"▸{_LABELS[way]}", "turn") if move == chosen else f" {_LABELS[way]}"
            works = fit((percent(risk.success), "good"), 5, "right")
            row = line(fit(label, room + 1), works, " ", _hazard(risk, way))
            lines.append(clickable(row, ChooseWay(way)))
        if len(lines) <= size.height:
            return lines
        # The heading goes first, then the ways furthest from the chosen one. That is in the prompt.
        first = max(1, moves.index(chosen) + 2 - size.height)
        return lines[first : first + size.height] if size.height > 1 else []


class Peeking(Question):
    def __init__(self, before: Question) -> None:
        super().__init__(before.turn)
        self.before = before
        self.targets = list(dict.fromkeys(move.seat or 0 for move in self.peeks))
        self.ways = list(dict.fromkeys(map(_way, self.peeks)))
        self.target = self.targets[0]
        self.way = _way(min(self.peeks[: len(self.ways)], key=self._danger))

    def menu(self, size: Size) -> Sequence[Line]:
        moves = [move for move in self.peeks if move.seat == self.target]
        name = (self.rules.names[self.target], "strong")
        return self._ways(name, moves, self._move(), size)

    def buttons(self) -> Sequence[Button]:
        return [Button(each) for each in (Do.NEXT_SEAT, Do.NEXT_WAY, Do.CONFIRM_PEEK, Common.BACK)]

    def prompt(self) -> Line:
        risk = self.risk(self._move())
        what = (f"Peek at {self.rules.names[self.target]} {naming.WAYS[self.way]}", "turn")
        odds = naming.odds(risk, self.way)
        return line(what, ": ", (f"{odds}.", "bad" if risk.caught > 0.5 else "strong"))

    def actions(self) -> Sequence[Action]:
        choosing = (Do.NEXT_SEAT, Do.PREVIOUS_SEAT, Do.NEXT_WAY, Do.UP, Do.DOWN)
        return (*choosing, Do.CONFIRM_PEEK, Common.BACK)

    def is_offered(self, action: Action) -> bool:
        match action:
            case NextSeat():
                return len(self.targets) > 1
            case NextOrPrevious():
                return len(self.ways) > 1
        return True

    def perform(self, action: Action) -> Move | Question | None:
        match action:
            case Common.BACK:
                return self.before
            case Do.CONFIRM_PEEK:
                return self._move()
            case NextSeat(by):
                place = self.targets.index(self.target) + by
                self.target = self.targets[place % len(self.targets)]
            case _:
                self.way = way_after(action, self.ways, self.way)
        return None

    def _move(self) -> Move:
        return Move("peek", self.target, (self.way,))

    def _danger(self, move: Move) -> tuple[float, float]:
        risk = self.risk(move)
        return risk.caught, -risk.success


def _way(move: Move) -> str:
    return move.words[0] if move.words else move.verb


def _hazard(risk: Risk, way: str) -> Part:
    """The likelier risk, of being caught or accused. The question gives both in full."""
    if risk.caught > risk.accused:
        return (f"{percent(risk.caught)} caught", "bad")
    accused = naming.ACCUSED if way == "change" else risk.accused
    return (f"{percent(accused)} accused", "gold") if accused else ("none", "soft")


def way_after(action: Action, ways: Sequence[str], way: str) -> str:
    match action:
        case ChooseWay(clicked) if clicked in ways:
            return clicked
        case NextOrPrevious(by):
            return ways[(ways.index(way) + by) % len(ways)]
    return way
