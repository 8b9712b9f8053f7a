"""What a board is. A game declares its own in its `PARTS`.

A board draws a scene into four panels and turns actions into moves. It holds a cursor and a
selection, and nothing else. docs/playing.md lists what each key means in every game.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, ClassVar, Generic, Literal, NamedTuple

from engine.bots import GameRules
from engine.hosting.scenes import Scene
from engine.moves import Move
from engine.records import Record
from engine.rules import View
from engine.text import percent
from tui.board.actions import THROW, Play
from tui.drawing.actions import Action, ActionHandler
from tui.drawing.buttons import TALL, Button
from tui.drawing.dice import GIANT, HUGE, LARGE, SMALL
from tui.drawing.layout import Size, double_spaced, fit, grid, width_of
from tui.drawing.lines import Line, Part, line
from tui.words.wording import Shout

ROOMY = 34
"""From this many rows on, the tray has room for large dice and tall buttons."""
_VERY_ROOMY = 44
_TALLEST_LOG = 12
_SHORTEST_STACK = 8


class Shape(NamedTuple):
    """How the room is shared out, borders included. Table and Log take what is left."""

    top: int
    """The rows of Table and Bets."""
    tray: int
    bets: int
    """Columns."""
    stock: int
    """Columns."""


class Want(NamedTuple):
    """A panel's wish for rows, where the panels stand in one column."""

    panel: Literal["table", "bets", "tray", "stock", "log"]
    rows: int
    """Inside its border, and in the tray without the prompt and the buttons."""
    least: int | None = None
    """The fewest that are worth having, if that is less than `rows`."""


class Titles(Record):
    """What a game adds to its panels' titles: `Titles(stock="your hand")`."""

    table: str = ""
    bets: str = ""
    tray: str = ""
    stock: str = ""


def button_rows(room: Size) -> int:
    """How many of the tray's rows go to its buttons."""
    return TALL if room.height >= ROOMY else 1


class Board(ActionHandler[Move | None], ABC, Generic[GameRules, View]):
    """Draws one game's scenes into four panels, and turns actions into moves.

    Each panel's method gets the room inside its border. More lines than fit will scroll.
    """

    scene: Scene[View]
    hint_may_hide_stock: ClassVar[bool] = False
    """Whether a hint makes sense without Stock, and so may cover it as well as the log."""

    def __init__(self, rules: GameRules) -> None:
        self.rules = rules
        self.names = rules.names

    @property
    def view(self) -> View:
        return self.scene.view

    @property
    def is_abandoned(self) -> bool:
        return self.scene.turn is None and not self.scene.winners

    def beside_results(self) -> str:
        """The panel that shows how the game was won, and so stays: "table", "tray" or none."""
        return ""

    def show(self, scene: Scene[View]) -> None:
        """Draw this scene from now on. The selection lasts as long as the question does."""
        before: Scene[View] | None = getattr(self, "scene", None)
        self.scene = scene
        if before is None or (before.view, before.moves) != (scene.view, scene.moves):
            self.reset()

    def reset(self) -> None:
        """Forget the cursor and the selection."""

    def shape(self, room: Size) -> Shape:
        """Share the room, which is at least 80 by 22, among the panels."""
        seats, rows = len(self.names), button_rows(room)
        if room.height < ROOMY:
            tray = 9 + rows
            spare = room.height - tray
            top = max(spare // 2, min(seats + 3, spare - 5))
            return Shape(top, tray, max(28, room.width * 3 // 10), max(28, room.width * 3 // 10))
        die = GIANT if room.height >= _VERY_ROOMY and room.width >= 6 * GIANT.width + 9 else HUGE
        tray = die.height + 5 + rows
        spare = room.height - tray
        low = min(_TALLEST_LOG, spare // 2, max(5, spare - seats - 3))
        return Shape(spare - low, tray, max(28, room.width // 4), room.width // 2)

    def wants(self, width: int) -> Sequence[Want]:
        """What the panels want in a window too small for `shape`, the most needed first.

        A panel that gets no rows is left out. The pot and the viewer's purse are always shown.
        """
        return (
            Want("tray", SMALL.height + 1, 1),
            Want("table", len(self.names), 1),
            Want("log", 2, 1),
            Want("stock", 3, 1),
            Want("tray", LARGE.height + 1),
        )

    @abstractmethod
    def table(self, size: Size) -> Sequence[Line]: ...

    def table_alone(self, size: Size) -> Sequence[Line]:
        """Draw Table where there is no Bets beside it."""
        return self.table(size)

    @abstractmethod
    def tray(self, size: Size) -> Sequence[Line]:
        """Draw the Dice tray. `size` leaves out the prompt's line and the buttons' rows."""

    @abstractmethod
    def stock(self, size: Size) -> Sequence[Line]: ...

    def bets(self, size: Size) -> Sequence[Line]:
        """Draw the Bets panel: the pot, the forfeit and the purses."""
        staked = self.scene.coins.staked
        empty = "Pot paid out" if self.rules.price(self.rules.options) else "Playing for fun"
        if self.is_abandoned:
            staked, empty = 0, "Stakes returned"
        lines = [
            line(("Pot ", "soft"), (f"{staked:,}", "turn")) if staked else line((empty, "soft"))
        ]
        if (forfeit := self.rules.options.text("forfeit")) and len(self.names) + 2 <= size.height:
            lines.append(fit(line(("Forfeit ", "soft"), forfeit), size.width))
        return double_spaced(
            lines + self.purses(Size(size.width, size.height - len(lines))), size.height
        )

    def titles(self) -> Titles:
        return Titles()

    def buttons(self) -> Sequence[Button]:
        """The moves, at the foot of the tray: the same ones in the same order, whoever is to play.

        One is dimmed unless its action is among `actions` and is offered. Whenever the table
        waits for a throw or for "go on", that takes the place of the one whose key is space.
        """
        return (Button(THROW),)

    def odds_legend(self) -> str:
        """What the figures from `chance` are, for the foot of Table."""
        chances = self.scene.chances
        if not chances or self.scene.turn is None or all(each is None for each in chances.values):
            return ""
        return f"% is the chance {chances.of}{'' if chances.exact else ', ~ an estimate'}"

    def prompt(self) -> Line | None:
        """What the person who must choose is told. Asked only while `scene.moves` has any."""
        return None

    def is_offered(self, action: Action) -> bool:
        return not isinstance(action, Play) or action.move in self.scene.moves

    def perform(self, action: Action) -> Move | None:
        """The move that an action completes, if any. Raises IllegalMove to say why it did nothing.

        Like `actions`, it is called only while `scene.moves` has any.
        """
        return action.move if isinstance(action, Play) else None

    def suggest(self, move: Move) -> Action | None:
        """Pick a move's dice, and give the one action that then makes it, if there is one."""
        plays = (each for each in self.actions() if isinstance(each, Play))
        return next((each for each in plays if each.move == move), None)

    def final_shout(self) -> Shout | None:
        """Who has won the game, which counts for more than its last throw; None until it ends."""
        if self.scene.turn is not None:
            return None
        if self.is_abandoned:
            return Shout("ABANDONED", "bad")
        winner, *others = self.scene.winners
        words = "A shared win" if others else f"{self.names[winner]} wins"
        return Shout(f"★ {words} ★", "gold")

    def seat(self, seat: int) -> Line:
        """A seat's name, marked if it is to play or has won."""
        if seat in self.scene.winners:
            return line((f"★ {self.names[seat]}", "turn"))
        if seat == self.scene.turn:
            return line((f"▶ {self.names[seat]}", "shout.gold"))
        return line("  ", self.names[seat])

    def bot(self, seat: int) -> Part:
        return (self.scene.bots[seat] or "", "soft")

    def chance(self, seat: int) -> Part:
        """A seat's live chance, always five cells wide so that nothing jumps when it arrives."""
        if self.scene.turn is None or not self.rules.options.on("odds"):
            return ""
        chances = self.scene.chances
        value = chances.values[seat] if chances else None
        if chances is None or value is None:
            return " " * 5
        return (f"{'' if chances.exact else '~'}{percent(value)}".rjust(5), "soft")

    def purses(self, size: Size) -> list[Line]:
        return list(_purses(self.names, self.scene.coins.purses, size))


@lru_cache(maxsize=8)
def _purses(names: tuple[str, ...], purses: tuple[int, ...], size: Size) -> list[Line]:
    rows = [(name, (f"{purse:,}", "gold")) for name, purse in zip(names, purses, strict=True)]
    lines = grid(rows, "<>", size)
    room = size.width - width_of(lines) - 1
    if len(lines) < len(rows) or room < _SHORTEST_STACK:
        return lines
    richest = max(*purses, 1)
    stacks = (("●" * -(-purse * room // richest), "rail") for purse in purses)
    return [line(row, " ", stack) for row, stack in zip(lines, stacks, strict=True)]


AnyBoard = Board[Any, Any]
