"""What servers say to each other and to idle clients, and how they recover what they missed."""

import pytest
from attrs import evolve
from pytest_twisted import ensureDeferred
from twisted.internet.defer import Deferred, fail
from twisted.logger import capturedLogs, formatEvent

from support.guild_table import adventure, take
from support.live import writer_held
from support.maps import box
from support.nodes import NODE, loaded, promise, sees, split_table
from support.postgres import sql
from support.waiting import eventually, pause, soon
from tablee.clients import join
from tablee.server.cluster.journal import SharedJournal
from tablee.server.host import host
from tablee.server.sending.dispatcher import Dispatcher
from tablee.server.store import StoreError


@pytest.fixture(autouse=True)
def no_table_is_polled(monkeypatch):
    monkeypatch.setattr(f"{NODE}.PULSE", 0.02)
    monkeypatch.setattr(f"{NODE}.IDLE_PULSES", 10**6)
    monkeypatch.setattr(f"{NODE}.SILENCE", 1000)


def spy(monkeypatch, owner, name):
    """The arguments of each call from now on."""
    calls, real = [], getattr(owner, name)
    monkeypatch.setattr(
        owner, name, lambda *args, **more: calls.append(args) or real(*args, **more)
    )
    return calls


@ensureDeferred
async def test_a_server_hears_nothing_of_a_table_that_it_does_not_hold(nodes, monkeypatch):
    (alone,) = await nodes[1].raw_table("free")
    await pause(0.1)
    heard = spy(monkeypatch, nodes[1].store._listener, "_hear")
    gm, anne = await nodes[0].raw_table("free", "Anne")
    await anne.promise()
    await gm.do("say", {"text": "Entre nous"})
    # Notifications come in order, so this one is the last.
    await nodes[0].store.broadcast([(alone.seat.campaign, b"last")])
    await eventually(lambda: (b"last",) in heard)
    assert not any(gm.seat.campaign.encode() in each for (each,) in heard)


@ensureDeferred
async def test_an_idle_table_costs_no_report_no_query_and_no_pulse(nodes, monkeypatch):
    gm, anne = await split_table(nodes)
    idle = await nodes[0].raw(gm.seat, idle_pulse=True)
    assert "idle_pulse" in idle.welcome
    assert "idle_pulse" not in gm.welcome
    heads = spy(monkeypatch, nodes[0].store, "heads")
    await eventually(lambda: len(heads) > 10)
    heads.clear()
    reports, pulses = spy(monkeypatch, SharedJournal, "report"), len(idle.all("pulse"))
    before = len(gm.all("pulse"))
    await gm.until(lambda: len(gm.all("pulse")) > before + 10)
    assert (reports, len(idle.all("pulse"))) == ([], pulses)
    assert not any(campaigns for (campaigns,) in heads)

    with writer_held(nodes[0].store):
        said = idle.start("say", {"text": "Lentement"})
        await idle.until(lambda: len(idle.all("pulse")) > pulses + 3)
    await idle.answer(said)
    await anne.until(lambda: anne.bodies("said"))
    assert reports == [(loaded(nodes[0], gm).journal,)]


@ensureDeferred
async def test_an_idle_client_is_pulsed_now_and_then(nodes, monkeypatch):
    monkeypatch.setattr(f"{NODE}.IDLE_PULSES", 3)
    idle = await nodes[0].raw((await nodes[0].table("free"))[0].gm, idle_pulse=True)
    await idle.until(lambda: len(idle.all("pulse")) > 3)


@ensureDeferred
async def test_the_python_client_leaves_a_silent_server_sooner_if_it_waits(nodes, monkeypatch):
    monkeypatch.setattr("tablee.server.websocket.feed.PULSE", 0.1)
    monkeypatch.setattr("tablee.server.websocket.feed.IDLE_PULSES", 1000)
    seat = (await nodes[0].table("free"))[0].gm
    client = await nodes[0].client(evolve(seat, campaign=""))
    (socket,) = nodes[0].server.sockets.sockets
    await pause(0.5)
    assert nodes[0].server.sockets.sockets == {socket}
    socket._session.receive = lambda _: None
    await soon(client.do("say", text="Il y a quelqu'un ?"))
    assert [each.http_request_uri for each in nodes[0].server.sockets.sockets - {socket}] == [
        f"/ws?campaign={seat.campaign}"
    ]


@ensureDeferred
async def test_what_happens_between_a_load_and_its_listen_is_found(nodes, monkeypatch):
    (gm,) = await nodes[0].raw_table("free")
    with monkeypatch.context() as late:
        late.setattr(nodes[1].store, "subscribe", lambda *_, **__: None)
        other_tab = await nodes[1].raw(gm.seat)
        await gm.do("say", {"text": "Dit, puis parti"})
        await nodes[0].stop()
    nodes[1].store.subscribe(gm.seat.campaign, on=True)
    await other_tab.until(lambda: other_tab.bodies("said"))


@ensureDeferred
async def test_a_listener_that_lost_its_connection_learns_what_it_missed(nodes, database):
    gm, anne = await split_table(nodes)
    other_gm, other_anne = await split_table(nodes)
    listener = nodes[1].store._listener
    hear, listener._hear = listener._hear, lambda _: None
    await gm.do("say", {"text": "Pendant la coupure"})
    await nodes[0].raw(await join(f"{nodes[0].url}/#invite={gm.view['invite']}", "Bruno"))
    await nodes[0].server.host._unload(other_gm.seat.campaign)
    await pause(0.1)
    listener._hear = hear
    with capturedLogs() as logged:
        sql(database, "SELECT pg_terminate_backend(pid) FROM pg_locks WHERE mode = 'ShareLock'")
        await sees(other_anne, "s2")
        await sees(anne, "s1", "s2", "s3")
        await eventually(lambda: "LISTEN works again" in map(formatEvent, logged))
    assert "Cannot LISTEN" in " ".join(map(formatEvent, logged))
    await anne.until(lambda: anne.bodies("said"))
    await promise(anne, nodes)


@ensureDeferred
async def test_a_silent_server_is_forgotten_its_commit_found_and_it_comes_back(nodes, monkeypatch):
    gm, anne = await split_table(nodes)
    with monkeypatch.context() as mute:
        mute.setattr(nodes[0].store, "broadcast", lambda _: fail(StoreError()))
        await gm.do("say", {"text": "Ses derniers mots"})
        mute.setattr(f"{NODE}.SILENCE", 0.2)
        await sees(anne, "s2")
        await anne.until(lambda: anne.bodies("said"))
    for each in (gm, anne):
        await sees(each, "s1", "s2")


@ensureDeferred
async def test_a_report_that_could_not_be_sent_is_sent_again(nodes, monkeypatch):
    gm, anne = await split_table(nodes)
    with monkeypatch.context() as mute:
        mute.setattr(nodes[0].store, "broadcast", lambda _: fail(StoreError()))
        await nodes[0].server.host._unload(gm.seat.campaign)
        await pause(0.05)
    await sees(anne, "s2")


@ensureDeferred
async def test_a_promise_is_confirmed_to_a_server_that_would_ignore_it(nodes):
    gm, anne = await split_table(nodes)
    await promise(anne, nodes)
    # As after an intent that did not name her.
    loaded(nodes[0], gm).witnesses.last_call += 1
    await gm.do("say", {"text": "Sans elle"})
    await eventually(loaded(nodes[0], gm).witnesses.promised)


@ensureDeferred
async def test_a_ping_under_the_fog_is_not_shown_by_a_server_that_comes_late_or_lags(
    nodes, monkeypatch
):
    invitation, (seat,) = await nodes[0].table("free", "Anne")
    gm = await nodes[0].raw(invitation.gm)
    id_ = (await gm.do("add_blank_map", {"title": "Champ", "fog": True}))["data"]["entry"]
    corner = {"map": id_, "points": box(0, 0, 100, 100)}
    await gm.do("show_map", {"map": id_})
    gm.send("point", kind="ping", map=id_, x=1, y=1)
    await gm.do("lift_fog", corner)
    with monkeypatch.context() as late:
        late.setattr(nodes[1].store, "subscribe", lambda *_, **__: None)
        anne = await nodes[1].raw(seat, pointers=True)
    nodes[1].store.subscribe(seat.campaign, on=True)
    await sees(anne, "s1", "s2")

    read, tail = Deferred(), nodes[1].store.tail
    with monkeypatch.context() as slow:
        slow.setattr(nodes[1].store, "tail", lambda *args: read.addCallback(lambda _: tail(*args)))
        await gm.do("drop_fog", corner)
        gm.send("point", kind="ping", map=id_, x=2, y=2)
        gm.send("looking", on=True)
        await eventually(lambda: loaded(nodes[1], anne).presence.looking)
    read.callback(None)
    await gm.do("lift_fog", corner)
    await anne.until(lambda: anne.seqs[-1] == gm.seqs[-1])
    gm.send("point", kind="ping", map=id_, x=3, y=3)
    await anne.until(lambda: 3 in [each["x"] for each in anne.all("point")])
    assert [each["x"] for each in anne.all("point")] == [3]


@ensureDeferred
async def test_a_copy_that_nobody_uses_is_dropped_and_its_server_can_still_delete(
    nodes, monkeypatch
):
    monkeypatch.setattr(host, "IDLE_COPY_SECONDS", 0)
    gm, anne = await split_table(nodes)
    # A check of heads could bring the last commit before its report, which is what drops the copy.
    monkeypatch.setattr(loaded(nodes[1], anne).journal, "check_head", lambda _: None)
    await gm.do("say", {"text": "Suivi"})
    await anne.until(lambda: anne.bodies("said"))
    await anne.close()
    await sees(gm, "s1")
    await gm.do("say", {"text": "Plus suivi"})
    await eventually(lambda: not nodes[1].server.host._slots)
    await nodes[1].server.host.delete(gm.seat.campaign)
    assert await gm.dismissal() == (4001, "unknown_campaign")


@ensureDeferred
async def test_what_is_due_goes_first_to_a_server_that_has_the_campaign(nodes):
    due = [(await nodes[0].table("free"))[0].gm.campaign]
    holder, other = (Dispatcher(each.server.host) for each in nodes)
    assert [holder._to_claim(due), other._to_claim(due), other._to_claim(due)] == [due, [], due]


@ensureDeferred
async def test_a_view_built_from_changes_stays_true_from_server_to_server(nodes, monkeypatch):
    monkeypatch.setattr("tablee.clients.connection._MISSED_PULSES", 1000)
    gm, anne, _ = await adventure(nodes[0], "Anne", "Bruno")
    client = await nodes[1].client(evolve(gm.seat, server=nodes[1].url), language="fr")
    taken = spy(monkeypatch, client._sections, "take")

    async def play(*moves):
        for socket, command in moves:
            await take(socket, command)
            fresh = await nodes[0].raw(gm.seat)
            await soon(client.until(lambda fresh=fresh: client.view == fresh.view))
            await fresh.close()

    await play((anne, "guild.roll"), (gm, "undo"), (gm, "redo"), (gm, "undo"))
    assert any("changes" in message for (message,) in taken)
    # A third server takes the second's address, and play moves on meanwhile.
    await nodes[1].stop()
    await gm.do("add_counter", {"name": "Torches"})
    taken.clear()
    await nodes[1].start()
    await eventually(lambda: taken)
    assert "kept" not in taken[0][0]
    await play((gm, "undo"), (anne, "guild.roll"), (gm, "undo"))
    assert any("changes" in message for (message,) in taken)
