"""What goes wrong beneath a store: no false "done", nothing doubled, and no repair by hand."""

import os
import socket
from contextlib import suppress
from select import select
from threading import Thread
from urllib.parse import quote

import msgpack
import pytest
from attrs import evolve
from pytest_twisted import async_yield_fixture, ensureDeferred
from twisted.internet.threads import deferToThread

from support.live import ADMIN_KEY, LiveServer, writer_held
from support.logs import read_archive
from support.postgres import sql
from support.waiting import eventually, soon
from tablee.clients import create_campaign, export_archive, join
from tablee.server.cluster import node

COME_BACK, REFUSED = 4000, 4001


async def said(seat):
    """Every text in the log, which must verify."""
    records = read_archive(await export_archive(seat))[1]
    return [text for each in records if each.body and (text := _text_of(each))]


def _text_of(record):
    return msgpack.unpackb(record.body)["data"].get("text")


@ensureDeferred
async def test_nothing_is_done_before_its_sync_on_a_slow_full_or_failing_disk(
    address, postgres, process
):
    server, disk, sockets = process
    invitation = await create_campaign(server.url, server.admin_key, "Les Marais", "free")
    gm = await sockets.raw(invitation.gm)
    anne = await sockets.raw(await join(invitation.url, "Anne"))

    with disk.being("slow") as is_syncing:
        gm.start("say", {"text": "lent"}, id="slow")
        await eventually(is_syncing)
        for each in (gm, anne):
            await each.sync()
        assert (gm.answers, gm.bodies("said"), anne.bodies("said")) == ({}, [], [])
    assert (await gm.answer("slow"))["t"] == "done"

    long = {"text": os.urandom(4000).hex()}
    with disk.being("full"):
        assert (await gm.refusal("say", long, id="full"))["code"] == "storage_full"
    await gm.do("say", long, id="full")

    with disk.being("failing"):
        gm.start("say", {"text": "incertain"}, id="failing")
        assert await gm.dismissal() == (COME_BACK, None)
    assert "failing" not in gm.answers and len(anne.bodies("said")) == 2
    if isinstance(address, str):
        await deferToThread(postgres.recover)
    else:
        await deferToThread(server.process.communicate)
        assert server.process.returncode == 1
        assert "start the server again" in server.errors.read_text()
        server.start()
    await (await sockets.raw(gm.seat)).do("say", {"text": "incertain"}, id="failing")
    assert await said(anne.seat) == ["lent", long["text"], "incertain"]


class Relay:
    """Stands before PostgreSQL's socket, and can hang up in place of the reply to an append."""

    def __init__(self, postgres, folder):
        self.replies_to_lose = 0
        self._target = str(postgres.socket)
        self._listener = socket.create_server(str(folder / ".s.PGSQL.5432"), family=socket.AF_UNIX)
        Thread(target=self._accept, daemon=True).start()

    def close(self):
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def _accept(self):
        with suppress(OSError):
            while near := self._listener.accept()[0]:
                Thread(target=self._relay, args=(near,), daemon=True).start()

    def _relay(self, near):
        with near, socket.socket(socket.AF_UNIX) as far, suppress(OSError):
            far.connect(self._target)
            is_appending = False
            while data := (end := select([near, far], [], [])[0][0]).recv(2**16):
                if end is near:
                    is_appending = b'"records"' in data
                elif is_appending and self.replies_to_lose:
                    self.replies_to_lose -= 1
                    return
                (far if end is near else near).sendall(data)


@async_yield_fixture()
async def relayed(postgres, database):
    (folder := postgres.folder / "relay").mkdir()
    relay = Relay(postgres, folder)
    live = LiveServer(database.replace(quote(str(postgres.folder)), quote(str(folder))))
    await live.start()
    yield live, relay
    await live.close()
    relay.close()


@ensureDeferred
async def test_a_commit_whose_reply_is_lost_counts_once(relayed):
    live, relay = relayed
    invitation, _ = await live.table("free")
    gm = await live.raw(invitation.gm)
    relay.replies_to_lose = 1
    anne = await join(invitation.url, "Anne")
    relay.replies_to_lose += 1
    await gm.do("say", {"text": "une fois"})
    assert (relay.replies_to_lose, gm.seqs) == (0, [1, 2, 3, 4, 5, 6])

    relay.replies_to_lose = 2
    gm.start("say", {"text": "deux fois"}, id="twice")
    assert await gm.dismissal() == (COME_BACK, None)
    assert "twice" not in gm.answers and live.count_events() == 7
    await (await live.raw(gm.seat)).do("say", {"text": "deux fois"}, id="twice")
    assert await said(anne) == ["une fois", "deux fois"]


@pytest.fixture
def quick_pulse(monkeypatch):
    monkeypatch.setattr(node, "PULSE", 0.05)
    monkeypatch.setattr("tablee.clients.connection._MISSED_PULSES", 1000)


@ensureDeferred
async def test_play_resumes_by_itself_after_postgresql_has_crashed(quick_pulse, nodes, postgres):
    invitation, (seat,) = await nodes[0].table("free", "Anne")
    gm = await nodes[0].client(invitation.gm)
    anne = await nodes[1].client(evolve(seat, server=nodes[1].url))
    await gm.do("say", text="avant")
    postgres.crash()
    try:
        saying = soon(gm.do("say", text="pendant"))
        await eventually(lambda: not any(each.server.host.healthy for each in nodes))
        assert (await nodes[1].http("GET", "/healthz")).refusal == (503, "unavailable")
        assert not saying.called
    finally:
        await deferToThread(postgres.start)
    seq = await saying
    await soon(anne.until(lambda: anne.seq >= seq and anne.presence == ["s1", "s2"]))
    await eventually(lambda: all(each.server.host.healthy for each in nodes))
    assert await said(seat) == ["avant", "pendant"]
    assert [each.store_failures for each in nodes] == [[], []]


@ensureDeferred
async def test_on_postgresql_a_bad_snapshot_is_rebuilt_and_a_bad_event_is_named(nodes, database):
    live = nodes[0]
    (damaged,), (sound,) = await live.raw_table("free"), await live.raw_table("free")
    await sound.do("add_counter", {"name": "Torches"})
    await live.restart()
    assert (
        len(sql(database, "UPDATE snapshots SET snapshot = substr(snapshot, 2) RETURNING 1")) == 2
    )
    tamper = f"UPDATE events SET at = 0 WHERE seq = 2 AND campaign = '{damaged.seat.campaign}'"
    sql(database, f"SET session_replication_role = replica; {tamper}")
    refused = await live.socket(language="en")
    refused.send("hello", token=damaged.seat.token)
    assert await refused.dismissal() == (REFUSED, "campaign_damaged")
    assert "event 2" in refused.answers[None]["message"]
    assert (await live.raw(sound.seat)).view == sound.view


@ensureDeferred
async def test_an_import_after_a_lost_connection_leaves_the_campaign_that_it_came_from(
    nodes, database
):
    gm, anne = await nodes[0].raw_table("free", "Anne")
    archive = await export_archive(gm.seat, full=True)
    await anne.do("say", {"text": "depuis l'archive"})
    # The first page is then sent twice, and the store finds it there already.
    writer = await nodes[0].store._writer.submit(lambda db: db.info.backend_pid)
    sql(database, "SELECT pg_terminate_backend(%s, 5000)", writer)
    answer = await nodes[0].http("POST", "/api/import", archive, ADMIN_KEY)
    assert await said(anne.seat) == ["depuis l'archive"]
    assert answer.json["campaign"] != gm.seat.campaign


@ensureDeferred
async def test_a_write_that_hangs_shows_on_healthz(live, monkeypatch):
    monkeypatch.setattr("tablee.server.store.sql._STALL_SECONDS", 0)
    with writer_held(live.store):
        assert (await live.http("GET", "/healthz")).status == 503
    await eventually(lambda: live.server.host.healthy)
