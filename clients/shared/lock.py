"""An async lock that is safe with any number of waiters."""

from twisted.internet.defer import Deferred


class Lock:
    """Wakes its waiters in order, in a loop. Twisted's `DeferredLock` runs each one inside the
    previous release, so a long queue of waiters that finish at once overflows the stack."""

    def __init__(self) -> None:
        self.locked = False
        self._waiting: list[Deferred[None]] = []
        self._releases = 0

    async def __aenter__(self) -> None:
        if self.locked:
            self._waiting.append(Deferred(canceller=self._waiting.remove))
            await self._waiting[-1]
        self.locked = True

    async def __aexit__(self, *_: object) -> None:
        if not self._waiting:
            self.locked = False
            return
        self._releases += 1
        # A waiter that finishes at once only adds to the count, for the outer call's loop.
        if self._releases == 1:
            while self._releases:
                self.locked = bool(self._waiting)
                if self.locked:
                    self._waiting.pop(0).callback(None)
                self._releases -= 1
