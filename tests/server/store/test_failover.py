"""PostgreSQL's primary changes, and the servers follow it or say that they cannot write."""

import shutil
import subprocess

import pytest
from pytest_twisted import ensureDeferred
from twisted.internet.threads import deferToThread

from support.commands import checked
from support.postgres import Postgres, sql
from support.waiting import eventually, soon
from tablee.server.cluster import node

pytestmark = pytest.mark.slow


@pytest.fixture
def pair(postgres, monkeypatch):
    """A running PostgreSQL of the test's own, a folder for another, and an address with both."""
    monkeypatch.setattr(node, "PULSE", 0.05)
    monkeypatch.setattr("tablee.clients.connection._MISSED_PULSES", 1000)
    other = Postgres()
    with Postgres() as first:
        hosts = f"host={first.folder},{other.folder}&port=5432"
        yield first, other, f"postgresql://tablee@/postgres?{hosts}"
    if other.process:
        other.crash()
    shutil.rmtree(other.folder)


def copy_of(stopped, other):
    subprocess.run(["cp", "-a", stopped.folder / "data", other.folder], check=True)


@ensureDeferred
async def test_play_moves_to_the_new_primary_when_the_old_one_returns_as_a_standby(pair, serve):
    old, new, address = pair
    live = await serve(address)
    gm = await live.client((await live.table("free"))[0].gm)
    await gm.do("say", text="avant")
    old.crash()
    copy_of(old, new)
    (old.folder / "data" / "standby.signal").touch()
    await deferToThread(old.start)
    saying = soon(gm.do("say", text="pendant"))
    await eventually(lambda: not live.server.host.healthy)
    assert await checked(address) == {}
    assert (await live.http("GET", "/healthz")).status == 503

    await deferToThread(new.start)
    assert await saying == sql(new.url, "SELECT max(seq) FROM events")[0][0]
    await eventually(lambda: live.server.host.healthy)
    await live.close()


@ensureDeferred
async def test_a_primary_that_turns_read_only_under_its_connections_is_left(pair, serve):
    old, new, address = pair
    live = await serve(address)
    seat = (await live.table("free"))[0].gm
    await live.stop()
    old.crash()
    copy_of(old, new)
    await deferToThread(old.start)
    await live.start()
    sql(old.url, "ALTER SYSTEM SET default_transaction_read_only = on")
    sql(old.url, "SELECT pg_reload_conf()")
    await eventually(lambda: not live.server.host.healthy)

    await deferToThread(new.start)
    await eventually(lambda: live.server.host.healthy)
    seq = await (await live.client(seat)).do("say", text="après")
    assert sql(new.url, "SELECT max(seq) FROM events") == [(seq,)]
    await live.close()
