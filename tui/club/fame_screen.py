"""The season: everyone ranked, and the records, each a key away from its replay."""

from collections.abc import Sequence
from functools import partial

from rich.cells import cell_len
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import DataTable, Label

from engine.evening.fame import HallOfFame, Lifetime, Ranking
from engine.evening.season import Season
from engine.text import counted
from tui.club import fame as words
from tui.club import season_questions as pickers
from tui.club import seasons
from tui.club.lifetime_screen import LifetimeScreen, draw_player_summary
from tui.club.saved import Fame
from tui.drawing.actions import Action, Common, Legend, NextOrPrevious
from tui.drawing.bars import button
from tui.drawing.layout import Size, centred
from tui.drawing.lines import Line, Part, line
from tui.drawing.panel import Border
from tui.widgets.base_screen import CLOSE, BaseScreen
from tui.widgets.canvas import PanelView
from tui.widgets.menu import RowTable
from tui.widgets.styles import sheets

_FRAME = 5
"""The cells that the ranking's border, padding and scroll bar take."""
_BORDER_AND_HEADING = 3
_NARROWEST_WORDS = 12

_WATCH = Action(key="enter", label="watch it", other_keys=("w",))
_COLUMNS_FOR_DETAILS, _COLUMNS_FOR_SENTENCES = 60, 120


class Do:
    PLAYER = Action(key="enter", label="player")
    RECORDS = Action(key="r", label="records")
    EXPORT = Action(key="x")
    PERIOD = Action(key="p")
    GAME = Action(key="g")
    CURRENCY = Action(key="c")
    SORT = Legend(shown_as="←→", label="sort")
    SORT_LEFT = NextOrPrevious(-1, key="left")
    SORT_RIGHT = NextOrPrevious(1, key="right")
    REVERSE = Action(key="v", label="reverse")


class FameScreen(BaseScreen):
    CSS_PATH = sheets("boxes", "lists")

    def __init__(self, fame: Fame) -> None:
        super().__init__()
        self._rows = RowTable(id="ranking")
        self._glance = PanelView(self._draw_glance, Border(), id="glance")
        self._choices = PanelView(self._draw_choices, id="season")
        self._notice = Label(id="notice", markup=False)
        self._rows.display = self._notice.display = False
        self._fame, self._hall = fame, fame.hall(Season())
        self._ranking: Ranking | None = None
        self._ranked: list[Lifetime] = []
        self._order, self._reversed = words.USUAL_ORDER, False
        self._orders = list(words.ORDERS)
        """The columns to sort by that there is room to show."""
        self._laid_out_for = 0

    def headline(self) -> tuple[str, Part]:
        has_room = self.app.size.width >= _COLUMNS_FOR_DETAILS
        return "Season", (words.totals(self._ranking) if self._ranking and has_room else "", "soft")

    def body(self) -> ComposeResult:
        yield from (self._choices, self._rows, self._glance, self._notice)

    def on_mount(self) -> None:
        self._show()

    def on_resize(self) -> None:
        self._fit_choices()
        if self._ranked and self._laid_out_for != self.app.size.width:
            self._rank(self._chosen)

    def actions(self) -> Sequence[Action]:
        sorting = (Do.SORT, Do.SORT_LEFT, Do.SORT_RIGHT, Do.REVERSE)
        on_rows = (Do.PLAYER, Do.RECORDS) if self._ranked else ()
        return (*on_rows, CLOSE, *(sorting if on_rows else ()), *self._pickers(), Common.RULES)

    def perform(self, action: Action) -> None:
        match action:
            case NextOrPrevious(by):
                at = self._orders.index(self._order) + by
                self._sort(self._orders[at % len(self._orders)])
            case Do.REVERSE:
                self._sort(self._order)
            case Do.PLAYER:
                self.app.push_screen(LifetimeScreen(self._hall, self._chosen))
            case Do.RECORDS:
                self.app.push_screen(RecordsScreen(self._fame, self._hall))
            case Do.PERIOD:
                self.app.push_screen(pickers.ask_period(self._season, self._choose))
            case Do.GAME:
                self.app.push_screen(pickers.ask_game(self._fame, self._season, self._choose))
            case Do.CURRENCY:
                self.app.push_screen(pickers.ask_currency(self._fame, self._season, self._choose))
            case Do.EXPORT:
                self.app.push_screen(pickers.ask_export(self._hall, self._tell))
            case Common.RULES:
                self.app.open_rules(None)
            case _:
                super().perform(action)

    def on_key(self, event: events.Key) -> None:
        if event.key == Do.PLAYER.key:
            # The table's own binding would open the page a second time.
            event.stop()

    def on_data_table_header_selected(self, event: DataTable.HeaderSelected) -> None:
        if event.column_key.value in self._orders:
            self._sort(str(event.column_key.value))

    def on_data_table_row_highlighted(self) -> None:
        self._glance.panel.border = Border(self._chosen.name if self._ranked else "")
        self._glance.redraw()

    def on_data_table_row_selected(self) -> None:
        """Open the player's page, on a click on the row that is already chosen."""
        if self.app.screen is self:
            self.attempt(partial(self.perform, Do.PLAYER))

    @property
    def _chosen(self) -> Lifetime:
        return self._ranked[self._rows.cursor_row]

    @property
    def _season(self) -> Season:
        return self._hall.season

    def _choose(self, season: Season) -> None:
        self._hall = self._fame.hall(season)
        self._show()

    def _show(self) -> None:
        """Show the season. Of several currencies, the most played is ranked until one is chosen."""
        ranking = self._ranking = next(iter(self._hall.rankings), None)
        self._ranked, self._rows.display = [], bool(ranking)
        if ranking:
            if self._order not in ("Player", *(each.heading for each in words.columns_of(ranking))):
                self._order = words.USUAL_ORDER
            # Left to `auto`, a table that is filled as it appears can stay without a row.
            self._rows.styles.height = len(ranking.players) + _BORDER_AND_HEADING
            self._rows.border_subtitle = words.unplaced(ranking)
            self._rank(None)
            self._rows.focus()
        self.on_data_table_row_highlighted()
        self._tell(self._fame.notice)
        self._fit_choices()
        self.redraw_bars()

    def _tell(self, text: str) -> None:
        self._notice.update(Content(text))
        self._notice.display = bool(text)

    def _pickers(self) -> dict[Action, str]:
        """The buttons above the ranking: each choice as it stands, and the export."""
        if not self._fame.history.contests:
            return {}
        season = self._season
        choices = {Do.PERIOD: seasons.period(season), Do.GAME: seasons.game_title(season.game)}
        if len(self._fame.history.currencies) > 1:
            currency = self._ranking.currency if self._ranking else season.currency
            choices[Do.CURRENCY] = f"in {currency or 'any currency'}"
        return choices | ({Do.EXPORT: "export CSV"} if self._ranked else {})

    def _fit_choices(self) -> None:
        self._choices.styles.height = len(self._draw_choices(Size(*self.app.size)))
        self._choices.redraw()

    def _draw_choices(self, size: Size) -> Sequence[Line]:
        rows = [line()]
        for action, text in self._pickers().items():
            if rows[-1].width + (drawn := line(" ", button(action, text), " ")).width > size.width:
                rows.append(line())
            rows[-1] = line(rows[-1], drawn)
        return rows

    def _sort(self, order: str) -> None:
        """Sort by a column, or reverse the order if it is already sorted by that one."""
        self._order, self._reversed = order, order == self._order and not self._reversed
        self._rank(None)

    def _rank(self, keeping: Lifetime | None) -> None:
        assert self._ranking
        places = words.ranked(self._ranking, self._order)
        places = places[::-1] if self._reversed else places
        self._ranked = [player for _, player in places]
        cells = {
            "#": [Text(words.place(place), "dim", justify="right") for place, _ in places],
            "Player": [_name(player) for player in self._ranked],
        }
        for column in words.columns_of(self._ranking):
            style = "bold" if column.heading == self._order else ""
            cells[column.heading] = [
                Text(column.text(player), style, justify="right") for player in self._ranked
            ]
        widths = self._widths(cells)
        self._orders = [heading for heading in widths if heading in words.ORDERS]
        self._rows.clear(columns=True)
        for heading, width in widths.items():
            self._rows.add_column(self._heading(heading), width=width, key=heading)
        self._rows.add_rows(zip(*(cells[heading] for heading in widths), strict=True))
        if keeping:
            self._rows.move_cursor(row=self._ranked.index(keeping))

    def _widths(self, cells: dict[str, list[Text]]) -> dict[str, int]:
        """Each column's width. A narrow screen drops the last columns; a wide one spreads them."""
        self._laid_out_for = self.app.size.width
        widths = {
            heading: max(len(heading) + 1, *(cell_len(cell.plain) for cell in column))
            for heading, column in cells.items()
        }

        def spare() -> int:
            return self._laid_out_for - _FRAME - sum(widths.values()) - 2 * len(widths)

        for column in words.COLUMNS[:0:-1]:
            if spare() < 0 and column.heading != self._order:
                widths.pop(column.heading, None)
        more = max(0, spare()) // (len(widths) - 1)
        return {head: width + (0 if head == "#" else more) for head, width in widths.items()}

    def _heading(self, heading: str) -> Text:
        is_name = heading == "Player"
        if heading != self._order:
            return Text(heading, justify="left" if is_name else "right")
        if is_name:
            return Text(f"{heading}{'▼' if self._reversed else '▲'}", "bold")
        return Text(f"{'▲' if self._reversed else '▼'}{heading}", "bold", justify="right")

    def _draw_glance(self, size: Size) -> Sequence[Line]:
        if not self._ranked:
            return centred([line(words.nothing_in(self._season))], size)
        return draw_player_summary(self._chosen, size)


def _name(player: Lifetime) -> Text:
    return Text.assemble(player.name, (" bot" if player.is_bot else "", "dim"), no_wrap=True)


def _record_cell(column: str, text: str) -> Text:
    style = "bold" if column in ("Game", "Best") else ""
    if column == "Best":
        return Text(text, style, justify="right")
    return Text(text, style, no_wrap=True, overflow="ellipsis")


class RecordsScreen(BaseScreen):
    CSS_PATH = sheets("boxes", "lists")

    def __init__(self, fame: Fame, hall: HallOfFame) -> None:
        super().__init__()
        self._fame, self._records = fame, hall.records
        self._rows = RowTable(id="records")
        self._details = Label("No record has been set yet.", id="record", classes="box")

    def headline(self) -> tuple[str, Part]:
        return "Season · Records", (counted(len(self._records), "record"), "soft")

    def body(self) -> ComposeResult:
        yield from (self._rows, self._details)

    def on_resize(self) -> None:
        records, width, chosen = self._records, self.app.size.width, self._rows.cursor_row
        self._rows.clear(columns=True)
        titles = [words.rules_of(best) for best in records]
        columns = {
            "Game": [
                "" if title == above else title
                for title, above in zip(titles, ["", *titles], strict=False)
            ],
            "Record": [words.kind_of(best) for best in records],
            "Best": [f"{best.feat.value:,}" for best in records],
        }
        if width >= _COLUMNS_FOR_DETAILS:
            columns["Held by"] = [", ".join(best.feat.who) for best in records]
        if width >= _COLUMNS_FOR_SENTENCES:
            columns["What happened"] = [best.feat.sentence for best in records]
            columns["Day"] = [seasons.day_of(best.result.date) for best in records]
        widths = {head: max(map(cell_len, (head, *cells))) for head, cells in columns.items()}
        # The box below says in full whatever is cut here. A figure is never cut.
        for _ in range(sum(widths.values()) + 2 * len(widths) + _FRAME - width):
            widest = max((head for head in widths if head != "Best"), key=widths.__getitem__)
            widths[widest] = max(_NARROWEST_WORDS, widths[widest] - 1)
        for head, cells in widths.items():
            self._rows.add_column(_record_cell(head, head), width=cells)
        for row in zip(*columns.values(), strict=True):
            self._rows.add_row(*map(_record_cell, columns, row))
        self._rows.move_cursor(row=chosen)

    def actions(self) -> Sequence[Action]:
        return (*([_WATCH] if self._records else []), Common.RULES, CLOSE)

    def perform(self, action: Action) -> None:
        chosen = self._records[self._rows.cursor_row] if self._records else None
        if action == _WATCH and chosen:
            self.app.open_replay(self._fame.replay_of(chosen))
        elif action == Common.RULES:
            self.app.open_rules(chosen.result.game if chosen else None)
        else:
            super().perform(action)

    def on_key(self, event: events.Key) -> None:
        if event.key == _WATCH.key:
            # The table's own binding would open the replay a second time.
            event.stop()

    def on_data_table_row_highlighted(self) -> None:
        best = self._records[self._rows.cursor_row]
        save = self._fame.saves[best.source]
        self._details.border_title = Content(words.record(best))
        day, number = seasons.day_of(best.result.date), best.result.number
        place = f"{save.name}, {day}: game {number}, step {best.feat.step:,}"
        self._details.update(Content.assemble(best.feat.sentence, "\n", (place, "$text-muted")))

    def on_data_table_row_selected(self) -> None:
        """Open the record's replay, on a click on the row that is already chosen."""
        if self.app.screen is self:
            self.attempt(partial(self.perform, _WATCH))
