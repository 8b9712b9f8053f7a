"""The boxes that open over the form: a name to save under, a seat's character, and wagers."""

from collections.abc import Callable, Mapping

from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.widgets import Label

from engine import games
from engine.errors import Refused
from engine.options import Option, Value
from engine.records import replace
from engine.session.players import WAGER
from engine.text import folded, listed
from saves.errors import shown
from saves.presets import Characters, NameTaken, PresetStore
from tui.drawing.actions import Action
from tui.setup.draft import Draft, SeatDraft
from tui.widgets.base_app import BaseApp
from tui.widgets.buttons import FormButton
from tui.widgets.fields import Edited, Field, PresetField
from tui.widgets.form import FormScreen
from tui.widgets.question import BoxScreen, Do, QuestionScreen

SECRET = "secret"

_HELP = "A ship or a hat, for this game only. A seat that does not win owes it to the winners."


def ask_to_save(
    app: BaseApp,
    preset_store: PresetStore,
    values: Mapping[str, Value],
    then: Callable[[str], object],
) -> None:
    """Ask for a name and save the values under it. `then` is given a message to show."""
    title = f"Save as a {preset_store.kind}"

    def save(name: str, *, replace: bool) -> None:
        path = preset_store.save(name, values, replace=replace)
        then(f"Saved as {shown(path)}")

    def answer(name: str) -> None:
        try:
            save(name, replace=False)
        except NameTaken as taken:
            question = f"{taken} Replace it?"
            app.switch_screen(QuestionScreen(title, question, lambda _: save(name, replace=True)))

    app.push_screen(QuestionScreen(title, "Its name:", answer, ""))


class Concealed(Option):
    """A trait that stays as it is, unseen, unless it is set again."""

    trait: Option

    def allowed(self) -> str:
        return self.trait.allowed()

    def few_values(self) -> tuple[Value, ...]:
        few = self.trait.few_values()
        return (SECRET, *few) if few else ()

    def parse(self, text: str) -> Value | None:
        return SECRET if folded(text) == SECRET else self.trait.parse(text)


class CharacterScreen(FormScreen, BoxScreen):
    """The form for one seat's character.

    What was set before is never shown again, since anybody at the keyboard can open this.
    """

    def __init__(self, draft: Draft, seat: SeatDraft) -> None:
        super().__init__(f"{seat.name}'s character", see_through=True)
        self._seat, self._about, self._files = seat, draft.about, draft.at_keyboard
        values, secret = draft.values_of(seat), draft.about.secret_traits
        was_set = draft.known(seat.name) is not None or any(key in values for key in secret)
        self._hidden = secret if was_set else ()
        self._typed: dict[str, Value] = {
            trait.key: SECRET if trait.key in self._hidden else values.get(trait.key, trait.default)
            for trait in self._about.traits
        }

    def contents(self) -> ComposeResult:
        about = self._about
        secret = listed(trait.label for trait in about.traits if trait.key in about.secret_traits)
        yield Label(f"Others, look away: {secret} are secret.", classes="lead", markup=False)
        preset_store = Characters(files=self._files)
        if characters := preset_store.having(about.traits):
            unseen = (SECRET, "Whatever is marked secret stays as it was, unless you change it.")
            otherwise = unseen if self._hidden else PresetField.CUSTOM
            yield PresetField(
                "Character", characters, about.traits, self._typed, otherwise=otherwise
            )
        for trait in about.traits:
            concealed = Concealed(trait.key, trait.label, trait.help, SECRET, trait)
            yield Field(concealed if trait.key in self._hidden else trait, self._typed)
        if preset_store.faults:
            yield Label(f"Left out: {preset_store.faults[0]}", classes="fault", markup=False)
        yield self.help_line
        with HorizontalGroup(classes="answers line"):
            yield FormButton("Done", "done", self.finish)
            if self._files:
                help = "Keep this character under a name, in a file that you can edit and send."
                yield FormButton("Save as…", "save", self._save, help)
            yield FormButton("Cancel", "cancel", self.app.go_back)

    def open_rules(self) -> None:
        self.app.open_rules(self._about.name if self._about.name in games.NAMES else None)

    def way_back(self) -> Action:
        return Do.CANCEL

    def finish(self) -> None:
        if self.is_sound():
            typed = self._typed.items()
            self._seat.values.update({k: v for k, v in typed if folded(str(v)) != SECRET})
            self._seat.remembered = False
            self.app.go_back()

    def _save(self) -> None:
        """Save the character to a file, refusing while any trait is still concealed.

        Whoever is at the keyboard could read the file.
        """
        unseen = [t.label for t in self._about.traits if folded(str(self._typed[t.key])) == SECRET]
        if unseen:
            raise Refused(f"A secret cannot be saved unseen. Set {listed(unseen)} again first.")
        if self.is_sound():
            ask_to_save(self.app, Characters(files=self._files), self._typed, self._offer_again)

    def _offer_again(self, news: str) -> None:
        for field in self.query(PresetField):
            field.offer(Characters(files=self._files).having(self._about.traits))
        self.news = news
        self.call_later(self.explain)

    def on_edited(self, event: Edited) -> None:
        for field in (*self.query(Field), *self.query(PresetField)):
            if field is not event.field:
                field.reload()
        self.explain()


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
