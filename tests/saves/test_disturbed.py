"""A save that other programs move or write while it is open: play stops, and nothing is lost."""

import errno
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from saves import disk, journal, library, own_file, side_files
from saves.errors import NotSaved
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

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows holds an open file still")

GONE, REPLACED = "has been deleted or moved", "put a different file in its place"
WRITTEN, CUT = "has written to the file", "cut the file short"


@pytest.fixture
def path(tmp_path):
    (tmp_path / "saves").mkdir()
    return tmp_path / "saves" / "s.bones"


@pytest.fixture
def saved_table(path):
    with sit_down(path, steps=3) as saved_table:
        yield saved_table


def files_in(folder):
    return {each: each.read_bytes() for each in folder.rglob("*") if each.is_file()}


def move(path):
    return path.rename(path.with_name("old"))


def move_and_copy_back(path):
    shutil.copy2(move(path), path)


def move_folder(path):
    return move(path.parent)


def move_folder_and_copy_back(path):
    shutil.copytree(move_folder(path), path.parent)


def write_over(change):
    """As `cat other > s.bones` does, in the same file."""
    return lambda path: path.write_bytes(change(path.read_bytes()))


def change_a_byte(data):
    return data[:20] + bytes([data[20] ^ 1]) + data[21:]


DISTURBANCES = {
    "deleted": (Path.unlink, GONE),
    "moved": (move, GONE),
    "moved and copied back": (move_and_copy_back, REPLACED),
    "folder moved": (move_folder, GONE),
    "folder moved and copied back": (move_folder_and_copy_back, REPLACED),
    "longer": (write_over(lambda data: data + data), WRITTEN),
    "a byte longer": (write_over(lambda data: data + b"\0"), WRITTEN),
    "shorter": (write_over(lambda data: data[:-1]), CUT),
    "emptied": (write_over(lambda data: b""), CUT),
    "the same size": (write_over(change_a_byte), WRITTEN),
}
every_disturbance = pytest.mark.parametrize(
    ("disturb", "cause"), DISTURBANCES.values(), ids=list(DISTURBANCES)
)


def during_the_next_sync(patch, act):
    sync, acts = disk.sync, [act]

    def interrupted(descriptor):
        if acts:
            acts.pop()()
        sync(descriptor)

    patch.setattr(disk, "sync", interrupted)


@every_disturbance
@pytest.mark.parametrize("relative", [False, True])
def test_play_stops_touches_nothing_and_goes_on_elsewhere(
    path, tmp_path, monkeypatch, disturb, cause, relative
):
    monkeypatch.chdir(path.parent)
    with sit_down(Path(path.name) if relative else path, steps=3) as saved_table:
        disturb(path)
        left = files_in(tmp_path)
        for _ in range(2):
            check_step_fails(saved_table, f"{cause}. Save elsewhere")
        assert files_in(tmp_path) == left
        saved_table.move_to(tmp_path / "rescued.bones")
        advance(saved_table)
        check_in_step(saved_table)
    assert tmp_path / "rescued.bones" in library.sessions()


@every_disturbance
def test_a_step_is_not_made_if_the_file_is_disturbed_as_it_is_synced(
    saved_table, path, monkeypatch, disturb, cause
):
    during_the_next_sync(monkeypatch, lambda: disturb(path))
    check_step_fails(saved_table, cause)


def test_our_own_bytes_are_taken_back_from_a_file_that_moved_under_them(
    saved_table, path, monkeypatch
):
    before = path.read_bytes()
    during_the_next_sync(monkeypatch, lambda: move(path))
    check_step_fails(saved_table, GONE)
    assert path.with_name("old").read_bytes() == before


@pytest.mark.parametrize("extra", [1, 1000])
def test_what_follows_a_failed_write_is_trimmed_only_if_it_is_ours(saved_table, path, extra):
    theirs = path.read_bytes() + b"x" * extra
    with pytest.MonkeyPatch.context() as patch:
        fill_the_disk(patch, 10)
        patch.setattr(os, "ftruncate", failing(errno.EIO))
        check_step_fails(saved_table, "no space")
    path.write_bytes(theirs)
    check_step_fails(saved_table, WRITTEN)
    assert path.read_bytes() == theirs


def test_a_torn_tail_is_not_trimmed_from_a_file_that_changed_as_it_was_read(path, monkeypatch):
    saved(path)
    whole, read = path.read_bytes(), journal.read
    path.write_bytes(whole[:-3])
    monkeypatch.setattr(journal, "read", lambda *given: (read(*given), path.write_bytes(whole))[0])
    with pytest.raises(NotSaved, match=f"{WRITTEN}. Resume it again"):
        SavedTable.resumed(path)
    assert path.read_bytes() == whole


def test_a_failed_new_save_does_not_delete_the_file_that_took_its_name(path, monkeypatch):
    during_the_next_sync(monkeypatch, lambda: (move(path), path.write_text("mine")))
    with pytest.raises(NotSaved, match=REPLACED):
        sit_down(path)
    assert path.read_text() == "mine"


def test_a_change_far_from_the_end_is_found_by_the_files_times(saved_table, path, monkeypatch):
    monkeypatch.setattr(own_file, "ALWAYS_COMPARED", 8)
    write_over(change_a_byte)(path)
    os.utime(path, (1000, 1000))
    check_step_fails(saved_table, WRITTEN)


def test_a_change_far_from_the_end_is_found_within_one_tick_of_the_clock(path, monkeypatch):
    def write_in_one_tick(descriptor, data, write=os.write):
        written = write(descriptor, data)
        os.utime(descriptor, (1000, 1000))
        return written

    monkeypatch.setattr(own_file, "ALWAYS_COMPARED", 8)
    monkeypatch.setattr(own_file, "_times", lambda status: (status.st_mtime_ns, 0))
    monkeypatch.setattr(os, "write", write_in_one_tick)
    with sit_down(path, steps=3) as saved_table:
        write_over(change_a_byte)(path)
        os.utime(path, (1000, 1000))
        check_step_fails(saved_table, WRITTEN)


def test_a_change_near_the_end_is_found_though_the_times_stand_still(path, monkeypatch):
    monkeypatch.setattr(own_file, "_times", lambda status: (0, 0))
    with sit_down(path, steps=3) as saved_table:
        write_over(change_a_byte)(path)
        check_step_fails(saved_table, WRITTEN)


def test_an_undisturbed_step_reads_only_the_end_of_the_file(saved_table, monkeypatch):
    read, sizes = os.read, []
    monkeypatch.setattr(own_file, "ALWAYS_COMPARED", 8)
    monkeypatch.setattr(os, "read", lambda file, size: (sizes.append(size), read(file, size))[1])
    advance(saved_table, 3)
    assert max(sizes) == 8


@pytest.mark.parametrize(
    "act",
    [
        Path.touch,
        lambda path: os.utime(path, (1000, 1000)),
        lambda path: path.chmod(0o444),
        lambda path: os.link(path, path.with_name("backup")),
        lambda path: move(path).rename(path),
        lambda path: path.symlink_to(move(path)),
        write_over(bytes),
    ],
    ids=["touch", "backdate", "chmod", "link", "there and back", "symlink", "the same bytes"],
)
def test_what_leaves_the_save_as_it_was_does_not_stop_play(saved_table, path, monkeypatch, act):
    act(path)
    during_the_next_sync(monkeypatch, path.touch)
    advance(saved_table, 2)
    check_in_step(saved_table)


def test_play_goes_on_once_the_file_is_put_back(saved_table, path):
    old = move(path)
    check_step_fails(saved_table, GONE)
    old.rename(path)
    advance(saved_table)
    check_in_step(saved_table)


def test_a_link_must_still_lead_to_the_save(path, tmp_path):
    saved(path)
    link, copy = tmp_path / "link.bones", shutil.copy(path, tmp_path / "copy.bones")
    link.symlink_to(path)
    with SavedTable.resumed(link) as saved_table:
        advance(saved_table)
        link.unlink()
        link.symlink_to(copy)
        check_step_fails(saved_table, REPLACED)


@every_disturbance
def test_a_session_is_saved_only_while_its_path_leads_to_every_step(
    saved_table, path, disturb, cause
):
    assert saved_table.is_saved()
    disturb(path)
    saved_table.close()
    # Those that were replaced were replaced by exact copies.
    assert saved_table.is_saved() == (cause == REPLACED)


def session_resumed_by(command):
    """What the command opens, as a real shell reads it."""
    script = f'bones() {{ printf "%s\\0" "$@"; }}; {command}'
    ran = subprocess.run(["bash", "-c", script], capture_output=True, check=True, timeout=20)
    verb, save, _ = map(os.fsdecode, ran.stdout.split(b"\0"))
    assert (verb, save.startswith("-"), command.isprintable()) == ("resume", False, True)
    return load(library.find(save)).session


@pytest.mark.skipif(not shutil.which("bash"), reason="bash is not installed")
@pytest.mark.parametrize(
    "name", ["plain.bones", "Ann's $HOME; *!", "--plain", "~", "骰", "two\nlines\x1b[2J'\\1"]
)
def test_the_resume_command_leads_to_the_rescued_session(path, home, tmp_path, monkeypatch, name):
    monkeypatch.chdir(path.parent)
    with sit_down(steps=2) as saved_table:
        (home / "elsewhere").mkdir()  # So that no note can be made of the new place.
        saved_table.move_to(Path(name))
        advance(saved_table)
    saved(home / "newer.bones", steps=1)
    monkeypatch.chdir(tmp_path)
    assert session_resumed_by(saved_table.resume_command).log == saved_table.table.session.log


def test_the_resume_command_gives_a_name_only_where_that_is_enough(home, monkeypatch):
    with sit_down() as saved_table:
        assert saved_table.resume_command == f"bones resume {saved_table.journal.path}"
        monkeypatch.delenv("BONES_HOME")
        monkeypatch.setattr(library, "home", lambda: home)
        assert saved_table.resume_command == f"bones resume {saved_table.name}"
    with SavedTable.resumed(library.rename(saved_table.journal.path, "notes")) as renamed:
        assert renamed.resume_command == f"bones resume {home / 'notes.bones'}"


def test_a_rescued_session_becomes_the_latest_if_there_is_room_by_the_end(home, path):
    with sit_down(steps=2) as saved_table:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(side_files, "write", failing(errno.ENOSPC))
            saved_table.move_to(path)
        assert library.latest() != path
    assert library.latest() == path
