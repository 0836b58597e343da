"""The way from one version of a store to the next, tried with steps that are made up."""

import pytest
from pytest_twisted import ensureDeferred
from twisted.internet import reactor

from support.appends import append, seqs_in
from support.live import LiveServer
from tablee.server.store import StoreError
from tablee.server.store.opening import open_store
from tablee.server.store.postgres import database as postgres_database
from tablee.server.store.sqlite import file as sqlite_file

TODAY = sqlite_file.SCHEMA_VERSION
RENAME = "UPDATE private SET name = 'new';"


def release(monkeypatch, *steps):
    for module in (sqlite_file, postgres_database):
        monkeypatch.setattr(module, "SCHEMA_VERSION", TODAY + len(steps))
        monkeypatch.setattr(module, "_script", lambda number: steps[number - TODAY - 1])


@ensureDeferred
async def test_steps_run_in_order_after_a_backup_and_all_or_none_take_effect(address, monkeypatch):
    store, sql = open_store(reactor, address), LiveServer(address).sql
    await store.append(append("a", 1, private={"old": b"1"}))
    await store.close()

    release(monkeypatch, RENAME, "UPDATE nothing SET such = 1;")
    with pytest.raises(StoreError, match="nothing"):
        open_store(reactor, address)
    assert sql("SELECT name FROM private") == [("old",)]

    release(monkeypatch, RENAME, "UPDATE private SET name = name || 'er';")
    for _ in range(2):
        store = open_store(reactor, address)
        assert (await seqs_in(store, "a"), await store.private("a")) == ([1], {"newer": b"1"})
        await store.close()
    if isinstance(address, str):
        assert sql(f"SELECT name FROM backup_{TODAY}_private") == [("old",)]
    else:
        backup = LiveServer(address.with_name(f"tablee.db.version-{TODAY}.backup"))
        assert backup.sql("SELECT name FROM private") == [("old",)]

    release(monkeypatch)
    with pytest.raises(StoreError, match=f"newer Tablée .store version {TODAY + 2}"):
        open_store(reactor, address)


@ensureDeferred
async def test_a_database_is_not_upgraded_under_a_running_server(nodes, database, monkeypatch):
    release(monkeypatch, RENAME)
    with pytest.raises(StoreError, match="first stop the Tablée servers"):
        open_store(reactor, database)
    for each in nodes:
        await each.stop()
    await nodes[0].start()
    assert nodes[0].sql("SELECT version FROM tablee_schema") == [(TODAY + 1,)]
