"""Opening a save from a list, to play on or to replay."""

from pathlib import Path

from engine.replay import Replay
from engine.session import Session
from saves.errors import Damaged
from saves.reading import load
from saves.sitting import Sitting
from tui.app.base import BaseApp


def open_save(app: BaseApp, path: Path, *, replay: bool) -> None:
    """If it is damaged, the good part is offered as a copy."""
    try:
        if not replay:
            app.open_table(Sitting.resumed(path))
            return
        loaded = load(path)
    except Damaged as damage:
        if damage.good is None:
            raise
        _offer_copy(app, str(damage).splitlines()[0], damage.good)
        return
    app.open_replay(Replay(loaded.session))
    if loaded.notice:
        app.warn(loaded.notice)


def _offer_copy(app: BaseApp, cause: str, good: Session) -> None:
    from tui.app.screens.question import QuestionScreen

    question = f"{cause}\n\nPlay on in a copy of the good part? The file stays as it is."
    app.push_screen(
        QuestionScreen(
            "A damaged save", question, lambda _: app.open_table(Sitting.recovered(good))
        )
    )
