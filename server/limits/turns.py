"""Sharing the reactor between those who send at once, however much each of them has sent."""

from collections import deque
from collections.abc import Callable, Hashable

from tablee.server.runtime.reactor import Reactor

from .rates import Allowances, Rate

SLICE = 2048
"""The bytes that are parsed in one go. They may hold hundreds of frames or of requests."""
_SHARE = Rate(0.005, 0.5)
"""The seconds of parsing that one sender gets at once, and then in each second."""
_TURN = 0.002
"""The seconds after which a queue starts no further piece in one turn of the reactor."""


class Turns:
    """Does a sender's work at once while she is within her share of time. Past it, her work is
    queued, and done a little in each turn of the reactor."""

    def __init__(self, reactor: Reactor) -> None:
        self._reactor = reactor
        self._time = Allowances(_SHARE, 1, reactor.seconds)
        self._queues: dict[Hashable, deque[Callable[[], None]]] = {}

    def take(self, sender: Hashable, work: Callable[[], None]) -> bool:
        """Do the work now, and return True, or queue it."""
        if (queue := self._queues.get(sender)) is not None:
            queue.append(work)
            return False
        started = self._reactor.seconds()
        work()
        if self._time.spend(sender, self._reactor.seconds() - started):
            self._queue_of(sender)
        return True

    def later(self, sender: Hashable, work: Callable[[], None]) -> None:
        self._queue_of(sender).append(work)

    def _queue_of(self, sender: Hashable) -> deque[Callable[[], None]]:
        if sender not in self._queues:
            self._queues[sender] = deque()
            self._reactor.callLater(0, self._serve, sender)
        return self._queues[sender]

    def _serve(self, sender: Hashable) -> None:
        queue, until = self._queues[sender], self._reactor.seconds() + _TURN
        try:
            for _ in range(len(queue)):
                queue.popleft()()
                if self._reactor.seconds() > until:
                    break
        finally:
            if queue:
                self._reactor.callLater(0, self._serve, sender)
            else:
                del self._queues[sender]
