"""The embedded store. One thread writes: what queues up during a sync shares the next one."""

import sqlite3
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any

from twisted.internet.defer import Deferred

from tablee.events.record import Record
from tablee.server.runtime.reactor import Reactor
from tablee.server.store import (
    PAGE_BYTES,
    STATE,
    Append,
    Conflict,
    Duplicate,
    Holder,
    Listing,
    StoreError,
    StoreFailed,
    StoreFull,
)
from tablee.server.store.read_scheduler import Paging
from tablee.server.store.rows import CAMPAIGN_TABLES, UNLISTED, records_of
from tablee.server.store.worker import Worker

from .appends import write_appends
from .file import connect_reader, connect_writer, lock

_Work = Callable[[sqlite3.Connection], Any]
_REFUSED = (StoreError, sqlite3.IntegrityError, UnicodeError, OverflowError)
_PURGE_WAIT_MS = 100


class SqliteStore:
    def __init__(self, reactor: Reactor, path: Path) -> None:
        try:
            with ExitStack() as opened:
                path.parent.mkdir(parents=True, exist_ok=True)
                self._lock = opened.enter_context(closing(lock(path)))
                writer = opened.enter_context(closing(connect_writer(path)))
                reader = connect_reader(path)
                opened.pop_all()
        except (sqlite3.Error, OSError) as error:
            raise StoreError(f"cannot open the store {path}: {error}") from error
        self._failure: str | None = None
        self._purge_wait_ms: int | None = None
        """Set for as long as the WAL may hold a deleted campaign."""
        self._paging = Paging()
        self._writer = Worker(reactor, partial(self._commit, writer), writer.close, gathers=True)
        self._reader = Worker(reactor, partial(_query, reader), reader.close)

    def append(self, append: Append) -> Deferred[None]:
        return self._writer.submit(append)

    def read(self, campaign: str, after: int, limit: int) -> Deferred[list[Record]]:
        def page(db: sqlite3.Connection) -> list[Record]:
            return _read(db, campaign, after, limit)

        return self._paging.in_turn(campaign, limit, lambda: self._reader.submit(page))

    def answer(self, campaign: str, seat: str, command_id: str) -> Deferred[int | None]:
        return self._reader.submit(lambda db: _answer(db, campaign, seat, command_id))

    def campaigns(self) -> Deferred[list[Listing]]:
        query = "SELECT * FROM campaigns ORDER BY created DESC"
        return self._reader.submit(lambda db: [Listing(*row) for row in db.execute(query)])

    def listing(self, campaign: str) -> Deferred[Listing | None]:
        def find(db: sqlite3.Connection) -> Listing | None:
            rows = db.execute("SELECT * FROM campaigns WHERE campaign = ?", (campaign,)).fetchall()
            return Listing(*rows[0]) if rows else None

        return self._reader.submit(find)

    def delete(self, campaign: str) -> Deferred[None]:
        def for_good(db: sqlite3.Connection) -> None:
            _delete(db, campaign)
            self._purge_wait_ms = _PURGE_WAIT_MS

        return self._writer.submit(for_good)

    def unlisted(self) -> Deferred[dict[str, int]]:
        return self._reader.submit(lambda db: dict(db.execute(UNLISTED).fetchall()))

    def discard(self, campaign: str) -> Deferred[None]:
        def unless_listed(db: sqlite3.Connection) -> None:
            if not _value(db, "SELECT 1 FROM campaigns WHERE campaign = ?", campaign):
                _delete(db, campaign)

        return self._writer.submit(unless_listed)

    def holder(self, credential_hash: bytes) -> Deferred[Holder | None]:
        def find(db: sqlite3.Connection) -> Holder | None:
            query = "SELECT campaign, holder FROM credentials WHERE hash = ?"
            rows = db.execute(query, (credential_hash,)).fetchall()
            return Holder(*rows[0]) if rows else None

        return self._reader.submit(find)

    def private(self, campaign: str) -> Deferred[dict[str, bytes]]:
        query = "SELECT name, value FROM private WHERE campaign = ?"
        return self._reader.submit(lambda db: dict(db.execute(query, (campaign,)).fetchall()))

    def snapshot(self, campaign: str, name: str = STATE) -> Deferred[bytes | None]:
        query = "SELECT CAST(snapshot AS BLOB) FROM snapshots WHERE campaign = ? AND name = ?"
        return self._reader.submit(lambda db: _value(db, query, campaign, name))

    def save_snapshot(self, campaign: str, snapshot: bytes, name: str = STATE) -> Deferred[None]:
        query = (
            "INSERT OR REPLACE INTO snapshots"
            " SELECT campaign, ?, ? FROM events WHERE campaign = ? AND seq = 1"
        )
        return self._writer.submit(lambda db: _value(db, query, name, snapshot, campaign))

    def setting(self, name: str, fresh: bytes) -> Deferred[bytes]:
        def kept(db: sqlite3.Connection) -> Any:
            db.execute("INSERT OR IGNORE INTO settings VALUES (?, ?)", (name, fresh))
            return _value(db, "SELECT value FROM settings WHERE name = ?", name)

        return self._writer.submit(kept)

    def close(self) -> Deferred[None]:
        # The writer goes last, so that it is the one to checkpoint.
        closed = self._reader.stop().addCallback(lambda _: self._writer.stop())
        return closed.addCallback(lambda _: self._lock.close())

    def _commit(self, db: sqlite3.Connection, batch: list[Append | _Work]) -> list[Any]:
        if self._failure is None:
            try:
                results = _write(db, batch)
                db.execute("COMMIT")
                if self._purge_wait_ms is not None:
                    # A backup may be reading it: later commits try again, without waiting.
                    self._purge_wait_ms = None if _empty_log(db, self._purge_wait_ms) else 0
                return results
            except Exception as error:
                with suppress(sqlite3.Error):
                    db.rollback()
                code = getattr(error, "sqlite_errorcode", None)
                if code == sqlite3.SQLITE_FULL:
                    return [StoreFull(str(error)) for _ in batch]
                if code == sqlite3.SQLITE_BUSY:
                    return [StoreError(str(error)) for _ in batch]
                # After a failed sync, a commit that looks undone can reappear on the next start.
                self._failure = str(error)
        return [StoreFailed(self._failure) for _ in batch]


def _write(db: sqlite3.Connection, batch: list[Append | _Work]) -> list[Any]:
    """Leaves a transaction open. Appends go in together, unless one of them is refused."""
    db.execute("BEGIN IMMEDIATE")
    results: list[Any] = []
    try:
        for are_appends, group in groupby(batch, lambda job: isinstance(job, Append)):
            jobs: list[Any] = list(group)
            if are_appends:
                write_appends(db, jobs)
            results += [None] * len(jobs) if are_appends else [work(db) for work in jobs]
        return results
    except _REFUSED:
        db.execute("ROLLBACK")
    db.execute("BEGIN IMMEDIATE")
    return [_attempt(db, job) for job in batch]


def _attempt(db: sqlite3.Connection, job: Append | _Work) -> Any:
    """One append's refusal leaves the others of its commit standing."""
    db.execute("SAVEPOINT one")
    try:
        result = _append_alone(db, job) if isinstance(job, Append) else job(db)
    except _REFUSED as error:
        db.execute("ROLLBACK TO one")
        kind = Conflict if isinstance(error, sqlite3.IntegrityError) else StoreError
        result = error if isinstance(error, StoreError) else kind(str(error))
    db.execute("RELEASE one")
    return result


def _query(db: sqlite3.Connection, batch: list[_Work]) -> list[Any]:
    results = []
    for work in batch:
        try:
            results.append(work(db))
        except Exception as error:
            results.append(StoreError(f"cannot read the store: {error}"))
    return results


def _value(db: sqlite3.Connection, query: str, *parameters: object) -> Any:
    rows = db.execute(query, parameters).fetchall()
    return rows[0][0] if rows else None


def _answer(db: sqlite3.Connection, campaign: str, seat: str, command_id: str) -> Any:
    query = "SELECT seq FROM commands WHERE campaign = ? AND seat = ? AND id = ?"
    return _value(db, query, campaign, seat, command_id)


def _append_alone(db: sqlite3.Connection, append: Append) -> Any:
    if append.command and (seq := _answer(db, append.campaign, *append.command)):
        raise Duplicate(seq)
    write_appends(db, [append])


def _delete(db: sqlite3.Connection, campaign: str) -> None:
    db.execute("PRAGMA secure_delete = ON").fetchall()
    for table in CAMPAIGN_TABLES:
        db.execute(f"DELETE FROM {table} WHERE campaign = ?", (campaign,))


def _empty_log(db: sqlite3.Connection, wait_ms: int) -> bool:
    with suppress(sqlite3.Error):
        patience = _value(db, "PRAGMA busy_timeout")
        try:
            _value(db, f"PRAGMA busy_timeout = {wait_ms}")
            is_busy = _value(db, "PRAGMA wal_checkpoint(TRUNCATE)")
            return not is_busy
        finally:
            _value(db, f"PRAGMA busy_timeout = {patience}")
    return False


def _read(db: sqlite3.Connection, campaign: str, after: int, limit: int) -> list[Record]:
    # Whatever damage has made of a value, it comes as bytes, and fails its hash.
    query = (
        "SELECT seq, at, CAST(mark AS BLOB), head, CAST(salt AS BLOB), CAST(body AS BLOB),"
        " audience FROM events"
        " WHERE campaign = ? AND seq > ? ORDER BY seq LIMIT ?"
    )
    with closing(db.execute(query, (campaign, after, limit))) as rows:
        return records_of(rows, PAGE_BYTES)
