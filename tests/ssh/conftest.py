import pytest

from tests.ssh.harness import QUICK
from tui.ssh.door import SshDoor


@pytest.fixture(autouse=True)
def quick_guests(monkeypatch):
    settings_of = SshDoor._settings_of

    def quickened(door, code):
        chosen = settings_of(door, code)
        chosen.update(QUICK)
        return chosen

    monkeypatch.setattr(SshDoor, "_settings_of", quickened)
