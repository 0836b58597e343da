"""A SQLite store's file: its lock, its settings, its migrations, and whole copies."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

from twisted.logger import Logger

from tablee.server.store import StoreError, StoreInUse, Unreadable

from .room import RESERVE, shrink_reserve

SCHEMA_VERSION = 2
_APPLICATION_ID = int.from_bytes(b"Tabl")
_MAGIC = b"SQLite format 3\0"
_SMALLEST_PAGE = 512
_CACHE_KIB = 8_000
_PAGES_BETWEEN_CHECKPOINTS = 8_000
"""High, since commands wait for a checkpoint, which copies a page once however often it changed."""
_DAMAGE = (
    *(sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_TOOBIG),
    *(sqlite3.SQLITE_IOERR_READ, sqlite3.SQLITE_IOERR_CORRUPTFS),
)

RETIRED = "retired"
"""The setting that says why a file must not be served: its unused dice are in play elsewhere."""
BACKUP = b"is a backup"
MOVED = b"has been moved to another store"

_log = Logger()


def lock(path: Path) -> sqlite3.Connection:
    """Lock a store for one server, until the result is closed or the process dies.

    The lock is a separate file, since closing any descriptor of the store would release it,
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
        raise StoreInUse(f"another Tablée server is using {path}") from error
    return held


def connect_writer(path: Path) -> sqlite3.Connection:
    """Open a store whose lock is held. One that does not exist is created."""
    if not path.exists():
        _create(path.resolve())
    _refuse_if_cut(path)
    db = sqlite3.connect(
        path.absolute(), isolation_level=None, check_same_thread=False, cached_statements=512
    )
    try:
        version = _schema_version(db, path)
        if version and (reason := _retirement(db)):
            raise StoreError(f"{path} {reason}: tablee restore makes a store from it")
        if db.execute("PRAGMA journal_mode = WAL").fetchone()[0] != "wal":
            raise StoreError(f"{path} must be on a local disk: SQLite cannot keep its log there")
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA fullfsync = ON")
        db.execute(f"PRAGMA cache_size = {-_CACHE_KIB}")
        db.execute(f"PRAGMA wal_autocheckpoint = {_PAGES_BETWEEN_CHECKPOINTS}")
        if 0 < version < SCHEMA_VERSION:
            _back_up(db, path.with_name(f"{path.name}.version-{version}.backup"))
        if version < SCHEMA_VERSION:
            _migrate(db, version)
    except BaseException:
        db.close()
        raise
    return db


def _create(path: Path) -> None:
    """Build a new store under another name, so that an empty file is never a start cut short."""
    (draft := Path(f"{path}.new")).unlink(missing_ok=True)
    create_private(draft)
    with closing(sqlite3.connect(draft, isolation_level=None)) as db:
        db.executescript("PRAGMA journal_mode = MEMORY; PRAGMA auto_vacuum = INCREMENTAL")
        _migrate(db, 0)
    # SQLite would apply the WAL of an earlier file of this name to the new one.
    if (wal := Path(f"{path}-wal")).exists() and wal.stat().st_size:
        wal.replace(kept := f"{wal}.orphan")
        _log.warn("The WAL of a store that is gone is kept as {kept}", kept=kept)
    Path(f"{path}-shm").unlink(missing_ok=True)
    rename_durably(draft, path)


def _migrate(db: sqlite3.Connection, version: int) -> None:
    steps = "\n".join(map(_script, range(version + 1, SCHEMA_VERSION + 1)))
    stamp = f"application_id = {_APPLICATION_ID}; PRAGMA user_version = {SCHEMA_VERSION}"
    db.executescript(f"BEGIN IMMEDIATE; {steps} PRAGMA {stamp}; COMMIT;")


def _refuse_if_cut(path: Path) -> None:
    # Before SQLite sees it, which would take it for a new database and delete its WAL.
    if path.is_file() and (size := path.stat().st_size) < _SMALLEST_PAGE:
        if not _MAGIC.startswith(path.read_bytes()[: len(_MAGIC)]):
            raise StoreError(f"{path} is not a database")
        advice = "restore a backup, or remove the file to start a new store"
        raise Unreadable(f"{path} is empty or cut short, at {size} bytes: {advice}")


def faults_in_files(path: Path) -> list[str]:
    """Call it before opening the store, which makes a new WAL."""
    # SQLite removes the WAL's index before the WAL, so an index alone is someone else's doing.
    whole = path.resolve()
    if whole.exists() and Path(f"{whole}-shm").exists() and not Path(f"{whole}-wal").exists():
        return [f"{path}-wal has been removed, so the latest play may be lost"]
    return []


def connect_reader(path: Path) -> sqlite3.Connection:
    # Read-only, so it never checkpoints: before 3.51.3, two that do can corrupt the WAL.
    uri = f"{path.absolute().as_uri()}?mode=ro"
    db = sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=False)
    # Damaged text then reaches the checks, which name its event, and does not fail a whole query.
    db.text_factory = partial(str, errors="replace")
    return db


def is_damage(error: BaseException) -> bool:
    code = getattr(error, "sqlite_errorcode", 0)
    # The driver cannot decode SQLite's message when that quotes a damaged schema.
    return isinstance(error, UnicodeDecodeError) or code in _DAMAGE or code & 0xFF in _DAMAGE


def _schema_version(db: sqlite3.Connection, path: Path) -> int:
    is_empty = not db.execute("SELECT 1 FROM sqlite_master").fetchone()
    if not is_empty and db.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
        raise StoreError(f"{path} is another program's database")
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > SCHEMA_VERSION:
        raise StoreError(f"{path} was written by a newer Tablée (store version {version})")
    return version


def _script(step: int) -> str:
    return files(__package__).joinpath(f"schema_{step}.sql").read_text("utf-8")


def _retirement(db: sqlite3.Connection) -> str | None:
    rows = db.execute("SELECT value FROM settings WHERE name = ?", (RETIRED,)).fetchall()
    return rows[0][0].decode() if rows else None


def create_private(path: Path) -> None:
    # Only its owner may read it: it holds the signing key and the secrets of unrolled dice.
    os.close(os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))


@contextmanager
def explained(path: Path, verb: str = "use") -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError, UnicodeDecodeError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        if is_damage(error):
            raise Unreadable(f"cannot {verb} {path}: {cause}; run tablee check") from error
        if _lacks_room_to_open(error):
            cause = "the disk is full; free a megabyte, and a campaign can then be deleted"
        raise StoreError(f"cannot {verb} {path}: {cause}") from error


@contextmanager
def reading(path: Path) -> Iterator[tuple[sqlite3.Connection, list[str]]]:
    """A read-only connection, and what is wrong with the store's files."""
    if not path.is_file():
        raise StoreError(f"there is no store at {path}")
    _refuse_if_cut(path)
    faults = faults_in_files(path)
    with explained(path), closing(_reader_even_if_full(path)) as db:
        try:
            version = _schema_version(db, path)
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            if not is_damage(error):
                raise
            # With this, SQLite reads a file that is shorter than its header says.
            db.execute("PRAGMA writable_schema = ON")
            version = _schema_version(db, path)
            faults.append(f"{path} is cut short, or its list of tables is damaged")
        if version == 0:
            raise StoreError(f"{path} holds no Tablée store")
        yield db, faults


def _reader_even_if_full(path: Path) -> sqlite3.Connection:
    """The first to open a store makes the WAL's index, and the reserve may have to pay for it."""
    with closing(connect_reader(path)) as db:
        try:
            db.execute("PRAGMA user_version").fetchall()
        except (sqlite3.Error, UnicodeDecodeError) as error:
            if _lacks_room_to_open(error):
                shrink_reserve(path)
    return connect_reader(path)


def _lacks_room_to_open(error: Exception) -> bool:
    return getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_IOERR_SHMSIZE


def set_retired(path: Path, reason: bytes | None) -> None:
    """Mark a file as not to be served, or unmark it, and merge its WAL. No server may have it."""
    with explained(path), closing(sqlite3.connect(path.absolute())) as db:
        db.execute("PRAGMA journal_mode = DELETE")
        with db:
            db.execute("DELETE FROM settings WHERE name = ?", (RETIRED,))
            if reason:
                db.execute("INSERT INTO settings VALUES (?, ?)", (RETIRED, reason))


@contextmanager
def drafting_backup(path: Path) -> Iterator[Path]:
    """A temporary path to build a backup at. It becomes `path` once it is whole and synced."""
    with explained(path), TemporaryDirectory(prefix=".tablee-", dir=path.parent) as folder:
        yield (draft := Path(folder) / "draft")
        set_retired(draft, BACKUP)
        rename_durably(draft, path)


def rename_durably(draft: Path, path: Path) -> None:
    with draft.open("r+b") as written:
        os.fsync(written.fileno())
    draft.replace(path)
    if os.name == "posix":
        directory = os.open(path.parent, os.O_RDONLY)
        os.fsync(directory)
        os.close(directory)


def _back_up(db: sqlite3.Connection, backup: Path) -> None:
    """Copy page by page, which a damaged page does not stop. With no room for the copy, do without:
    a store that would not open could not have a campaign deleted."""
    pages, size = (db.execute(f"PRAGMA page_{each}").fetchone()[0] for each in ("count", "size"))
    if shutil.disk_usage(backup.parent).free < pages * size + RESERVE:
        _log.warn("The disk has no room for {backup}: upgrading without it", backup=str(backup))
        return
    with drafting_backup(backup) as draft:
        create_private(draft)
        with closing(sqlite3.connect(draft)) as copy:
            db.backup(copy)
