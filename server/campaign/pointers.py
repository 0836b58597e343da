"""Relaying pings, drags and rulers to the seats that may see them. Whatever is wrong with one, or
comes too fast, it is dropped: the next replaces it."""

from collections import deque
from contextlib import suppress
from typing import Any, Protocol

import msgspec

from tablee.events.record import Audience
from tablee.events.serialize import MALFORMED, pack, unpack
from tablee.games import Refusal, Scene
from tablee.games.engine.referee import seated
from tablee.games.features.maps.pointers import Pointer, audience_of
from tablee.games.library import Position
from tablee.projections.visibility import sees
from tablee.server.limits.rates import Allowances, Rate
from tablee.server.services import Services

from .journal import Journal
from .presence import Listener, Presence

RATE = Rate(20, 20)
_MOST_UNSENT = 64


class Table(Protocol):
    position: Position
    presence: Presence
    journal: Journal
    services: Services


class Pointers:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._rates = Allowances(
            RATE, table.services.admission.limits.scale, table.services.reactor.seconds
        )
        self._held: dict[str, tuple[str, Audience]] = {}
        """By seat, the map of the drag or ruler that she holds, and who was last sent it."""
        self._unsent = deque[tuple[str, bytes]](maxlen=_MOST_UNSENT)

    def take(self, sender: Listener, message: dict[str, Any]) -> None:
        seat = sender.seat.id
        if message.get("kind") != "done":
            if self._rates.spend(seat, 0):
                return
            self._rates.spend(seat)
        # Keep none for a server that comes later: by then, more seats might be allowed to see it.
        if (sent := self._relay(seat, message, sender)) and self._table.journal.nodes:
            self._unsent.append((seat, sent))
            self._table.journal.announce()

    def unsent(self) -> tuple[tuple[str, bytes], ...]:
        """Take those that other servers have yet to be told."""
        unsent = tuple(self._unsent)
        self._unsent.clear()
        return unsent

    def hear(self, seat: str, packed: bytes) -> None:
        """Take one from another server."""
        self._relay(seat, unpack(packed), None)

    def _relay(self, seat: str, message: dict[str, Any], sender: Listener | None) -> bytes | None:
        if message.get("kind") == "done":
            return self._release(seat, (), sender)
        with suppress(Refusal, msgspec.ValidationError, *MALFORMED):
            kind, position = message["kind"], self._table.position
            given = {"point": (message["x"], message["y"]), "kind": kind, "map": message["map"]}
            more = {"drag": "token", "ruler": "from"}.get(kind)
            if more:
                given["token" if kind == "drag" else "start"] = message[more]
            it = msgspec.convert(given, Pointer)
            scene = Scene(position.rulebook, position.state, seated(position.state, seat))
            to = audience_of(scene, it)
            if more:
                self._release(seat, to, sender)
                self._held[seat] = it.map, to
            names = filter(None, ("kind", "map", "x", "y", more))
            sent = pack({"t": "point", "seat": seat, **{name: message[name] for name in names}})
            self._send(sent, to, (), sender)
            return sent
        return None

    def _release(self, seat: str, but: Audience, sender: Listener | None) -> bytes | None:
        """End what a seat holds, for those who saw it alone: others must not learn of it."""
        if seat not in self._held:
            return None
        map_, to = self._held.pop(seat)
        done = pack({"t": "point", "seat": seat, "kind": "done", "map": map_})
        self._send(done, to, but, sender)
        return done

    def _send(self, message: bytes, to: Audience, but: Audience, sender: Listener | None) -> None:
        for each in self._table.presence.listeners:
            if each is not sender and sees(each.seat, to) and not sees(each.seat, but):
                each.point(message)
