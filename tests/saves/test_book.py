"""The club's book on the disk: damage, torn writes, kills, and two writers at once."""

import errno
import subprocess
import sys
from random import Random

import pytest

from engine.errors import Refused
from engine.evening.book import Book, Counted, Skipped
from saves import book, disk
from saves.book import BookDamaged, book_or_blank, read_book, write_in_book
from saves.errors import NotSaved

WRITER = """
import sys
from engine.evening.book import Skipped
from saves.book import write_in_book
print(flush=True)
sys.stdin.readline()
for _ in range(int(sys.argv[2])):
    entry, _ = write_in_book(lambda book: Skipped(sys.argv[1].encode(), str(len(book.changes))))
    print(entry.label, flush=True)
"""


def written(count):
    """Write so many entries, and give the file's size after each."""
    sizes = []
    for number in range(count):
        write_in_book(lambda _, number=number: Skipped(b"id", str(number)))
        sizes.append(book.path().stat().st_size)
    return sizes


def labels():
    return [int(each.label) for each in read_book().changes]


def writer(name, count):
    """A process that numbers its entries by the book that it finds. It starts when told."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    return subprocess.Popen([sys.executable, "-c", WRITER, name, str(count)], **pipes)


def start(*processes):
    for each in processes:
        each.stdout.readline()
    for each in processes:
        print(file=each.stdin, flush=True)


def test_a_write_that_was_cut_short_anywhere_loses_only_itself():
    sizes, data = written(2), book.path().read_bytes()
    for size in range(sizes[0], sizes[1]):
        for tail in (b"", b"\0" * 40):
            book.path().write_bytes(data[:size] + tail)
            assert labels() == [0]
    write_in_book(lambda _: Counted(b"id", "7"))
    assert labels() == [0, 7]


def test_any_flipped_bit_is_reported_and_the_book_is_left_alone():
    written(2)
    data, rng = book.path().read_bytes(), Random(1)
    for at in range(len(data)):
        damaged = data[:at] + bytes([data[at] ^ 1 << rng.randrange(8)]) + data[at + 1 :]
        book.path().write_bytes(damaged)
        with pytest.raises(BookDamaged, match="left as it is"):
            write_in_book(Book.undoing)
        assert book.path().read_bytes() == damaged
    blank, notice = book_or_blank()
    assert (blank.changes, "cannot be read" in notice) == ([], True)


def test_an_entry_that_cannot_be_synced_is_not_in_the_book(monkeypatch):
    def fail(descriptor):
        monkeypatch.setattr(disk, "sync", lambda descriptor: None)
        raise OSError(errno.ENOSPC, "No space left on device")

    written(1)
    monkeypatch.setattr(disk, "sync", fail)
    with pytest.raises(NotSaved, match="no space left"):
        write_in_book(Book.undoing)
    assert labels() == [0]


def test_an_entry_that_could_not_be_read_back_is_refused():
    with pytest.raises(Refused, match="control characters"):
        write_in_book(lambda _: Skipped(b"id", "\x1b[2J"))
    assert labels() == []


@pytest.mark.slow
def test_two_processes_each_see_every_entry_of_the_other():
    with writer("one", 40) as one, writer("other", 40) as other:
        start(one, other)
        assert [len(each.stdout.readlines()) for each in (one, other)] == [40, 40]
    assert labels() == [*range(80)]


@pytest.mark.slow
def test_a_kill_loses_no_entry_that_was_confirmed():
    rng = Random(1)
    for _ in range(4):
        with writer("doomed", 10_000) as process:
            start(process)
            confirmed = [process.stdout.readline() for _ in range(rng.randint(1, 15))]
            process.kill()
            confirmed += process.stdout.readlines()
        assert len(labels()) - int(confirmed[-1]) in (1, 2)
        assert labels() == [*range(len(labels()))]
