"""What is derived from the saves is right, whatever becomes of its cache."""

import os
import shutil
from random import Random

import pytest

from saves.cache import Cache
from tests.support import enter, open_table, saved_bytes


@pytest.fixture
def reads(home):
    home.mkdir()
    for steps in range(3):
        write(home / f"{steps}.bones", steps)
    return []


def write(path, steps):
    path.write_bytes(saved_bytes(enter(open_table("fifteen"), *["1 1 1 1"] * steps).session))


def steps_by_name(reads, edition=1, **how):
    def derive(session):
        reads.append(session)
        return session.steps()

    return {
        each.save.name: each.value for each in Cache("steps", edition, int, derive).every(**how)
    }


def test_only_what_has_changed_is_read_again(home, reads):
    assert steps_by_name(reads) == steps_by_name(reads) == {"0": 0, "1": 1, "2": 2}
    assert len(reads) == 3
    write(home / "1.bones", 5)
    (home / "2.bones").unlink()
    assert (steps_by_name(reads), len(reads)) == ({"0": 0, "1": 5}, 4)
    steps_by_name(reads, edition=2)
    assert len(reads) == 6


def test_a_save_that_is_damaged_later_loses_its_value(home, reads):
    steps_by_name(reads)
    path = home / "2.bones"
    path.write_bytes(path.read_bytes()[:-9] + b"?" * 9)
    os.utime(path, (5, 5))
    assert steps_by_name(reads) == {"0": 0, "1": 1, "2": None}


def test_a_save_rewritten_to_the_same_size_within_one_tick_is_read_again(home, monkeypatch):
    def names():
        cache = Cache("names", 1, str, lambda session: session.game.names[0])
        return [each.value for each in cache.every()]

    home.mkdir()
    path, stat = home / "0.bones", os.stat
    ann, eve = (saved_bytes(open_table("fifteen", [name, "Bo"]).session) for name in ("Ann", "Eve"))
    path.write_bytes(ann)
    status = path.stat()
    monkeypatch.setattr(
        os, "stat", lambda at, **how: status if at == str(path) else stat(at, **how)
    )
    assert names() == ["Ann"]
    path.write_bytes(eve)
    assert (len(eve), names()) == (len(ann), ["Eve"])


@pytest.mark.parametrize(
    "spoil",
    [
        lambda path: (path.touch(), os.truncate(path, 2**40)),
        lambda path: path.write_bytes(b"\x91" * 100_000),
        os.mkfifo,
    ],
    ids=["huge", "nested", "pipe"],
)
@pytest.mark.parametrize("name", ["cache/steps", "elsewhere"])
def test_a_cache_that_cannot_be_read_is_made_again(home, reads, name, spoil):
    (home / "cache").mkdir()
    spoil(home / name)
    assert steps_by_name(reads) == steps_by_name(reads) == {"0": 0, "1": 1, "2": 2}
    assert len(reads) == 3


def test_any_damage_to_the_cache_is_harmless(home, reads):
    right, file, rng = steps_by_name(reads), home / "cache" / "steps", Random(1)
    sound = file.read_bytes()
    for at in range(len(sound)):
        flipped = sound[:at] + bytes([sound[at] ^ 1 << rng.randrange(8)]) + sound[at + 1 :]
        file.write_bytes(rng.choice([flipped, sound[:at]]))
        assert steps_by_name(reads) == right
    shutil.rmtree(home / "cache")
    (home / "cache").write_text("in the way")
    assert steps_by_name(reads) == right


def test_a_reading_that_is_left_goes_on_from_there(reads):
    def leave(done, total):
        if (done, total) == (2, 3):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        steps_by_name(reads, progress=leave)
    assert (len(reads), len(steps_by_name(reads)), len(reads)) == (2, 3, 3)


def test_a_save_that_trips_the_reader_spoils_no_other(reads):
    found = Cache("tenths", 1, int, lambda session: 10 // session.steps()).every()
    assert {each.save.name: each.value for each in found} == {"0": None, "1": 10, "2": 5}
    assert "cannot happen" in str(next(each.error for each in found if each.error))
