"""An async lock that is safe with any number of waiters."""

from typing import Self

from twisted.internet.defer import DeferredLock


class Lock(DeferredLock):
    """A `DeferredLock` that wakes its waiters in a loop. Twisted's own runs each one inside the
    previous release, so a long queue of waiters that finish at once overflows the stack."""

    _releases = 0

    async def __aenter__(self) -> Self:  # type: ignore[override]
        # A free lock, the usual case, is taken without making a Deferred.
        if self.locked:
            await self.acquire()
        self.locked = True
        return self

    async def __aexit__(self, *_: object) -> None:  # type: ignore[override]
        if self.waiting:
            self.release()
        else:
            self.locked = False

    def release(self) -> None:
        self._releases += 1
        if self._releases == 1:
            while self._releases:
                super().release()
                self._releases -= 1
