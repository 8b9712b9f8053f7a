"""The bytes of a save: a heading, then one checksummed frame for each entry."""

import struct
from collections.abc import Iterator
from typing import BinaryIO
from zlib import crc32

MAGIC = b"BONES\r\n\x1a"
VERSION = 1
HEADING = MAGIC + VERSION.to_bytes(2, "big")
LARGEST_FRAME = 64 * 1024
LARGEST_FILE = 64 * 1024 * 1024

_HEAD = struct.Struct(">II")
_FOOT = struct.Struct(">IB")
_FRAMING = _HEAD.size + _FOOT.size
# Never one flipped bit from zero, so that damage to the last frame cannot pass for a torn tail.
_END = 0xB5


class BadFrame(Exception):
    """A frame is wrong in a way that an interrupted write cannot explain."""


class TornTail(Exception):
    """The last frame was never finished: it is cut short, or ends in zeros."""


def frame(payload: bytes, index: int) -> bytes:
    """Wrap a payload in a frame, whose checksum makes it valid only at this index."""
    size = len(payload)
    head = _HEAD.pack(size, crc32(size.to_bytes(4, "big")))
    return head + payload + _FOOT.pack(crc32(payload, index), _END)


def payloads(file: BinaryIO, largest: int = LARGEST_FRAME) -> Iterator[tuple[bytes, int]]:
    """Each payload after the heading, with the offset at which its frame ends."""
    index, offset = 0, len(HEADING)
    sizes: dict[bytes, int] = {}
    while head := file.read(_HEAD.size):
        if (size := sizes.get(head)) is None:
            size = sizes[head] = _size_in(head, file, largest)
        payload, foot = file.read(size), file.read(_FOOT.size)
        if foot != _FOOT.pack(crc32(payload, index), _END):
            torn = len(foot) < _FOOT.size
            raise TornTail() if torn else _failure(foot, file, "its checksum is wrong")
        index += 1
        offset += _FRAMING + size
        yield payload, offset


def _size_in(head: bytes, file: BinaryIO, largest: int) -> int:
    if len(head) < _HEAD.size:
        raise TornTail
    size, checksum = _HEAD.unpack(head)
    if crc32(head[:4]) != checksum:
        raise _failure(head, file, "the checksum of its length is wrong")
    if size > largest:
        raise BadFrame(f"it is larger than the {largest // 1024} KiB that a step may be")
    return int(size)


def _failure(bad: bytes, file: BinaryIO, cause: str) -> Exception:
    rest = iter(lambda: file.read(LARGEST_FRAME), b"")
    only_zeros_follow = bad[-1] == 0 and not any(chunk.strip(b"\0") for chunk in rest)
    return TornTail() if only_zeros_follow else BadFrame(cause)
