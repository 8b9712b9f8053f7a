"""One player's page of the hall of fame."""

import sys
from collections.abc import Sequence

from engine.fame import Lifetime
from tui.app.screens.pages import PageScreen
from tui.app.views.fame import coins_chart, section, table
from tui.drawing.actions import Action, Common
from tui.drawing.layout import Size, beside, width_of
from tui.drawing.lines import BLANK, Line, line, wrapped
from tui.host.fame import Fame
from tui.words import fame as words

_GAP = 6


class LifetimeScreen(PageScreen):
    def __init__(self, fame: Fame, player: Lifetime) -> None:
        super().__init__(f"Hall of fame · {player.name}")
        self._hall, self._player = fame.hall, player

    def actions(self) -> Sequence[Action]:
        return (*super().actions(), Common.RULES)

    def perform(self, action: Action) -> None:
        if action == Common.RULES:
            self.app.open_rules(None)
        else:
            super().perform(action)

    def draw(self, width: int) -> Sequence[Line]:
        player, endless = self._player, Size(width, sys.maxsize)
        games = section("By game", table(words.BY_GAME, words.by_game(player), endless))
        rivals = section(
            "Head to head", table(words.HEAD_TO_HEAD, words.head_to_head(player), endless)
        )
        side_by_side = width_of(games) + _GAP + width_of(rivals) <= width
        records = [
            each
            for best in self._hall.records_of(player)
            for each in wrapped(
                line(
                    (f"{words.title(best.game)}, {best.feat.title.lower()}: ", "soft"),
                    best.feat.sentence,
                ),
                width,
            )
        ]
        return [
            *wrapped(words.lifetime(player), width),
            BLANK,
            *coins_chart(player, Size(width, self.app.size.height // 3)),
            *(beside([games, rivals], _GAP) if side_by_side else [*games, *rivals]),
            *section("Records", records),
        ]
