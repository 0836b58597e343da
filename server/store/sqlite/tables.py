"""A whole SQLite store, to copy from or into."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from tablee.server.store import StoreError, Unreadable
from tablee.server.store.rows import OF_THE_SERVER, Row, Source, Target

from .file import connect_writer, explained, is_damage, lock, reading

_MOST_FINDINGS = 5


class _Tables:
    row_id = "rowid"

    def __init__(self, db: sqlite3.Connection, faults: Sequence[str] = ()) -> None:
        self._db, self.faults = db, faults
        self.version: int = db.execute("PRAGMA user_version").fetchone()[0]

    def rows(
        self, table: str, clauses: str = "", *given: object, columns: str = "*", scan: bool = False
    ) -> Iterator[Row]:
        query = f"SELECT {columns} FROM {table} {'NOT INDEXED' if scan else ''} {clauses}"
        try:
            # Not `yield from`, which would close an unfinished cursor after its connection.
            for row in self._db.execute(query, given):  # noqa: UP028
                yield row
        except sqlite3.DatabaseError as error:
            # A plain error is a table or a column that a damaged schema no longer has.
            if is_damage(error) or error.sqlite_errorcode == sqlite3.SQLITE_ERROR:
                raise Unreadable(f"the store is damaged ({error}); run tablee check") from error
            raise

    def own_check(self) -> list[str]:
        try:
            found = self._db.execute(f"PRAGMA integrity_check({_MOST_FINDINGS})").fetchall()
        except sqlite3.DatabaseError as error:
            found = [(str(error),)]
        lines = (line for (text,) in found for line in text.splitlines())
        return [f"SQLite: {line}" for line in lines if line != "ok" and not line.startswith("***")]

    def insert(self, table: str, rows: Iterable[Row]) -> None:
        places = ", ".join("?" for _ in self._db.execute(f"PRAGMA table_info({table})"))
        # A row of a damaged table may have been found twice.
        self._db.executemany(f"INSERT OR IGNORE INTO {table} VALUES ({places})", rows)


@contextmanager
def source(path: Path) -> Iterator[Source]:
    with reading(path) as (db, faults):
        db.execute("BEGIN")
        yield _Tables(db, faults)


@contextmanager
def target(path: Path) -> Iterator[Target]:
    with explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(lock(path)), closing(connect_writer(_unless_empty(path))) as db:
            if db.execute("SELECT 1 FROM events LIMIT 1").fetchall():
                raise StoreError(f"{path} already holds campaigns: name a new file")
            # With no WAL, since the copy would be written there first and need twice the room.
            db.execute("PRAGMA journal_mode = DELETE").fetchall()
            db.execute("BEGIN IMMEDIATE")
            for table in OF_THE_SERVER:
                db.execute(f"DELETE FROM {table}")
            yield _Tables(db)
            db.execute("COMMIT")


def _unless_empty(path: Path) -> Path:
    """Remove an empty file, which holds nothing that a copy could overwrite."""
    if path.is_file() and not path.stat().st_size:
        path.resolve().unlink()
    return path
