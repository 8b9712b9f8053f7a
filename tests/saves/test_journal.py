"""Writing: the session never runs ahead of the file, however the disk behaves."""

import errno
import os
import stat
import sys
from pathlib import Path

import pytest

from engine.errors import Refused
from engine.session.log import BoughtIn, Entry, Left, TookBack
from saves import disk, frames, library
from saves.errors import NotSaved, SaveError
from saves.journal import Journal, SaveExists
from saves.reading import load
from saves.saved_table import SavedTable
from tests.saves.samples import (
    advance,
    check_in_step,
    check_step_fails,
    failing,
    fill_the_disk,
    saved,
    sit_down,
)

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such thing")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.bones"


@pytest.fixture
def saved_table(path):
    with sit_down(path, steps=3) as saved_table:
        yield saved_table


def record_syncs(patch, note):
    sync = disk.sync
    patch.setattr(disk, "sync", lambda each: (note(os.fstat(each)), sync(each)))


def test_a_step_is_written_then_synced_and_only_then_made(saved_table, path, monkeypatch):
    stamp, syncs = saved_table.table.stamp, []
    record_syncs(
        monkeypatch, lambda status: syncs.append((status.st_size, saved_table.table.stamp))
    )
    advance(saved_table)
    assert syncs == [(path.stat().st_size, stamp)]


@posix_only
def test_a_new_save_is_synced_with_every_folder_that_was_made_for_it(home, monkeypatch):
    synced = []
    record_syncs(monkeypatch, lambda status: synced.append(status.st_ino))
    with sit_down() as saved_table:
        wanted = (home.parent, saved_table.journal.path, home)
        assert synced == [each.stat().st_ino for each in wanted]


@posix_only
def test_resuming_syncs_what_a_killed_writer_may_not_have(path, monkeypatch):
    saved(path)
    synced = []
    record_syncs(monkeypatch, lambda status: synced.append(status.st_ino))
    with SavedTable.resumed(path):
        assert synced == [path.stat().st_ino, path.parent.stat().st_ino]


@posix_only
def test_only_its_owner_can_read_the_seed_in_a_new_save(saved_table, path):
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_short_writes_are_carried_on(saved_table, monkeypatch):
    write = os.write
    monkeypatch.setattr(os, "write", lambda descriptor, data: write(descriptor, data[:3]))
    advance(saved_table, 3)
    check_in_step(saved_table)


def test_a_disk_that_fills_at_any_byte_stops_the_step_until_it_is_retried(saved_table, tmp_path):
    saved(tmp_path / "untroubled.bones", steps=4)
    untroubled = load(tmp_path / "untroubled.bones")
    for room in range(untroubled.size - saved_table.journal.path.stat().st_size):
        with pytest.MonkeyPatch.context() as patch:
            fill_the_disk(patch, room)
            check_step_fails(saved_table, "no space left on device. Free some space")
        check_in_step(saved_table)
    advance(saved_table)
    check_in_step(saved_table)
    assert saved_table.table.session.game.entries == untroubled.session.game.entries


@pytest.mark.parametrize(
    "faults",
    [
        [(disk, "sync", failing(errno.EIO))],
        [(os, "write", failing(errno.EROFS))],
        [(os, "write", lambda descriptor, data: 0)],
        [(disk, "sync", failing(errno.EIO)), (os, "ftruncate", failing(errno.EIO))],
    ],
    ids=["sync", "write", "stalled write", "sync and trim"],
)
def test_a_failed_step_can_be_retried(saved_table, faults):
    with pytest.MonkeyPatch.context() as patch:
        for fault in faults:
            patch.setattr(*fault)
        for _ in range(2):
            check_step_fails(saved_table, "Cannot save to")
    advance(saved_table, 2)
    check_in_step(saved_table)


def test_a_shorter_entry_leaves_nothing_of_a_step_that_could_not_be_trimmed(saved_table):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(disk, "sync", failing(errno.EIO))
        patch.setattr(os, "ftruncate", failing(errno.EIO))
        check_step_fails(saved_table, "Cannot save to")
    entry = Entry((TookBack(1),))
    saved_table.journal.append(entry)
    saved_table.table.session.fold(entry)
    check_in_step(saved_table)


def test_play_can_move_to_another_file(saved_table, path, tmp_path):
    left, elsewhere = path.read_bytes(), tmp_path / "elsewhere.bones"
    with pytest.MonkeyPatch.context() as patch:
        fill_the_disk(patch, 10)
        check_step_fails(saved_table, "no space")
        with pytest.raises(NotSaved):
            saved_table.move_to(elsewhere)
    assert (saved_table.journal.path, elsewhere.exists()) == (path, False)
    saved_table.move_to(elsewhere)
    advance(saved_table, 2)
    check_in_step(saved_table)
    assert (saved_table.journal.path, path.read_bytes()) == (elsewhere, left)
    Journal.claim(path).close()


@pytest.mark.parametrize(
    "fault",
    [
        (os, "write", failing(errno.ENOSPC)),
        (disk, "sync", failing(errno.EIO)),
        (disk, "sync_folder", failing(errno.EIO)),
        (disk, "try_lock", lambda descriptor: False),
    ],
    ids=lambda fault: fault[1],
)
def test_a_save_that_cannot_be_made_leaves_no_file(path, fault, monkeypatch):
    monkeypatch.setattr(*fault)
    with pytest.raises(NotSaved):
        sit_down(path)
    assert not path.exists()


def test_a_folder_that_cannot_be_written_is_named(tmp_path, monkeypatch):
    with pytest.raises(NotSaved, match=r"missing.*no such file.*save elsewhere"):
        sit_down(tmp_path / "missing" / "game.bones")
    monkeypatch.setattr(Path, "mkdir", failing(errno.EROFS))
    with pytest.raises(NotSaved, match=r"home: read-only file system"):
        sit_down()


def test_a_read_only_save_can_be_read_but_not_resumed(path, monkeypatch):
    log = saved(path)
    monkeypatch.setattr(os, "open", failing(errno.EACCES))
    with pytest.raises(SaveError, match=r"permission denied.\nIt can still be replayed"):
        SavedTable.resumed(path)
    assert load(path).session.log == log


def test_a_new_save_never_replaces_a_file(path):
    path.write_text("mine")
    with pytest.raises(SaveExists, match="never overwritten"):
        sit_down(path)
    assert path.read_text() == "mine"


def test_a_closed_save_takes_no_more_steps(saved_table):
    saved_table.close()
    check_step_fails(saved_table, "has been closed")


def test_a_save_never_grows_past_what_can_be_read(saved_table, path, monkeypatch):
    monkeypatch.setattr(frames, "LARGEST_FILE", path.stat().st_size + 10)
    check_step_fails(saved_table, "as long as a save may be. Start a new table")
    assert load(path).session.log == saved_table.table.session.log


@pytest.mark.parametrize("event", [BoughtIn("Ann", -1), Left("Ann\r"), Left("A" * 70_000)])
def test_an_entry_that_could_not_be_read_back_is_not_written(saved_table, event):
    with pytest.raises(Refused, match="cannot be saved"):
        saved_table.journal.append(Entry((event,)))
    check_in_step(saved_table)


@posix_only
def test_a_file_system_without_locks_links_or_folder_syncs_still_saves(monkeypatch):
    sync, fstat = disk.sync, os.fstat

    def files_only(descriptor):
        (failing(errno.EINVAL) if stat.S_ISDIR(fstat(descriptor).st_mode) else sync)(descriptor)

    def linkless(descriptor):
        status = fstat(descriptor)
        fields = list(status)
        fields[stat.ST_NLINK] = 0
        return os.stat_result(
            fields, {"st_atime_ns": status.st_atime_ns, "st_mtime_ns": status.st_mtime_ns}
        )

    monkeypatch.setattr(disk, "sync", files_only)
    monkeypatch.setattr(os, "fstat", linkless)
    monkeypatch.setattr(disk.fcntl, "flock", failing(errno.ENOLCK))
    with sit_down(steps=3) as saved_table:
        assert load(library.latest()).session.log == saved_table.table.session.log


def test_a_drive_that_is_not_there_is_an_error_and_not_an_endless_search(tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "is_dir", lambda path: False)
    monkeypatch.setattr(Path, "mkdir", failing(errno.ENOENT))
    with pytest.raises(FileNotFoundError):
        disk.make_folder(tmp_path)
