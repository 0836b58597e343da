"""The background task that keeps checkpoints, read models and the search index up to date.

It polls the loaded campaigns, so a command never pays for it. Several servers may do the same work
at once: each writes what the others would.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, cast

from twisted.internet.defer import CancelledError, Deferred
from twisted.internet.interfaces import IDelayedCall
from twisted.internet.task import deferLater
from twisted.logger import Logger

from tablee.games import Refusal
from tablee.projections.state import State
from tablee.projections.table import TABLE, Table
from tablee.server.runtime.reactor import cancel
from tablee.server.services import Services
from tablee.server.store import StoreError

from . import checkpoints
from .prebuild import Caches
from .search_index import SearchIndex

LOOK_EVERY = 1.0
BUSY = 50
"""The events between two polls that make a server busy. It then builds only what is far behind."""
FAR_BEHIND = 10_000
RETRY_AFTER = 60.0
"""Seconds before a campaign that the store could not read is tried again."""
_REST_FOR_WORK = {False: 0.1, True: 9.0}
"""Seconds of rest for each second of work, by whether the server is busy."""
_SHORTEST_REST, _LONGEST_REST = 0.001, 1.0

_log = Logger()


class CacheBuilder:
    def __init__(self, services: Services, states: Callable[[], Mapping[str, State]]) -> None:
        self._services = services
        self._states = states
        self._runner = services.runner()
        self._seen: Mapping[str, State] = {}
        self._is_busy = False
        self._has_listed = False
        self._due: dict[str, Table | None] = {}
        self._deferred: dict[str, Table | None] = {}
        """The campaigns that wait until the server is quiet."""
        self._failed: dict[str, tuple[float, Table | None]] = {}
        """The campaigns that the store could not read, with the time of the failure."""
        self._unchecked: list[str] = []
        """The campaigns stored at the start, which an upgrade may have left with no cache."""
        self._work: Deferred[None] | None = None
        self._timer: IDelayedCall = services.reactor.callLater(LOOK_EVERY, self._look)

    def stop(self) -> None:
        cancel(self._timer)
        self._due, self._deferred, self._unchecked = {}, {}, []
        if self._work:
            self._work.cancel()

    def _look(self) -> None:
        self._timer = self._services.reactor.callLater(LOOK_EVERY, self._look)
        before, self._seen = self._seen, self._states()
        events, every = 0, checkpoints.EVERY
        for id_, state in self._seen.items():
            if (was := before.get(id_)) is not state:
                events += state.seq - was.seq if was else 1
                if state.seq >= every and (not was or _needs_checkpoints(was, state)):
                    self._due[id_] = state[TABLE]
        self._is_busy = events >= BUSY
        if not self._is_busy:
            self._due, self._deferred = self._deferred | self._due, {}
        for id_, (failed, table) in list(self._failed.items()):
            if self._services.reactor.seconds() >= failed + RETRY_AFTER:
                del self._failed[id_]
                self._due.setdefault(id_, table)
        if self._work is None or self._work.called:
            self._work = Deferred.fromCoroutine(self._build_all())

    async def _build_all(self) -> None:
        with suppress(CancelledError, StoreError):
            if not self._has_listed:
                listed = await self._services.store.campaigns()
                self._unchecked, self._has_listed = [each.campaign for each in listed][::-1], True
            while self._due or self._unchecked:
                id_ = next(iter(self._due)) if self._due else self._unchecked.pop()
                await self._build(id_, self._due.pop(id_, None))

    async def _rest(self) -> None:
        if (seconds := self._runner.seconds * _REST_FOR_WORK[self._is_busy]) > _SHORTEST_REST:
            await deferLater(cast(Any, self._services.reactor), min(seconds, _LONGEST_REST))

    async def _catch_up(self, id_: str, table: Table | None) -> bool:
        """Build what a campaign lacks, in threads. False if it must wait for a quiet moment."""
        caches = Caches(self._services.for_threads().store, self._services.library, id_)
        done = await caches.progress()
        lacks_a_seat = table and done.lacks_a_seat_of(table, caches.library)
        if not (lacks_a_seat or await caches.reaches(done.seq + checkpoints.EVERY)):
            return True
        if self._is_busy and not (lacks_a_seat or await caches.reaches(done.seq + FAR_BEHIND)):
            return False
        await caches.prepare(done)
        return True

    async def _index(self, id_: str) -> bool:
        """The same for the search index, which a copy or a restored store starts without."""
        caches = Caches(self._services.for_threads().store, self._services.library, id_)
        if not (done := await caches.progress()).seq:
            return True
        index = SearchIndex(
            caches.store, id_, caches.library.rulebook(done.rules[0], done.rules[1:])
        )
        if self._is_busy and done.seq < await index.reached() + FAR_BEHIND:
            return False
        await index.catch_up(done.seq)
        return True

    async def _build(self, id_: str, table: Table | None) -> None:
        try:
            for work in (partial(self._catch_up, id_, table), partial(self._index, id_)):
                if not await self._runner.run(work(), self._rest):
                    self._deferred[id_] = table
        except StoreError:
            self._failed[id_] = self._services.reactor.seconds(), table
            raise
        except CancelledError:
            raise
        except Refusal as refusal:
            if refusal.code != "unknown_campaign":
                _log.warn("Campaign {id} gets no checkpoints: {error!r}", id=id_, error=refusal)
        except Exception:
            # Log and go on, so that one game's bug leaves the other campaigns their caches.
            _log.failure("The caches of {id} could not be made", id=id_)


def _needs_checkpoints(was: State, state: State) -> bool:
    every = checkpoints.EVERY
    return was.seq // every != state.seq // every or was[TABLE] is not state[TABLE]
