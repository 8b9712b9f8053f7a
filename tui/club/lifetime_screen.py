"""One player's season: coins over time, head to head, and each game."""

import asyncio
from collections.abc import Sequence

from engine.evening.fame import HallOfFame, Lifetime
from engine.study.grades import ReportCard
from engine.text import counted
from tui.club import fame
from tui.club.grades import PlayerGrades
from tui.drawing.actions import Action, Common
from tui.drawing.charts import Series, line_chart
from tui.drawing.layout import Size, beside, columns, fit, width_of
from tui.drawing.lines import BLANK, Line, Part, line, wrapped
from tui.widgets.jobs import start_job
from tui.widgets.pages import PageScreen
from tui.words.phrases import signed

_NARROWEST_CHART = 34
_GAP = 4
_SHORTEST_BLOCK = 8
_SECONDS_BETWEEN_CHARTS = 0.5


def draw_player_summary(player: Lifetime, size: Size) -> list[Line]:
    """Draw a player's chart, and beside it as many of the tables as there is room for."""
    blocks: list[Sequence[Line]] = []
    room = size.width
    for heading, rows in ((fame.HEAD_TO_HEAD, fame.head_to_head), (fame.BY_GAME, fame.by_game)):
        spare = room - _GAP - _NARROWEST_CHART * (len(blocks) + 1)
        if spare >= len("  ".join(heading)):
            block = table(heading, rows(player), Size(spare, size.height))
            blocks.append(block)
            room -= width_of(block) + _GAP
    return beside([coins_chart(player, Size(room, size.height)), *blocks], _GAP)


def coins_chart(player: Lifetime, size: Size) -> list[Line]:
    caption = fit((f"Coins over {counted(player.played, 'game')}", "soft"), size.width, "right")
    bounds = min(player.gains), max(player.gains)
    plot = Size(size.width, max(2, size.height - 1))
    return [caption, *line_chart((Series(player.gains, "edge.gold"),), bounds, plot, _coins)]


def grade_chart(scores: tuple[float, ...], size: Size) -> list[Line]:
    caption = fit((f"Grade over {counted(len(scores), 'game')}", "soft"), size.width, "right")
    plot = Size(size.width, max(2, size.height - 1))
    return [caption, *line_chart((Series(scores, "edge.cyan"),), (0, 100), plot, "{:.0f}".format)]


def long_table(heading: Sequence[str], rows: Sequence[Sequence[str]], width: int) -> list[Line]:
    """Draw a table with every row, carried on side by side when there are many."""
    head, *lines = table(heading, rows, Size(width, len(rows) + 1))
    blocks = max(1, (width + _GAP) // (head.width + _GAP))
    height = max(_SHORTEST_BLOCK, -(-len(lines) // blocks))
    return beside([[head, *lines[at : at + height]] for at in range(0, len(lines), height)], _GAP)


def table(heading: Sequence[str], rows: Sequence[Sequence[str]], size: Size) -> list[Line]:
    """Draw a table. Rows beyond the height are replaced by their count."""
    shown = rows if len(rows) < size.height else rows[: max(0, size.height - 2)]
    cells: list[Sequence[Part]] = [[(each, "soft") for each in heading], *shown]
    lines = columns(cells, "<>>>", size.width, gap=2)
    more = len(rows) - len(shown)
    return [*lines, line((f"and {more:,} more", "soft"))] if more else lines


def section(title: str, lines: Sequence[Line]) -> list[Line]:
    return [BLANK, line((title, "turn")), *lines] if lines else []


def _coins(value: float) -> str:
    return signed(round(value))


class LifetimeScreen(PageScreen):
    def __init__(self, hall: HallOfFame, player: Lifetime) -> None:
        super().__init__(f"Season · {player.name}")
        self._hall, self._player = hall, player
        self._cards: Sequence[ReportCard] = []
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
        summary = fame.lifetime(player)
        if self._cards:
            summary += f" Grade: {fame.grade(self._cards)}"
        games = section("By game", long_table(fame.BY_GAME, fame.by_game(player), width))
        rivals = long_table(fame.HEAD_TO_HEAD, fame.head_to_head(player), width)
        rivals = section("Head to head", rivals)
        records = section("Records", self._records(width))
        if width_of(games) + _GAP + width_of(rivals) <= width:
            tables = [*beside([games, rivals], _GAP), *records]
        else:
            tables = [*games, *records, *rivals]
        return [*wrapped(summary, width), BLANK, *self._charts(width), *tables]

    def _charts(self, width: int) -> list[Line]:
        height = self.app.size.height // 3
        scores = tuple(fame.grades(self._cards).values())
        if len(scores) < 2:
            return coins_chart(self._player, Size(width, height))
        half = Size(max(1, (width - _GAP) // 2), height)
        grades = grade_chart(scores, half)
        return beside([coins_chart(self._player, half), grades], _GAP)

    def _records(self, width: int) -> list[Line]:
        lines = []
        for best in self._hall.records_of(self._player):
            title = f"{fame.record(best)}: "
            lines += wrapped(line((title, "soft"), best.feat.sentence), width)
        return lines

    async def _grade(self) -> None:
        """Show the player's known grades at once, and the others as their games are reviewed."""
        own = await asyncio.to_thread(PlayerGrades, self._hall, self._player)

        def show(*, finished: bool = False) -> None:
            self._ungraded = 0 if finished else len(own.ungraded)
            self.redraw_bars()
            if (cards := own.cards) != self._cards:
                self._cards = cards
                self.draw_again()

        show()
        ticker = self.set_interval(_SECONDS_BETWEEN_CHARTS, show)
        await own.grade()
        ticker.stop()
        show(finished=True)
