"""One player's page of the hall of fame."""

import asyncio
from collections.abc import Sequence

from engine.fame import Lifetime
from engine.grades import ReportCard
from engine.text import counted, folded
from tui.app.screens.pages import PageScreen
from tui.app.views.fame import coins_chart, grade_chart, long_table, section
from tui.app.widgets.jobs import start_job
from tui.drawing.actions import Action, Common
from tui.drawing.layout import Size, beside, width_of
from tui.drawing.lines import BLANK, Line, Part, line, wrapped
from tui.host.fame import Fame
from tui.host.grades import Gradebook
from tui.words import fame as words

_GAP = 4
_SECONDS_BETWEEN_CHARTS = 0.5


class LifetimeScreen(PageScreen):
    def __init__(self, fame: Fame, player: Lifetime) -> None:
        super().__init__(f"Hall of fame · {player.name}")
        self._hall, self._player = fame.hall, player
        self._cards: Sequence[ReportCard] = ()
        self._ungraded = 0

    def headline(self) -> tuple[str, Part]:
        grading = f"grading {counted(self._ungraded, 'more game')}…" if self._ungraded else ""
        return super().headline()[0], (grading, "soft")

    def on_mount(self) -> None:
        start_job(self, "grades", self._grade)

    def actions(self) -> Sequence[Action]:
        return (*super().actions(), Common.RULES)

    def perform(self, action: Action) -> None:
        if action == Common.RULES:
            self.app.open_rules(None)
        else:
            super().perform(action)

    def draw(self, width: int) -> Sequence[Line]:
        player = self._player
        summary = words.lifetime(player)
        if self._cards:
            summary += f" Grade: {words.grade(self._cards)}"
        games = section("By game", long_table(words.BY_GAME, words.by_game(player), width))
        rivals = long_table(words.HEAD_TO_HEAD, words.head_to_head(player), width)
        rivals = section("Head to head", rivals)
        records = section("Records", self._records(width))
        if width_of(games) + _GAP + width_of(rivals) <= width:
            tables = [*beside([games, rivals], _GAP), *records]
        else:
            tables = [*games, *records, *rivals]
        return [*wrapped(summary, width), BLANK, *self._charts(width), *tables]

    def _charts(self, width: int) -> list[Line]:
        height = self.app.size.height // 3
        if len(self._cards) < 2:
            return coins_chart(self._player, Size(width, height))
        half = Size(max(1, (width - _GAP) // 2), height)
        grades = grade_chart(words.grades(self._cards), half)
        return beside([coins_chart(self._player, half), grades], _GAP)

    def _records(self, width: int) -> list[Line]:
        lines = []
        for best in self._hall.records_of(self._player):
            title = f"{words.title(best.game)}, {best.feat.title.lower()}: "
            lines += wrapped(line((title, "soft"), best.feat.sentence), width)
        return lines

    async def _grade(self) -> None:
        """Show the player's known grades at once, and the others as their games are reviewed."""
        book = await asyncio.to_thread(Gradebook)
        wanted = [each for each in book.ungraded if each.mark in self._player.marks]

        def show(*, finished: bool = False) -> None:
            self._ungraded = 0 if finished else sum(each.mark not in book.cards for each in wanted)
            self.redraw_bars()
            if (cards := book.by_player().get(folded(self._player.name), ())) != self._cards:
                self._cards = cards
                self.draw_again()

        show()
        ticker = self.set_interval(_SECONDS_BETWEEN_CHARTS, show)
        await book.grade(games=wanted)
        ticker.stop()
        show(finished=True)
