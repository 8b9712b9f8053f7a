"""Asking for the name under which a variant or a character is saved."""

from collections.abc import Callable, Mapping

from engine.options import Value
from saves.errors import shown
from saves.presets import NameTaken, PresetStore
from tui.app.base import BaseApp
from tui.app.screens.question import QuestionScreen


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
