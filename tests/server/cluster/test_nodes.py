"""One table whose people sit on two servers."""

import pytest
from pytest_twisted import ensureDeferred
from twisted.internet.defer import Deferred, fail

from support.guild_table import adventure
from support.logs import read_archive
from support.nodes import NODE, deafen, loaded, promise, sees, split_table
from support.postgres import sql
from support.raw import body_of
from support.waiting import eventually
from tablee.clients import export_archive, join, reissue_link
from tablee.server.campaign import witnesses
from tablee.server.cluster import reports
from tablee.server.host import deadlines
from tablee.server.store import StoreFull
from tablee.server.websocket import session

D6 = {"expr": "1d6"}
COME_BACK, REFUSED = 4000, 4001


@pytest.fixture(autouse=True)
def nothing_times_out(monkeypatch):
    """What then reaches the other server was not left to a poll, or to lost patience."""
    monkeypatch.setattr(witnesses, "PATIENCE", 1000)
    monkeypatch.setattr(f"{NODE}.PULSE", 1000)


@pytest.fixture
def quick_pulse(monkeypatch):
    monkeypatch.setattr(f"{NODE}.PULSE", 0.02)


async def proofs(socket):
    return read_archive(await export_archive(socket.seat))[0].proofs


@ensureDeferred
async def test_racing_commands_land_once_in_one_order_and_no_server_starves(nodes):
    sockets = await split_table(nodes)
    ids = [[each.start("roll", D6) for _ in range(40)] for each in sockets]
    seqs = [
        [(await each.answer(id_))["seq"] for id_ in own]
        for each, own in zip(sockets, ids, strict=True)
    ]
    assert sorted(seqs[0] + seqs[1]) == list(range(6, 86))
    assert max(map(min, seqs)) < min(map(max, seqs))
    for each in sockets:
        await each.until(lambda each=each: len(each.events) == 85)
    assert sockets[0].events == sockets[1].events
    assert sum((await proofs(sockets[0])).values()) == 80


@ensureDeferred
async def test_a_server_that_is_behind_neither_refuses_nor_repeats_what_the_log_allows(nodes):
    gm, _ = await split_table(nodes)
    other_tab = await nodes[1].raw(gm.seat)
    deafen(nodes[1])
    await gm.do("roll", D6, id="once")
    assert await other_tab.do("roll", D6, id="once") == body_of(gm.events[-1])
    await gm.do("undo")
    await gm.do("roll", D6)
    assert (await other_tab.do("undo", {"seq": 8}))["data"]["seqs"] == [8]
    assert (await gm.refusal("undo", {"seq": 8}))["code"]
    await gm.do("say", {"text": "Personne ne le sait encore"})
    assert (await nodes[1].raw(gm.seat, after=10)).all("welcome")[0]["head"] == 10


@ensureDeferred
async def test_seats_links_and_presence_hold_across_servers(nodes):
    gm, anne = await split_table(nodes)
    invite = f"{nodes[1].url}/#invite={gm.view['invite']}"
    bruno = await nodes[0].raw(await join(invite, "Bruno"))
    await sees(anne, "s1", "s2", "s3")
    await gm.do("say", {"text": "Pour Bruno seul", "to": ["s3"]})
    await bruno.close()
    await sees(anne, "s1", "s2")
    seat = await reissue_link(gm.seat, "s2")
    assert await anne.dismissal() == (REFUSED, "link_reissued")
    assert b"Pour Bruno" not in anne.received
    await sees(gm, "s1")
    await nodes[1].raw(seat)
    await sees(gm, "s1", "s2")
    await nodes[1].stop()
    await sees(gm, "s1")


@ensureDeferred
async def test_a_witness_on_another_server_proves_each_roll_with_a_new_promise(nodes):
    gm, anne = await split_table(nodes)
    for _ in range(3):
        share = await promise(anne, nodes)
        roll = gm.start("roll", D6)
        await anne.called(share)
        anne.send("witness", nonce=share)
        assert body_of(gm.event((await gm.answer(roll))["seq"]))["type"] == "rolled"
    await gm.do("roll", D6)
    await promise(anne, nodes)
    roll = gm.start("roll", D6)
    await anne.close()
    await gm.answer(roll)
    assert await proofs(gm) == {"proven": 3, "unwitnessed": 2}


@ensureDeferred
async def test_a_promise_is_not_used_again_on_the_word_of_a_server_that_missed_the_call(
    nodes, monkeypatch
):
    monkeypatch.setattr(witnesses, "PATIENCE", 0.01)
    gm, anne = await split_table(nodes)
    await promise(anne, nodes)
    deafen(nodes[1])
    for _ in range(2):
        await gm.do("roll", D6)
    assert len(gm.bodies("intended")) == 1


@ensureDeferred
async def test_an_intent_is_rolled_once_by_another_server_when_its_own_has_frozen(nodes):
    gm, anne = await split_table(nodes)
    share = await promise(anne, nodes)
    gm.start("roll", D6, id="roll")
    await anne.called(share)
    deafen(nodes[0])
    anne.send("witness", nonce=share)
    await anne.do("say", {"text": "Et alors ?"})
    moved = await nodes[1].raw(gm.seat)
    assert (await moved.do("roll", D6, id="roll"))["type"] == "rolled"
    loaded(nodes[0], gm).witnesses.give_up()
    assert (await gm.answer("roll"))["seq"] == moved.answers["roll"]["seq"] == 7
    assert gm.seqs == list(range(1, 9))
    assert await proofs(gm) == {"proven": 1}


@ensureDeferred
async def test_a_commit_that_is_read_before_its_reply_comes_is_sent_once(nodes):
    gm, anne = await split_table(nodes)
    reply, append = Deferred(), nodes[0].store.append
    nodes[0].store.append = lambda one: append(one).addCallback(lambda _: reply)
    said = gm.start("say", {"text": "Un"})
    await eventually(lambda: nodes[0].count_events() == 6)
    await anne.do("say", {"text": "Deux"})
    await gm.until(lambda: len(gm.events) == 7)
    reply.callback(None)
    assert ((await gm.answer(said))["seq"], gm.seqs) == (6, list(range(1, 8)))


def hold_appends(node):
    """As when it freezes with an append on its way. Firing one of the list lets that one go."""
    held, append = [], node.store.append

    def hold(one):
        held.append(Deferred().addCallback(lambda _: append(one)))
        return held[-1]

    node.store.append = hold
    return held


@ensureDeferred
async def test_a_full_disk_does_not_refuse_a_retry_that_another_server_may_yet_commit(
    nodes, monkeypatch
):
    monkeypatch.setattr(session, "FULL_DISK_SECONDS", 0.01)
    gm, _ = await split_table(nodes)
    moved, held, tries = await nodes[1].raw(gm.seat), hold_appends(nodes[0]), []
    gm.start("say", {"text": "Une fois"}, id="once")
    await eventually(lambda: held)
    nodes[1].store.append = lambda one: tries.append(one) or fail(StoreFull())
    assert (await moved.refusal("say", {"text": "Neuve"}))["code"] == "storage_full"
    moved.start("say", {"text": "Une fois"}, id="once", retry=True)
    await eventually(lambda: len(tries) > 3)
    held[0].callback(None)
    assert (await moved.answer("once"))["seq"] == 6
    del nodes[1].store.append
    await moved.do("say", {"text": "Et la suite"})
    assert len(moved.bodies("said")) == 2


@ensureDeferred
async def test_a_command_whose_sender_has_gone_is_not_decided_again(nodes):
    gm, anne = await split_table(nodes)
    held = hold_appends(nodes[0])
    gm.start("say", {"text": "Abandonnée"})
    await eventually(lambda: held)
    await gm.close()
    await sees(anne, "s2")
    await anne.do("say", {"text": "Plus rapide"})
    held[0].callback(None)
    campaign = loaded(nodes[0], gm)
    await eventually(lambda: len(held) > 1 or not campaign._lock.locked)
    assert (len(held), nodes[0].count_events()) == (1, 6)


@ensureDeferred
async def test_with_no_note_heard_the_pulse_brings_events_and_forgets_the_silent(
    quick_pulse, nodes, monkeypatch
):
    gm, anne = await split_table(nodes)
    deafen(nodes[1])
    monkeypatch.setattr(f"{NODE}.SILENCE", 0.1)
    await gm.do("say", {"text": "Vous m'entendez ?"})
    await anne.until(lambda: anne.bodies("said") and anne.all("pulse"))
    await sees(anne, "s2")


@ensureDeferred
async def test_reports_too_long_for_one_note_arrive_whole(nodes, monkeypatch):
    monkeypatch.setattr(reports, "_PIECE_BYTES", 7)
    gm, anne = await split_table(nodes)
    await nodes[0].store.broadcast([(gm.seat.campaign, each) for each in (b"", b"not a report")])
    await promise(anne, nodes)
    assert [each.seat for each in loaded(nodes[0], gm).witnesses.promised()] == ["s2"]


@ensureDeferred
async def test_one_server_alone_plays_the_bots_and_another_takes_over(nodes):
    for each in nodes:
        await each.restart(bot_pace=0.01)
    admission = await nodes[0].server.host.create_with_bots(
        "Démo", "free", [], "Moi", "spectator", "fr"
    )
    sockets = [await each.raw(admission) for each in nodes]
    campaigns = [loaded(node, socket) for node, socket in zip(nodes, sockets, strict=True)]
    await eventually(lambda: sum(each.presence.plays_bots for each in campaigns) == 1)
    first = [each.presence.plays_bots for each in campaigns].index(True)
    await nodes[first].stop()
    staying = sockets[1 - first]
    seen = len(staying.events)
    await staying.until(lambda: len(staying.events) > seen + 5)


@ensureDeferred
async def test_a_campaign_deleted_on_one_server_is_closed_on_the_other(quick_pulse, nodes):
    gm, anne = await split_table(nodes)
    await nodes[0].server.host.delete(gm.seat.campaign)
    for each in (gm, anne):
        assert await each.dismissal() == (REFUSED, "unknown_campaign")
    assert nodes[1].server.host.states() == {}
    assert nodes[1].sql("SELECT * FROM snapshots") == []


@ensureDeferred
async def test_a_server_never_builds_on_an_event_that_a_failover_has_replaced(nodes, database):
    gm, anne = await split_table(nodes)
    deafen(nodes[1])
    await gm.do("say", {"text": "Perdu avec le primaire"})
    deafen(nodes[0])
    sql(database, "SET session_replication_role = replica; DELETE FROM events WHERE seq = 6")
    await anne.do("say", {"text": "Écrit sur le secours"})
    gm.start("say", {"text": "Sur l'ancienne branche"})
    assert await gm.dismissal() == (COME_BACK, None)
    back = await nodes[0].raw(gm.seat)
    assert back.events == anne.events
    assert await proofs(gm) == {}


@ensureDeferred
async def test_a_deadline_that_every_server_watches_falls_once(nodes, monkeypatch):
    gm, *_ = await adventure(nodes[0], "Anne", "Bruno")
    other_tab = await nodes[1].raw(gm.seat)
    asked_by = []

    async def due_once_both_have_asked(campaign, clock):
        if len(asked_by) == 2:
            return clock.seconds
        asked_by.append(campaign)
        await eventually(lambda: len(asked_by) == 2)
        return 0

    monkeypatch.setattr(deadlines, "time_left", due_once_both_have_asked)
    await gm.do("set_option", {"option": "deadline.turn", "value": "1_hour"})
    for each in (gm, other_tab):
        await each.until(lambda each=each: each.bodies("deadline_passed"))
        await each.do("say", {"text": "Trop tard"})
    assert set(asked_by) == {loaded(node, gm) for node in nodes}
    assert len(other_tab.bodies("deadline_passed")) == 1


@ensureDeferred
async def test_a_pulse_that_is_spread_out_reaches_every_table(quick_pulse, nodes, monkeypatch):
    monkeypatch.setattr(f"{NODE}._SLICE", 1)
    sockets = [(await nodes[0].raw_table("free"))[0] for _ in range(3)]
    await eventually(lambda: all(len(each.all("pulse")) >= 3 for each in sockets))
    assert not any(each.lost for each in sockets)
