"""The meetings with rivals in every save."""

from engine.evening.meetings import Meeting, meetings_in
from saves.cache import Cache

_EDITION = 3

MEETINGS = Cache("meetings", _EDITION, tuple[Meeting, ...], meetings_in)
