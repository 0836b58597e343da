"""Opening a SQLite store: one server at a time, durable settings, and a schema that we know."""

import os
import sqlite3
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

from . import StoreError

SCHEMA_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"Tabl")


def lock(path: Path) -> sqlite3.Connection:
    """Held until closed, or until the process dies.

    It is a file of its own, since closing any descriptor of the store would cancel a lock on it,
    and a database, since SQLite knows how to lock files on every system.
    """
    held = sqlite3.connect(f"{path.resolve()}.lock", timeout=0, isolation_level=None)
    try:
        held.execute("PRAGMA journal_mode = OFF")
        held.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        held.close()
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        raise StoreError(f"another Tablée server is using {path}") from error
    return held


def connect_writer(path: Path) -> sqlite3.Connection:
    with suppress(FileExistsError):
        # The file holds the signing key and the secrets of dice not yet rolled.
        os.close(os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
    db = sqlite3.connect(path.absolute(), isolation_level=None, check_same_thread=False)
    try:
        version = _schema_version(db, path)
        if db.execute("PRAGMA journal_mode = WAL").fetchone()[0] != "wal":
            raise StoreError(f"{path} must be on a local disk: SQLite cannot keep its log there")
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA fullfsync = ON")
        for step in range(version + 1, SCHEMA_VERSION + 1):
            script = files(__package__).joinpath(f"sqlite_{step}.sql").read_text("utf-8")
            stamp = f"PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {step};"
            db.executescript(f"BEGIN IMMEDIATE; {script} {stamp} COMMIT;")
    except BaseException:
        db.close()
        raise
    return db


def connect_reader(path: Path) -> sqlite3.Connection:
    # Read-only, it never checkpoints: two connections that do can corrupt the WAL before 3.51.3.
    uri = f"{path.absolute().as_uri()}?mode=ro"
    return sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=False)


def _schema_version(db: sqlite3.Connection, path: Path) -> int:
    is_empty = not db.execute("SELECT 1 FROM sqlite_master").fetchone()
    if not is_empty and db.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
        raise StoreError(f"{path} is another program's database")
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > SCHEMA_VERSION:
        raise StoreError(f"{path} was written by a newer Tablée (store version {version})")
    return version
