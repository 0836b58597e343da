"""A campaign's long reads. They run in threads, a few at a time, so as to hold up no table."""

from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from typing import Any, TypeVar

from twisted.internet.defer import DeferredSemaphore

from tablee.games.library import Position
from tablee.server.readmodels.stored import ReadModelCursor, StoredLog
from tablee.server.runtime.threads import Runner
from tablee.server.services import Services

T = TypeVar("T")

AT_ONCE = 4
"""How many reports are made at once, and how many downloads: each holds a state in memory."""


class Reading:
    def __init__(self, services: Services, campaign: str) -> None:
        self.services = services.for_threads()
        self.runner = services.runner()
        self._campaign = campaign
        self._kept: dict[str, ReadModelCursor[Any]] = {}
        self._reports = DeferredSemaphore(AT_ONCE)
        self._downloads = DeferredSemaphore(AT_ONCE)

    def log(self, end: Position) -> StoredLog:
        """The log up to a position, for work that the runner runs."""
        return StoredLog(self.services.store, self._campaign, end, self._kept)

    async def report(self, make: Callable[[], Coroutine[Any, Any, T]]) -> T:
        async with self._reports:
            return await self.runner.run(make())

    @asynccontextmanager
    async def downloading(self) -> AsyncIterator[Runner]:
        async with self._downloads:
            yield self.runner
