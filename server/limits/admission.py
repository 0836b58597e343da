"""Admission control: counts the connections, sockets and uploads of clients, and limits them."""

import shutil
import tempfile
from collections import Counter
from collections.abc import Hashable
from typing import Any, Protocol

from twisted.logger import Logger

from tablee.games import Refusal
from tablee.server.runtime.metrics import Metrics
from tablee.server.runtime.reactor import Reactor
from tablee.server.store import Holder

from .addresses import client_address, is_proxy
from .rates import Access, Allowances, CampaignRates
from .turns import Turns

_ROOM_TO_REFUSE = 64
"""Connections accepted beyond a limit, so that they can be told why they are refused."""

_WARNING = "{address} met the limit on {limit}"
_WARNINGS = {
    "origins": f"{_WARNING}: behind a proxy, set --public-url to the address that players use",
    "disk": f"{_WARNING}: an upload found too little room in the temporary folder",
}

_log = Logger()


class Dismissable(Protocol):
    def dismiss(self, refusal: Refusal | None) -> None: ...


class Admission:
    def __init__(self, reactor: Reactor, access: Access) -> None:
        self.reactor = reactor
        self.access = access
        self.limits = limits = access.limits
        self.seats = Allowances(limits.seat, limits.scale, reactor.seconds)
        self.addresses = Allowances(limits.address, limits.scale, reactor.seconds)
        self.spare_frames = Allowances(limits.spare_frames, limits.scale, reactor.seconds)
        self.guesses = Allowances(limits.guesses, 1, reactor.seconds)
        self.all_guesses = Allowances(limits.all_guesses, 1, reactor.seconds)
        self.campaigns = CampaignRates(limits, reactor.seconds)
        self.turns = Turns(reactor)
        self._connections: dict[Hashable, str | None] = {}
        self._per_address: Counter[str | None] = Counter()
        self._sockets: dict[str, dict[str, list[Dismissable]]] = {}
        """By campaign, then by seat."""
        self._uploads: dict[Hashable, tuple[str | None, int]] = {}
        self._unsent: dict[Any, tuple[str, int]] = {}
        self._unsent_bytes = 0
        self.metrics = Metrics()
        self.metrics.connections.set_function(lambda: len(self._connections))
        self.metrics.uploading.set_function(lambda: sum(n for _, n in self._uploads.values()))

    def record_limit(self, limit: str, address: str) -> None:
        self.metrics.limits_met.labels(limit).inc()
        _log.warn(_WARNINGS.get(limit, _WARNING), address=address, limit=limit)

    def client(self, peer: str, forwarded_for: str = "") -> str:
        return client_address(peer, forwarded_for, self.access.trusted_proxies)

    def accepts(self, peer: str) -> bool:
        limit = self._exceeded(self._unless_proxy(peer), _ROOM_TO_REFUSE - 1)
        if limit:
            self.record_limit(limit, self.client(peer))
        return limit is None

    def connected(self, connection: Hashable, peer: str) -> None:
        self._count(connection, self._unless_proxy(peer))

    def identified(self, connection: Hashable, address: str, *, was_served: bool) -> None:
        """Count a connection against its request's client, who may be behind a proxy.

        One that was served keeps its place when newer ones fill the server.
        """
        self._count(connection, address)
        limit = self._exceeded(address, 0)
        if limit and not (was_served and limit == "connections"):
            self.record_limit(limit, address)
            raise Refusal("server_busy" if limit == "connections" else "too_many_connections")

    def disconnected(self, connection: Hashable) -> None:
        if connection in self._connections:
            address = self._connections.pop(connection)
            self._per_address[address] -= 1
            if not self._per_address[address]:
                del self._per_address[address]

    def charge_guess(self, address: str) -> None:
        """Count one try at a one-time code, unless there have been too many."""
        if self.guesses.delay(address) or self.all_guesses.delay(None):
            self.record_limit("guesses", address)
            raise Refusal("too_many_guesses")
        self.guesses.spend(address)
        self.all_guesses.spend(None)

    def refund_guess(self, address: str) -> None:
        self.guesses.spend(address, -1)
        self.all_guesses.spend(None, -1)

    def add_socket(self, holder: Holder, socket: Dismissable, address: str) -> None:
        """Count a seat's socket. Past a limit, close the oldest of the seat that has the most."""
        seats, limits = self._sockets.setdefault(holder.campaign, {}), self.limits
        seats.setdefault(holder.name, []).append(socket)
        most = max(seats.values(), key=len)
        is_full = sum(map(len, seats.values())) > limits.scaled(limits.sockets_per_campaign)
        if len(most) > limits.scaled(limits.sockets_per_seat) or (is_full and len(most) > 1):
            self.record_limit("sockets_per_seat", address)
            most.pop(0).dismiss(None)

    def remove_socket(self, holder: Holder, socket: Dismissable) -> None:
        seats = self._sockets.get(holder.campaign, {})
        if socket in seats.get(holder.name, ()):
            seats[holder.name].remove(socket)
        if not seats.get(holder.name):
            seats.pop(holder.name, None)
        if not seats:
            self._sockets.pop(holder.campaign, None)

    def hold_unsent(self, transport: Any, address: str, size: int) -> None:
        """Count what waits for a slow reader. Past the limit, cut the largest of the address that
        has the most waiting."""
        self.release_unsent(transport)
        self._unsent[transport] = address, size
        self._unsent_bytes += size
        while self._unsent_bytes > self.limits.unsent:
            by_address = Counter[str]()
            for owner, held in self._unsent.values():
                by_address[owner] += held
            ((worst, _),) = by_address.most_common(1)
            its = {each: held for each, (owner, held) in self._unsent.items() if owner == worst}
            self.release_unsent(largest := max(its, key=its.__getitem__))
            self.record_limit("stall", worst)
            largest.abortConnection()

    def release_unsent(self, transport: Any) -> None:
        self._unsent_bytes -= self._unsent.pop(transport, ("", 0))[1]

    def reserve_upload(
        self, upload: Hashable, campaign: str | None, size: int, address: str
    ) -> None:
        """Reserve disk space for an upload. The admin's have no campaign, and no other limit."""
        others = [(of, held) for of, held in self._uploads.values() if of is not None]
        its = sum(held for of, held in others if of == campaign)
        if campaign is not None and (
            size + sum(held for _, held in others) > self.limits.uploading
            # A file that is larger than a campaign's share may come alone.
            or (its and size + its > self.limits.uploading_per_campaign)
        ):
            self.record_limit("uploads", address)
            raise Refusal("server_busy")
        self.check_disk(size + sum(held for _, held in others), address)
        self._uploads[upload] = campaign, size

    def check_disk(self, size: int, address: str) -> None:
        if shutil.disk_usage(tempfile.gettempdir()).free < size + self.limits.spare_disk:
            self.record_limit("disk", address)
            raise Refusal("storage_full")

    def release_upload(self, upload: Hashable) -> None:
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
