"""Claims the campaigns that are due, loads them and runs their outboxes.

A sleeping campaign costs nothing: one indexed query each second finds those that are due.
"""

from contextlib import AsyncExitStack, suppress
from typing import Any

from attrs import define
from twisted.internet.defer import Deferred, DeferredList, DeferredSemaphore
from twisted.internet.interfaces import IDelayedCall
from twisted.logger import Logger

from tablee.games import Refusal
from tablee.server.host.host import Host
from tablee.server.keys import new_token
from tablee.server.readmodels.loading import END
from tablee.server.runtime.reactor import cancel, spawn
from tablee.server.services import Unavailable
from tablee.server.store import SharedStore, StoreError, due

from .channel import HOUR, SECOND
from .courier import Courier
from .guard import Guard, system_resolver
from .outbox import Outbox, Sockets

TICK_SECONDS = 1.0
LEASE_SECONDS = 10.0
"""After a server dies, this long passes before another sends its campaigns."""
_MOST_CLAIMED = 100
_LOADED_AT_ONCE = 2

_log = Logger()


@define
class _Lease:
    until: float = 0.0
    """On the reactor's clock, and short of what the store says, since clocks differ."""
    outbox: Outbox | None = None
    task: Deferred[None] | None = None


class Dispatcher:
    def __init__(self, host: Host) -> None:
        self._host, self._services, self._store = host, host.services, host.services.store
        reactor: Any = host.services.reactor
        allowed = host.services.admission.access.hook_hosts
        self.courier = Courier(reactor, Guard(system_resolver(reactor), allowed))
        self._reactor, self._sockets = reactor, Sockets(self.courier)
        self._node = new_token(host.services.entropy, 9)
        self._leases: dict[str, _Lease] = {}
        self._loading = DeferredSemaphore(_LOADED_AT_ONCE)
        self._renewed_at = 0.0
        self._timer: IDelayedCall | None = None
        self._is_stopped = False
        self._is_shared = isinstance(self._store, SharedStore)
        self._is_new = not self._is_shared
        self._overdue: list[str] = []

    def start(self) -> None:
        spawn(self._tick())

    async def stop(self) -> None:
        self._is_stopped = True
        cancel(self._timer)
        leases = list(self._leases.values())
        for lease in leases:
            if lease.outbox:
                lease.outbox.stop()
        await DeferredList([lease.task for lease in leases if lease.task])

    async def _tick(self) -> None:
        try:
            # The store's outages are reported elsewhere.
            with suppress(StoreError):
                if self._is_new:
                    await due.release_all(self._store)
                    self._is_new = False
                await self._renew()
                if not self._loading.waiting:
                    overdue = await due.overdue(self._store, self._services.now(), _MOST_CLAIMED)
                    for campaign in self._to_claim(overdue):
                        self._begin(campaign)
        finally:
            if not self._is_stopped:
                self._timer = self._reactor.callLater(TICK_SECONDS, lambda: spawn(self._tick()))

    def _to_claim(self, overdue: list[str]) -> list[str]:
        """Leave a tick to a server that has the campaign loaded, which saves a second copy."""
        before, self._overdue = self._overdue, overdue
        if not (self._is_shared and 0 < len(overdue) < _MOST_CLAIMED):
            return overdue
        loaded = self._host.states()
        return [each for each in overdue if each in loaded or each in before]

    async def _renew(self) -> None:
        started = self._reactor.seconds()
        if not self._leases or started - self._renewed_at < LEASE_SECONDS / 4:
            return
        held = await due.renew(self._store, self._node, self._lease_end())
        self._renewed_at = started
        for campaign in held:
            if lease := self._leases.get(campaign):
                lease.until = started + LEASE_SECONDS * 0.8
            else:
                # Its release failed.
                self._begin(campaign)

    def _lease_end(self) -> int:
        return self._services.now() + int(LEASE_SECONDS * SECOND)

    def _begin(self, campaign: str) -> None:
        if campaign not in self._leases and not self._is_stopped:
            lease = self._leases[campaign] = _Lease()
            lease.task = Deferred.fromCoroutine(self._serve(campaign, lease))

    async def _serve(self, id_: str, lease: _Lease) -> None:
        try:
            # A lease that is not released runs out, and the campaign is due again.
            with suppress(StoreError, Unavailable):
                if outcome := await self._hold(id_, lease):
                    await due.release(self._store, id_, self._node, *outcome)
        except Exception:
            _log.failure("Sending {id} failed", id=id_)
        finally:
            del self._leases[id_]

    async def _hold(self, id_: str, lease: _Lease) -> tuple[int, int | None] | None:
        def is_held() -> bool:
            return not self._is_stopped and self._reactor.seconds() < lease.until

        try:
            async with AsyncExitStack() as loaded:
                async with self._loading:
                    started, now = self._reactor.seconds(), self._services.now()
                    if self._is_stopped or not await due.claim(
                        self._store, id_, self._node, now, self._lease_end()
                    ):
                        return None
                    lease.until = started + LEASE_SECONDS * 0.8
                    campaign = await loaded.enter_async_context(self._host.using(id_))
                lease.outbox = Outbox(campaign, self._sockets, self._node, is_held)
                return await lease.outbox.run()
        except Refusal as refusal:
            if refusal.code == "unknown_campaign":
                await due.forget(self._store, id_)
                return None
            # It is damaged, or its game is not installed.
            return END, self._services.now() + HOUR
