import pytest

from tests.tui.ssh.harness import QUICK
from tui.ssh.table_codes import TableCodes


@pytest.fixture(autouse=True)
def quick_guests(monkeypatch):
    settings_of = TableCodes.settings_of

    def quickened(codes, code):
        chosen = settings_of(codes, code)
        chosen.update(QUICK)
        return chosen

    monkeypatch.setattr(TableCodes, "settings_of", quickened)
