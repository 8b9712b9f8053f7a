"""Reviews that have been worked out. Any of these files may be deleted, and is then made again."""

from collections.abc import Sequence
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path

from msgspec import DecodeError, msgpack

from engine.appraisal import EDITION, Appraisal
from saves import library
from saves.errors import SaveError

MOST_KEPT = 2000
_CHECK_BYTES = 8


def recall(subject: object) -> list[Appraisal] | None:
    """None unless a sound review of just this subject is kept."""
    with suppress(OSError, SaveError, DecodeError):
        data = _path(subject).read_bytes()
        if data[:_CHECK_BYTES] == _check(data[_CHECK_BYTES:]):
            return msgpack.decode(data[_CHECK_BYTES:], type=list[Appraisal])
    return None


def keep(subject: object, appraisals: Sequence[Appraisal]) -> None:
    """If it cannot be kept, it is only slower the next time."""
    with suppress(OSError, SaveError):
        path, data = _path(subject), msgpack.encode(appraisals)
        # A mistake tells of a hidden hand, as the save does.
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        path.write_bytes(_check(data) + data)
        kept = list(path.parent.iterdir())
        if len(kept) > MOST_KEPT:
            min(kept, key=lambda each: each.stat().st_mtime).unlink()


def _path(subject: object) -> Path:
    name = blake2b(msgpack.encode((EDITION, subject)), digest_size=16).hexdigest()
    return library.home() / "reviews" / name


def _check(data: bytes) -> bytes:
    return blake2b(data, digest_size=_CHECK_BYTES).digest()
