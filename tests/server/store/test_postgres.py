import psycopg
import pytest
from pytest_twisted import async_yield_fixture, ensureDeferred
from twisted.internet import reactor
from twisted.internet.defer import DeferredList, gatherResults
from twisted.internet.threads import deferToThread

from support.appends import append, records, seqs_in
from support.live import writer_held
from support.postgres import sql
from tablee.server.store import Conflict, Listing, StoreError, Tail
from tablee.server.store.opening import open_store

LISTING = Listing("a", "Marais", "free", 1)


@async_yield_fixture()
async def stores(database):
    """Opened at the same moment on an empty database, as when two servers start together."""
    both = await gatherResults([deferToThread(open_store, reactor, database) for _ in range(2)])
    yield both
    for each in both:
        await each.close()


@ensureDeferred
async def test_the_database_itself_refuses_to_change_the_past(stores, database):
    await stores[0].append(append("a", 1, 2, listing=LISTING))
    for statement in [
        "UPDATE events SET body = ''",
        "DELETE FROM events WHERE seq = 2",
        "TRUNCATE events",
        "INSERT INTO events VALUES ('a', 4, 0, '', '', '', '', NULL)",
    ]:
        with pytest.raises(psycopg.Error, match="append-only"):
            sql(database, statement)


@pytest.mark.parametrize(("odd_one", "commits"), [(append("c7", 2), 1), (append("\0", 1), 39)])
@ensureDeferred
async def test_appends_that_wait_share_a_commit_and_one_that_fails_fails_alone(
    stores, database, odd_one, commits
):
    with writer_held(stores[0]):
        waiting = [stores[0].append(odd_one if n == 7 else append(f"c{n}", 1)) for n in range(40)]
    results = await DeferredList(waiting, consumeErrors=True)
    assert [at for at, (is_written, _) in enumerate(results) if not is_written] == [7]
    counted = sql(database, "SELECT count(*), count(DISTINCT xmin::text) FROM events")
    assert counted == [(39, commits)]


@ensureDeferred
async def test_two_servers_that_write_the_same_campaigns_in_opposite_orders_never_deadlock(stores):
    campaigns = [f"c{number}" for number in range(30)]
    for seq in range(1, 6):
        with writer_held(stores[0]), writer_held(stores[1]):
            waiting = [
                store.append(append(id_, seq))
                for store, order in zip(stores, (campaigns, campaigns[::-1]), strict=True)
                for id_ in order
            ]
        results = await DeferredList(waiting, consumeErrors=True)
        assert [each.type for is_written, each in results if not is_written] == [Conflict] * 30


@ensureDeferred
async def test_an_append_must_follow_the_head_that_it_names(stores):
    await stores[0].append(append("a", 1))
    with pytest.raises(Conflict):
        await stores[1].append(append("a", 2, after=bytes(32)))
    await stores[1].append(append("a", 2, after=records(1)[0].head))
    assert await seqs_in(stores[0], "a") == [1, 2]


@ensureDeferred
async def test_a_tail_tells_where_a_listed_log_ends_however_few_records_it_brings(stores):
    await stores[0].append(append("a", 1, 2, 3, 4, listing=LISTING, private={"p": b"1"}))
    await stores[0].append(append("unlisted", 1))
    head = records(4)[0].head
    assert await stores[1].tail("a", 1, 2) == Tail(4, head, records(2, 3), {"p": b"1"})
    assert await stores[1].tail("unlisted", 0, 2) is None
    assert await stores[1].heads(["a", "unlisted", "none"]) == {"a": head}


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("CREATE TABLE events (venue text)", "another program's database"),
        ("CREATE TABLE tablee_schema AS SELECT 99 AS version", "newer Tablée .store version 99"),
    ],
)
def test_a_database_that_is_not_ours_to_write_is_left_untouched(database, script, cause):
    sql(database, script)
    with pytest.raises(StoreError, match=cause):
        open_store(reactor, database)
    assert len(sql(database, "SELECT 1 FROM pg_tables WHERE schemaname = current_schema()")) == 1


@ensureDeferred
async def test_a_server_that_cannot_listen_says_so_and_does_not_hang(stores, tmp_path):
    stores[0]._primary.address = f"postgresql:///tablee?host={tmp_path}"
    with pytest.raises(StoreError, match="cannot listen"):
        await stores[0].listen(print, print)
