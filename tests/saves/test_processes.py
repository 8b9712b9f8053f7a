"""Real `bones` processes: the lock between them, and what is left when one is killed."""

import errno
import os
import runpy
import subprocess
import sys
from contextlib import contextmanager
from itertools import islice
from random import Random
from threading import Timer
from types import SimpleNamespace

import pytest

from engine.rules import ONLOOKER
from saves import disk, frames, library
from saves.errors import SaveError
from saves.reading import load
from saves.saved_table import SavedTable
from tests.hosting import told_to
from tests.saves.samples import advance, saved, sit_down

pytestmark = pytest.mark.slow

BONES = [sys.executable, "-c", "from tui.cli import main; raise SystemExit(main())"]
READY = "Type help at any question.\n"
KILLS = 6
PATIENCE = 60


@contextmanager
def playing(*arguments):
    """A process in plain mode that has sat down at its table. It is killed on the way out."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*BONES, *map(str, arguments), "--plain"], **pipes) as process:
        # Killing it ends any read that would wait for ever.
        deadline = Timer(PATIENCE, process.kill)
        deadline.start()
        try:
            assert READY in process.stdout
            yield process
        finally:
            deadline.cancel()
            process.kill()


def test_an_open_session_can_be_read_but_not_written_and_a_dead_process_leaves_no_lock(tmp_path):
    path = tmp_path / "table" / "game.bones"
    path.parent.mkdir()
    with playing("play", "farked", "--dice", "manual", "--save", path):
        for write in (SavedTable.resumed, library.delete, lambda path: library.rename(path, "new")):
            with pytest.raises(SaveError, match="open at another table"):
                write(path)
        assert load(path).session.in_play
    with SavedTable.resumed(path):
        assert list(path.parent.iterdir()) == [path]


def test_a_second_process_is_told_why_it_cannot_resume(tmp_path):
    path = tmp_path / "game.bones"
    with sit_down(path, steps=2) as saved_table:
        # With locks of the other Unix kind, closing this reader would let go of the writer's.
        load(path)
        second = subprocess.run(
            [*BONES, "resume", str(path), "--plain"],
            input="",
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )
        advance(saved_table)
        assert (second.returncode, second.stdout) == (1, "")
        assert "open at another table" in second.stderr
        assert load(path).session.log == saved_table.table.session.log


def test_one_process_cannot_open_a_session_twice(tmp_path):
    saved(tmp_path / "game.bones")
    with (
        SavedTable.resumed(tmp_path / "game.bones"),
        pytest.raises(SaveError, match="another table"),
    ):
        SavedTable.resumed(tmp_path / "game.bones")


def test_every_step_that_a_killed_process_showed_is_in_its_save(tmp_path):
    path, rng, position = tmp_path / "game.bones", Random(1), 0
    seats = [f"--seat={name},bot=casual,purse=1000000000" for name in "ABCDEFGH"]
    command = ["play", "barbudi", *seats, "--set", "rounds=1000", "--seed", 1, "--save", path]
    for _ in range(KILLS):
        with playing(*command) as process:
            # The bots play on meanwhile, so the kill falls anywhere in a step.
            shown = list(islice(process.stdout, rng.randint(1, 120)))
            process.kill()
            shown += process.stdout
        game = load(path).session.game
        assert not game.ended
        told = "".join(
            f"{text}\n" for step in told_to(ONLOOKER, game)[position + 1 :] for text in step
        )
        assert shown
        assert told.startswith("".join(shown))
        command, position = ["resume", path], game.position


@pytest.mark.parametrize("free", [True, False])
def test_the_windows_lock_needs_no_unix_call_and_bars_no_reader(tmp_path, monkeypatch, free):
    """Against a stand-in for msvcrt, so that this much is checked on every system."""
    locked = []

    def locking(descriptor, mode, size):
        locked.append(os.lseek(descriptor, 0, os.SEEK_CUR))
        if not free:
            raise OSError(errno.EACCES, "Permission denied")

    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        patch.setattr(os, "O_BINARY", 0x8000, raising=False)
        patch.setitem(sys.modules, "fcntl", None)
        patch.setitem(sys.modules, "msvcrt", SimpleNamespace(locking=locking, LK_NBLCK=2))
        windows = runpy.run_path(disk.__file__)
    with (tmp_path / "game.bones").open("wb", buffering=0) as file:
        assert windows["try_lock"](file.fileno()) == free
        assert file.tell() == 0
    assert locked[0] > frames.LARGEST_FILE
