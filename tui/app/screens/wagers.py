"""What each seat stakes on the next game, besides its coins."""

from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.widgets import Label

from engine.options import Value
from engine.players import WAGER
from engine.records import replace
from tui.app.screens.form import FormScreen
from tui.app.screens.question import BoxScreen, Do
from tui.app.widgets.buttons import FormButton
from tui.app.widgets.form import Field
from tui.client.draft import Draft
from tui.drawing.actions import Action

_HELP = "A ship or a hat, for this game only. A seat that does not win owes it to the winners."


class WagersScreen(FormScreen, BoxScreen):
    def __init__(self, draft: Draft) -> None:
        super().__init__("Wagers", see_through=True)
        self._draft = draft
        self._typed: dict[str, Value] = {
            str(at): draft.values_of(seat).get(WAGER.key, "") for at, seat in enumerate(draft.taken)
        }

    def contents(self) -> ComposeResult:
        yield Label(_HELP, classes="lead")
        for key, seat in zip(self._typed, self._draft.taken, strict=True):
            stake = replace(WAGER, key=key, label=seat.name, help="what this seat stakes.")
            yield Field(stake, self._typed, classes="long")
        yield self.help_line
        with HorizontalGroup(classes="answers line"):
            yield FormButton("Done", "done", self.finish)
            yield FormButton("Cancel", "cancel", self.app.go_back)

    def way_back(self) -> Action:
        return Do.CANCEL

    def on_edited(self) -> None:
        self.explain()

    def finish(self) -> None:
        if self.is_sound():
            for seat, stake in zip(self._draft.taken, self._typed.values(), strict=True):
                if stake != self._draft.values_of(seat).get(WAGER.key, ""):
                    seat.values[WAGER.key] = WAGER.read(stake)
            self.app.go_back()
