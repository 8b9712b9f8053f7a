"""Each rival's portrait and sayings, which are kept in `voices.toml`."""

from functools import cache
from pathlib import Path
from typing import Literal

from msgspec import toml

from engine.records import Record

Cue = Literal["hello", "gains", "robbed", "slips", "jeers", "wins", "loses"]


class Voice(Record, array_like=False, forbid_unknown_fields=True):
    portrait: tuple[str, ...]
    says: dict[Cue, tuple[str, ...]]


def voice_of(key: str) -> Voice:
    return _voices()[key]


@cache
def _voices() -> dict[str, Voice]:
    return toml.decode(Path(__file__).with_suffix(".toml").read_bytes(), type=dict[str, Voice])
