import os

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")

# Textual reads some of these as it is imported, and each would change the snapshots.
for variable in ("NO_COLOR", "TEXTUAL_THEME", "FORCE_COLOR", "COLUMNS", "LINES"):
    os.environ.pop(variable, None)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees or touches the player's own sessions."""
    folder = tmp_path / "home"
    monkeypatch.setenv("BONES_HOME", str(folder))
    return folder
