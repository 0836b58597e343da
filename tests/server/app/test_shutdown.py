"""Told to stop, the server answers what it has taken up, and takes up nothing more."""

from pytest_twisted import ensureDeferred
from twisted.internet.defer import Deferred

from support.limits import limited, opened
from support.live import writer_held
from support.raw import request_bytes, response_on
from support.waiting import eventually

COME_BACK = 4000


@ensureDeferred
async def test_what_is_under_way_is_answered_and_what_comes_later_is_left_for_a_retry(live):
    await limited(live, drain_seconds=20)
    gm, anne = await live.raw_table("free", "Anne")
    sockets, idle = live.server.sockets, await opened(live)
    joining = request_bytes("POST", "/api/join", {"invite": gm.view["invite"], "name": "Bruno"})
    with writer_held(live.store) as waiting:
        early = gm.start("say", {"text": "Avant"})
        newcomer = await opened(live, joining[:-1])
        await eventually(lambda: any(c.requests for c in live.server.listening.factory.channels))
        await eventually(waiting)
        stopping = Deferred.fromCoroutine(live.stop())
        await eventually(lambda: sockets.winding_down and idle.lost)
        late = anne.start("say", {"text": "Après"})
        newcomer.transport.write(joining[-1:])
    await stopping
    assert (await response_on(newcomer)).status == 200
    assert {await each.dismissal() for each in (gm, anne)} == {(COME_BACK, None)}
    assert gm.answers[early]["t"] == "done" and late not in anne.answers
    assert len(anne.bodies("said")) == 1


@ensureDeferred
async def test_a_roll_that_waits_for_its_witness_still_gets_her_share(live):
    gm, anne = await live.raw_table("free", "Anne")
    share, sockets = await anne.promise(), live.server.sockets
    roll = gm.start("roll", {"expr": "1d6"})
    await anne.called(share)
    stopping = Deferred.fromCoroutine(live.stop())
    await eventually(lambda: sockets.winding_down)
    anne.send("witness", nonce=share)
    await stopping
    assert share in gm.event((await gm.answer(roll))["seq"])["mark"]


@ensureDeferred
async def test_a_request_that_never_ends_does_not_keep_the_server_up(live):
    await limited(live, drain_seconds=0.05)
    endless = await opened(live, request_bytes("POST", "/api/join", b"{", content_length=100))
    await eventually(lambda: any(c.requests for c in live.server.listening.factory.channels))
    await live.stop()
    await endless.until(lambda: endless.lost)
    assert not endless.received
