"""The digest of every save."""

from engine.evening.digest import Digest, digest_of
from saves import library
from saves.cache import Cache

_EDITION = 7

DIGESTS = Cache("digests", _EDITION, Digest, digest_of)
DELETED_DIGESTS = Cache("deleted", _EDITION, Digest, digest_of, library.deleted)
