"""The club's book on the disk: a heading, then a save's frames, one for each entry."""

from collections.abc import Callable
from contextlib import closing
from io import BytesIO
from pathlib import Path
from typing import TypeVar

from msgspec import DecodeError, msgpack

from engine.errors import Impossible, Refused
from engine.evening.book import Book, BookEntry
from saves import frames, library, side_files
from saves.codec import check_text
from saves.errors import NotSaved, SaveError, shown
from saves.own_file import AppendOnlyFile

Written = TypeVar("Written", bound=BookEntry | None)

HEADING = b"BCLUB\r\n\x1a\x00\x01"
_LARGEST = frames.LARGEST_FILE
_DECODER = msgpack.Decoder[BookEntry](BookEntry)


class BookDamaged(SaveError):
    def __init__(self, cause: str) -> None:
        super().__init__(
            f"The club's book, {shown(path())}, cannot be read: {cause}.\n"
            "It is left as it is. Put back a copy of it, or move it away to start a new one."
        )


def path() -> Path:
    return library.home() / "club.book"


def read_book() -> Book:
    """The book as it stands, which is empty if there is none. It never waits for a writer."""
    try:
        return Book(side_files.read(path(), lambda data: _entries(data)[0], _LARGEST) or ())
    except side_files.Unreadable as error:
        raise BookDamaged(error.cause) from error
    except Impossible as error:
        raise BookDamaged(str(error)) from error


def book_or_blank() -> tuple[Book, str]:
    """The book, for whatever must go on without it: a blank one and the reason, if need be."""
    try:
        return read_book(), ""
    except SaveError as error:
        return Book(), str(error)


def write_in_book(decide: Callable[[Book], Written]) -> tuple[Written, Book]:
    """Append and sync the entry that `decide` returns, if any. Gives it, and the book before it.

    Other writers wait meanwhile, so that the entry is checked against the book that it goes in.
    """
    try:
        with side_files.locked(path()):
            book = read_book()
            if (entry := decide(book)) is not None:
                _append(_encoded(entry))
            return entry, book
    except OSError as error:
        raise NotSaved(path(), error, "The club's book is as it was.") from error


def _encoded(entry: BookEntry) -> bytes:
    """Encode an entry, refusing one that could not be read back, and so would spoil the book."""
    try:
        _decoded(payload := msgpack.encode(entry))
    except (DecodeError, Impossible, OverflowError) as error:
        raise Refused(f"That cannot go in the club's book: {error}.") from error
    return payload


def _decoded(payload: bytes) -> BookEntry:
    entry = _DECODER.decode(payload)
    check_text(msgpack.decode(payload))
    return entry


def _append(payload: bytes) -> None:
    if not path().exists():
        side_files.write(path(), HEADING, private=True)
    with closing(AppendOnlyFile(path())) as file:
        entries, size = _entries(file.adopt())
        data = frames.frame(payload, len(entries))
        if size + len(data) > _LARGEST:
            raise SaveError("The club's book is full. Settle the tab, and move the book away.")
        file.cut_to(size)
        file.append(data)


def _entries(data: bytes) -> tuple[list[BookEntry], int]:
    """The whole entries, and the bytes that hold them. A torn tail was never confirmed."""
    file, entries, size = BytesIO(data), list[BookEntry](), len(HEADING)
    if file.read(len(HEADING)) != HEADING:
        raise BookDamaged("it does not start as a book that this Bones knows")
    try:
        for payload, end in frames.payloads(file, _LARGEST):
            entries.append(_decoded(payload))
            size = end
    except frames.TornTail:
        pass
    except (frames.BadFrame, Impossible) as error:
        raise BookDamaged(f"entry {len(entries) + 1:,} is damaged ({error})") from error
    except (DecodeError, UnicodeDecodeError) as error:
        unknown = f"entry {len(entries) + 1:,} is of a kind that only a newer Bones may know"
        raise BookDamaged(unknown) from error
    return entries, size
