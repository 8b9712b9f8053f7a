"""The wagers on a game, and the end of the evening."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from engine.hosting.updates import Update
from tui.client.table import TableClient
from tui.drawing.actions import Action
from tui.drawing.lines import Line, cut, wrapped
from tui.widgets.actions import AtTable
from tui.widgets.board_screen import BoardScreen
from tui.widgets.table_part import TablePart

if TYPE_CHECKING:
    from tui.club.evening_screen import EveningScreen

_IN_PLAY = Action(label=AtTable.END_THE_EVENING.label)
_MOST_NEWS = 4


class MoneyPart(TablePart):
    def __init__(self, screen: BoardScreen, client: TableClient) -> None:
        super().__init__(screen, client)
        self._evening: EveningScreen | None = None
        self._news = client.update.status.club
        client.watchers.append(self._take_note)

    def actions(self) -> Sequence[Action]:
        if self.client.update.evening.run:
            return ()
        return (AtTable.END_THE_EVENING if self.client.game.outcome else _IN_PLAY,)

    def notices(self, width: int) -> Sequence[Line]:
        game, news = self.client.game, self.client.update.status.club
        if news and news.games == game.number:
            from tui.club import words

            told = words.news(news)
            told = told if len(told) <= _MOST_NEWS else [told[0], "Press e for who pays whom."]
            return wrapped((" ".join(told), "gold"), width)
        if game.outcome or not any(game.wagers):
            return ()
        wagers = zip(game.names, game.wagers, strict=True)
        staked = "; ".join(f"{name}, {wager}" for name, wager in wagers if wager)
        return [cut((f"Wagered: {staked}", "gold"), width)]

    def perform(self, action: Action) -> None:
        from tui.club.evening_screen import EveningAtTable, EveningScreen

        self._evening = EveningScreen(EveningAtTable(self.client))
        self.screen.app.push_screen(self._evening)

    def _take_note(self, update: Update) -> None:
        """Bring an open evening's screen up to date when somebody else closes the evening."""
        if update.status.club is not self._news:
            self._news = update.status.club
            if self._evening:
                self._evening.call_later(self._evening.read_again)
