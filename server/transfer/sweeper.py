"""Removing the logs that imports and forks leave when their process dies."""

from contextlib import suppress
from typing import Any

from twisted.internet.task import LoopingCall

from tablee.server.runtime.reactor import spawn
from tablee.server.store import Store, StoreError

EVERY = 600.0


def start_sweeping(reactor: Any, store: Store) -> LoopingCall:
    """Discard each unlisted log that has not grown since the last look: a live copy would have."""
    seen: dict[str, int] = {}

    async def sweep() -> None:
        nonlocal seen
        with suppress(StoreError):
            before, seen = seen, await store.unlisted()
            for id_, _ in before.items() & seen.items():
                await store.discard(id_)

    sweeping = LoopingCall(lambda: spawn(sweep()))
    sweeping.clock = reactor
    sweeping.start(EVERY, now=False)
    return sweeping
