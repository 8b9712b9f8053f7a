"""A hint. It stays until the next key, beside the dice that it speaks of."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from engine.errors import Refused
from engine.options import HINTS
from tui.app.table_parts.part import TablePart
from tui.app.views.actions import AtTable
from tui.app.widgets.jobs import start_job
from tui.client.table import Wait
from tui.drawing.actions import Action
from tui.drawing.layout import Size, hanging
from tui.drawing.lines import Line, line, wrapped
from tui.drawing.overlay import Inset

if TYPE_CHECKING:
    from tui.client.coaching import WordedHint


class HintPart(TablePart):
    answers_the_table = True
    _hint: "WordedHint | None" = None
    _moments = 0

    def begin_moment(self) -> None:
        self._hint = None
        self._moments += 1

    def before_action(self, action: Action) -> None:
        self._hint = None

    def takes_any_key(self) -> bool:
        return self._hint is not None

    def actions(self) -> Sequence[Action]:
        return (AtTable.HINT,) if self.client.wait is Wait.CHOICE else ()

    def is_offered(self, action: Action) -> bool:
        return self.client.game.options.on(HINTS.key)

    def perform(self, action: Action) -> None:
        start_job(self.screen, "hint", self._fetch)

    def inset(self) -> Inset | None:
        if not self._hint:
            return None
        view = self.screen.board_view
        wide = view.board.hint_may_hide_stock and not self.screen.roomy
        return Inset("Hint", partial(_draw, self._hint), wide)

    async def _fetch(self) -> None:
        from tui.client.coaching import worded

        client, moment = self.client, self._moments
        try:
            hint = await client.connection.hint()
        except Refused as reason:
            self.screen.refuse(reason)
            return
        if moment == self._moments:
            self._hint = worded(hint, client.rules, client.scene.view)
            self.screen.redraw()


def _draw(hint: "WordedHint", size: Size) -> list[Line]:
    """Draw a hint. If it must scroll, its footnote comes straight after the best move."""
    moves = [
        hanging(
            ("· ", "soft") if rank else ("★ ", "turn"),
            line((move, "strong" if rank else "turn"), (reason and f" {reason}", "soft")),
            size.width,
        )
        for rank, (move, reason) in enumerate(hint.moves)
    ]
    footnote = wrapped((hint.footnote, "soft"), size.width)
    fits = sum(map(len, moves)) + len(footnote) <= size.height
    moves.insert(len(moves) if fits else 1, footnote)
    return [each for lines in moves for each in lines]
