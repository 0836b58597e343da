"""Secret rolls shown afterwards, and physical dice, over the socket."""

import io

import pytest
from pytest_twisted import ensureDeferred

from support.waiting import soon
from tablee.clients import Refused, export_archive, verify_archive
from tablee.events.serialize import unpack


async def seated(live):
    invitation, seats = await live.table("free", "Anne", "Bruno")
    return [await live.client(seat) for seat in (invitation.gm, *seats)], seats


async def revealed(client, until):
    found, seq = {}, 0
    while seq < until:
        event = await soon(client.next_event())
        if event.type == "revealed":
            found[event.data["seq"]] = unpack(event.data["body"])["data"]["label"], event.proof
        seq = event.seq
    return found


@ensureDeferred
async def test_the_gm_reveals_one_or_all_of_those_that_she_saw(live):
    (gm, anne, bruno), seats = await seated(live)
    await bruno.do("say", text="présent")
    own = await gm.do("roll", expr="1d20 piège", mode="self")
    blind = await anne.do("roll", expr="1d20 fouille", mode="blind")
    shared = await anne.do("roll", expr="1d20 ruse", mode="gm")
    private = await anne.do("roll", expr="1d20 à moi", mode="self")
    whispered = await anne.do("say", text="[[1d6 chut]]", to=[gm.seat])

    assert await revealed(bruno, await gm.do("reveal", seq=own)) == {own: ("piège", "proven")}
    public = await gm.do("roll", expr="1d6")
    refused = [(gm, own), (gm, private), (gm, whispered), (gm, public), (anne, blind), (gm, 999)]
    for client, seq in refused:
        with pytest.raises(Refused, match="nothing_to_reveal"):
            await client.do("reveal", seq=seq)
    await live.restart()
    assert list(await revealed(bruno, await gm.do("reveal_all"))) == [blind, shared]
    assert list(await revealed(bruno, await anne.do("reveal_all"))) == [private]
    with pytest.raises(Refused, match="nothing_to_reveal"):
        await gm.do("reveal_all")

    archive = await export_archive(seats[1])
    report = verify_archive(io.BytesIO(archive))
    assert (report.rolls["sealed"], report.revealed["proven"], report.free_rolls_run) == (5, 4, 5)
    assert b"chut" not in archive and gm.alarms == anne.alarms == bruno.alarms == []


@ensureDeferred
async def test_physical_dice_need_leave_are_asked_for_one_by_one_and_prove_nothing(live):
    (gm, anne, _), _ = await seated(live)
    with pytest.raises(Refused, match="physical_dice_off"):
        await anne.do("roll", expr="1d6", faces=[6])
    await gm.do("set_option", option="physical_dice", value=True)
    for faces, refusal in (([6], "One more d6"), ([7], "no face 7"), ([1, 2], "only 1")):
        with pytest.raises(Refused, match=refusal):
            await anne.do("roll", expr="1d6!", faces=faces)
    seq = await anne.do("roll", expr="1d6!", faces=[6, 2])
    while (event := await soon(anne.next_event())).seq < seq:
        pass
    assert (event.data["total"], event.proof, anne.alarms) == (8, "physical", [])
    await gm.do("add_addon", addon="luck")
    await gm.do("start_evening")
    with pytest.raises(Refused, match="physical_pile"):
        await gm.do("luck.deal", faces=[1])
