"""A lock that any number may wait for."""

from twisted.internet.defer import DeferredLock


class Lock(DeferredLock):
    """Twisted's runs each waiter inside the release before it, so a long queue of waiters that
    finish at once overflows the stack. This one takes them in a loop."""

    _releases = 0

    def release(self) -> None:
        self._releases += 1
        if self._releases == 1:
            while self._releases:
                super().release()
                self._releases -= 1
