"""A save may come from anyone: it opens, or it is refused in plain words."""

import os
import struct
import tracemalloc
from copy import deepcopy
from functools import cache
from zlib import crc32

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import games
from engine.games.barbudi.events import ToppedUp
from engine.moves import Move
from engine.session.log import (
    SESSION_EVENTS,
    Abandoned,
    BoughtIn,
    CameBack,
    Entry,
    Rebought,
    WentAway,
)
from engine.text import is_control
from saves import frames
from saves.codec import encode
from saves.errors import Damaged, SaveError
from saves.reading import load
from saves.saved_table import SavedTable
from tests.old_saves.add import interrupted
from tests.saves.samples import evening
from tests.support import enter, framed, open_table, play_out, read_bytes

LITTLE_MEMORY = 4 * 2**20
EVENING = [encode(entry) for entry in evening()]
TAGS = sorted(
    {
        kind.__struct_config__.tag
        for rules in games.every()
        for kind in rules.events + SESSION_EVENTS
    }
)

leaves = st.one_of(
    st.integers(-1, 13),
    st.sampled_from([None, True, False, 500, 2**53, -(2**63), 2**64 - 1, 1.0, float("nan")]),
    st.sampled_from([*TAGS, *games.NAMES, "Ann", "\x1b[2J", "shooter", "r6", "red"]),
    st.text(max_size=4),
    st.binary(max_size=32),
    st.sampled_from([msgpack.ExtType(1, b"x"), msgpack.Timestamp(1)]),
)
keys = st.sampled_from(["events", "seat", "move", "faces", "ante", "", 0])
values = st.recursive(
    leaves,
    lambda parts: st.lists(parts, max_size=6) | st.dictionaries(keys, parts, max_size=2),
    max_leaves=4,
)
events = st.builds(
    lambda tag, rest: [tag, *rest], st.sampled_from(TAGS), st.lists(values, max_size=5)
)
entries = st.fixed_dictionaries(
    {"events": st.lists(events, max_size=3)},
    optional={"seat": st.integers(0, 2), "move": values, "faces": st.lists(st.integers(1, 6))},
)


def refusal_of(payloads):
    """The refusal, checked to be fit for a terminal; None if the save opens."""
    try:
        read_bytes(framed(payloads))
    except SaveError as error:
        lines = str(error).split("\n")
        assert len(lines) <= 2
        assert not any(is_control(each) for line in lines for each in line)
        return error
    return None


@cache
def payloads_of(game):
    if game.endswith(" interrupted"):
        return [encode(entry) for entry in interrupted(game.split()[0]).log]
    table = play_out(open_table(game, 3, seed=2), steps=70)
    return [encode(entry) for entry in table.session.log]


def places(value):
    """Every array or map within a payload, with each of its indexes or keys."""
    if isinstance(value, list | dict):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


@pytest.mark.slow
@settings(max_examples=120)
@given(st.integers(0, len(EVENING)), st.binary() | (values | entries).map(msgpack.packb))
def test_well_framed_nonsense(whole, nonsense):
    refusal = refusal_of([*EVENING[:whole], nonsense])
    if refusal and refusal.good:
        assert refusal.good.log == list(evening()[:whole])


@pytest.mark.parametrize("game", [*games.NAMES, "barbudi interrupted", "sabacc interrupted"])
@settings(max_examples=60)
@given(data=st.data())
def test_mutated_real_entries(game, data):
    payloads = list(payloads_of(game))
    at = data.draw(st.integers(0, len(payloads) - 1))
    entry = msgpack.unpackb(payloads[at])
    holder, key = data.draw(st.sampled_from(list(places(entry))))
    change = data.draw(st.sampled_from(["nudge", "replace", "borrow", "drop", "double"]))
    if change == "drop":
        del holder[key]
    elif change == "double" and isinstance(holder, list):
        holder.insert(key, deepcopy(holder[key]))
    elif change == "borrow":
        entry["events"] = msgpack.unpackb(data.draw(st.sampled_from(payloads)))["events"]
    elif change == "nudge" and type(holder[key]) is int:
        holder[key] += data.draw(st.sampled_from([-1, 1, 7, 1000]))
    else:
        holder[key] = data.draw(values)
    payloads[at] = msgpack.packb(entry)
    refusal = refusal_of(payloads)
    if refusal and refusal.good:
        assert len(refusal.good.log) >= at


@pytest.mark.parametrize("code", ["\x1b[2J", "\x9b", "\u202e", "\r", "\n", "\x1c", "\x85"])
def test_no_text_in_a_save_may_hold_control_characters(code):
    tried = 0
    for at, payload in enumerate(EVENING):
        entry = msgpack.unpackb(payload)
        for holder, key in places(entry):
            if isinstance(text := holder[key], str):
                holder[key] = text + code
                assert refusal_of([*EVENING[:at], msgpack.packb(entry)]), holder
                holder[key], tried = text, tried + 1
    assert tried > 30


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "is empty"),
        (b"BONES", "is not a Bones save"),
        (b"Dear Ann, here is my save.", "is not a Bones save"),
        (frames.MAGIC + b"\0\2", "format 2.*A newer Bones"),
        (frames.MAGIC + b"\0\0", "no save format 0"),
        (frames.HEADING, "ends before its first game"),
        (framed(EVENING[1:]), "does not open a session"),
        (framed([*EVENING[:5], EVENING[0]]), "step 2: it is neither a step nor"),
        (framed([*EVENING[:5], EVENING[4]]), "step 2: it is not that seat's turn"),
        (framed([*EVENING[:5], b"\xc1"]), "step 2: it is not msgpack"),
        (
            framed(each.replace(b"farked", b"hazard") for each in EVENING),
            'a game, "hazard", that this Bones does not know.\nA newer Bones may open it.$',
        ),
        (
            framed(each.replace(b"banco", b"bingo") for each in EVENING),
            'unknown event, "bingo".\nA newer Bones may open it. .*copies the good part',
        ),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_an_unusable_file_is_refused_with_its_reason(tmp_path, data, reason):
    path = tmp_path / "sent.bones"
    path.write_bytes(data)
    for use in (load, SavedTable.resumed):
        with pytest.raises(SaveError, match=reason):
            use(path)
    assert path.read_bytes() == data


STOPPED = Entry((Abandoned((500, 500), 0),))


@pytest.mark.parametrize(
    ("forged", "reason"),
    [
        ([Entry((WentAway("Zed", "casual"),))], "Nobody at the table"),
        ([Entry((WentAway("Bo", "casual"),))], "Bo is a bot"),
        ([Entry((WentAway("Ann", "person"),))], "random, casual or expert"),
        ([Entry((WentAway("Ann", "casual"),))] * 2, "already away"),
        ([Entry((CameBack("Ann"),))], "not away"),
        ([Entry((WentAway("Ann", "casual"), CameBack("Ann")))], "neither a step"),
        ([Entry((WentAway("Ann", "casual"),), 0, Move("cover"))], "not of this game"),
        ([Entry((BoughtIn("Ann", 5),))], "only between games"),
        ([Entry((Rebought(0, 5),))], "do not add up"),
        ([Entry((Rebought(0, 5), ToppedUp(0, 6)))], "do not add up"),
        ([Entry((ToppedUp(0, 5),), 0, Move("cover"))], "do not add up"),
        ([Entry((ToppedUp(0, 5),))], "neither a step"),
        ([Entry((Rebought(2, 5), ToppedUp(0, 5)))], "seat that is not in the game"),
        ([Entry((Rebought(0, 0),))], "wrong kind or size"),
        ([Entry((Rebought(0, 10**9), ToppedUp(0, 10**9)))], "can buy in for 1 to"),
        ([Entry((Rebought(0, 5), ToppedUp(0, 5)), 0, Move("cover"))], "not of this game"),
        ([Entry((Rebought(0, 5), ToppedUp(0, 5)), None, Move("cover"))], "neither a step"),
        ([Entry((Abandoned((500, 501), 0),))], "do not add up"),
        ([Entry((Abandoned((1000,), 0),))], "coins that are not there"),
        ([Entry((Abandoned((), 1000),))], "coins that are not there"),
        ([Entry((*STOPPED.events, ToppedUp(0, 5)))], "goes on with a game"),
        ([STOPPED, STOPPED], "game that is over"),
        ([STOPPED, Entry((Rebought(0, 5), ToppedUp(0, 5)))], "game that is over"),
        ([STOPPED, Entry((), 0, Move("cover"))], "not that seat's turn"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_forged_asides_and_interjections_are_damage(forged, reason):
    table = enter(open_table("barbudi", ["Ann", "Bo,bot=casual"]), "6", "2", "banco 9")
    log = table.session.log + forged
    with pytest.raises(Damaged, match=reason) as refusal:
        read_bytes(framed(map(encode, log)))
    assert refusal.value.good.log == log[:-1]


def test_an_interjection_before_any_game_is_refused():
    assert "neither a step" in str(refusal_of([*EVENING[:3], encode(STOPPED)]))


def test_what_is_not_a_file_is_refused_without_being_opened(tmp_path):
    things = {tmp_path: "is not a file", tmp_path / "missing": "Cannot read"}
    if hasattr(os, "mkfifo"):
        os.mkfifo(tmp_path / "pipe")
        things[tmp_path / "pipe"] = "is not a file"
    for path, reason in things.items():
        for use in (load, SavedTable.resumed):
            with pytest.raises(SaveError, match=reason):
                use(path)


def test_a_path_is_never_echoed_with_its_escape_codes(tmp_path):
    with pytest.raises(SaveError, match=r"\\x1b\[2J"):
        load(tmp_path / "\x1b[2J")


def head_claiming(size):
    return struct.pack(">II", size, crc32(size.to_bytes(4, "big")))


@pytest.mark.parametrize(
    ("tail", "size", "reason"),
    [
        (b"", frames.LARGEST_FILE + 1, "larger than the 64 MiB"),
        (head_claiming(frames.LARGEST_FRAME + 1), frames.LARGEST_FILE, "larger than the 64 KiB"),
        (head_claiming(2**32 - 1), frames.LARGEST_FILE, "larger than the 64 KiB"),
        (frames.frame(b"\xdd\xff\xff\xff\xff", 0), None, "not msgpack"),
        (frames.frame(b"\xdb\xff\xff\xff\xff", 0), None, "not msgpack"),
        (frames.frame(b"\x91" * 60_000, 0), None, "not msgpack"),
        (frames.frame(b"\xdc\xff\x00" * 1000 + bytes(62_500), 0), None, "not msgpack"),
        (frames.frame(b"\xdc\x01\x00" * 20_000, 0), None, "not msgpack"),
    ],
    ids=["file", "frame", "huge frame", "array", "text", "depth", "long arrays", "many arrays"],
)
def test_what_is_past_a_limit_is_refused_in_little_memory(tmp_path, tail, size, reason):
    path = tmp_path / "huge.bones"
    path.write_bytes(frames.HEADING + tail)
    if size:
        os.truncate(path, size)
    tracemalloc.start()
    try:
        with pytest.raises(SaveError, match=reason):
            load(path)
        assert tracemalloc.get_traced_memory()[1] < LITTLE_MEMORY
    finally:
        tracemalloc.stop()


def test_a_long_run_of_zeros_is_searched_to_its_end_in_little_memory(tmp_path):
    path = tmp_path / "zeros.bones"
    path.write_bytes(framed(EVENING))
    os.truncate(path, 4 * LITTLE_MEMORY)
    assert load(path).notice
    with path.open("ab") as file:
        file.write(b"\1")
    tracemalloc.start()
    try:
        with pytest.raises(Damaged):
            load(path)
        assert tracemalloc.get_traced_memory()[1] < LITTLE_MEMORY
    finally:
        tracemalloc.stop()
