"""The cache of reviews that have been worked out, with a file for each."""

from contextlib import suppress
from hashlib import blake2b

from msgspec import msgpack

from engine.study.review import EDITION, Appraisal
from saves import library
from saves.cache_file import CacheFile
from saves.errors import NoHome

MOST_KEPT = 2000
_FOLDER = "reviews"


def recall(subject: object) -> list[Appraisal] | None:
    """Give the review of just this subject, if a sound one is kept."""
    return _file(subject).read()


def keep(subject: object, appraisals: list[Appraisal]) -> None:
    """Keep a review, in place of the oldest if there are too many."""
    _file(subject).write(appraisals)
    with suppress(OSError, NoHome):
        kept = list((library.home() / _FOLDER).iterdir())
        if len(kept) > MOST_KEPT:
            min(kept, key=lambda each: each.stat().st_mtime).unlink()


def _file(subject: object) -> CacheFile[list[Appraisal]]:
    name = blake2b(msgpack.encode((EDITION, subject)), digest_size=16).hexdigest()
    return CacheFile(f"{_FOLDER}/{name}", EDITION, list[Appraisal])
