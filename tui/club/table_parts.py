"""The wagers on a game, and the end of the evening."""

from collections.abc import Sequence

from tui.drawing.actions import Action
from tui.drawing.lines import Line, cut
from tui.widgets.table_part import TablePart

END_THE_EVENING = Action(key="e", label="end the evening")
_IN_PLAY = Action(label=END_THE_EVENING.label)


class MoneyPart(TablePart):
    def actions(self) -> Sequence[Action]:
        return (END_THE_EVENING if self.client.game.outcome else _IN_PLAY,)

    def notices(self, width: int) -> Sequence[Line]:
        game = self.client.game
        if game.outcome or not any(game.wagers):
            return ()
        wagers = zip(game.names, game.wagers, strict=True)
        staked = "; ".join(f"{name}, {wager}" for name, wager in wagers if wager)
        return [cut((f"Wagered: {staked}", "gold"), width)]

    def perform(self, action: Action) -> None:
        from tui.club.settling_screen import SettlingScreen

        self.screen.app.push_screen(SettlingScreen(self.client))
