"""Signed webhooks, and what holds for all sending: order, retries, kills, nodes and copies."""

from io import BytesIO

import pytest
from pytest_twisted import ensureDeferred
from twisted.internet import reactor

from support.live import ADMIN_KEY, LiveServer
from support.process import ServerProcess
from support.sending import LOOPBACK, asleep, shown_to_the_host
from support.stand_ins import CUT, HANG, Receiver
from support.waiting import eventually, soon
from tablee import clients
from tablee.clients import Refused
from tablee.server.app import offline
from tablee.server.sending import courier, dispatcher
from tablee.server.store import copying


async def hooked(live, receiver, *players):
    sockets = await live.raw_table("free", *players)
    hook = await clients.add_hook(sockets[0].seat, "webhook", receiver.url)
    receiver.secret = hook.secret
    return hook, *sockets


async def say(socket, *texts):
    for text in texts:
        await socket.do("say", {"text": str(text)})


@ensureDeferred
async def test_every_public_event_is_sent_signed_and_in_order_and_nothing_else(
    quick, serve, address, receiver
):
    live = await serve(address, access=LOOPBACK)
    hook, gm, anne = await hooked(live, receiver, "Anne")
    await say(anne, "Bonsoir, [[1d1+1]] ☂")
    await gm.do("say", {"text": "CACHÉ", "to": ["s2"]})
    await gm.do("roll", {"expr": "1d20 # CACHÉ", "mode": "self"})
    await gm.do("add_note", {"text": "CACHÉ"})
    await gm.do("set_scene", {"title": "Le gué"})
    await asleep(live)
    events = receiver.events()
    assert [each["type"] for each in events] == ["hook_added", "said", "rolled", "scene_set"]
    assert events[1]["data"]["line"] == "Anne: Bonsoir, [1d1+1 = 2] ☂"
    assert set(events[1]) == {"type", "timestamp", "data"} and "CACH" not in str(events)
    assert anne.view["hooks"] == [{"hook": hook.id, "kind": "webhook"}]

    await clients.remove_hook(gm.seat, hook.id)
    await say(anne, "Entre nous")
    await asleep(live)
    assert receiver.events() == events and live.sql("SELECT * FROM subscriptions") == []
    assert anne.bodies("hook_removed") and not anne.view.get("hooks")
    assert (await live.http("DELETE", f"/api/hooks/{hook.id}", bearer=gm.seat.token)).status == 404


@ensureDeferred
async def test_faults_delay_events_and_lose_none(sender, receiver, later, monkeypatch):
    usual = courier.TIMEOUT
    _, gm = await hooked(sender, receiver)
    await asleep(sender)

    async def fails_with(cause):
        while (await clients.list_hooks(gm.seat))[0]["cause"] != cause:
            pass

    with Receiver() as elsewhere:
        faults = {
            "500": 500,
            "unreachable": CUT,
            "timeout": HANG,
            "307": (307, {"location": elsewhere.url}, {}),
        }
        for cause, fault in faults.items():
            receiver.outage = fault
            monkeypatch.setattr(courier, "TIMEOUT", 0.3 if fault == HANG else usual)
            await say(gm, cause, "then")
            await soon(fails_with(cause))
            (failing,) = await shown_to_the_host(sender)
            assert (failing["what"], failing["detail"]) == ("sending.webhook", cause)
            await asleep(sender)
            receiver.outage = None
            monkeypatch.setattr(courier, "TIMEOUT", usual)
            later(20)
            await asleep(sender)
        assert elsewhere.calls == []
    assert receiver.said() == [text for cause in faults for text in (cause, "then")]
    assert await shown_to_the_host(sender) == []


@ensureDeferred
async def test_retry_after_is_kept_to_across_a_restart(sender, receiver, later):
    receiver.faults.append((429, {"retry-after": "120"}, {}))
    _, gm = await hooked(sender, receiver)
    await say(gm, "Patience")
    await asleep(sender)
    await sender.restart(access=LOOPBACK)
    later(100)
    await asleep(sender)
    assert len(receiver.calls) == 1
    later(21)
    await eventually(lambda: receiver.said() == ["Patience"])


@pytest.mark.parametrize("status", [410, 503])
@ensureDeferred
async def test_a_dead_address_is_dropped_and_the_table_told(
    quick, serve, address, receiver, later, status
):
    sender = await serve(address, access=LOOPBACK)
    receiver.outage = status
    _, gm = await hooked(sender, receiver)
    for _ in range(10):
        await asleep(sender)
        (shown,) = await shown_to_the_host(sender)
        assert shown["detail"] == str(status)
        if not await clients.list_hooks(gm.seat):
            break
        assert shown["what"] == "sending.webhook"
        later(86_400)
    assert shown["what"] == "sending.dropped.webhook"
    assert "secret-path" not in repr(sender.sql("SELECT * FROM subscriptions"))
    later(7 * 86_400 + 1)
    assert await shown_to_the_host(sender) == []
    await gm.until(lambda: gm.bodies("hook_removed"))
    assert gm.bodies("hook_removed")[0]["data"]["reason"] == "address_dead"
    assert len(receiver.calls) == (1 if status == 410 else 10)


@ensureDeferred
async def test_a_receiver_that_hangs_holds_up_neither_play_nor_other_hooks_nor_a_stop(
    sender, receiver
):
    with Receiver() as hanging:
        hanging.outage = HANG
        _, gm = await hooked(sender, receiver)
        await clients.add_hook(gm.seat, "webhook", hanging.url)
        await eventually(lambda: hanging.calls)
        await say(gm, *range(5))
        await eventually(lambda: len(receiver.said()) == 5)
        await sender.stop()
        assert len(hanging.calls) == 1 and sender.sql("SELECT at, node FROM due") == [(0, None)]


@ensureDeferred
async def test_a_hook_ends_when_its_owner_is_removed(sender, receiver):
    _, gm, anne = await hooked(sender, receiver, "Anne")
    await gm.do("set_role", {"seat": "s2", "role": "gm"})
    anne = await sender.raw(anne.seat)
    await anne.do("set_role", {"seat": "s1", "role": "player"})
    await anne.do("remove_seat", {"seat": "s1"})
    await say(anne, "Bon débarras")
    await anne.until(lambda: anne.bodies("hook_removed"))
    await asleep(sender)
    assert receiver.said() == []


@ensureDeferred
async def test_copies_hold_no_secret_and_send_nothing(sender, serve, receiver, tmp_path):
    hook, gm = await hooked(sender, receiver)
    await asleep(sender)
    id_, archive, backup = gm.seat.campaign, BytesIO(), tmp_path / "backup"
    await clients.save_campaign(sender.url, ADMIN_KEY, id_, archive)
    report = clients.verify_archive(BytesIO(archive.getvalue()))
    assert not report.differences and report.not_run is None
    copying.back_up(sender.path, backup)
    listed = str(await clients.list_hooks(gm.seat)).encode()
    for content in (archive.getvalue(), backup.read_bytes(), listed, str(gm.messages).encode()):
        assert b"secret-path" not in content and hook.secret.encode() not in content

    await offline.restore(reactor, backup, tmp_path / "restored.db", ())
    restored = await serve(tmp_path / "restored.db", access=LOOPBACK)
    imported = await clients.import_archive(sender.url, ADMIN_KEY, BytesIO(archive.getvalue()))
    forked = await clients.fork_campaign(sender.url, ADMIN_KEY, id_)
    for live, seat in ((sender, imported.gm), (sender, forked.gm), (restored, gm.seat)):
        await say(copy := await live.raw(seat), "Dans la copie")
        await asleep(live)
        assert "hooks" not in copy.view
    assert receiver.said() == []
    await sender.server.host.delete(id_)
    assert sender.sql("SELECT * FROM subscriptions") == sender.sql("SELECT * FROM due") == []


@ensureDeferred
async def test_a_table_has_five_hooks_at_most(sender, receiver):
    (gm,) = await sender.raw_table("free")
    for _ in range(5):
        await clients.add_hook(gm.seat, "webhook", receiver.url)
    with pytest.raises(Refused, match="5 addresses"):
        await clients.add_hook(gm.seat, "webhook", receiver.url)
    assert len(sender.sql("SELECT * FROM subscriptions")) == 5


@ensureDeferred
async def test_two_nodes_send_each_event_once_and_one_takes_over_from_the_other(
    quick, serve, database, receiver, monkeypatch
):
    nodes = [await serve(database, access=LOOPBACK) for _ in range(2)]
    _, gm = await hooked(nodes[0], receiver)
    sockets = gm, await nodes[1].raw(gm.seat)
    for number in range(30):
        await say(sockets[number % 2], number)
        if number % 10 == 9:
            await asleep(nodes[0])
    assert receiver.said() == list(map(str, range(30))) and len(receiver.taken) == 31

    # The node that holds the campaign loses the database, and so neither renews nor releases.
    monkeypatch.setattr(dispatcher, "LEASE_SECONDS", 2.0)
    receiver.faults.append(HANG)
    await say(gm, "Relais")
    await eventually(lambda: not receiver.faults)
    (holder,) = (
        each.server.dispatcher
        for each in nodes
        if each.server.dispatcher._leases
        and nodes[0].sql("SELECT node FROM due") == [(each.server.dispatcher._node,)]
    )
    holder._is_stopped = True
    monkeypatch.setattr(holder, "_node", "cut off")
    await eventually(lambda: "Relais" in receiver.said())


@pytest.mark.slow
@ensureDeferred
async def test_kills_skip_and_reorder_nothing(tmp_path, receiver, monkeypatch):
    settings = {
        "TABLEE_ALLOW_HOOK_HOST": "127.0.0.1",
        "TABLEE_LOG_LEVEL": "info",
    }
    with ServerProcess(tmp_path, environment=settings) as server:
        monkeypatch.setattr("support.live.ADMIN_KEY", server.admin_key)
        live = LiveServer(None)
        live.port = server.port
        hook, gm = await hooked(live, receiver)
        # Before any claim, then with a request under way.
        for texts in (range(5), range(5, 10)):
            if texts[0]:
                await eventually(lambda: len(receiver.said()) == 5)
                receiver.faults.extend((None, HANG))
            await say(gm, *texts)
            await eventually(lambda: not receiver.faults)
            server.kill()
            server.start()
            gm = await live.raw(gm.seat)
        await eventually(lambda: receiver.said() == list(map(str, range(10))))
        await live.close()
    assert "secret-path" not in (log := server.errors.read_text()) and hook.secret not in log
