"""Log entries as msgpack. Reading trusts nothing: every field is held to its declared type."""

from collections.abc import Iterable
from typing import Any

import msgpack
from msgspec import Struct, ValidationError, convert, to_builtins

from engine import games
from engine.errors import Impossible
from engine.moves import Move
from engine.records import Event, Faces, Seat
from engine.session.log import SESSION_EVENTS, Entry, GameStarted
from engine.text import is_control, quoted

MOST_ITEMS = 256
"""The limit for an array or a map, since msgpack allocates as soon as it reads a length."""

_AS_THEY_ARE = (bytes,)
_WITH_FREE_TEXT = frozenset(SESSION_EVENTS)


class UnknownGameOrEvent(Impossible):
    """A game or an event that this Bones has never heard of, though a newer one may have."""


class _Payload(Struct, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    events: tuple[Any, ...]
    seat: Seat | None = None
    move: Move | None = None
    faces: Faces | None = None


def encode(entry: Entry) -> bytes:
    payload = _Payload(entry.events, entry.seat, entry.move, entry.faces)
    return bytes(msgpack.packb(to_builtins(payload, builtin_types=_AS_THEY_ARE)))


def encode_checked(entry: Entry) -> bytes:
    """Encode an entry. Raises Impossible if it could not be read back, and so spoil the save."""
    data = encode(entry)
    Decoder(map(type, entry.events)).decode(data)
    return data


def opening_bytes(kind: type[Event]) -> bytes:
    """How an entry starts that holds only an event of this kind, with all of its fields."""
    fields = [None] * len(kind.__struct_fields__)
    blank = msgpack.packb({"events": [[kind.__struct_config__.tag, *fields]]})
    return bytes(blank[: len(blank) - len(fields)])


class Decoder:
    """Reads one log in order, since a tag means what the game in play says that it means."""

    def __init__(self, kinds: Iterable[type[Event]] = SESSION_EVENTS) -> None:
        self._kinds = _by_tag(kinds)
        self._game = ""
        self._known: dict[bytes, Entry] = {}
        """Entries already decoded, by their bytes, since many steps are exactly alike."""

    def decode(self, data: bytes) -> Entry:
        entry = self._known.get(data)
        if entry is None:
            entry = self._known[data] = self._read(data)
        return entry

    def _read(self, data: bytes) -> Entry:
        try:
            raw = msgpack.unpackb(data, max_array_len=MOST_ITEMS, max_map_len=MOST_ITEMS)
        except (ValueError, TypeError, msgpack.UnpackException) as error:
            raise Impossible("it is not msgpack within the format's limits") from error
        try:
            payload = convert(raw, _Payload)
            events = tuple([self._event(event) for event in payload.events])
        except ValidationError as error:
            raise Impossible("it holds a value of the wrong kind or size") from error
        return Entry(events, payload.seat, payload.move, payload.faces)

    def _event(self, raw: object) -> Event:
        if not isinstance(raw, list) or not raw or not isinstance(raw[0], str):
            raise Impossible("it holds an event without a tag")
        kind = self._kinds.get(raw[0])
        if kind is None:
            raise UnknownGameOrEvent(f"it holds an unknown event, {quoted(raw[0])}")
        if kind not in _WITH_FREE_TEXT:
            return convert(raw, kind)
        event = convert(raw, kind, builtin_types=_AS_THEY_ARE)
        check_text(raw)
        if isinstance(event, GameStarted):
            self._start(event.game)
        return event

    def _start(self, game: str) -> None:
        if game not in games.NAMES:
            raise UnknownGameOrEvent(
                f"it starts a game, {quoted(game)}, that this Bones does not know"
            )
        if game != self._game:
            self._game, self._kinds = game, _by_tag(SESSION_EVENTS + games.find(game).events)
            self._known.clear()


def check_text(raw: object) -> None:
    """Refuse control characters in any text, lest "Ann" with one pass for Ann."""
    if isinstance(raw, str) and any(map(is_control, raw)):
        raise Impossible(f"it holds text with control characters, {quoted(raw)}")
    if isinstance(raw, dict):
        check_text([*raw, *raw.values()])
    elif isinstance(raw, list):
        for part in raw:
            check_text(part)


def _by_tag(kinds: Iterable[type[Event]]) -> dict[object, type[Event]]:
    return {kind.__struct_config__.tag: kind for kind in kinds}
