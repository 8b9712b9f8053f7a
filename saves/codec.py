"""Log entries as msgpack. Reading trusts nothing: every field is held to its declared type."""

from collections.abc import Iterable
from typing import Any

import msgpack
from msgspec import Struct, ValidationError, convert, to_builtins

from engine import games
from engine.errors import Impossible, Refused
from engine.log import SESSION_EVENTS, Entry, GameStarted
from engine.moves import Move
from engine.records import Event, Faces, Seat
from engine.text import quoted

_AS_THEY_ARE = (bytes,)


class _Payload(Struct, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    events: tuple[Any, ...]
    seat: Seat | None = None
    move: Move | None = None
    faces: Faces | None = None


def encode(entry: Entry) -> bytes:
    payload = _Payload(entry.events, entry.seat, entry.move, entry.faces)
    return bytes(msgpack.packb(to_builtins(payload, builtin_types=_AS_THEY_ARE)))


class Decoder:
    """Reads one log in order, since a tag means what the game in play says that it means."""

    def __init__(self) -> None:
        self._kinds = _by_tag(SESSION_EVENTS)

    def decode(self, data: bytes) -> Entry:
        try:
            raw = msgpack.unpackb(data)
        except (ValueError, TypeError, msgpack.UnpackException) as error:
            raise Impossible("it is not msgpack") from error
        try:
            payload = convert(raw, _Payload, builtin_types=_AS_THEY_ARE)
            events = tuple([self._event(event) for event in payload.events])
        except ValidationError as error:
            raise Impossible("it holds a value of the wrong kind or size") from error
        return Entry(events, payload.seat, payload.move, payload.faces)

    def _event(self, raw: object) -> Event:
        if not isinstance(raw, list) or not raw or not isinstance(raw[0], str):
            raise Impossible("it holds an event without a tag")
        kind = self._kinds.get(raw[0])
        if kind is None:
            raise Impossible(f"it holds an unknown event, {quoted(raw[0])}")
        event = convert(raw, kind, builtin_types=_AS_THEY_ARE)
        if isinstance(event, GameStarted):
            try:
                self._kinds = _by_tag(SESSION_EVENTS + games.find(event.game).events)
            except Refused as error:
                unknown = f"it starts a game, {quoted(event.game)}, that this Bones does not know"
                raise Impossible(unknown) from error
        return event


def _by_tag(kinds: Iterable[type[Event]]) -> dict[object, type[Event]]:
    return {kind.__struct_config__.tag: kind for kind in kinds}
