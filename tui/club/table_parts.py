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
        self._told_of = _standing_of(client.update)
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
        if game.outcome or not (any(game.wagers) and self.client.is_under_way):
            return ()
        wagers = zip(game.names, game.wagers, strict=True)
        staked = "; ".join(f"{name}, {wager}" for name, wager in wagers if wager)
        return [cut((f"Wagered: {staked}", "gold"), width)]

    def perform(self, action: Action) -> None:
        from tui.club.evening_screen import EveningAtTable, EveningScreen

        self._evening = EveningScreen(EveningAtTable(self.client))
        self.screen.app.push_screen(self._evening)

    def _take_note(self, update: Update) -> None:
        """Bring an open evening's screen up to date when a game ends, or the evening is closed."""
        was, self._told_of = self._told_of, _standing_of(update)
        if self._evening and was != self._told_of:
            self._evening.call_later(self._evening.read_again)


def _standing_of(update: Update) -> object:
    game = update.evening.game
    return update.status.club, game.number, game.outcome is None
