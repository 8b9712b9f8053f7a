"""The records of the hall of fame, each a key away from its replay."""

from collections.abc import Sequence
from functools import partial

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Label

from engine.text import counted
from tui.app.screens.base import CLOSE, BaseScreen
from tui.app.styles import sheets
from tui.app.widgets.menu import RowTable
from tui.drawing.actions import Action, Common
from tui.drawing.lines import Part
from tui.host.fame import Fame
from tui.words import fame as words

_WATCH = Action(key="enter", label="watch it", other_keys=("w",))
_COLUMNS_FOR_SENTENCES = 120


class RecordsScreen(BaseScreen):
    CSS_PATH = sheets("boxes", "lists")

    def __init__(self, fame: Fame) -> None:
        super().__init__()
        self._fame, self._records = fame, fame.hall.records
        self._rows = RowTable(id="records")
        self._details = Label("No record has been set yet.", id="record", classes="box")

    def headline(self) -> tuple[str, Part]:
        return "Hall of fame · Records", (counted(len(self._records), "record"), "soft")

    def body(self) -> ComposeResult:
        yield from (self._rows, self._details)

    def on_mount(self) -> None:
        wide = self.app.size.width >= _COLUMNS_FOR_SENTENCES
        self._rows.add_columns("Game", "Record", Text("Best", justify="right"), "Held by")
        if wide:
            self._rows.add_columns("What happened", "Session")
        game = ""
        for best in self._records:
            feat, title = best.feat, words.title(best.game)
            self._rows.add_row(
                Text("" if title == game else title, "bold"),
                Text(feat.title),
                Text(f"{feat.value:,}", "bold", justify="right"),
                Text(", ".join(feat.who)),
                *([Text(feat.sentence), Text(self._fame.saves[best.source].name)] if wide else []),
            )
            game = title

    def actions(self) -> Sequence[Action]:
        return (*([_WATCH] if self._records else []), Common.RULES, CLOSE)

    def perform(self, action: Action) -> None:
        chosen = self._records[self._rows.cursor_row] if self._records else None
        if action == _WATCH and chosen:
            self.app.open_replay(self._fame.replay_of(chosen))
        elif action == Common.RULES:
            self.app.open_rules(chosen.game if chosen else None)
        else:
            super().perform(action)

    def on_key(self, event: events.Key) -> None:
        if event.key == _WATCH.key:
            # The table's own binding would open the replay a second time.
            event.stop()

    def on_data_table_row_highlighted(self) -> None:
        best = self._records[self._rows.cursor_row]
        save = self._fame.saves[best.source]
        self._details.border_title = Content(f"{words.title(best.game)}: {best.feat.title.lower()}")
        place = f"{save.name}, {save.played:%d %b %Y}: game {best.number}, step {best.feat.step:,}"
        self._details.update(Content.assemble(best.feat.sentence, "\n", (place, "$text-muted")))

    def on_data_table_row_selected(self) -> None:
        """Open the record's replay, on a click on the row that is already chosen."""
        if self.app.screen is self:
            self.attempt(partial(self.perform, _WATCH))
