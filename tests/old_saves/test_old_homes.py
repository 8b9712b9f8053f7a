"""What every release kept beside its saves opens whole.

Each folder in `homes/` has a `home` that the release wrote, less its host key, and what that
release printed of it with `--json`. They are never written again.
"""

import json
import shutil
from pathlib import Path

import pytest
from msgspec import to_builtins

from engine.session.log import Invited
from saves import library
from saves.saved_table import SavedTable
from saves.training import TrainingFile
from tui import settings
from tui.setup.draft import Draft


@pytest.fixture(params=sorted(Path(__file__).with_name("homes").iterdir()), ids=lambda at: at.name)
def release(request, home):
    shutil.copytree(request.param / "home", home)
    return request.param


def recorded(path):
    return json.loads(path.read_text("utf-8"))


def holds(now, then):
    """Whether all that was there is there still. Keys may have been added."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.parametrize("kind", ["variants", "characters"])
def test_variants_and_characters(release, bones, kind):
    ran = bones(kind, "--json")
    own = [each for each in json.loads(ran.out)[kind] if each["file"]]
    assert (ran.err, holds(own, recorded(release / f"{kind}.json"))) == ("", True)


def test_invitations(release, bones):
    """A game master's code that had never been used holds again once the chair is a guest's."""
    then = recorded(release / "invitations.json")
    assert holds(bones("invitations", "--json").json, then | {"gm": None})
    with SavedTable.resumed(library.find(None)) as saved_table:
        saved_table.table.aside(Invited("gm", "", "the host"))
    assert holds(bones("invitations", "--json").json, then)


def test_settings(release):
    chosen, notice = settings.load_settings()
    assert (notice, holds(chosen, recorded(release / "home/settings.json"))) == ("", True)


def test_the_last_table(release):
    assert holds(to_builtins(Draft.remembered()), recorded(release / "home/last-table.json"))


def test_training(release):
    training = json.loads(json.dumps(to_builtins(TrainingFile(pytest.fail).training)))
    assert holds(training, recorded(release / "home/training.json"))
