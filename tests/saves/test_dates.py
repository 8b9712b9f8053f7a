"""A session's dates are in its log, and nothing rests on a file's time or name."""

import os
import shutil
from random import Random

import pytest

from engine.session.log import SECOND, Dated
from engine.session.session import Session
from engine.session.verify import verify
from saves import library
from saves.dating import dating_of
from saves.reading import load
from saves.saved_table import SavedTable
from tests.evenings import evening, won_by
from tests.saves.samples import PLAYERS, advance, sit_down
from tests.support import play_out, saved_bytes
from tui.club.saved import read_club

START, WEEK = 1_750_000_000 * SECOND, 7 * 86_400 * SECOND


@pytest.fixture
def clock(monkeypatch):
    """A list of one time, which moves on by a microsecond whenever it is read."""
    now = [START]

    def read():
        now[0] += 1
        return now[0]

    monkeypatch.setattr("saves.saved_table.clock", read)
    return now


def dates_in(session):
    return sum(isinstance(entry.events[0], Dated) for entry in session.log)


def test_each_game_has_its_own_date_and_a_quick_step_has_none(clock):
    with SavedTable.new("fifteen", PLAYERS, {}) as saved_table:
        assert dates_in(play_out(saved_table.table).session) == 1
        clock[0] += WEEK
        saved_table.table.again()
    session = load(saved_table.journal.path).session
    verify(session)
    assert [game.date // WEEK - START // WEEK for game in session.games] == [0, 1]
    assert dating_of(saved_bytes(session)).played == session.date


def test_a_save_without_dates_has_the_date_of_its_opening():
    session = evening(3, ["fifteen"]).session
    dates = {dating_of(saved_bytes(session)).played, session.game.date}
    assert dates == {session.opened.date * SECOND}


def test_looking_at_a_session_does_not_make_it_the_latest_but_a_step_does(clock):
    with sit_down() as old, sit_down() as new:
        pass
    SavedTable.resumed(old.journal.path).close()
    assert library.latest() == new.journal.path
    with SavedTable.resumed(old.journal.path) as again:
        advance(again)
    assert library.latest() == old.journal.path


def test_of_two_old_copies_the_longer_is_the_latest(home):
    home.mkdir()
    whole = won_by("Ann", "Bo").session
    for name, log in (("a", whole.log[:-1]), ("m", whole.log), ("z", whole.log[:-2])):
        (home / f"{name}.bones").write_bytes(saved_bytes(Session.folded(log)))
    assert library.latest() == home / "m.bones"


def a_club(clock, home):
    """Three weeks, the last of them rescued and then branched. Gives that session."""
    for seed in range(3):
        clock[0] += WEEK
        with SavedTable.new("fifteen", PLAYERS, {"ante": seed + 1}, seed=seed) as saved_table:
            play_out(saved_table.table).again()
            if seed == 2:
                saved_table.move_to(home / "rescued.bones")
            session = play_out(saved_table.table).session
    SavedTable.branched(session.log[:-1]).close()
    return session


@pytest.mark.parametrize("seed", range(4))
def test_a_copy_of_the_folder_gives_the_same_results(clock, home, bones, monkeypatch, seed):
    def results():
        purses = {each.player.name: each.player.purse for each in read_club().members}
        return purses, *(bones(command, "--json").json for command in ("show", "settle", "stats"))

    session, rng = a_club(clock, home), Random(seed)
    before = results()
    assert before[0] == before[1]["purses"] == session.purses()
    assert [row["played"] for row in before[3]] == [6, 6]
    copy = shutil.copytree(home, home.with_name("copy"), ignore=lambda *_: ["cache"])
    for path in list(copy.glob("*.bones")):
        os.utime(path, (rng.randrange(10**9),) * 2)
        path.rename(copy / f"{rng.random()}.bones")
    monkeypatch.setenv("BONES_HOME", str(copy))
    assert results() == before


def test_a_damaged_save_is_the_latest_until_it_is_recovered(clock, bones):
    with sit_down(), sit_down(steps=3) as last:
        path = last.journal.path
    path.write_bytes(path.read_bytes()[:-9] + b"?" * 9)
    assert (library.latest(), bones("recover").status) == (path, 0)
    assert library.latest().stem.endswith("recovered")


def test_the_dates_of_many_saves_are_cached_and_follow_their_bytes(home, monkeypatch):
    home.mkdir()
    for number in range(25):
        (home / f"{number}.bones").write_bytes(saved_bytes(won_by("Ann").session))
    assert library.latest() == home / "24.bones"
    (home / "3.bones").write_bytes(saved_bytes(won_by("Bo").session))
    read = []
    monkeypatch.setattr(library, "dating_of", lambda data: read.append(data) or dating_of(data))
    assert (library.latest(), len(read)) == (home / "3.bones", 1)
