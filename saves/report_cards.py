"""The report cards of the games that have been graded. The file may be lost at any time."""

import zlib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from msgspec import DecodeError, msgpack

from engine import appraisal, grades
from engine.grades import ReportCard
from saves import library
from saves.errors import NoHome

Cards = dict[bytes, tuple[ReportCard, ...]]
"""By the mark of their game."""

_CHECKSUM_BYTES = 4


def recall() -> Cards:
    with suppress(OSError, NoHome, DecodeError):
        whole = _file().read_bytes()
        if whole[:_CHECKSUM_BYTES] == _checksum(whole[_CHECKSUM_BYTES:]):
            return msgpack.decode(whole[_CHECKSUM_BYTES:], type=Cards)
    return {}


def keep(cards: Mapping[bytes, tuple[ReportCard, ...]]) -> None:
    """If they cannot be kept, it is only slower the next time."""
    body = msgpack.encode(cards)
    with suppress(OSError, NoHome):
        _file().parent.mkdir(mode=0o700, exist_ok=True)
        _file().write_bytes(_checksum(body) + body)


def _file() -> Path:
    return library.home() / "cache" / "report-cards"


def _checksum(body: bytes) -> bytes:
    """Another edition's file fails it, as a damaged one does."""
    editions = msgpack.encode((appraisal.EDITION, grades.EDITION))
    return zlib.crc32(editions + body).to_bytes(_CHECKSUM_BYTES, "big")
