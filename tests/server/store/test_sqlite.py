import os
import sqlite3
from contextlib import closing

import pytest
from pytest_twisted import async_yield_fixture, ensureDeferred
from twisted.internet import reactor
from twisted.internet.defer import DeferredList

from support.appends import append, seqs_in
from support.live import limit_pages, writer_held
from tablee.server.store import Conflict, Listing, StoreError, StoreFailed, StoreFull
from tablee.server.store.sqlite.store import SqliteStore


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a folder ?#%" / "tablee.db"


@async_yield_fixture()
async def store(path):
    store = SqliteStore(reactor, path)
    yield store
    await store.close()


def on_writer(store, statement):
    return store._writer.submit(lambda db: db.execute(statement).fetchall())


@ensureDeferred
async def test_every_commit_is_synced_to_a_write_ahead_log(store):
    assert await on_writer(store, "PRAGMA journal_mode") == [("wal",)]
    assert await on_writer(store, "PRAGMA synchronous") == [(2,)]


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
@ensureDeferred
async def test_only_the_owner_can_read_the_secrets(store, path):
    await store.setting("signing", b"secret")
    assert {os.stat(f"{path}{suffix}").st_mode & 0o777 for suffix in ("", "-wal")} == {0o600}


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE events SET body = x'00'",
        "DELETE FROM events",
        "DELETE FROM events WHERE seq = 2",
        "INSERT OR REPLACE INTO events VALUES ('a', 2, 0, x'', x'', x'', x'', NULL)",
        "INSERT INTO events VALUES ('a', 2, 0, x'', x'', x'', x'', NULL)"
        " ON CONFLICT DO UPDATE SET body = x''",
        "REPLACE INTO events (rowid, campaign, seq, at, mark, head, salt, body)"
        " VALUES (1, 'b', 1, 0, x'', x'', x'', x'')",
    ],
)
@ensureDeferred
async def test_the_database_itself_refuses_to_change_the_past(path, statement):
    store = SqliteStore(reactor, path)
    await store.append(append("a", 1, 2, listing=Listing("a", "Marais", "free", 1)))
    await store.close()
    with closing(sqlite3.connect(path)) as db, pytest.raises(sqlite3.Error, match="append-only"):
        db.execute(statement)


@ensureDeferred
async def test_appends_that_wait_for_a_sync_share_the_next_one_despite_a_conflict(store):
    statements = []
    await store._writer.submit(lambda db: db.set_trace_callback(statements.append))
    with writer_held(store):
        statements.clear()
        waiting = [store.append(append(f"c{n}", 2 if n == 7 else 1)) for n in range(40)]
    results = await DeferredList(waiting, consumeErrors=True)
    assert [failure.type for is_written, failure in results if not is_written] == [Conflict]
    assert statements[statements.index("BEGIN IMMEDIATE") :].count("COMMIT") == 1


@ensureDeferred
async def test_a_second_server_is_refused_until_the_first_has_closed(path, tmp_path):
    first = SqliteStore(reactor, path)
    (tmp_path / "alias.db").symlink_to(path)
    for name in (path, tmp_path / "alias.db"):
        with pytest.raises(StoreError, match="another Tablée server"):
            SqliteStore(reactor, name)
    await first.close()
    await SqliteStore(reactor, path).close()


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("CREATE TABLE recipes (name)", "another program's database"),
        ("PRAGMA user_version = 99", "newer Tablée .store version 99"),
    ],
)
def test_a_database_that_is_not_ours_to_write_is_left_untouched(tmp_path, script, cause):
    path = tmp_path / "other.db"
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)
    before = path.read_bytes()
    with pytest.raises(StoreError, match=cause):
        SqliteStore(reactor, path)
    assert path.read_bytes() == before


@ensureDeferred
async def test_a_full_disk_writes_nothing_and_can_be_recovered_from(store):
    await store.append(append("a", 1))
    await limit_pages(store, 1)
    large = append("a", 2, 3, body=bytes(50_000), command=("s1", "id"))
    with pytest.raises(StoreFull):
        await store.append(large)
    assert await seqs_in(store, "a") == [1]
    await limit_pages(store, 10_000)
    await store.append(large)
    assert await seqs_in(store, "a") == [1, 2, 3]


@ensureDeferred
async def test_after_an_error_of_unknown_effect_nothing_more_is_written(store):
    def fail(_):
        raise sqlite3.OperationalError("disk I/O error")

    with pytest.raises(StoreFailed):
        await store._writer.submit(fail)
    with pytest.raises(StoreFailed, match="disk I/O error"):
        await store.append(append("a", 1))
    assert await seqs_in(store, "a") == []
