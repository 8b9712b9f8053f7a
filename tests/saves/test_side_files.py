"""A side file is written whole, and one that cannot be used is named and left alone."""

import errno
import json
import os
import stat

import pytest

from saves import disk, side_files
from saves.side_files import Unreadable


def test_a_write_that_fails_leaves_the_old_file_and_no_draft(home, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    side_files.write(home / "note", b"old")
    monkeypatch.setattr(disk, "sync", full)
    with pytest.raises(OSError, match="No space"):
        side_files.write(home / "note", b"new")
    assert [(path.name, path.read_bytes()) for path in home.iterdir()] == [("note", b"old")]


def test_a_file_is_synced_before_it_is_named_and_its_folder_after(tmp_path, monkeypatch):
    path, syncs = tmp_path / "note", []
    monkeypatch.setattr(disk, "sync", lambda at: syncs.append((os.fstat(at), path.exists())))
    side_files.write(path, b"new")
    (file, named_first), (folder, named_then) = syncs
    assert (file.st_size, named_first) == (3, False)
    assert (stat.S_ISDIR(folder.st_mode), named_then) == (True, True)


def test_a_private_file_and_its_new_folder_are_closed_to_others(home):
    path = home / "codes" / "note"
    side_files.write(path, b"secret", private=True)
    assert [stat.S_IMODE(each.stat().st_mode) for each in (path, path.parent)] == [0o600, 0o700]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: path.write_bytes(b"[" * 100_000), "nested too deeply"),
        (lambda path: path.write_bytes(b" " * 2**20 + b"1"), "over the limit of 1 MB"),
        (lambda path: path.write_bytes(b"\xff{"), "damaged"),
        (lambda path: path.symlink_to(path), "symbolic links"),
        (os.mkfifo, "not a file"),
        (os.mkdir, "not a file"),
    ],
)
def test_what_cannot_be_read_is_refused_by_name(tmp_path, make, cause):
    path = tmp_path / "note.json"
    assert side_files.read(path, json.loads) is None
    make(path)
    with pytest.raises(Unreadable, match=rf"note\.json cannot be read: .*{cause}"):
        side_files.read(path, json.loads)


def test_a_lock_that_is_never_given_up_is_not_awaited_for_ever(home, monkeypatch):
    monkeypatch.setattr(side_files, "LOCK_SECONDS", 0.01)
    path = home / "note"
    with side_files.locked(path), pytest.raises(OSError, match="Another"), side_files.locked(path):
        pass
