"""The SQLite store. One thread writes, and all that queues up during a sync is committed next."""

import sqlite3
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path
from typing import Any

from twisted.internet.defer import Deferred
from twisted.logger import Logger

from tablee.server.runtime.reactor import Reactor
from tablee.server.store import PAGE_BYTES, STATE, StoreError, StoreFull, Unreadable, deleting
from tablee.server.store.records import Page, page_after
from tablee.server.store.sql import SqlStore
from tablee.server.store.worker import Worker

from .appends import answer_to
from .file import connect_reader, connect_writer, explained, faults_in_files, is_damage, lock
from .room import Room, give_back, shrink_reserve
from .writer import Between, Sized, Work, Writer

_READ = """
    SELECT seq, at, mark, head, salt, CASE WHEN seq > ?2 THEN body END, audience FROM events
    WHERE campaign = ?1 AND seq >= ?2 ORDER BY seq LIMIT ?3
"""
# A damaged index may point at another campaign's row.
_IS_ITS_OWN = " AND campaign = (SELECT campaign FROM events own WHERE own.rowid = events.rowid)"
_BYTES_FOR_A_DELETED_ROW = 2048
"""About what deleting a row, or moving a page, adds to the WAL."""
_BYTES_FOR_A_VALUE = 64

_log = Logger()


class SqliteStore(SqlStore):
    _HOLDER_BY_SCAN = "SELECT campaign, holder FROM credentials WHERE campaign >= '' AND +hash = ?"
    _SNAPSHOT = "SELECT CAST(snapshot AS BLOB) FROM snapshots WHERE campaign = ? AND name = ?"
    _SAVE_SNAPSHOT = (
        "INSERT OR REPLACE INTO snapshots"
        " SELECT campaign, ?, ? FROM events WHERE campaign = ? AND seq = 1"
    )

    def __init__(self, reactor: Reactor, path: Path) -> None:
        with explained(path, "open the store"), ExitStack() as opened:
            path.parent.mkdir(parents=True, exist_ok=True)
            was_served, faults = Path(f"{path.resolve()}.lock").exists(), faults_in_files(path)
            self._lock = opened.enter_context(closing(lock(path)))
            if was_served and not path.exists():
                _log.warn("{path} is gone: a new, empty store takes its place", path=str(path))
            # Opening takes a little room, and the disk may be full.
            shrink_reserve(path)
            db = opened.enter_context(closing(connect_writer(path)))
            writer = Writer(db, Room(db, path), self._unwritable)
            reader = connect_reader(path)
            opened.pop_all()
        self._rows, self._page = _rows, _read
        super().__init__(
            reactor,
            Worker(reactor, partial(_query, reader), reader.close, gathers=True),
            Worker(reactor, writer.run, writer.close, gathers=True),
        )
        for fault in faults:
            self._note(None, fault)

    def answer(self, campaign: str, seat: str, command_id: str) -> Deferred[int | None]:
        found = self._reader.submit(lambda db: answer_to(db, campaign, seat, command_id))
        return found.addErrback(self._refuse, campaign, "commands")

    def save_snapshot(self, campaign: str, snapshot: bytes, name: str = STATE) -> Deferred[None]:
        def save(db: sqlite3.Connection) -> None:
            db.execute(self._SAVE_SNAPSHOT, (name, snapshot, campaign))

        return self._writer.submit(Sized(save, len(snapshot)))

    def write(self, statement: str, *given: object, between_appends_to: str = "") -> Deferred[None]:
        """New rows are refused on a full disk, as events are: its reserve is for deleting."""
        if not statement.lstrip().startswith("INSERT"):
            return super().write(statement, *given, between_appends_to=between_appends_to)
        size = sum(len(each) if isinstance(each, bytes) else _BYTES_FOR_A_VALUE for each in given)
        done = self._writer.submit(Sized(lambda db: _rows(db, statement, *given), size))
        return done.addCallback(lambda _: None)

    def close(self) -> Deferred[None]:
        # The writer goes last, so that it is the one to checkpoint.
        closed = self._reader.stop().addCallback(lambda _: self._writer.stop())
        return closed.addCallback(lambda _: self._lock.close())

    async def _unlist(self, campaign: str, tables: tuple[str, ...]) -> None:
        def unlist(db: sqlite3.Connection) -> None:
            db.execute("PRAGMA secure_delete = ON").fetchall()
            for table in tables:
                db.execute(f"DELETE FROM {table} WHERE campaign = ?", (campaign,))

        await self._deleting(unlist, 1)

    async def _discard(self, campaign: str) -> None:
        await super()._discard(campaign)
        await self._writer.submit(Between(Room.finish_deletion))

    async def _delete_some(self, table: str, campaign: str, most: int, skipped: int) -> bool:
        def delete(db: sqlite3.Connection) -> bool:
            db.execute("PRAGMA secure_delete = ON").fetchall()
            deletion = deleting.next_deletion(partial(_rows, db), table, campaign, most, skipped)
            if deletion is None:
                return False
            statement, given = deletion
            if not db.execute(statement + _IS_ITS_OWN * (table == "events"), given).rowcount:
                raise Unreadable("an index lists rows that are not there")
            return True

        found: bool = await self._deleting(delete, most)
        # Shrink at each step: a full disk needs the room, and a long free list is slow to search.
        with suppress(StoreFull, Unreadable):
            while await self._deleting(lambda db: give_back(db, most // 4 + 1), most):
                pass
        return found

    def _deleting(self, work: Work, rows: int) -> Deferred[Any]:
        return self._writer.submit(Sized(work, rows * _BYTES_FOR_A_DELETED_ROW, is_deletion=True))


def _query(db: sqlite3.Connection, batch: list[Work]) -> list[Any]:
    results = []
    for work in batch:
        try:
            results.append(work(db))
        except Exception as error:
            kind = Unreadable if is_damage(error) else StoreError
            results.append(kind(f"cannot read the store: {error}"))
    return results


def _rows(db: sqlite3.Connection, query: str, *parameters: object) -> list[Any]:
    return db.execute(query, parameters).fetchall()


def _read(db: sqlite3.Connection, campaign: str, after: int, limit: int) -> Page:
    with closing(db.execute(_READ, (campaign, after, limit + bool(after)))) as rows:
        return page_after(rows, after, PAGE_BYTES)
