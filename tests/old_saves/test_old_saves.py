"""Saves from every release open to the standings recorded beside them, and can be played on."""

import json
import shutil
from pathlib import Path

import pytest

from engine import games
from engine.session.log import SESSION_EVENTS
from saves import frames
from saves.reading import load
from saves.saved_table import SavedTable
from tests.old_saves.add import standings
from tests.support import play_out

FOLDER = Path(__file__).parent
every_save = pytest.mark.parametrize(
    "save", sorted(FOLDER.glob("*/*.bones")), ids=lambda path: f"{path.parent.name}-{path.stem}"
)


@every_save
def test_it_opens_whole(save, bones):
    loaded = load(save)
    assert loaded.size == save.stat().st_size
    assert standings(loaded.session) == json.loads(save.with_suffix(".json").read_text("utf-8"))
    assert [bones(command, save).status for command in ("show", "verify")] == [0, 0]


@every_save
def test_play_goes_on_from_it(save, tmp_path):
    copy = Path(shutil.copy(save, tmp_path))
    with SavedTable.resumed(copy) as saved_table:
        run = saved_table.table.session.run
        if not (saved_table.table.session.in_play or (run and run.is_over)):
            saved_table.table.start("fifteen", {"ante": 0})
        session = play_out(saved_table.table).session
    assert load(copy).session.log == session.log
    assert session.game.ended


def test_every_game_is_kept_in_todays_format():
    kept = {path.stem for path in (FOLDER / f"format-{frames.VERSION}").glob("*.bones")}
    assert {f"{name}-{kind}" for name in games.NAMES for kind in ("finished", "unfinished")} <= kept


def test_every_kind_of_event_is_kept():
    logs = (load(save).session.log for save in FOLDER.glob("*/*.bones"))
    kept = {type(event) for log in logs for entry in log for event in entry.events}
    assert kept == {*SESSION_EVENTS, *(kind for rules in games.every() for kind in rules.events)}
