"""The end of the evening: who is up, who pays whom, and the moments to watch again."""

from collections.abc import Sequence
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal

from engine.text import counted
from tui.app.screens.base import BaseScreen
from tui.app.styles import sheets
from tui.app.views import settlement
from tui.app.views.actions import Scroll
from tui.app.widgets.canvas import PanelView
from tui.client.moments import replay_of
from tui.client.table import TableClient
from tui.drawing.actions import Action, Common, Legend
from tui.drawing.border import Border
from tui.drawing.lines import Part
from tui.words import knockout

_PLAY_ON = Action(key="escape", label="back to the table", shown_as="esc")
_SCROLLING = (
    *(Scroll(-1, key="up"), Scroll(1, key="down")),
    *(Scroll(-5, key="pageup"), Scroll(5, key="pagedown")),
)


class SettlingScreen(BaseScreen):
    CSS_PATH = sheets("settling")

    def __init__(self, client: TableClient) -> None:
        super().__init__()
        self._client, self._ledger = client, client.connection.ledger()
        accounts = Border("The evening", "felt", footnote=f"in {self._ledger.currency}")
        self._panels = [
            PanelView(partial(draw, self._ledger), border, id=name)
            for name, draw, border in (
                ("accounts", settlement.draw_accounts, accounts),
                ("payments", settlement.draw_payments, Border("Who pays whom")),
                ("moments", settlement.draw_moments, Border("Best moments")),
            )
        ]

    def headline(self) -> tuple[str, Part]:
        if self._ledger.in_play:
            return "Settling up", ("as if this game were abandoned", "soft")
        if verdict := knockout.verdict(self._client.update.evening):
            return "Settling up", (verdict, "turn")
        return "Settling up", (f"after {counted(self._client.game.number, 'game')}", "soft")

    def body(self) -> ComposeResult:
        accounts, payments, moments = self._panels
        yield Horizontal(accounts, payments, id="books")
        if count := len(self._ledger.moments):
            moments.styles.height = 2 * count + 1 if self.roomy else count + 2
            yield moments

    def actions(self) -> Sequence[Action]:
        moments = settlement.replay_moment_actions(self._ledger)
        keys = f"1-{len(moments)}" if moments[1:] else "1"
        legend = [Legend(shown_as=keys, label="replay a moment")] if moments else []
        return (*legend, *moments, *_SCROLLING, _PLAY_ON, Common.LEAVE, Common.RULES)

    def perform(self, action: Action) -> None:
        match action:
            case settlement.ReplayMoment(moment):
                self.app.open_replay(replay_of(moment, self._client.connection))
            case Scroll(rows):
                for panel in self._panels:
                    panel.scroll_rows(rows)
            case Common.RULES:
                self.app.open_rules(None)
            case Common.LEAVE:
                self.app.go_back()
                self.app.leave_table()
            case _ if action == _PLAY_ON:
                self.app.go_back()
