"""Pages of the log are read one at a time, with campaigns taking turns.

However many replays and exports are running, a look-up for a live table then waits for one page at
most, and so does the reactor between two of its turns.
"""

from collections.abc import Callable
from weakref import WeakValueDictionary

from twisted.internet.defer import Deferred

from tablee.clients.shared.lock import Lock
from tablee.events.record import Record

_SHORT_READ = 16

_Read = Callable[[], Deferred[list[Record]]]


class Paging:
    def __init__(self) -> None:
        self._reading = Lock()
        self._lines: WeakValueDictionary[str, Lock] = WeakValueDictionary()

    def in_turn(self, campaign: str, limit: int, read: _Read) -> Deferred[list[Record]]:
        return (
            read() if limit <= _SHORT_READ else Deferred.fromCoroutine(self._wait(campaign, read))
        )

    async def _wait(self, campaign: str, read: _Read) -> list[Record]:
        async with self._lines.setdefault(campaign, Lock()), self._reading:
            return await read()
