"""What a heavy table does is kept off the reactor, and takes no more memory than it needs."""

import threading
import time
import tracemalloc
from contextlib import contextmanager

import msgpack
import pytest
from pytest_twisted import ensureDeferred

from support.limits import limited, opened, times_met
from support.live import ADMIN_KEY
from support.raw import request_bytes
from support.toy import SCORE, ToyGame
from support.waiting import eventually, soon
from tablee.games import GM_ONLY, Commands, Form
from tablee.games.library import Library
from tablee.server.campaign import workload
from tablee.server.http.routes import pictures
from tablee.server.limits.rates import MIB
from tablee.server.websocket import fast_path, feed

commands = Commands()


def _slow_forms(scene):
    for number in range(20 if scene[SCORE] else 0):
        scene.game.work()
        yield Form(aim={"number": number})


commands.add("toy.slow", GM_ONLY, "play", _slow_forms)(lambda act, number: None)


class SlowGame(ToyGame):
    """Once it has a score, its forms take long on the reactor, and elsewhere wait for `gate`."""

    commands = (*ToyGame.commands, *commands)

    def __init__(self):
        self.gate, self.is_held, self.on_reactor = threading.Event(), False, 0
        self._reactor_thread = threading.current_thread()

    def work(self):
        if threading.current_thread() is self._reactor_thread:
            self.on_reactor += 1
            time.sleep(workload.LONGEST_STEP)
        else:
            self.is_held = True
            assert self.gate.wait(20)

    def sections(self, scene):
        if scene[SCORE] == 2:
            self.work()
        return super().sections(scene)


@pytest.fixture
def slow():
    game = SlowGame()
    yield game
    game.gate.set()


@ensureDeferred
async def test_a_slow_view_holds_up_no_table_and_comes_before_its_answer(live, slow):
    await live.restart(Library([slow]))
    (gm,), (other,) = await live.raw_table("toy"), await live.raw_table("toy")
    scoring = gm.start("toy.score")
    await eventually(lambda: slow.is_held)
    await other.do("roll", {"expr": "1d6"})
    assert slow.on_reactor <= 1 and scoring not in gm.answers
    slow.gate.set()
    await gm.answer(scoring)
    assert gm.view["toy"] == 1
    assert sum(each["command"] == "toy.slow" for each in gm.view["offers"]) == 20


@pytest.mark.parametrize("path", ["replay", "view", "recap?after=0", "chronicle", "awaited"])
@ensureDeferred
async def test_a_slow_report_holds_up_no_table(live, slow, path):
    await live.restart(Library([slow]))
    (gm, anne), (other,) = await live.raw_table("toy", "Anne"), await live.raw_table("toy")
    await gm.close()
    for _ in range(2):
        await anne.do("toy.score")
    slow.on_reactor = 0
    answer = soon(live.http("GET", f"/api/{path}", bearer=gm.seat.token))
    await eventually(lambda: slow.is_held)
    await other.do("roll", {"expr": "1d6"})
    assert not slow.on_reactor
    slow.gate.set()
    assert (await answer).status == 200


@ensureDeferred
async def test_a_heavy_table_plays_as_a_light_one_does(live, monkeypatch):
    monkeypatch.setattr(workload, "LARGE_STATE", -1)
    gm, anne = await live.raw_table("guild", "Anne")
    for id in [gm.start("add_counter", {"name": f"N{n}"}) for n in range(20)]:
        await gm.answer(id)
    share = await anne.promise()
    rolling = gm.start("roll", {"expr": "1d6"}, nonce=bytes(32))
    await anne.called(share)
    anne.send("witness", nonce=share)
    assert (await gm.answer(rolling))["t"] == "done"
    await anne.sync()
    assert anne.view == (await live.raw(anne.seat)).view and len(anne.view["counters"]) == 20
    for at, message in enumerate(gm.messages):
        if message["t"] == "done":
            views = [each for each in gm.messages[:at] if each["t"] == "view"]
            assert views[-1]["seq"] >= message["seq"]


@contextmanager
def peak_memory():
    tracemalloc.start()
    try:
        yield lambda: tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


async def unread(live, path, token):
    """Has the server answer, and drops the body as it comes."""
    wire = await opened(live, request_bytes("GET", f"/api/{path}", bearer=token))
    await wire.until(lambda: wire.received)
    assert wire.received.startswith(b"HTTP/1.0 200")
    wire.parse = wire.received.clear
    await wire.until(lambda: wire.lost)


@pytest.mark.slow
@ensureDeferred
async def test_a_large_section_that_often_changes_is_replayed_in_bounded_answers(live):
    (gm,) = await live.raw_table("free")
    for text in [*["🐉" * 5000] * 19, "court"]:
        await gm.do("add_note", {"text": text})
    for number in range(100):
        aim = [each["args"] for each in gm.view["offers"] if each["command"] == "edit_note"][-1]
        await gm.do("edit_note", {"text": str(number), **aim})
        gm.messages.clear()
    with peak_memory() as peak:
        for path in ("replay", "chronicle?format=html", "recap?after=0"):
            await unread(live, path, gm.seat.token)
        assert peak() < 12 * MIB
    seqs = []
    while len(seqs) < gm.seqs[-1]:
        answer = await live.http("GET", f"/api/replay?after={len(seqs)}", bearer=gm.seat.token)
        assert len(answer.body) < 2 * MIB
        frames = msgpack.unpackb(answer.body)["frames"]
        seqs += [event["seq"] for frame in frames for event in frame["events"]]
    assert seqs == gm.seqs


@pytest.mark.slow
@ensureDeferred
async def test_long_messages_are_never_all_held_at_once(live):
    await limited(live, scale=0)
    (gm,) = await live.raw_table("free")
    await gm.do("roll", {"expr": "1d6"})
    roll = gm.seqs[-1]
    await gm.flood(400)
    with peak_memory() as peak:
        for path in ("recap?after=0", f"rolls/{roll}", "export", "chronicle", "awaited?after=0"):
            await unread(live, path, gm.seat.token)
        forked = await live.http("POST", f"/api/campaigns/{gm.seat.campaign}/fork", {}, ADMIN_KEY)
        assert forked.status == 200 and peak() < 8 * MIB


@ensureDeferred
async def test_what_waits_for_slow_readers_is_bounded_over_all_of_them(live):
    admission = await limited(live, unsent=MIB, scale=0)
    (gm,) = await live.raw_table("free")
    await gm.flood(100)
    for _ in range(4):
        reader = await live.raw(gm.seat)
        reader.stall()
        reader.is_backed_up(live.server_side(reader))
        reader.send("history", before=200)
    await eventually(lambda: times_met(live, "stall") == 4)
    assert admission._unsent_bytes <= MIB
    await gm.do("say", {"text": "Toujours là"})


@ensureDeferred
async def test_a_flood_of_tiny_messages_is_parsed_in_turns_and_nothing_is_lost(live):
    await limited(live, scale=0)
    (greedy,), (other,) = await live.raw_table("free"), await live.raw_table("free")
    for _ in range(60_000):
        greedy.send("?")
    last = greedy.start("say", {"text": "Fini"})
    await other.do("roll", {"expr": "1d6"})
    assert last not in greedy.answers
    assert (await greedy.answer(last))["t"] == "done"


@ensureDeferred
async def test_a_table_with_too_many_sockets_loses_those_of_the_seat_with_the_most(live):
    await limited(live, sockets_per_campaign=4)
    gm, anne, bruno = await live.raw_table("free", "Anne", "Bruno")
    await live.raw(anne.seat)
    await live.raw(anne.seat)
    assert await anne.dismissal() == (4000, None)
    assert not gm.lost and not bruno.lost


@ensureDeferred
async def test_a_picture_that_would_be_refused_is_not_decoded(live, monkeypatch):
    monkeypatch.setattr(pictures, "convert", None)
    _, (anne,) = await live.table("guild", "Anne")
    body = b'{"command": "set_portrait", "args": {"character": "c1"}}\n' + bytes(100)
    answer = await live.http("POST", "/api/pictures", body, anne.token)
    assert answer.refusal == (400, "not_offered")


@ensureDeferred
async def test_offers_that_grow_with_the_square_of_the_cast_are_cut_short(live, monkeypatch):
    monkeypatch.setattr("tablee.games.views.cache.MOST_OFFER_BYTES", 1000)
    (gm,) = await live.raw_table("guild")
    for number in range(30):
        last = await gm.do("add_npc", {"name": f"Témoin {number}"})
    *listed, cut = [each for each in gm.view["offers"] if each["command"] == "retire_character"]
    assert 5 < len(listed) < 30 and cut["blocked"]["code"] == "too_many_offers"
    await gm.do("retire_character", {"character": last["data"]["character"]})


@ensureDeferred
async def test_a_large_cast_is_never_decided_for_on_the_reactor(live, slow, monkeypatch):
    monkeypatch.setattr(workload, "LARGE_CAST", 1)
    monkeypatch.setattr(workload, "HEAVY_SECONDS", 0)
    await live.restart(Library([slow]))
    slow.gate.set()
    (gm,) = await live.raw_table("toy")
    for name in ("Aude", "Basile"):
        await gm.do("add_npc", {"name": name})
    await gm.do("toy.score")
    assert (await gm.answer(gm.start("toy.slow", {"number": -1})))["code"] == "not_offered"
    assert slow.is_held and not slow.on_reactor


@ensureDeferred
async def test_retired_characters_do_not_make_a_large_cast(live, monkeypatch):
    monkeypatch.setattr(workload, "LARGE_CAST", 1)
    monkeypatch.setattr(workload, "LONGEST_STEP", 60)
    (gm,) = await live.raw_table("guild")
    for name in ("Aude", "Basile"):
        added = await gm.do("add_npc", {"name": name})
    async with live.server.host.using(gm.seat.campaign) as campaign:
        assert not campaign.workload.is_light()
        await gm.do("retire_character", {"character": added["data"]["character"]})
        await eventually(campaign.workload.is_light)


@ensureDeferred
async def test_large_rolls_are_revealed_some_at_a_time(live, monkeypatch):
    monkeypatch.setattr("tablee.server.campaign.recall.MOST_BYTES", 15_000)
    (gm,) = await live.raw_table("free")
    for _ in range(3):
        await gm.do("roll", {"expr": "1000d1000000", "mode": "self"})
    for count in (2, 1):
        before = gm.seqs[-1]
        await gm.do("reveal_all")
        assert gm.seqs[-1] - before == count


@pytest.mark.parametrize("command", ["say", "guild.write_entry"])
@ensureDeferred
async def test_what_many_sockets_are_due_is_not_queued_in_one_turn(live, monkeypatch, command):
    monkeypatch.setattr(feed, "MOST_AT_ONCE", 100_000)
    monkeypatch.setattr(workload, "_SENT_PER_SECOND", 1e6)
    (gm,) = await live.raw_table("guild")
    await gm.do("guild.found", {"name": "Les Lanternes", "motto": "Toujours"})
    for _ in range(9):
        await gm.do("guild.write_entry", {"text": "🐉" * 1000})
    others = [await live.raw(gm.seat) for _ in range(20)]
    turns, write = [], fast_path.write_directly

    def measured(outbox):
        turns.append(sum(map(len, outbox.values())))
        write(outbox)

    monkeypatch.setattr(fast_path, "write_directly", measured)
    # Let the table's share of the reactor fill again.
    monkeypatch.setattr(workload.Workload, "_spent", lambda *_: None)
    async with live.server.host.using(gm.seat.campaign) as campaign:
        campaign.workload._heavy_until = campaign.workload._paid_at = 0
    await gm.do(command, {"text": "🐉" * (10_000 if command == "say" else 1)})
    for each in others:
        await each.sync()
        assert each.seqs[-1] == gm.seqs[-1] and each.view == gm.view
    assert max(turns) < sum(turns) / 2
