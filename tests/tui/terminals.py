"""Bones as a real process on a real terminal, for tests."""

import os
import select
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

termios = pytest.importorskip("termios")

ROOT = Path(__file__).parents[2]
BONES = (sys.executable, "-m", "tui")
PATIENCE = 60
ENTERED_THE_FULL_SCREEN, LEFT_THE_FULL_SCREEN = b"\x1b[?1049h", b"\x1b[?1049l"


def _take_terminal():
    import fcntl

    fcntl.ioctl(0, termios.TIOCSCTTY, 0)


class Terminal:
    """With `controlling`, ctrl+c is a signal, job control works, and closing it hangs up."""

    def __init__(self, *command, controlling=False, **variables):
        self.outer, self.inner = os.openpty()
        termios.tcsetwinsize(self.inner, (24, 80))
        self.modes = termios.tcgetattr(self.inner)
        ends = dict.fromkeys(("stdin", "stdout", "stderr"), self.inner)
        usual = {"TERM": "xterm-256color", "COLORTERM": "", "LC_ALL": "C.UTF-8"}
        self.process = subprocess.Popen(
            command,
            **ends,
            cwd=ROOT,
            env=os.environ | usual | variables,
            start_new_session=True,
            preexec_fn=_take_terminal if controlling else None,
        )
        self.shown = b""
        self._passed = 0

    def wait_for(self, text):
        """What was shown after the last text that was waited for, as far as this one."""
        start, deadline = self._passed, time.monotonic() + PATIENCE
        while text not in self.shown[start:]:
            assert time.monotonic() < deadline, self.shown[-2000:]
            if select.select([self.outer], [], [], 0.1)[0]:
                self.shown += os.read(self.outer, 65536)
        self._passed = self.shown.index(text, start) + len(text)
        return self.shown[start : self._passed]

    def type(self, keys):
        os.write(self.outer, keys)

    def is_as_found(self):
        return termios.tcgetattr(self.inner) == self.modes

    def close(self):
        kill_family(self.process)
        for end in (self.outer, self.inner):
            with suppress(OSError):
                os.close(end)


def kill_family(process):
    if process.poll() is None:
        for member in psutil.Process(process.pid).children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                member.kill()
        process.kill()
    process.wait()


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return result


def has_ended(process):
    try:
        # It is called a zombie once its first thread ends, while the others still hold its files.
        return process.status() == psutil.STATUS_ZOMBIE and process.num_threads() == 1
    except psutil.NoSuchProcess:
        return True
