"""The GM's rolls, in two commits."""

import pytest
from pytest_twisted import ensureDeferred

from support.live import writer_held
from support.logs import read_archive
from support.raw import body_of
from support.waiting import eventually
from tablee.clients import export_archive, join
from tablee.events.dice import Mark
from tablee.games import Refusal
from tablee.server.campaign import witnesses

D6 = {"expr": "1d6"}


@pytest.fixture(autouse=True)
def endless_patience(monkeypatch):
    """A server that waits for the wrong witness then fails the test, whatever the machine."""
    monkeypatch.setattr(witnesses, "PATIENCE", 1000)


async def proofs(socket):
    return read_archive(await export_archive(socket.seat))[0].proofs


def types(socket, last):
    return [body_of(event)["type"] for event in socket.events[-last:]]


@ensureDeferred
async def test_a_roll_waits_for_every_witness_and_holds_the_table_meanwhile(live):
    gm, anne, bruno, _ = await live.raw_table("free", "Anne", "Bruno", "No promise")
    shares = {each: await each.promise() for each in (anne, bruno)}
    roll = gm.start("roll", D6)
    await anne.called(shares[anne])
    anne.send("witness", nonce=shares[anne])
    bruno.send("witness", nonce=b"not what he had promised")
    talk = anne.start("say", {"text": "Alors ?"})
    for each in (anne, bruno, gm):
        await each.sync()
    assert types(gm, 1) == ["intended"]
    bruno.send("witness", nonce=shares[bruno])
    await anne.answer(talk)
    assert types(anne, 3) == ["intended", "rolled", "said"]
    assert (await gm.answer(roll))["seq"] == anne.seqs[-2]
    assert await proofs(anne) == {"proven": 1}


@ensureDeferred
async def test_a_promise_serves_once_and_a_retry_announces_nothing(live):
    gm, anne = await live.raw_table("free", "Anne")
    share = await anne.promise()
    gm.start("roll", D6, id="first")
    await anne.called(share)
    anne.send("witness", nonce=share)
    await gm.answer("first")
    await gm.do("roll", D6)
    await anne.promise()
    await gm.do("roll", D6, id="first")
    assert types(gm, 3) == ["intended", "rolled", "rolled"]
    assert await proofs(anne) == {"proven": 1, "unwitnessed": 1}


@ensureDeferred
async def test_only_players_are_witnesses_and_only_of_the_gms_dice(live):
    invitation, seats = await live.table("free", "Anne")
    watcher = await join(invitation.url, "Curieux", spectator=True)
    gm, anne, spectator = [await live.raw(each) for each in (invitation.gm, *seats, watcher)]
    await gm.promise()
    await spectator.promise()
    await gm.do("roll", D6)
    await anne.promise()
    await anne.do("roll", D6)
    await gm.do("say", {"text": "Pas de dés"})
    assert not gm.bodies("intended")


@ensureDeferred
async def test_a_silent_witness_is_waited_for_only_so_long(live, monkeypatch):
    monkeypatch.setattr(witnesses, "PATIENCE", 0.01)
    gm, anne = await live.raw_table("free", "Anne")
    await anne.promise()
    await gm.do("roll", D6)
    assert types(gm, 2) == ["intended", "rolled"]
    assert await proofs(anne) == {"unwitnessed": 1}


@ensureDeferred
async def test_a_witness_who_leaves_is_not_waited_for(live):
    gm, anne, bruno = await live.raw_table("free", "Anne", "Bruno")
    await anne.promise()
    share = await bruno.promise()
    with writer_held(live.store) as waiting:
        roll = gm.start("roll", D6)
        await eventually(waiting)
        await anne.close()
        await gm.until(lambda: gm.all("presence")[-1]["seats"] == ["s1", "s3"])
    await bruno.called(share)
    await bruno.close()
    assert (await gm.answer(roll))["t"] == "done"
    assert await proofs(gm) == {"unwitnessed": 1}


@ensureDeferred
async def test_a_witness_who_has_reconnected_is_not_lost_with_her_old_socket(live):
    gm, old = await live.raw_table("free", "Anne")
    new = await live.raw(old.seat)
    share = await new.promise(await old.promise())
    roll = gm.start("roll", D6)
    await new.called(share)
    await old.close()
    await eventually(lambda: len(live.server.sockets.sockets) == 2)
    new.send("witness", nonce=share)
    await gm.answer(roll)
    assert await proofs(gm) == {"proven": 1}


@pytest.mark.parametrize("comes_back", [True, False])
@ensureDeferred
async def test_a_pending_intent_survives_a_restart_and_resolves_once(live, monkeypatch, comes_back):
    gm, anne = await live.raw_table("free", "Anne")
    share = await anne.promise()
    gm.start("roll", D6, id="roll")
    await anne.called(share)
    await live.restart()
    if not comes_back:
        monkeypatch.setattr(witnesses, "PATIENCE", 0.01)
    gm = await live.raw(gm.seat)
    gm.start("roll", D6, id="roll")
    if comes_back:
        (await live.raw(anne.seat)).send("witness", nonce=share)
    assert (await gm.answer("roll"))["seq"] == 7
    await live.restart()
    assert await proofs(gm) == {"proven" if comes_back else "unwitnessed": 1}
    assert live.count_events() == 7
    assert live.sql("SELECT * FROM private WHERE name = 'intent'") == []


@pytest.mark.parametrize(("error", "logged"), [(Refusal("stale"), 0), (ZeroDivisionError(), 1)])
@ensureDeferred
async def test_an_intent_that_cannot_be_rolled_is_dropped_in_public(
    live, toy, logged_failures, error, logged
):
    gm, anne = await live.raw_table("toy", "Anne")
    share = await anne.promise()
    gm.start("toy.throw")
    await anne.called(share)
    toy.throw_raises = error
    anne.send("witness", nonce=share)
    await anne.do("toy.score")
    assert types(anne, 3) == ["intended", "intent_dropped", "toy.scored"]
    assert await proofs(anne) == {"dropped": 1}
    assert len(logged_failures) == logged
    logged_failures.clear()


@ensureDeferred
async def test_a_promise_that_comes_again_after_its_share_is_out_is_not_taken(live):
    gm, anne = await live.raw_table("free", "Anne")
    share = await anne.promise()
    id_ = gm.start("roll", {"expr": "1d20"})
    await anne.called(share)
    anne.send("witness", nonce=share)
    await gm.answer(id_)
    await anne.promise(share)
    await gm.do("roll", {"expr": "1d20"})
    assert Mark.from_bytes(gm.events[-1]["mark"]).witnesses == ()
