"""Loading and unloading campaigns, and outliving what goes wrong with one."""

import sqlite3

import pytest
from pytest_twisted import ensureDeferred
from twisted.internet.defer import fail

from support.guild_table import adventure, take
from support.live import limit_pages
from support.waiting import eventually
from tablee.clients.installed import installed_library
from tablee.projections import snapshot
from tablee.server.campaign import snapshots
from tablee.server.store import StoreFull

COME_BACK, REFUSED = 4000, 4001


async def state_of(live, seat):
    async with live.server.host.using(seat.campaign) as loaded:
        return loaded.state


async def dismissal(live, seat):
    socket = await live.socket(language="en")
    socket.send("hello", token=seat.token)
    assert (await socket.dismissal())[0] == REFUSED
    return socket.answers[None]


def take_failures(logged_failures):
    kinds = {event["log_failure"].type for event in logged_failures}
    logged_failures.clear()
    return kinds


@ensureDeferred
async def test_a_campaign_is_loaded_on_demand_and_unloaded_when_idle(live):
    (staying,), (leaving,) = await live.raw_table("free"), await live.raw_table("free")
    await leaving.do("add_counter", {"name": "Torches"})
    await live.restart(idle_seconds=0.01)
    loaded = live.server.host.states
    assert loaded() == {}
    await live.raw(staying.seat)
    for _ in range(2):
        back = await live.raw(leaving.seat)
        assert (len(loaded()), back.view) == (2, leaving.view)
        await back.close()
        await eventually(lambda: list(loaded()) == [staying.seat.campaign])


@ensureDeferred
async def test_a_crowd_that_waits_for_one_load_is_all_let_in(live):
    (gm,) = await live.raw_table("free")
    await live.restart()
    crowd = [await live.socket() for _ in range(200)]
    host = live.server.host
    async with host.using(gm.seat.campaign), host._slots[gm.seat.campaign].lock:
        for each in crowd:
            each.send("hello", token=gm.seat.token)
        await eventually(lambda: host._slots[gm.seat.campaign].users > len(crowd))
    for each in crowd:
        await each.sync()
        assert each.view == gm.view


@pytest.mark.parametrize(
    "damage",
    [
        "SELECT 'none'",
        "DELETE FROM snapshots",
        "UPDATE snapshots SET snapshot = substr(snapshot, 1, 100)",
        "UPDATE snapshots SET snapshot = 'text'",
        "UPDATE snapshots SET snapshot = (SELECT snapshot FROM snapshots ORDER BY rowid)",
    ],
    ids=["kept", "deleted", "cut", "text", "another campaign's"],
)
@ensureDeferred
async def test_the_state_is_the_same_whatever_became_of_its_snapshot(live, damage):
    await live.table("guild")
    gm, anne, _ = await adventure(live, "Anne", "Bruno")
    await take(anne, "guild.roll")
    before = await state_of(live, gm.seat)
    await live.stop()
    assert len(live.sql("SELECT * FROM snapshots")) == 2
    live.sql(damage)
    await live.start()
    assert await state_of(live, gm.seat) == before


@ensureDeferred
async def test_snapshots_are_saved_during_play_and_spare_the_replay(live, monkeypatch):
    monkeypatch.setattr(snapshots, "EVERY", 5)
    (gm,) = await live.raw_table("free")
    for _ in range(4):
        await gm.do("roll", {"expr": "1d6"})
    ((early,),) = live.sql("SELECT snapshot FROM snapshots")
    before = await state_of(live, gm.seat)
    await live.stop()
    live.sql("UPDATE snapshots SET snapshot = ?", early)
    await live.start()
    pages, read = [], live.store.read
    live.store.read = lambda id, after, limit: (
        pages.append((after, limit)) or read(id, after, limit)
    )
    assert await state_of(live, gm.seat) == before
    assert min(after for after, limit in pages if limit > 1) == 5


@ensureDeferred
async def test_a_damaged_log_is_refused_by_event_and_the_other_campaigns_play_on(live):
    (damaged,), (sound,) = await live.raw_table("free"), await live.raw_table("free")
    await live.stop()
    live.sql("DELETE FROM snapshots")
    live.sql("DROP TRIGGER events_are_never_updated")
    live.sql("UPDATE events SET at = 0 WHERE seq = 2 AND campaign = ?", damaged.seat.campaign)
    await live.start()
    refused = await dismissal(live, damaged.seat)
    assert refused["code"] == "campaign_damaged" and "event 2" in refused["message"]
    assert (await live.raw(sound.seat)).view == sound.view


@ensureDeferred
async def test_a_campaign_whose_game_is_no_longer_installed_says_so(live, toy):
    (gm,) = await live.raw_table("toy")
    await live.restart(installed_library())
    assert (await dismissal(live, gm.seat))["code"] == "unknown_game"


@ensureDeferred
async def test_a_bug_in_the_rules_is_a_refusal_that_changes_nothing(live, toy, logged_failures):
    (gm,) = await live.raw_table("toy")
    assert (await gm.refusal("toy.crash"))["code"] == "internal_error"
    await gm.do("toy.score")
    assert (gm.view["toy"], live.count_events()) == (1, 4)
    assert take_failures(logged_failures) == {ZeroDivisionError}


@ensureDeferred
async def test_the_gm_can_come_in_and_undo_what_broke_the_view(live, toy, logged_failures):
    toy.view_fails_at = 1
    gm, anne = await live.raw_table("toy", "Anne")
    await anne.do("toy.score")
    reloaded = await live.raw(gm.seat)
    await reloaded.do("undo", reloaded.view["undo"])
    assert reloaded.view["toy"] == 0
    assert take_failures(logged_failures) == {ZeroDivisionError}


@ensureDeferred
async def test_a_client_that_comes_back_to_a_broken_view_drops_what_went_once_it_is_mended(
    live, toy, logged_failures
):
    toy.view_fails_at = 1
    gm, anne = await live.raw_table("toy", "Anne")
    id_ = (await gm.do("add_blank_map", {"title": "Champ"}))["data"]["entry"]
    await gm.do("show_map", {"map": id_})
    await gm.do("add_token", {"map": id_, "name": "Ogre", "x": 35, "y": 35})
    client = await live.client(gm.seat, language="fr")
    await client._connection._service.stopService()
    await gm.do("remove_token", {"map": id_, "token": next(iter(client.tokens))})
    await anne.do("toy.score")
    # The server keeps the view of a seat's latest connection alone.
    await live.raw(gm.seat, changes=True)
    client._connection.start()
    await client.until(lambda: client.connected)
    toy.view_fails_at = None
    await client.do("add_blank_map", title="Forêt")
    assert client.view == (await live.raw(gm.seat)).view
    assert take_failures(logged_failures) == {ZeroDivisionError}


@ensureDeferred
async def test_a_state_that_cannot_be_packed_only_costs_its_snapshot(
    live, monkeypatch, logged_failures
):
    (gm,) = await live.raw_table("free")
    monkeypatch.setattr(snapshot, "to_plain", lambda _: object())
    await live.restart()
    assert (await live.raw(gm.seat)).view == gm.view
    assert take_failures(logged_failures) == {TypeError}
    monkeypatch.undo()


@ensureDeferred
async def test_a_full_disk_is_a_refusal_and_play_goes_on_once_there_is_room(live):
    (gm,) = await live.raw_table("free")
    await limit_pages(live.store, 1)
    say = {"text": "é" * 10_000}
    assert (await gm.refusal("say", say, id="a"))["code"] == "storage_full"
    await limit_pages(live.store, 10_000)
    await gm.do("say", say, id="a")
    live.store.append = lambda _: fail(StoreFull())
    await gm.do("say", say, id="a")
    assert gm.seqs == [1, 2, 3, 4]


@ensureDeferred
async def test_a_write_of_unknown_effect_is_never_answered_and_stops_the_server(live):
    def break_down(_):
        raise sqlite3.OperationalError("disk I/O error")

    (gm,) = await live.raw_table("free")
    live.store.append = lambda _: live.store._writer.submit(break_down)
    gm.start("say", {"text": "a"})
    assert (await gm.dismissal(), gm.answers) == ((COME_BACK, None), {})
    assert (await live.http("GET", "/healthz")).refusal == (503, "unavailable")
    assert list(map(str, live.store_failures)) == ["disk I/O error"]
