"""Opening a save from a list, to play on or to replay."""

from pathlib import Path

from saves.errors import Damaged
from tui.host.opening import recovered_table, resumed_table
from tui.sessions.saved import saved_replay
from tui.widgets.base_app import BaseApp


def open_save(app: BaseApp, path: Path, *, replay: bool) -> None:
    """Resume or replay a save. If it is damaged, offer a copy of the good part."""
    try:
        if not replay:
            app.open_table(resumed_table(path))
            return
        replaying, notice = saved_replay(path)
    except Damaged as damage:
        if damage.good is None:
            raise
        _offer_copy(app, damage)
        return
    app.open_replay(replaying)
    if notice:
        app.warn(notice)


def _offer_copy(app: BaseApp, damage: Damaged) -> None:
    from tui.widgets.question import QuestionScreen

    cause = str(damage).splitlines()[0]
    question = f"{cause}\n\nPlay on in a copy of the good part? The file stays as it is."
    app.push_screen(
        QuestionScreen(
            "A damaged save",
            question,
            lambda yes: app.open_table(recovered_table(damage)),
            see_through=True,
        )
    )
