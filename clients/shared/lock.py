"""A lock that any number may wait for."""

from typing import Self

from twisted.internet.defer import DeferredLock


class Lock(DeferredLock):
    """Twisted's runs each waiter inside the release before it, so a long queue of waiters that
    finish at once overflows the stack. This one takes them in a loop."""

    _releases = 0

    async def __aenter__(self) -> Self:  # type: ignore[override]
        # Most often it is free, which needs no Deferred.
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
