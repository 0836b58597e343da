"""Event bodies to and from msgpack. Old versions are upgraded on reading, never rewritten."""

from collections.abc import Iterable
from typing import Any

from attrs import frozen

from .base import Event
from .dice import Opening, Sides
from .plain import MALFORMED, from_plain, pack, to_sparse, unpack
from .record import Audience


class UnreadableEvent(Exception):
    pass


@frozen
class Cause:
    """A game command as it was given, so that an audit can run it again."""

    command: str
    args: dict[str, Any]
    rules: dict[str, int]


@frozen
class Body:
    """An event and its circumstances."""

    event: Event
    by: str | None = None
    to: Audience = None
    step: int | None = None
    """The seq of its command's first event, unless it is that event."""
    override: str | None = None
    cause: Cause | None = None
    sides: tuple[Sides, ...] | None = None
    """The dice whose faces the event lists under `dice`."""
    opening: Opening | None = None
    entered: bool = False
    """Its faces were read off physical dice, and prove nothing."""


class Codec:
    def __init__(self, event_types: Iterable[type[Event]]) -> None:
        self.types: dict[str, type[Event]] = {}
        for kind in event_types:
            if self.types.setdefault(kind.TYPE, kind) is not kind:
                raise ValueError(f"two events are named {kind.TYPE}")

    def encode(self, body: Body) -> bytes:
        event = body.event
        if self.types.get(event.TYPE) is not type(event):
            raise ValueError(f"{event.TYPE} is not among the events that these rules declare")
        stored = {
            "type": event.TYPE,
            "v": event.VERSION,
            "data": to_sparse(event),
            "by": body.by,
            "to": body.to,
            "step": body.step,
            "override": body.override,
            "cause": body.cause and to_sparse(body.cause),
            "sides": body.sides,
            "opening": body.opening and to_sparse(body.opening),
            "entered": body.entered or None,
        }
        return pack({key: value for key, value in stored.items() if value is not None})

    def decode(self, data: bytes) -> Body:
        try:
            stored = unpack(data)
            to, sides = stored.get("to"), stored.get("sides")
            cause, opening = stored.get("cause"), stored.get("opening")
            return Body(
                self._event(stored["type"], stored["v"], stored["data"]),
                stored.get("by"),
                None if to is None else tuple(to),
                stored.get("step"),
                stored.get("override"),
                cause and from_plain(cause, Cause),
                sides and tuple(sides),
                opening and from_plain(opening, Opening),
                "entered" in stored,
            )
        except MALFORMED as error:
            raise UnreadableEvent(f"its body is malformed ({error!r})") from error

    def _event(self, name: str, version: int, data: dict[str, Any]) -> Event:
        kind = self.types.get(name)
        if kind is None or version > kind.VERSION:
            raise UnreadableEvent(f"{name!r} version {version} comes from newer rules than these")
        for older in range(version, kind.VERSION):
            data = kind.upgrade(older, data)
        return from_plain(data, kind)
