"""`Journal`: how a campaign writes to its log. `cluster/journal.py` has the shared kind."""

from collections.abc import Awaitable, Callable, Collection
from typing import Protocol, TypeVar

from tablee.server.store import Append, Store

from .presence import Listener

T = TypeVar("T")


class Overtaken(Exception):
    """Another server has extended the log since this decision. Only a shared journal sees it."""


class Journal(Protocol):
    is_shared: bool
    """Whether other servers may write to the same log."""

    @property
    def nodes(self) -> Collection[str]:
        """The other servers that are known to hold the campaign."""

    def run(self, attempt: Callable[[], Awaitable[T]]) -> Awaitable[T]:
        """Call `attempt`, which decides and commits, again each time that it is `Overtaken`."""

    def recover(self, finish: Callable[[], Awaitable[object]]) -> Awaitable[object]:
        """The same for `finish`, which completes a witnessed roll that was left pending."""

    def append(self, append: Append) -> Awaitable[None]:
        """Make a change durable."""

    async def refresh(self) -> None:
        """Have the campaign adopt all that other servers committed before this call."""

    def announce(self) -> None:
        """Tell other servers that the log, the presence or the witnesses have changed."""

    def keep_pulsing(self, listener: Listener) -> None:
        """Send it every pulse of a shared store from now on, until it needs them no more."""

    def close(self) -> None:
        """The campaign is being unloaded."""


class LocalJournal:
    """For a store with one server: no attempt is overtaken, and there is no one to tell."""

    is_shared = False
    nodes = ()

    def __init__(self, store: Store) -> None:
        self._store = store

    def run(self, attempt: Callable[[], Awaitable[T]]) -> Awaitable[T]:
        return attempt()

    def recover(self, finish: Callable[[], Awaitable[object]]) -> Awaitable[object]:
        return finish()

    def append(self, append: Append) -> Awaitable[None]:
        return self._store.append(append)

    async def refresh(self) -> None:
        pass

    def announce(self) -> None:
        pass

    def keep_pulsing(self, listener: Listener) -> None:
        pass

    def close(self) -> None:
        pass
