"""Bones as a real process, on a real terminal or a pipe."""

import os
import re
import select
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from saves import library
from saves.sitting import Sitting
from tui.client.curtain import QUIET_SECONDS

termios = pytest.importorskip("termios")

ROOT = Path(__file__).parents[2]
BONES = (sys.executable, "-m", "tui")
PATIENCE = 60
LEFT_THE_FULL_SCREEN = b"\x1b[?1049l"


class Terminal:
    def __init__(self, *command, **variables):
        self.outer, self.inner = os.openpty()
        termios.tcsetwinsize(self.inner, (24, 80))
        self.modes = termios.tcgetattr(self.inner)
        ends = dict.fromkeys(("stdin", "stdout", "stderr"), self.inner)
        environment = os.environ | {"TERM": "xterm-256color"} | variables
        self.process = subprocess.Popen(command, **ends, cwd=ROOT, env=environment)
        self.shown = b""

    def wait_for(self, text):
        """What was shown from now until the text."""
        start, deadline = len(self.shown), time.monotonic() + PATIENCE
        while text not in self.shown[start:]:
            assert time.monotonic() < deadline, self.shown[-2000:]
            if select.select([self.outer], [], [], 0.1)[0]:
                self.shown += os.read(self.outer, 65536)
        return self.shown[start:]

    def type(self, keys):
        os.write(self.outer, keys)


@pytest.fixture
def terminal():
    opened = []

    def start(*command, **variables):
        opened.append(Terminal(*command, **variables))
        return opened[-1]

    yield start
    for each in opened:
        each.process.kill()
        each.process.wait()


def throw_once(terminal, **variables):
    table = terminal(*BONES, "play", "farked", "--seed", "1", **variables)
    table.wait_for(b"to throw six dice")
    table.type(b" ")
    table.wait_for(b"Player throws")
    return table


def saved_steps():
    with Sitting.resumed(library.latest()) as sitting:
        return sitting.table.session.steps()


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_leaves_the_save_whole_and_the_terminal_restored(terminal, name):
    table, number = throw_once(terminal), getattr(signal, name)
    table.process.send_signal(number)
    table.wait_for(LEFT_THE_FULL_SCREEN)
    assert table.process.wait(PATIENCE) == 128 + number
    assert termios.tcgetattr(table.inner) == table.modes
    assert saved_steps() == 1


def test_a_closed_terminal_ends_the_process(terminal):
    table = throw_once(terminal)
    os.close(table.outer)
    table.process.send_signal(signal.SIGHUP)
    assert table.process.wait(PATIENCE) == 128 + signal.SIGHUP
    assert saved_steps() == 1


def test_a_crash_shows_no_secret_and_fails(terminal):
    broken = (
        "import sys, tui.cli, engine.table\n"
        "def play(*_): raise KeyError('SEC' + 'RET')\n"
        "engine.table.Table.play = play\n"
        "sys.exit(tui.cli.main('play sabacc --seat A,bot=casual --seat B'.split()))"
    )
    table = terminal(sys.executable, "-c", broken)
    table.wait_for(b"verify or resume")
    assert table.process.wait(PATIENCE) == 70
    assert (b"KeyError" in table.shown, b"SECRET" in table.shown) == (True, False)


def test_no_color_and_a_locale_without_unicode(terminal):
    table = throw_once(terminal, NO_COLOR="1", LC_ALL="C")
    assert table.shown.isascii()
    assert not re.search(rb"[\[;][34]8;[25];", table.shown)


def test_plain_mode_has_a_curtain_on_a_terminal(terminal):
    table = terminal(*BONES, "play", "sabacc", "--seat", "Ann", "--seat", "Bo", "--plain")
    table.wait_for(b"Pass to Ann")
    time.sleep(QUIET_SECONDS)
    table.type(b"\ncheck\n\n")
    shown = table.wait_for(b"Pass to Bo, then press Enter.\r\n> Pass to Bo")
    assert b"Scrollback keeps what was shown" in shown


def test_plain_mode_never_imports_textual():
    check = (
        "import sys, tui.cli; tui.cli.main('play farked --plain'.split());"
        "sys.exit(any(name in sys.modules for name in ('textual', 'numpy')))"
    )
    ran = subprocess.run(
        (sys.executable, "-c", check), input=b"hint\n", capture_output=True, cwd=ROOT
    )
    assert (ran.returncode, ran.stderr, b"to win" in ran.stdout) == (0, b"", True)


def test_a_closed_pipe_ends_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    bots = ("--seat", "A,bot=random", "--seat", "B,bot=random", "--plain")
    ran = subprocess.run(
        (*BONES, "play", "farked", *bots), stdout=writer, stderr=subprocess.PIPE, cwd=ROOT
    )
    os.close(writer)
    assert (ran.returncode, ran.stderr) == (0, b"")
