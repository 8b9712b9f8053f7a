import gc
import io
import json
import math
import os
import signal
import sys
import time
from typing import NamedTuple

import pytest
from hypothesis import settings

from tui.cli import main
from tui.widgets.terminal import Terminal

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")

# A shell ignores ctrl+c in its background jobs, and the processes under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_addoption(parser):
    parser.addoption(
        "--quick", action="store_true", help="only the first case of each test that is not slow"
    )


def pytest_configure(config):
    # The snapshots show dates, which would be a day earlier in the west.
    os.environ["TZ"] = "UTC"
    time.tzset()
    config.addinivalue_line("markers", "slow: takes seconds or starts processes; not in --quick")
    if config.getoption("--quick"):
        # The snapshots of the cases that are left out look unused.
        if config.getoption("--snapshot-update"):
            raise pytest.UsageError(
                "With --quick, an update would delete snapshots that are in use."
            )
        config.option.warn_unused_snapshots = True


def pytest_collection_modifyitems(config, items):
    """Most of the suite's time goes to further cases: other games, seeds, scenes and sizes."""
    if not config.getoption("--quick"):
        return
    firsts = {}
    for item in items:
        if not item.get_closest_marker("slow"):
            firsts.setdefault(item.nodeid.partition("[")[0], item)
    kept = set(firsts.values())
    config.hook.pytest_deselected(items=[item for item in items if item not in kept])
    items[:] = firsts.values()


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """More than there are cores, since a test of a screen spends half of its time waiting."""
    return min(2 * (os.cpu_count() or 1), 16)


def pytest_collection_finish():
    """The collector would otherwise take a sixth of the time, going over the same modules."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def same_terminal_everywhere(monkeypatch):
    """Colours and glyphs follow the terminal and the locale, which would change the pictures."""
    for variable in ("NO_COLOR", "TEXTUAL_THEME", "FORCE_COLOR", "COLUMNS", "LINES"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setattr("tui.app.app.local_terminal", Terminal)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees or touches the player's own sessions."""
    folder = tmp_path / "home"
    monkeypatch.setenv("BONES_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def reviews_in_this_process(monkeypatch):
    """Whether workers are started goes by the clock, so a busy machine would start many more."""
    monkeypatch.setattr("tui.learning.reviews._WORTH_SPREADING", math.inf)


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def bones(monkeypatch, capsys):
    """Run the command in this process, with text or bytes as its input."""

    def run(*arguments, typed=""):
        data = typed if isinstance(typed, bytes) else typed.encode()
        monkeypatch.setattr(
            sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(data)), "utf-8")
        )
        status = main([str(each) for each in arguments])
        return Ran(status, *capsys.readouterr())

    return run
