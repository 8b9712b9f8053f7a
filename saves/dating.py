"""When a save was last played, by its own log. A file's time would not survive copying."""

from contextlib import suppress
from hashlib import blake2b
from io import BytesIO

from engine.errors import Impossible
from engine.records import Record
from engine.session.log import SECOND, Branched, Dated, Opened
from saves import frames
from saves.codec import Decoder, opening_bytes

_WANTED = opening_bytes(Opened), opening_bytes(Dated), opening_bytes(Branched)


class Dating(Record):
    played: int | None = None
    """Microseconds since 1970; None if not even the save's start can be read."""
    entries: int = 0
    is_branch: bool = False


def dating_of(data: bytes) -> Dating:
    """Date a save as far as it is sound. Its games are not replayed, so this is quick."""
    file, decoder = BytesIO(data), Decoder()
    file.seek(len(frames.HEADING))
    played, entries, is_branch = None, 0, False
    with suppress(frames.TornTail, frames.BadFrame, Impossible):
        for payload, _ in frames.payloads(file):
            entries += 1
            if payload.startswith(_WANTED):
                match decoder.decode(payload).events:
                    case (Opened(date=seconds),):
                        played = seconds * SECOND
                    case (Dated(date),):
                        played = date
                    case _:
                        is_branch = True
    return Dating(played, entries, is_branch)


def checksum_of(data: bytes) -> bytes:
    """A hash of a save's bytes, under which what is derived from them is cached.

    A file's size and times would not do: it can be rewritten within one tick of the clock.
    """
    return blake2b(data, digest_size=16).digest()
