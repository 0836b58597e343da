"""Removing the logs that imports and forks leave when their process dies."""

from contextlib import suppress

from twisted.internet.interfaces import IDelayedCall

from tablee.server.runtime.reactor import Reactor, cancel, spawn
from tablee.server.store import Store, StoreError

EVERY = 600.0


class Sweeper:
    """A copy in progress, here or on another server, keeps growing: a dead one does not."""

    def __init__(self, reactor: Reactor, store: Store) -> None:
        self._reactor = reactor
        self._store = store
        self._seen: dict[str, int] = {}
        self._timer: IDelayedCall | None = None
        self._wait()

    def stop(self) -> None:
        cancel(self._timer)

    async def sweep(self) -> None:
        with suppress(StoreError):
            before, self._seen = self._seen, await self._store.unlisted()
            for id_, _ in before.items() & self._seen.items():
                await self._store.discard(id_)

    def _wait(self) -> None:
        self._timer = self._reactor.callLater(EVERY, self._wake)

    def _wake(self) -> None:
        self._wait()
        spawn(self.sweep())
