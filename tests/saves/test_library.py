"""The folder of sessions: names, the latest, renaming and deleting."""

import os

import pytest

from engine.errors import Refused
from saves import library
from saves.errors import SaveError
from saves.reading import load
from saves.saved_table import SavedTable
from saves.summaries import summarise
from tests.saves.samples import advance, saved, sit_down


def new_save(path=None):
    with sit_down(path) as saved_table:
        return saved_table.journal.path


def test_sessions_are_named_by_date_and_game_and_never_share_a_name():
    first, *later = (library.name_of(new_save()) for _ in range(3))
    assert first.endswith("-farked")
    assert later == [f"{first}-2", f"{first}-3"]


def test_a_save_is_found_by_its_name_or_its_path():
    path = new_save()
    for save in (library.name_of(path), str(path), str(path.with_suffix(""))):
        assert library.find(save) == path


@pytest.mark.parametrize("save", [None, "nothing", "x" * 5000, "a\0b"])
def test_a_save_that_is_not_there_is_refused_with_what_to_do(save):
    with pytest.raises(SaveError, match="`bones "):
        library.find(save)


def test_the_latest_is_the_one_last_played():
    old, new = new_save(), new_save()
    assert (library.sessions(), library.find(None)) == ([new, old], new)
    with SavedTable.resumed(old) as saved_table:
        advance(saved_table)
    assert library.latest() == old


def test_a_save_made_elsewhere_is_the_latest_for_as_long_as_it_is_there(tmp_path):
    inside, outside = new_save(), new_save(path=tmp_path / "mine.bones")
    assert library.sessions() == [outside, inside]
    assert library.find(library.name_of(outside)) == outside
    renamed = library.rename(outside, "ours")
    assert library.latest() == renamed == tmp_path / "ours.bones"
    library.delete(renamed)
    assert library.sessions() == [inside]


@pytest.mark.parametrize("note", [b"\xff\xfe", b"a\0b", b""])
def test_a_damaged_note_of_a_save_made_elsewhere_is_ignored(home, monkeypatch, note):
    inside = new_save()
    (home / "elsewhere").write_bytes(note)
    # Windows refuses bytes that are not text, where Unix escapes them.
    monkeypatch.setattr(os, "fsdecode", lambda name: name.decode("utf-8", "surrogatepass"))
    assert library.sessions() == [inside]


def test_a_save_put_in_the_library_by_its_path_is_listed_once(home):
    named, by_path = new_save(), new_save(path=home / "mine.bones")
    assert library.sessions() == [by_path, named]


@pytest.mark.parametrize(
    "name", ["Friday night", "../up", "a/b\\c", ".hidden", "..", "NUL", "100%25", "骰" * 40, "?*:"]
)
def test_any_name_stays_in_the_library_and_reads_back(home, name):
    path = new_save()
    data = path.read_bytes()
    renamed = library.rename(path, name)
    assert list(home.iterdir()) == [renamed]
    assert (library.name_of(renamed), renamed.read_bytes()) == (name, data)
    assert load(library.find(name)).session.games


@pytest.mark.parametrize("name", ["nul", "COM¹", "lpt³.x", "CONIN$", "conout$", "AUX .1"])
def test_no_name_is_a_device_on_windows(home, name):
    renamed = library.rename(new_save(), name)
    assert (renamed.name[0], library.find(name)) == ("%", renamed)
    as_once_spelled = renamed.rename(home / f"{name}.bones")
    assert library.find(name) == as_once_spelled


def test_a_save_that_a_network_share_bars_says_why(monkeypatch):
    def barred(*_):
        raise PermissionError(13, "Permission denied")

    path = new_save()
    monkeypatch.setattr("saves.reading.read", barred)
    with pytest.raises(SaveError, match="network share, leave any table that has it open"):
        load(path)


@pytest.mark.parametrize("name", ["", "   ", "x" * 41, "\x1b[31mred", "two\nlines", "\u202eevil"])
def test_a_name_that_cannot_be_shown_is_refused(name):
    path = new_save()
    with pytest.raises(Refused, match="A session's name"):
        library.rename(path, name)
    assert library.sessions() == [path]


def test_renaming_never_replaces_another_session():
    taken, other = library.rename(new_save(), "Friday"), new_save()
    with pytest.raises(Refused, match="already a session"):
        library.rename(other, "Friday")
    assert library.rename(taken, "Friday") == taken
    assert set(library.sessions()) == {taken, other}


def test_a_file_name_is_shown_without_its_escape_codes(home):
    assert library.name_of(home / "%1B[2J.bones") == r"\x1b[2J"


def test_a_deleted_session_is_brought_back_whole_and_replaces_no_other(bones):
    saves = []
    for _ in range(2):
        path = library.rename(new_save(), "Friday")
        saves.append(path.read_bytes())
        library.delete(path)
    with pytest.raises(SaveError, match="Cannot delete"):
        library.delete(path)
    assert (library.is_empty(), "`bones restore`" in bones("show", "Friday").err) == (True, True)
    saves.append(library.rename(new_save(), "Friday").read_bytes())
    assert "Friday-2  (" in bones("restore").out
    ran = [bones("restore", name) for name in ("Friday-2", "Friday", "Friday", "../Friday")]
    assert [each.status for each in ran] == [0, 0, 1, 1]
    assert ran[1].out == "Brought back the session Friday-3.\n"
    assert [path.read_bytes() for path in library.sessions()] == saves[::-1]
    assert bones("restore").out == "No session has been deleted.\n"


def test_one_bad_file_does_not_spoil_the_list(home):
    good = new_save()
    (home / "bad.bones").write_text("not a save")
    (home / "folder.bones").mkdir()
    (home / "notes.txt").write_text("not listed")
    (home / "elsewhere").write_bytes(b"\0\xff")
    listed = {each.save.name: each.session is not None for each in map(summarise, library.found())}
    assert listed == {library.name_of(good): True, "bad": False}


def test_a_branch_is_a_new_save_with_fresh_dice(tmp_path):
    log = saved(tmp_path / "game.bones")
    with SavedTable.branched(log[:-2]) as branch:
        advance(branch)
        session = load(branch.journal.path).session
    assert (session.is_branch, session.log) == (True, branch.table.session.log)
    assert session.seed != session.opened.seed
    assert load(tmp_path / "game.bones").session.log == log
