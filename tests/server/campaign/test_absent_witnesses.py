"""The GM's rolls when a witness is asleep, or will only come later."""

import pytest
from pytest_twisted import ensureDeferred

from support.waiting import eventually, soon
from tablee.clients import Proof, Refused, Seat
from tablee.events.dice import Mark, hash_nonce
from tablee.server.campaign import left_rolls, roll_call, witnesses

D6 = {"expr": "1d6"}


@pytest.fixture(autouse=True)
def hurried(monkeypatch):
    monkeypatch.setattr(witnesses, "PATIENCE", 1000)
    monkeypatch.setattr(roll_call, "PATIENCE", 3)
    monkeypatch.setattr(roll_call, "FRESH", -1)
    monkeypatch.setattr(left_rolls, "DELAY", 0.05)


async def promise(socket, share):
    socket.send("witness", commitment=hash_nonce(share), answers_calls=True)
    await socket.sync()


async def listed_after_a_call(gm, awake, asleep):
    for socket, share in ((awake, b"a" * 32), (asleep, b"b" * 32)):
        await promise(socket, share)
    await gm.do("say", {"text": "Prêtes ?"})
    await awake.do("say", {"text": "Oui"})
    await asleep.do("say", {"text": "Oui"})
    await eventually(lambda: len(gm.bodies("said")) == 3)
    rolling = gm.start("roll", D6, nonce=bytes(32))
    await awake.until(lambda: awake.all("roll_call"))
    await promise(awake, b"a" * 32)
    await awake.called(b"a" * 32)
    awake.send("witness", nonce=b"a" * 32)
    seq = (await gm.answer(rolling))["seq"]
    return [(each.seat, each.nonce) for each in Mark.from_bytes(gm.event(seq)["mark"]).witnesses]


@ensureDeferred
async def test_a_sleeping_phone_is_left_out_and_called_only_once(live):
    gm, anne, bruno = await live.raw_table("free", "Anne", "Bruno")
    assert await listed_after_a_call(gm, anne, bruno) == [(anne.seat.id, b"a" * 32)]
    await anne.close()
    await gm.do("roll", D6, nonce=bytes(32))
    await bruno.sync()
    assert len(bruno.all("roll_call")) == 1


@ensureDeferred
async def test_witnesses_on_another_node_are_called_too(nodes):
    invitation, seats = await nodes[0].table("free", "Anne", "Bruno")
    gm, (anne, bruno) = await nodes[0].raw(invitation.gm), [await nodes[1].raw(s) for s in seats]
    assert await listed_after_a_call(gm, anne, bruno) == [(anne.seat.id, b"a" * 32)]


@pytest.fixture
def signer(live, tmp_path):
    return lambda seat: live.client(seat, after=0, receipts=tmp_path / f"{seat.id}.json")


async def next_of(client, kind):
    while (event := await soon(client.next_event())).type != kind:
        pass
    return event


@ensureDeferred
async def test_a_roll_left_by_post_is_ticked_when_its_witness_comes(live, signer):
    invitation, (anne, bruno) = await live.table("free", "Anne", "Bruno")
    gm = await signer(invitation.gm)
    await gm.leave(anne.id, "roll", expr="1d20+3 # Embuscade")
    with pytest.raises(Refused, match="roll_already_left"):
        await gm.leave(bruno.id, "roll", expr="1d6")
    await gm.do("roll", expr="1d4")
    assert (await live.http("GET", "/api/awaited", bearer=anne.token)).json["awaited"] == ["check"]
    await gm.close()
    await live.restart()

    visitor = await signer(anne)
    await next_of(visitor, "rolled")
    roll = await next_of(visitor, "rolled")
    assert (roll.data["label"], roll.proof, roll.signed) == ("Embuscade", Proof.PROVEN, True)
    assert (await next_of(visitor, "left_roll_ended")).data["how"] == "roll_made"
    await soon(visitor.until(lambda: not visitor.view["left_rolls"]))
    assert not visitor.alarms and not (await signer(Seat(live.url, invitation.gm.token))).alarms
    assert not live.sql("SELECT * FROM private WHERE name LIKE 'left:%'")


@ensureDeferred
async def test_a_left_roll_can_be_withdrawn_and_ends_if_the_rules_then_refuse_it(live, signer):
    invitation, (anne, bruno) = await live.table("free", "Anne", "Bruno")
    gm = await signer(invitation.gm)
    for witness, command in (("s9", "roll"), (gm.seat, "roll"), (anne.id, "start_evening")):
        with pytest.raises(Refused, match="no_roll_to_leave"):
            await gm.leave(witness, command, **(D6 if command == "roll" else {}))
    await gm.leave(anne.id, "roll", **D6)
    await gm.do("withdraw_left_roll")
    await gm.leave(anne.id, "say", text="[[1d6]]", to=[bruno.id])
    await gm.do("remove_seat", seat=bruno.id)
    visitor = await signer(anne)
    ends = [(await next_of(visitor, "left_roll_ended")).data["how"] for _ in range(2)]
    assert ends == ["roll_withdrawn", "roll_refused"]
