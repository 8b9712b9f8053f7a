import pytest

from tests.tui.ssh.harness import QUICK
from tui.ssh.access import SshGuestAccess


@pytest.fixture(autouse=True)
def quick_guests(monkeypatch):
    settings_of = SshGuestAccess._settings_of

    def quickened(access, code):
        chosen = settings_of(access, code)
        chosen.update(QUICK)
        return chosen

    monkeypatch.setattr(SshGuestAccess, "_settings_of", quickened)
