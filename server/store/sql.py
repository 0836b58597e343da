"""The part of a `Store` that is the same on SQLite and PostgreSQL."""

from collections.abc import Callable
from functools import partial
from typing import Any, NoReturn
from weakref import WeakValueDictionary

from twisted.internet.defer import Deferred, succeed
from twisted.logger import Logger
from twisted.python.failure import Failure

from tablee.clients.shared.lock import Lock
from tablee.events.record import Record
from tablee.games import Refusal
from tablee.server.runtime.reactor import Reactor

from . import STATE, Append, Damaged, Holder, Listing, Unreadable, deleting
from .records import UNREADABLE, BadEvent, Page
from .rows import TABLES, UNLISTED, as_text
from .worker import Worker

_SHORT_READ = 16
_STALL_SECONDS = 5

_log = Logger()


class SqlStore:
    """Each worker has a connection, and takes functions of it. The writer takes appends too."""

    _HOLDER_BY_SCAN: str
    _SNAPSHOT: str
    _SAVE_SNAPSHOT: str
    _rows: Callable[..., list[Any]]
    """Takes a connection, a query and its parameters, which the query writes as `?`."""
    _page: Callable[..., Page]
    """Takes a connection and the arguments of `read`."""

    def __init__(self, reactor: Reactor, reader: Worker[Any], writer: Worker[Any]) -> None:
        self._reactor = reactor
        self._reader, self._writer = reader, writer
        self.damaged: dict[str | None, str] = {}
        self._reading = Lock()
        self._queues: WeakValueDictionary[str, Lock] = WeakValueDictionary()
        self._short_queues: WeakValueDictionary[str, Lock] = WeakValueDictionary()

    @property
    def is_stalled(self) -> bool:
        return self._writer.seconds_busy > _STALL_SECONDS

    def append(self, append: Append) -> Deferred[None]:
        return self._writer.submit(append)

    def read(self, campaign: str, after: int, limit: int) -> Deferred[list[Record]]:
        """Long pages are read one at a time, with campaigns taking turns. A look-up for a live
        table then waits for one page at most, however many exports are running. Short reads may
        be large too, so a campaign has one at a time."""

        async def in_turn() -> list[Record]:
            async with self._queues.setdefault(campaign, Lock()), self._reading:
                return await self._read(campaign, after, limit)

        async def short() -> list[Record]:
            async with self._short_queues.setdefault(campaign, Lock()):
                return await self._read(campaign, after, limit)

        return Deferred.fromCoroutine(short() if limit <= _SHORT_READ else in_turn())

    def report_damage(self, campaign: str, cause: str) -> Deferred[Refusal]:
        def refusal(listing: Listing | None) -> Refusal:
            return self._note(campaign, cause) if listing else Refusal("unknown_campaign")

        return self.listing(campaign).addCallback(refusal)

    def campaigns(self) -> Deferred[list[Listing]]:
        found = self._select(_listings, "SELECT * FROM campaigns ORDER BY created DESC")
        return found.addErrback(self._refuse, None, "campaigns")

    def listing(self, campaign: str) -> Deferred[Listing | None]:
        if "\0" in campaign:
            return succeed(None)
        query = "SELECT * FROM campaigns WHERE campaign = ?"
        found = self._select(lambda rows: _listings(rows)[0] if rows else None, query, campaign)
        return found.addErrback(self._refuse, None, "campaigns")

    def unlisted(self) -> Deferred[dict[str, int]]:
        return self._select(dict, UNLISTED)

    def unlist(self, campaign: str) -> Deferred[None]:
        async def even_if_damaged() -> None:
            try:
                await self._unlist(campaign, ("campaigns", "credentials"))
            except Unreadable:
                await self._unlist(campaign, ("campaigns",))

        return Deferred.fromCoroutine(even_if_damaged())

    def discard(self, campaign: str) -> Deferred[None]:
        return Deferred.fromCoroutine(self._discard(campaign))

    def holder(self, credential_hash: bytes) -> Deferred[Holder | None]:
        def first(rows: list[Any]) -> Holder | None:
            return Holder(*rows[0]) if rows else None

        def without_the_index(failure: Failure) -> Deferred[Holder | None]:
            # Each of its pages holds links of every campaign.
            failure.trap(Unreadable)
            self._note(None, f"{TABLES['credentials'].contents}, or its index, {UNREADABLE}")
            return self._select(first, self._HOLDER_BY_SCAN, credential_hash)

        query = "SELECT campaign, holder FROM credentials WHERE hash = ?"
        found = self._select(first, query, credential_hash).addErrback(without_the_index)
        return found.addErrback(self._refuse, None, "credentials")

    def private(self, campaign: str) -> Deferred[dict[str, bytes]]:
        found = self._select(dict, "SELECT name, value FROM private WHERE campaign = ?", campaign)
        return found.addErrback(self._refuse, campaign, "private")

    def snapshot(self, campaign: str, name: str = STATE) -> Deferred[bytes | None]:
        def do_without(failure: Failure) -> None:
            failure.trap(Unreadable)
            self._note(None, f"a cache of {campaign} {UNREADABLE}")

        return self._select(first_value, self._SNAPSHOT, campaign, name).addErrback(do_without)

    def save_snapshot(self, campaign: str, snapshot: bytes, name: str = STATE) -> Deferred[None]:
        return self.write(self._SAVE_SNAPSHOT, name, snapshot, campaign)

    def setting(self, name: str, fresh: bytes) -> Deferred[bytes]:
        def kept(db: Any) -> Any:
            self._rows(db, "INSERT INTO settings VALUES (?, ?) ON CONFLICT DO NOTHING", name, fresh)
            return first_value(self._rows(db, "SELECT value FROM settings WHERE name = ?", name))

        return self._writer.submit(kept)

    def select(self, query: str, *given: object) -> Deferred[list[Any]]:
        return self._select(list, query, *given)

    def write(self, statement: str, *given: object, between_appends_to: str = "") -> Deferred[None]:
        done = self._writer.submit(lambda db: self._rows(db, statement, *given))
        return done.addCallback(lambda _: None)

    async def _unlist(self, campaign: str, tables: tuple[str, ...]) -> None:
        """Delete a campaign's rows in these tables, in one write."""
        raise NotImplementedError

    async def _discard(self, campaign: str) -> None:
        is_whole = True
        for table in deleting.ORDER:
            is_whole &= await deleting.in_steps(partial(self._delete_some, table, campaign))
        self.damaged.pop(campaign, None)
        if not is_whole:
            self._note(None, f"rows of {campaign} on or near a damaged page cannot be removed")

    async def _delete_some(self, table: str, campaign: str, most: int, skipped: int) -> bool:
        """Run `deleting.next_deletion` in one write. Returns whether there was any."""
        raise NotImplementedError

    async def _read(self, campaign: str, after: int, limit: int) -> list[Record]:
        records, bad = await self._sound_page(campaign, after, limit)
        if records or bad is None:
            return records
        if after:
            # A changed head also fails the event after it: name the earlier of the two.
            bad = (await self._sound_page(campaign, after - 1, 1))[1] or bad
        raise await self.report_damage(campaign, str(bad))

    async def _sound_page(self, campaign: str, after: int, limit: int) -> Page:
        """A damaged page of the database fails a whole query, so that is tried on fewer rows."""
        while True:
            try:
                page: Page = await self._reader.submit(
                    partial(self._page, campaign=campaign, after=after, limit=limit)
                )
                return page
            except Unreadable:
                if not (limit := limit // 2):
                    return [], BadEvent(after + 1, UNREADABLE)

    def _note(self, campaign: str | None, cause: str) -> Damaged:
        if campaign not in self.damaged:
            self.damaged[campaign] = cause
            what = f"Campaign {campaign}" if campaign else "The store"
            _log.warn("{damaged} is damaged: {cause}. Run tablee check", damaged=what, cause=cause)
        return Damaged(cause)

    def _unwritable(self, append: Append) -> Damaged:
        """The result of an append that met damage. It is called from the writer's thread."""
        cause = f"event {append.records[0].seq} cannot be written to a damaged page"
        self._reactor.callFromThread(self._note, append.campaign, cause)
        return Damaged(cause)

    def _refuse(self, failure: Failure, campaign: str | None, table: str) -> NoReturn:
        failure.trap(Unreadable)
        raise self._note(campaign, f"{TABLES[table].contents} {UNREADABLE}")

    def _select(self, convert: Callable[[Any], Any], query: str, *given: object) -> Deferred[Any]:
        return self._reader.submit(lambda db: convert(self._rows(db, query, *given)))


def first_value(rows: list[Any]) -> Any:
    return rows[0][0] if rows else None


def _listings(rows: list[Any]) -> list[Listing]:
    return [Listing(id_, as_text(name), game, created) for id_, name, game, created in rows]
