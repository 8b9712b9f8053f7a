"""The digest of every save."""

from engine.evening.digest import Digest, digest_of
from saves.cache import Cache

DIGESTS = Cache("digests", 4, Digest, digest_of)
