"""The part of a `Store` that is the same on SQLite and PostgreSQL."""

from collections.abc import Callable
from typing import Any
from weakref import WeakValueDictionary

from twisted.internet.defer import Deferred, succeed

from tablee.clients.shared.lock import Lock
from tablee.events.record import Record

from . import STATE, Append, Holder, Listing
from .rows import UNLISTED
from .worker import Worker

_SHORT_READ = 16


class SqlStore:
    """Each worker has a connection, and takes functions of it. The writer takes appends too."""

    _SNAPSHOT: str
    _SAVE_SNAPSHOT: str
    _rows: Callable[..., list[Any]]
    """Takes a connection, a query and its parameters, which the query writes as `?`."""
    _page: Callable[..., list[Record]]
    """Takes a connection and the arguments of `read`."""

    def __init__(self, reader: Worker[Any], writer: Worker[Any]) -> None:
        self._reader, self._writer = reader, writer
        self._reading = Lock()
        self._queues: WeakValueDictionary[str, Lock] = WeakValueDictionary()

    def append(self, append: Append) -> Deferred[None]:
        return self._writer.submit(append)

    def read(self, campaign: str, after: int, limit: int) -> Deferred[list[Record]]:
        """Long pages are read one at a time, with campaigns taking turns. A look-up for a live
        table then waits for one page at most, however many exports are running."""

        def now() -> Deferred[list[Record]]:
            return self._reader.submit(lambda db: self._page(db, campaign, after, limit))

        async def in_turn() -> list[Record]:
            async with self._queues.setdefault(campaign, Lock()), self._reading:
                return await now()

        return now() if limit <= _SHORT_READ else Deferred.fromCoroutine(in_turn())

    def campaigns(self) -> Deferred[list[Listing]]:
        return self._select(_listings, "SELECT * FROM campaigns ORDER BY created DESC")

    def listing(self, campaign: str) -> Deferred[Listing | None]:
        if "\0" in campaign:
            return succeed(None)
        query = "SELECT * FROM campaigns WHERE campaign = ?"
        return self._select(lambda rows: _listings(rows)[0] if rows else None, query, campaign)

    def unlisted(self) -> Deferred[dict[str, int]]:
        return self._select(dict, UNLISTED)

    def holder(self, credential_hash: bytes) -> Deferred[Holder | None]:
        query = "SELECT campaign, holder FROM credentials WHERE hash = ?"
        return self._select(lambda rows: Holder(*rows[0]) if rows else None, query, credential_hash)

    def private(self, campaign: str) -> Deferred[dict[str, bytes]]:
        return self._select(dict, "SELECT name, value FROM private WHERE campaign = ?", campaign)

    def snapshot(self, campaign: str, name: str = STATE) -> Deferred[bytes | None]:
        return self._select(first_value, self._SNAPSHOT, campaign, name)

    def save_snapshot(self, campaign: str, snapshot: bytes, name: str = STATE) -> Deferred[None]:
        return self._execute(self._SAVE_SNAPSHOT, name, snapshot, campaign)

    def setting(self, name: str, fresh: bytes) -> Deferred[bytes]:
        def kept(db: Any) -> Any:
            self._rows(db, "INSERT INTO settings VALUES (?, ?) ON CONFLICT DO NOTHING", name, fresh)
            return first_value(self._rows(db, "SELECT value FROM settings WHERE name = ?", name))

        return self._writer.submit(kept)

    def _select(self, convert: Callable[[Any], Any], query: str, *given: object) -> Deferred[Any]:
        return self._reader.submit(lambda db: convert(self._rows(db, query, *given)))

    def _execute(self, query: str, *given: object) -> Deferred[None]:
        done = self._writer.submit(lambda db: self._rows(db, query, *given))
        return done.addCallback(lambda _: None)


def first_value(rows: list[Any]) -> Any:
    return rows[0][0] if rows else None


def _listings(rows: list[Any]) -> list[Listing]:
    # PostgreSQL keeps a name as bytes.
    return [
        Listing(id_, name.decode() if isinstance(name, bytes) else name, game, created)
        for id_, name, game, created in rows
    ]
