"""Every event, once, in order, however a client comes and however slowly it reads."""

from unittest.mock import ANY

import pytest
from pytest_twisted import ensureDeferred

from support.live import writer_held
from support.waiting import eventually
from tablee.clients.shared.changes import ReceivedSections
from tablee.events.codec import Body
from tablee.events.record import chain
from tablee.events.signing import Receipt
from tablee.events.table import Said
from tablee.server.store import Append
from tablee.server.websocket.feed import RECENT


async def with_a_past(live, events):
    """The GM's seat at a table that has talked until that seq, and is not loaded."""
    invitation, _ = await live.table("free")
    await live.restart()
    campaign = invitation.gm.campaign
    records = await live.store.read(campaign, 0, 10)
    start = len(records)
    body = live.server.host.library.rulebook("free").codec.encode(Body(Said("bla"), "s1"))
    for seq in range(start + 1, events + 1):
        records.append(chain(records[-1].head, seq, 0, b"", bytes(16), body, None))
    await live.store.append(Append(campaign, records[start:]))
    return invitation.gm


@ensureDeferred
async def test_a_client_resumes_from_any_event_while_more_keep_coming(live):
    seat = await with_a_past(live, 1200)
    talker, readers = await live.raw(seat), {}
    for after in (0, 1, 199, 700, 701, 1100, 1199, 1200):
        ids = [talker.start("add_npc", {"name": f"{after}-{number}"}) for number in range(5)]
        readers[after] = await live.socket()
        readers[after].send("hello", token=seat.token, after=after)
    last = (await talker.answer(ids[-1]))["seq"]
    fresh = await live.raw(seat)
    for after, reader in readers.items():
        await reader.sync()
        assert reader.seqs == list(range(after + 1, last + 1))
        assert reader.view == fresh.view


@ensureDeferred
async def test_a_client_that_is_up_to_date_gets_the_view_and_no_event(live):
    current = await live.raw(await with_a_past(live, 10), after=10)
    assert (current.welcome["head"], current.events) == (10, [])
    assert current.view["table"]["name"] == "Les Marais"


@ensureDeferred
async def test_a_client_that_comes_back_is_spared_the_view_that_it_holds(live):
    invitation, (anne,) = await live.table("free", "Anne")
    gm, held, view, tags = await live.raw(invitation.gm), ReceivedSections(), {}, [None]

    async def visit(seat=anne, tag=-1, **hello):
        socket = await live.raw(seat, changes=True, view=tags[tag], **hello)
        socket.transport.loseConnection()
        (message,) = socket.all("view")
        view.update(held.take(message))
        tags.append(message["tag"])
        return message

    assert "kept" not in await visit()
    await gm.do("say", {"text": "Rien ne change"})
    assert (await visit()).items() >= {"kept": True, "sections": {}}.items()
    await gm.do("add_counter", {"name": "Torches"})
    assert (await visit()).items() >= {"kept": True, "sections": {"counters": ANY}}.items()
    assert view == (await live.raw(anne)).view

    # She missed the last message; she changes language; the tag is another seat's; it is forgotten.
    for hello in ({"tag": -2}, {"lang": "en"}, {"seat": invitation.gm, "lang": "en"}):
        assert "kept" not in await visit(**hello)
    await live.restart()
    assert "table" in (await visit(invitation.gm, lang="en"))["sections"]


@pytest.mark.slow
@ensureDeferred
async def test_joining_a_long_campaign_brings_the_view_and_one_page(live):
    newcomer = await live.raw(await with_a_past(live, 50_000))
    assert newcomer.seqs == list(range(50_001 - RECENT, 50_001))
    assert len(newcomer.all("events")) == 1
    assert len(newcomer.received) < 30_000


@ensureDeferred
async def test_history_pages_back_to_the_first_event(live):
    reader = await live.raw(await with_a_past(live, 250))
    for before in (151, 51, 1, 0, 2**53):
        reader.send("history", before=before)
    await reader.until(lambda: len(reader.all("history")) == 5)
    pages = [[event["seq"] for event in each["events"]] for each in reader.all("history")]
    assert pages == [list(range(51, 151)), list(range(1, 51)), [], [], list(range(151, 251))]


@ensureDeferred
async def test_nothing_is_shown_or_answered_before_it_is_durable(live):
    gm, anne = await live.raw_table("free", "Anne")
    with writer_held(live.store) as waiting:
        id = gm.start("add_counter", {"name": "Torches"})
        await eventually(waiting)
        latecomer = await live.raw(anne.seat, after=0)
        for each in (gm, anne, latecomer):
            await each.sync()
            assert b"Torches" not in each.received and not each.answers
    assert (await gm.answer(id))["t"] == "done"
    await latecomer.sync()
    assert latecomer.view["counters"][0]["name"] == "Torches"


@ensureDeferred
async def test_a_slow_reader_costs_no_memory_and_misses_nothing(live):
    gm, slow = await live.raw_table("free", "Anne")
    transport = live.server_side(slow)
    slow.stall()
    await gm.flood(200)
    assert transport.producerPaused
    assert len(transport.dataBuffer) + transport._tempDataLen < 2**20
    slow.transport.resumeProducing()
    await slow.sync()
    assert slow.events == gm.events


@ensureDeferred
async def test_pages_of_history_are_not_read_for_a_client_that_does_not_take_them(live):
    (gm,) = await live.raw_table("free")
    await gm.flood(10)
    slow = await live.raw(gm.seat)
    transport, reads, read = live.server_side(slow), [], live.store.read
    live.store.read = lambda *place: reads.append(place) or read(*place)
    slow.stall()
    for _ in range(40):
        slow.send("history", before=100)
    await eventually(lambda: slow.is_backed_up(transport))
    assert len(reads) < 40
    slow.transport.resumeProducing()
    await slow.until(lambda: len(slow.all("history")) == 40)


@ensureDeferred
async def test_each_change_is_followed_by_a_receipt_under_a_key_that_outlives_a_restart(live):
    (gm,) = await live.raw_table("free")
    await gm.do("say", {"text": "Signé ?"})
    (signed,) = await gm.until(lambda: [each for each in gm.all("receipt") if each["seq"] == 4])
    receipt = Receipt(4, gm.event(4)["head"], signed["signature"])
    assert receipt.is_signed(gm.welcome["key"], gm.seat.campaign)
    await live.restart()
    again = await live.raw(gm.seat)
    assert await again.until(lambda: again.all("receipt")) == [signed]
