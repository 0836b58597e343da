"""Pages of the log are read one at a time, with campaigns taking turns.

A look-up for a live table then waits for one page at most, however many exports are running.
"""

from collections.abc import Callable
from weakref import WeakValueDictionary

from twisted.internet.defer import Deferred

from tablee.clients.shared.lock import Lock
from tablee.events.record import Record

_SHORT_READ = 16

_Read = Callable[[], Deferred[list[Record]]]


class ReadScheduler:
    def __init__(self) -> None:
        self._reading = Lock()
        self._queues: WeakValueDictionary[str, Lock] = WeakValueDictionary()

    def schedule(self, campaign: str, limit: int, read: _Read) -> Deferred[list[Record]]:
        if limit <= _SHORT_READ:
            return read()
        return Deferred.fromCoroutine(self._wait(campaign, read))

    async def _wait(self, campaign: str, read: _Read) -> list[Record]:
        async with self._queues.setdefault(campaign, Lock()), self._reading:
            return await read()
