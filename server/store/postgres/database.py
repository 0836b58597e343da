"""Connecting to a PostgreSQL store: its session settings, its migrations, and whole copies."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from importlib.resources import files
from itertools import count
from typing import Any, TypeVar

import psycopg
from psycopg.conninfo import conninfo_to_dict

from tablee.server.store import StoreError, Unreadable
from tablee.server.store.rows import OF_THE_SERVER, TABLES, Row, Source, Target, as_text

T = TypeVar("T")
Connection = psycopg.Connection[tuple[Any, ...]]

SCHEMA_VERSION = 2

_DEFAULTS = {
    "application_name": "tablee",
    "connect_timeout": 5,
    # TCP keepalives, so that a silent database is an error within seconds, not hours.
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "keepalives_count": 3,
    "tcp_user_timeout": 10_000,
}
# Table scans are off: every query has an index, which a plan cached on small tables would ignore.
_SESSION = """
    SET enable_seqscan = off;
    SET jit = off;
    SET client_encoding = 'UTF8';
    SET default_transaction_isolation = 'read committed';
    SET lock_timeout = '10s';
    SET tcp_keepalives_idle = 10;
    SET tcp_user_timeout = 30000;
    SELECT set_config('synchronous_commit', 'on', false)
    WHERE current_setting('synchronous_commit') = 'off'
"""
_SCHEMA_LOCK, SERVING_LOCK = (
    f"hashtext('tablee {purpose}'), hashtext(current_schema())" for purpose in ("schema", "serving")
)
"""Keys of advisory locks. Every running server holds the second, in shared mode."""
_ROWS_AT_A_TIME = 100
_PLANS = ("enable_seqscan", "enable_indexscan", "enable_indexonlyscan", "enable_bitmapscan")


def connect(address: str, *, to_write: bool = True) -> Connection:
    try:
        given = conninfo_to_dict(address)
    except psycopg.Error:
        # Hide the error: its message would quote the address, and the password in it.
        raise StoreError("the store's address is not one that PostgreSQL can read") from None
    if "@" in str(given.get("host")) or not _is_port(str(given.get("port", ""))):
        raise StoreError("the store's address is unclear: in a password, write @ %40 and / %2F")
    # After a failover, the old primary may come back at its address as a standby.
    wanted = _DEFAULTS | {"target_session_attrs": "read-write" if to_write else "any"}
    defaults: dict[str, Any] = {key: value for key, value in wanted.items() if key not in given}
    db = psycopg.connect(address, autocommit=True, **defaults)
    try:
        db.execute(_SESSION)
    except BaseException:
        db.close()
        raise
    return db


def _is_port(text: str) -> bool:
    return set(text) <= set("0123456789,")


def describe(error: Exception) -> str:
    """The first line of an error. Later ones are left out: they may quote the data written."""
    return str(error).strip().partition("\n")[0]


def is_damage(error: Exception) -> bool:
    # Class XX holds corrupt data and indexes, and the internal errors that a bad page leads to.
    return (getattr(error, "sqlstate", None) or "").startswith(("XX", "58P01"))


class Primary:
    """The server that takes writes, which all of a store's connections must follow."""

    def __init__(self, address: str) -> None:
        self.address = address
        self.generation = 0
        """Raised when a connection finds its server read-only. The others then reconnect too."""


class Reconnecting:
    """One thread's connection. It is opened on first use, and again once it is of no use."""

    def __init__(self, primary: Primary) -> None:
        self._primary = primary
        self._generation = primary.generation
        self._db: Connection | None = None

    @property
    def is_up(self) -> bool:
        return self._db is not None and not self._db.closed

    def run(self, work: Callable[[Connection], T]) -> T:
        """Work that a broken or read-only connection stops is run once more, on a new one."""
        if self._db is not None and self.is_up and self._generation == self._primary.generation:
            try:
                return work(self._db)
            except psycopg.errors.ReadOnlySqlTransaction:
                self._primary.generation += 1
            except psycopg.Error:
                if self.is_up:
                    raise
        self.close()
        self._generation = self._primary.generation
        self._db = connect(self._primary.address)
        return work(self._db)

    def close(self) -> None:
        if self._db is not None:
            self._db.close()


@contextmanager
def opened(address: str, *, to_write: bool = True) -> Iterator[Connection]:
    try:
        with connect(address, to_write=to_write) as db:
            yield db
    except psycopg.Error as error:
        raise StoreError(f"cannot use the PostgreSQL store: {describe(error)}") from error


def migrate(db: Connection) -> None:
    """Bring the schema up to date, in one transaction. Servers that start together take turns."""
    if _schema_version(db) == SCHEMA_VERSION:
        return
    with db.transaction():
        db.execute("SET LOCAL lock_timeout = 0")
        db.execute(f"SELECT pg_advisory_xact_lock({_SCHEMA_LOCK})")
        version = _schema_version(db)
        if version == 0:
            db.execute("CREATE TABLE tablee_schema AS SELECT 0 AS version")
        elif version < SCHEMA_VERSION:
            _require_no_server(db, "this release must upgrade the store")
            for table in _tables_in(db).intersection(TABLES):
                db.execute(f"CREATE TABLE backup_{version}_{table} AS TABLE {table}")
        for step in range(version + 1, SCHEMA_VERSION + 1):
            db.execute(_script(step))
        db.execute("UPDATE tablee_schema SET version = %s", (SCHEMA_VERSION,))


def _script(step: int) -> str:
    return files(__package__).joinpath(f"schema_{step}.sql").read_text("utf-8")


def _tables_in(db: Connection) -> set[str]:
    query = "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()"
    return {name for (name,) in db.execute(query)}


def _schema_version(db: Connection) -> int:
    tables = _tables_in(db)
    if "tablee_schema" not in tables:
        if taken := sorted(tables.intersection(TABLES)):
            raise StoreError(f"this is another program's database: it has a table {taken[0]}")
        return 0
    version: int = db.execute("SELECT version FROM tablee_schema").fetchall()[0][0]
    if version > SCHEMA_VERSION:
        raise StoreError(f"this database was written by a newer Tablée (store version {version})")
    return version


def _require_no_server(db: Connection, reason: str) -> None:
    if not db.execute(f"SELECT pg_try_advisory_xact_lock({SERVING_LOCK})").fetchall()[0][0]:
        raise StoreError(f"{reason}: first stop the Tablée servers that use this database")


class _Tables:
    row_id = "ctid"
    faults: Sequence[str] = ()

    def __init__(self, db: Connection) -> None:
        self._db, self.version = db, _schema_version(db)
        self._cursors = count()

    def rows(
        self, table: str, clauses: str = "", *given: object, columns: str = "*", scan: bool = False
    ) -> Iterator[Row]:
        query = f"SELECT {columns} FROM {table} {clauses}".replace("?", "%s")
        cursor = self._db.cursor(f"rows_{next(self._cursors)}", binary=True)
        try:
            with self._surviving_damage():
                self._plan(scan=scan)
                cursor.execute(query, given)
            while True:
                with self._surviving_damage():
                    rows = cursor.fetchmany(_ROWS_AT_A_TIME)
                yield from _converted(table, rows, as_text) if columns == "*" else rows
                if len(rows) < _ROWS_AT_A_TIME:
                    return
        finally:
            with (
                suppress(psycopg.Error),
                self._db.transaction() if self._is_open else nullcontext(),
            ):
                cursor.close()

    def own_check(self) -> list[str]:
        """PostgreSQL has no such check built in: each table is read whole, then by its key."""
        found = []
        for table, declared in TABLES.items():
            if declared.since > self.version:
                continue
            try:
                ((scanned,),) = self.rows(table, columns="count(*)", scan=True)
                by_key = f"(SELECT 1 FROM {table} ORDER BY {', '.join(declared.key)}) by_key"
                ((indexed,),) = self.rows(by_key, columns="count(*)")
                if scanned != indexed:
                    found.append(f"PostgreSQL: {table} has {scanned} rows, and its index {indexed}")
            except Unreadable as error:
                found.append(str(error))
        return found

    @property
    def _is_open(self) -> bool:
        return self._db.info.transaction_status == psycopg.pq.TransactionStatus.INTRANS

    def _plan(self, *, scan: bool) -> None:
        wanted = (scan, not scan, not scan, False)
        settings = (f"SET LOCAL {name} = {on}" for name, on in zip(_PLANS, wanted, strict=True))
        self._db.execute("; ".join(settings))

    @contextmanager
    def _surviving_damage(self) -> Iterator[None]:
        """Under a savepoint, since an error would end the transaction that holds the instant."""
        try:
            with self._db.transaction():
                yield
        except psycopg.Error as error:
            if is_damage(error):
                raise Unreadable(f"PostgreSQL: {describe(error)}") from error
            raise

    def insert(self, table: str, rows: Iterable[Row]) -> None:
        with self._db.cursor().copy(f"COPY {table} FROM STDIN") as copy:
            for row in _converted(table, rows, str.encode):
                copy.write_row(row)


def _converted(table: str, rows: Iterable[Row], convert: Callable[[Any], Any]) -> Iterator[Row]:
    at = TABLES[table].as_bytes
    for row in rows:
        yield row if at is None else (*row[:at], convert(row[at]), *row[at + 1 :])


@contextmanager
def source(address: str) -> Iterator[Source]:
    with opened(address, to_write=False) as db, db.transaction():
        db.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        if _schema_version(db) == 0:
            raise StoreError("this database holds no Tablée store")
        yield _Tables(db)


@contextmanager
def target(address: str) -> Iterator[Target]:
    with opened(address) as db:
        migrate(db)
        with db.transaction():
            _require_no_server(db, "the store's keys are about to be replaced")
            if db.execute("SELECT 1 FROM events LIMIT 1").fetchall():
                raise StoreError("this database already holds campaigns: name an empty one")
            for table in OF_THE_SERVER:
                db.execute(f"DELETE FROM {table}")
            yield _Tables(db)
