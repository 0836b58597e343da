"""A campaign's quota, the size of its state, and its rate."""

import pytest
from pytest_twisted import ensureDeferred

from support.limits import limited, times_met
from support.live import ADMIN_KEY
from support.waiting import eventually
from tablee.clients import Refused, join
from tablee.server.campaign import pacing
from tablee.server.limits.rates import KIB, Access, Limits, Rate

LONG = {"text": "🐉" * 10_000}
NOTE = {"text": "🐉" * 5000}
NEVER = 1e-6


async def fill(socket, command="say", args=LONG):
    """The code of the refusal that ends her flood, and how many commands came before it."""
    for count in range(100):
        if (answer := await socket.answer(socket.start(command, args)))["t"] == "refused":
            return answer["code"], count
    raise AssertionError("she was never refused")


def stored(live):
    return live.sql("SELECT sum(length(body)) FROM events")[0][0]


@ensureDeferred
async def test_a_player_fills_her_own_quota_alone_and_a_restart_does_not_empty_it(serve, address):
    access = Access(Limits(stored_per_player=200 * KIB))
    live = await serve(address, access=access)
    gm, anne, bruno = await live.raw_table("free", "Anne", "Bruno")
    assert await fill(anne) == ("seat_quota", 5)
    await bruno.do("say", LONG)
    await gm.flood(10)
    await live.restart(access=access)
    anne = await live.raw(anne.seat, device="a-new-phone")
    assert (await anne.refusal("roll", {"expr": "1d6"}))["code"] == "seat_quota"
    assert times_met(live, "quota") == 1


@ensureDeferred
async def test_many_seats_cannot_pass_the_campaigns_quota_and_the_gm_can_always_remove_one(live):
    await limited(live, stored_per_campaign=2000 * KIB)
    invitation, seats = await live.table("free", *"ABCD")
    gm, *guests = [await live.raw(seat) for seat in (invitation.gm, *seats)]
    done = guests[0].start("say", {"text": "Bonsoir"})
    first = await guests[0].answer(done)
    assert {(await fill(guest))[0] for guest in guests} == {"campaign_quota"}
    assert 1800 * KIB < stored(live) < 2050 * KIB
    assert await guests[0].answer(guests[0].start("say", {"text": "Bonsoir"}, done)) == first
    with pytest.raises(Refused, match="campaign_quota"):
        await join(invitation.url, "E")
    await gm.do("renew_invite")
    assert (await fill(gm))[0] == "campaign_quota"
    await gm.do("remove_seat", {"seat": seats[0].id})

    (other,) = await live.raw_table("free")
    await other.do("say", LONG)
    assert (await live.http("GET", "/api/export", bearer=gm.seat.token)).status == 200
    deleted = await live.http("DELETE", f"/api/campaigns/{gm.seat.campaign}", bearer=ADMIN_KEY)
    assert deleted.status == 200


@ensureDeferred
async def test_a_campaign_larger_than_the_quota_imports_and_plays(live):
    await limited(live, stored_per_campaign=100 * KIB, scale=0)
    (gm,) = await live.raw_table("free")
    await gm.flood(20)
    archive = await live.http("GET", f"/api/export?campaign={gm.seat.campaign}", bearer=ADMIN_KEY)
    await limited(live, stored_per_campaign=100 * KIB)
    imported = await live.http("POST", "/api/import", archive.body, ADMIN_KEY)
    socket = await live.socket()
    socket.send("hello", token=imported.json["token"])
    await socket.until(lambda: socket.view)
    assert await fill(socket) == ("campaign_quota", 3)


@ensureDeferred
async def test_a_campaign_of_the_first_release_is_counted_from_zero(live):
    (gm,) = await live.raw_table("free")
    await gm.flood(20)
    await live.stop()
    live.sql("DELETE FROM private WHERE name LIKE 'stored:%'")
    await live.start(access=Access(Limits(stored_per_campaign=100 * KIB)))
    assert await fill(await live.raw(gm.seat)) == ("campaign_quota", 3)


@ensureDeferred
async def test_the_x_card_leaves_no_count_that_names_who_played_it(live):
    _, anne = await live.raw_table("free", "Anne")
    await anne.do("pause", anne.offer("pause")["args"])
    assert not live.sql("SELECT * FROM private WHERE name = ?", f"stored:{anne.seat.id}")


@ensureDeferred
async def test_a_state_that_is_too_large_plays_on_and_grows_again_once_room_is_made(live):
    await limited(live, state=300 * KIB)
    gm, anne, bruno = await live.raw_table("guild", "Anne", "Bruno")
    for _ in range(20):
        await anne.do("add_note", NOTE)
    assert (await fill(bruno, "add_note", NOTE))[0] == "table_too_large"
    assert (await gm.refusal("add_npc", {"name": "Ogre"}))["code"] == "table_too_large"
    await bruno.do("roll", {"expr": "1d6"})
    await gm.do("remove_seat", {"seat": anne.seat.id})
    await gm.do("add_npc", {"name": "Ogre"})


@ensureDeferred
async def test_only_so_many_characters_are_in_play(live):
    await limited(live, characters=2)
    (gm,) = await live.raw_table("guild")
    for name in "AB":
        await gm.do("add_npc", {"name": name})
    assert (await gm.refusal("add_npc", {"name": "C"}))["code"] == "too_many_characters"
    await gm.do("retire_character", {"character": gm.view["characters"][0]["id"]})
    await gm.do("add_npc", {"name": "C"})


@ensureDeferred
async def test_a_seat_is_slowed_for_what_it_stores_and_the_others_are_not(live):
    await limited(live, seat_cost=Rate(100 * KIB, NEVER))
    _, anne, bruno = await live.raw_table("free", "Anne", "Bruno")
    flood = [anne.start("say", LONG) for _ in range(10)]
    await eventually(lambda: times_met(live, "campaign_rate"))
    await bruno.do("say", {"text": "Du calme"})
    assert 1 <= len(anne.answers.keys() & flood) <= 3


@ensureDeferred
async def test_a_campaign_is_slowed_for_all_its_seats_and_its_gm_can_end_the_flood(live):
    await limited(live, campaign_cost=Rate(500 * KIB, NEVER))
    gm, *guests = await live.raw_table("free", *"ABCD")
    for guest in guests:
        for _ in range(20):
            guest.start("say", LONG)
    await eventually(lambda: times_met(live, "campaign_rate") == len(guests))
    assert stored(live) < 700 * KIB
    await gm.do("remove_seat", {"seat": guests[0].seat.id})
    await gm.do("renew_invite")
    (other,) = await live.raw_table("free")
    await other.do("say", LONG)


@ensureDeferred
async def test_commands_that_waited_for_the_rate_all_run_in_order(live, monkeypatch):
    monkeypatch.setattr(pacing, "CROWDED", 3)
    await limited(live, campaign_cost=Rate(40 * KIB, 200 * KIB))
    _, anne = await live.raw_table("free", "Anne")
    for id in [anne.start("say", {"text": f"{n} " + "🐉" * 9000}) for n in range(10)]:
        assert (await anne.answer(id))["t"] == "done"
    assert [each["data"]["text"][0] for each in anne.bodies("said")] == list("0123456789")
    assert times_met(live, "campaign_rate")
