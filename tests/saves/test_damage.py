"""Torn tails open at the last whole step. Any other damage is reported, and never repaired."""

from bisect import bisect_right

import pytest

from engine.session.log import Dated, Entry
from engine.session.session import Session
from saves import frames
from saves.codec import encode
from saves.errors import Damaged, SaveError
from saves.reading import load
from saves.saved_table import SavedTable
from tests.saves.samples import advance, evening, frame_ends, saved
from tests.support import framed, read_bytes

LOG = list(evening())
DATA = framed(map(encode, LOG))
ENDS = frame_ends(LOG)
FIRST_GAME = 4
"""The entries up to the start of the first game: the opening, two seats and the start itself."""


def check_torn(data, whole):
    """`data` opens with its first `whole` entries, if those hold a game."""
    if whole < FIRST_GAME:
        with pytest.raises(SaveError):
            read_bytes(data)
        return
    session, size, notice = read_bytes(data)
    assert (session.log, size) == (LOG[:whole], ENDS[whole - 1])
    if len(data) == size:
        assert not notice
    else:
        assert notice.endswith(f"its last whole step, {session.steps()}.")


def test_cut_at_every_byte():
    for cut in range(len(DATA) + 1):
        check_torn(DATA[:cut], bisect_right(ENDS, cut))


@pytest.mark.parametrize("past_the_end", [0, 1, 4096])
def test_zeros_from_every_byte(past_the_end):
    for cut in range(len(DATA) + 1):
        check_torn(DATA[:cut].ljust(len(DATA) + past_the_end, b"\0"), bisect_right(ENDS, cut))


@pytest.mark.slow
def test_every_flipped_bit_is_reported_at_its_own_step():
    steps = [Session.folded(LOG[: at + 1]).steps() for at in range(len(LOG))]
    for offset in range(len(DATA)):
        whole = bisect_right(ENDS, offset)
        for bit in range(8):
            spoiled = bytearray(DATA)
            spoiled[offset] ^= 1 << bit
            with pytest.raises(SaveError) as refusal:
                read_bytes(spoiled)
            if whole >= FIRST_GAME:
                assert refusal.value.good.log == LOG[:whole]
                assert f"damaged at step {steps[whole - 1] + 1}:" in str(refusal.value)
            else:
                assert getattr(refusal.value, "good", None) is None


def test_zeros_with_steps_after_them_are_damage():
    for start in range(ENDS[FIRST_GAME], ENDS[-2]):
        whole = bisect_right(ENDS, start)
        with pytest.raises(Damaged) as refusal:
            read_bytes(DATA[:start].ljust(ENDS[whole], b"\0") + DATA[ENDS[whole] :])
        assert refusal.value.good.log == LOG[:whole]


@pytest.mark.parametrize("order", [(0, 2, 1), (0, 2), (0, 0, 1, 2)])
def test_frames_that_are_swapped_lost_or_doubled_are_damage(order):
    last = [DATA[start:end] for start, end in zip(ENDS[-4:-1], ENDS[-3:], strict=True)]
    with pytest.raises(Damaged, match="checksum") as refusal:
        read_bytes(DATA[: ENDS[-4]] + b"".join(last[at] for at in order))
    assert refusal.value.good.log == LOG[:-2]


def test_a_save_sent_as_text_is_not_taken_for_a_save():
    with pytest.raises(SaveError, match="not a Bones save"):
        read_bytes(DATA.replace(b"\r\n", b"\n"))


@pytest.mark.parametrize("filler", [b"", bytes(300)], ids=["cut", "zeros"])
def test_recover_append_and_load_again(tmp_path, filler):
    path = tmp_path / "torn.bones"
    log = saved(path)
    data, start = path.read_bytes(), frame_ends(log)[-2]
    for cut in range(start + 1, len(data), 3):
        torn = data[:cut] + filler
        path.write_bytes(torn)
        assert load(path).notice
        assert path.read_bytes() == torn
        with SavedTable.resumed(path) as saved_table:
            assert "never fully written" in saved_table.notice
            assert path.read_bytes() == data[:start]
            advance(saved_table)
        # Resuming puts a date before the step, which is made again as it was.
        dated = Entry((Dated(saved_table.table.session.date),))
        whole = framed(map(encode, [*log[:-1], dated, log[-1]]))
        assert path.read_bytes() == whole
        assert load(path)[1:] == (len(whole), "")


def test_resuming_leaves_a_damaged_file_untouched_and_unlocked(tmp_path):
    path = tmp_path / "damaged.bones"
    spoiled = bytearray(DATA)
    spoiled[ENDS[-2] + len(frames.frame(b"", 0))] ^= 1
    path.write_bytes(spoiled)
    for _ in range(2):
        with pytest.raises(Damaged, match="`bones recover` copies the good part"):
            SavedTable.resumed(path)
    assert path.read_bytes() == spoiled
