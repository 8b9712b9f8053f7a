"""Plain mode on a real terminal."""

import os
import select
import subprocess
import sys
from contextlib import contextmanager

import pytest

from tests.tui.pilot import WAIT_SECONDS

pty = pytest.importorskip("pty")

LEFT, UP, ERASE = b"\x1b[D", b"\x1b[A", b"\x7f"


@contextmanager
def terminal(game):
    """Gives a function that types a line, and returns all that is written up to the next prompt."""
    ours, theirs = pty.openpty()
    command = f"-m tui play {game} --plain --dice manual --seat Ann --seat Bo".split()
    settings = {"TERM": "xterm", "PYTHONUTF8": "1"}
    process = subprocess.Popen(
        [sys.executable, *command],
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        env=os.environ | settings,
    )

    def answer(typed=b""):
        os.write(ours, typed)
        written = b""
        while not written.endswith(b"> "):
            assert select.select([ours], [], [], WAIT_SECONDS)[0], written
            written += os.read(ours, 4096)
        return written.decode(errors="replace")

    try:
        answer()
        yield answer
        os.write(ours, b"\x04")
        assert process.wait(WAIT_SECONDS) == 0
    finally:
        process.kill()
        process.wait(WAIT_SECONDS)
        os.close(ours)
        os.close(theirs)


def test_arrows_edit_a_line_and_recall_the_last():
    with terminal("farked") as answer:
        assert "1 to 6, not 7" in answer(b"15337" + b"2\r")
        assert "Ann throws 1 5 3 3 6 2" in answer(UP + LEFT + ERASE + b"6\r")
        assert "at most 500 characters" in answer(b"9" * 600 + b"\r")


def test_what_was_typed_behind_the_curtain_cannot_be_recalled():
    with terminal("sabacc") as answer:
        answer(b"23556\r")
        assert "Pass to Ann" in answer(b"14446\r")
        assert "14446" not in answer(UP + b"\r")
