"""A tavern game's board: the seats and their throws, the latest throw, and the one to beat."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar, Generic, NamedTuple, cast

from engine.records import replace
from engine.tavern.rules import AnyThrown, GameRules, State
from engine.text import listed, percent
from tui.board.board import ROOMY, Board, Shape
from tui.board.tavern.standings import Row, standings
from tui.drawing.dice import GIANT, HUGE, LARGE, SMALL, Die, draw_dice
from tui.drawing.layout import Size, beside, centred, double_spaced, fit, width_of
from tui.drawing.lines import BLANK, Line, Part, cells, line
from tui.drawing.numerals import numerals

_LARGE_TRAY = Size(110, 9)
"""A tray of this size has room for tall numerals."""


class ThrowCaption(NamedTuple):
    """The words for a throw, shown beside the dice."""

    figure: str
    remark: str
    ink: str = "strong"


class TavernBoard(Board[GameRules, State], Generic[GameRules, State, AnyThrown]):
    call_widths: ClassVar[tuple[int, int]] = (18, 32)
    """The columns beside the dice, in an ordinary tray and in a large one."""

    @property
    def shown(self) -> State:
        """The round that lies on the table."""
        return cast("State", self.view.finished or self.view)

    @abstractmethod
    def dice(self, throw: AnyThrown) -> list[Die]:
        """The dice of one throw, marked with what they mean."""

    @abstractmethod
    def result(self, seat: int) -> Line:
        """What a seat has made in the shown round, always in the same width."""

    @abstractmethod
    def call(self, throw: AnyThrown) -> ThrowCaption: ...

    def reset(self) -> None:
        self._leaders = self.rules.leaders(self.shown)

    def leaders(self) -> tuple[int, ...]:
        return self._leaders

    def heading(self, throw: AnyThrown) -> Part:
        return self.names[throw.seat]

    def in_tray(self, throw: AnyThrown) -> list[Die]:
        return self.dice(throw)

    def picture(self, throw: AnyThrown, *, tall: bool) -> list[Line]:
        call = self.call(throw)
        return numerals(call.figure, call.ink, tall=tall)

    def tray_rows(self) -> int:
        """How many rows the dice need on a small screen."""
        return LARGE.height

    def shape(self, room: Size) -> Shape:
        seats, usual = len(self.names), super().shape(room)
        if room.height >= ROOMY:
            return usual
        # Two columns of purses, under the pot and inside the border.
        least = max(7, -(-seats // 2) + 3)
        tray = min(self.tray_rows() + 4, room.height - least - 5)
        spare = room.height - tray
        top = max(least, spare // 2, min(seats + 3, spare - 6))
        crowded = seats + 3 > top or self.rules.options.text("forfeit")
        longest = width_of(self.purses(Size(usual.bets - 4, seats)))
        bets = usual.bets if crowded else min(usual.bets, max(20, longest + 8))
        return Shape(top, tray, bets, max(30, usual.stock))

    def seat(self, seat: int) -> Line:
        if seat in self.view.playing:
            return super().seat(seat)
        return line((f"✗ {self.names[seat]}", "faint"))

    def bot(self, seat: int) -> Part:
        """A seat's bot label, without the kind of bot: with no choices, all kinds play alike."""
        if self.scene.is_away(seat):
            return super().bot(seat)
        return ("bot" if self.scene.bots[seat] else "", "soft")

    def table(self, size: Size) -> Sequence[Line]:
        cup = self.rules.cup(self.rules.start())
        rows = [self._row(seat) for seat in self.rules.seats]
        return standings(rows, cup, self.rules.throws_a_turn, size)

    def tray(self, size: Size) -> Sequence[Line]:
        throw, tumble = self.shown.latest, self.scene.tumble
        if throw is None:
            return _draw_across(self._cup(), size, 0)
        is_large = size.width >= _LARGE_TRAY.width and size.height >= _LARGE_TRAY.height
        ordinary, large = self.call_widths
        beside_dice = Size(large if is_large else ordinary, size.height)
        gap = [BLANK] if is_large else []
        dice = self.in_tray(throw)
        picture, call = self.picture(throw, tall=is_large), self.call(throw)
        caption = [*picture, *gap, fit((call.remark, call.ink), beside_dice.width, "center")]
        if tumble:
            dice = [die if die.still else replace(die, ink="ivory") for die in dice]
            caption = [BLANK] * len(caption)
        heading = fit(line(self.heading(throw)), beside_dice.width, "center")
        caption = centred([heading, *gap, *caption], beside_dice)
        form = next((each for each in (GIANT, HUGE) if size.height > each.height), LARGE)
        room = min(size.width - beside_dice.width - 1, len(dice) * (form.width + 2) + 2)
        thrown = _draw_across(dice, Size(room, size.height), tumble)
        return centred(beside([thrown, caption]), Size(size.width, 0))

    def standing(self) -> str:
        """The heading for the best throw of the shown round: "To beat", "Winner" and so on."""
        if self.scene.winners:
            return "Winner"
        if self.is_abandoned:
            return "Abandoned"
        if self.view.finished:
            return "Tied" if len(self.leaders()) > 1 else "Last round"
        return "To beat"

    def big_figure(self, figure: str, notes: Sequence[Part], size: Size) -> list[Line]:
        """A figure in large numerals, with up to three short lines beside it."""
        drawn = numerals(figure or "-", "turn" if figure else "faint")
        room = size.width - width_of(drawn) - 2
        return beside([drawn, [fit(note, min(room, cells(note))) for note in notes]], 2)

    def holders(self, seats: Sequence[int], otherwise: str = "nothing yet") -> Part:
        names = listed(self.names[seat] for seat in seats)
        return (names, "strong") if names else (otherwise, "faint")

    def chance_note(self, chance: float, to: str) -> list[Line]:
        """The chance of a result on the next throw, as a line; none if odds are off."""
        if self.scene.turn is None or not self.rules.options.on("odds"):
            return []
        return [line((percent(chance), "good"), (f" to {to}", "soft"))]

    def _cup(self) -> tuple[Die, ...]:
        cup = self.rules.cup(self.rules.start())
        return tuple(Die(None, look="faded", sides=sides) for sides in cup)

    def _row(self, seat: int) -> Row:
        throws = tuple(tuple(self.dice(throw)) for throw in self.shown.turns[seat])
        if seat in self.shown.waiting and not throws and not self.is_abandoned:
            throws = (self._cup(),)
        mark = ("◂", "turn") if seat in self.leaders() else " "
        chances = self.scene.chances
        odds = (chances.values[seat] if chances else None) or 0.0
        result = line(self.result(seat), mark)
        return Row(self.seat(seat), throws, result, odds, self.chance(seat), self.bot(seat))


def _draw_across(dice: Sequence[Die], size: Size, tumble: int) -> list[Line]:
    """Draw the dice across the full width. Rows of one-line dice are double-spaced."""
    lines = [fit(each, size.width) for each in draw_dice(dice, size, tumble)]
    drawn = [each for each in lines if each.plain.strip()]
    return centred(double_spaced(drawn, size.height), size) if len(drawn) < SMALL.height else lines
