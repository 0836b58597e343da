"""What one server's clients are using now, held against its limits."""

import shutil
import tempfile
from collections import Counter
from collections.abc import Hashable
from typing import Any, Protocol

from twisted.internet.interfaces import IDelayedCall
from twisted.logger import Logger

from tablee.games import Refusal
from tablee.server.runtime.metrics import Metrics
from tablee.server.runtime.reactor import Reactor, cancel
from tablee.server.store import Holder

from .addresses import client_address, is_proxy
from .rates import Access, Allowances

_ROOM_TO_REFUSE = 64
"""Connections accepted beyond a limit, so that they can be told why they are turned away."""

_WARNING = "{address} met the limit on {limit}"
_WARNINGS = {
    "origins": f"{_WARNING}: behind a proxy, set --public-url to the address that players use",
    "disk": f"{_WARNING}: an upload found too little room in the temporary folder",
}

_log = Logger()


class Guest(Protocol):
    def dismiss(self, refusal: Refusal | None) -> None: ...


class Admission:
    def __init__(self, reactor: Reactor, access: Access) -> None:
        self.reactor = reactor
        self.access = access
        self.limits = limits = access.limits
        self.seats = Allowances(limits.seat, limits.scale, reactor.seconds)
        self.addresses = Allowances(limits.address, limits.scale, reactor.seconds)
        self.spare_frames = Allowances(limits.spare_frames, limits.scale, reactor.seconds)
        self._connections: dict[Hashable, str | None] = {}
        self._per_address: Counter[str | None] = Counter()
        self._guests: dict[Holder, list[Guest]] = {}
        self._uploads: dict[Hashable, tuple[str | None, int]] = {}
        self.metrics = Metrics()
        self.metrics.connections.set_function(lambda: len(self._connections))
        self.metrics.uploading.set_function(lambda: sum(n for _, n in self._uploads.values()))

    def met(self, limit: str, address: str) -> None:
        self.metrics.limits_met.labels(limit).inc()
        _log.warn(_WARNINGS.get(limit, _WARNING), address=address, limit=limit)

    def client(self, peer: str, forwarded_for: str = "") -> str:
        return client_address(peer, forwarded_for, self.access.trusted_proxies)

    def accepts(self, peer: str) -> bool:
        limit = self._exceeded(self._unless_proxy(peer), _ROOM_TO_REFUSE - 1)
        if limit:
            self.met(limit, self.client(peer))
        return limit is None

    def connected(self, connection: Hashable, peer: str) -> None:
        self._count(connection, self._unless_proxy(peer))

    def identified(self, connection: Hashable, address: str) -> None:
        """A proxy's connection counts against whichever client it last spoke for."""
        self._count(connection, address)
        if limit := self._exceeded(address, 0):
            self.met(limit, address)
            raise Refusal("server_busy" if limit == "connections" else "too_many_connections")

    def disconnected(self, connection: Hashable) -> None:
        if connection in self._connections:
            address = self._connections.pop(connection)
            self._per_address[address] -= 1
            if not self._per_address[address]:
                del self._per_address[address]

    def sit(self, holder: Holder, guest: Guest, address: str) -> None:
        """The oldest makes way: it is the likeliest to be dead without our knowing."""
        guests = self._guests.setdefault(holder, [])
        guests.append(guest)
        if len(guests) > self.limits.scaled(self.limits.sockets_per_seat):
            self.met("sockets_per_seat", address)
            guests.pop(0).dismiss(None)

    def rise(self, holder: Holder, guest: Guest) -> None:
        guests = self._guests.get(holder, [])
        if guest in guests:
            guests.remove(guest)
        if not guests:
            self._guests.pop(holder, None)

    def hold_room(self, upload: Hashable, campaign: str | None, size: int, address: str) -> None:
        """The admin's uploads, which have no campaign, are bounded by the disk alone."""
        others = [(of, held) for of, held in self._uploads.values() if of is not None]
        if campaign is not None and (
            size + sum(held for _, held in others) > self.limits.uploading
            or size + sum(held for of, held in others if of == campaign)
            > self.limits.uploading_per_campaign
        ):
            self.met("uploads", address)
            raise Refusal("server_busy")
        self.check_disk(size + sum(held for _, held in others), address)
        self._uploads[upload] = campaign, size

    def check_disk(self, size: int, address: str) -> None:
        if shutil.disk_usage(tempfile.gettempdir()).free < size + self.limits.spare_disk:
            self.met("disk", address)
            raise Refusal("storage_full")

    def free_room(self, upload: Hashable) -> None:
        self._uploads.pop(upload, None)

    def _unless_proxy(self, peer: str) -> str | None:
        return None if is_proxy(peer, self.access.trusted_proxies) else self.client(peer)

    def _count(self, connection: Hashable, address: str | None) -> None:
        self.disconnected(connection)
        self._connections[connection] = address
        self._per_address[address] += 1

    def _exceeded(self, address: str | None, grace: int) -> str | None:
        most = self.limits.scaled(self.limits.connections_per_address)
        if address is not None and self._per_address[address] > most + grace:
            return "connections_per_address"
        return "connections" if len(self._connections) > self.limits.connections + grace else None


class StallWatch:
    """Cuts a connection whose reader takes nothing. One that is merely slow is left alone."""

    def __init__(self, admission: Admission, transport: Any) -> None:
        self._gate = admission
        self._transport = transport
        self._timer: IDelayedCall | None = None

    def start(self, address: str) -> None:
        if self._timer is None:
            self._look(address, None)

    def stop(self) -> None:
        cancel(self._timer)
        self._timer = None

    def _look(self, address: str, before: tuple[int, int] | None) -> None:
        # Twisted tells a producer only when all is sent, so progress is read off its buffer.
        place = len(self._transport.dataBuffer), self._transport.offset
        if place == before:
            self._gate.met("stall", address)
            self._transport.abortConnection()
        else:
            seconds = self._gate.limits.stall_seconds
            self._timer = self._gate.reactor.callLater(seconds, self._look, address, place)
