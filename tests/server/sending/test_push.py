"""Web Push, decrypted by a stand-in for the push service and the browser."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from pytest_twisted import ensureDeferred

from support.sending import LOOPBACK, adventure, asleep
from support.waiting import eventually, soon
from tablee import clients
from tablee.clients import Refused
from tablee.server.sending.quiet_hours import QuietHours

HOUR = 3600


def quiet_hours(starts_in, ends_in):
    now = datetime.now(ZoneInfo("Asia/Kathmandu"))
    start, end = (f"{now + timedelta(minutes=each):%H:%M}" for each in (starts_in, ends_in))
    return {"from": start, "until": end, "zone": "Asia/Kathmandu"}


async def told(live, service):
    """What has been pushed since the last call."""
    await asleep(live)
    bodies, service.taken = service.bodies(), []
    return bodies


@ensureDeferred
async def test_a_seat_is_told_what_concerns_her_in_her_language(
    quick, serve, address, push_service, later
):
    live = await serve(address, access=LOOPBACK)
    _, (_, luc), (gm, anne, his) = await adventure(live)
    await clients.subscribe_to_push(luc, push_service.subscription(), language="fr")
    await soon(anne.do("say", text="Lucide, la lucarne"))
    await soon(anne.do("say", text="Luc ment", to=["s1"]))
    asked = await soon(his.do("say", text="C’est moi, Luc"))
    assert await told(live, push_service) == []
    for args, body in (
        ({"text": "Psst", "to": ["s3"]}, "En privé · Anne : Psst"),
        ({"text": "Et BRANN ?"}, "Anne : Et BRANN ?"),
        ({"text": "Oui", "reply": asked}, "Anne : Oui"),
    ):
        await soon(anne.do("say", **args))
        assert await told(live, push_service) == [body]

    await soon(gm.do("skip_turn", reason="Absente"))
    await asleep(live)
    assert push_service.taken[0]["open"] == f"#seat={luc.campaign}.s3&panel=play"
    await soon(gm.do("add_counter", name="Torches"))
    assert await told(live, push_service) == ["C’est à vous de jouer."]
    later(HOUR * 3 / 4)
    assert await told(live, push_service) == ["Plus que 15 min pour jouer votre tour."]
    later(60)
    await soon(gm.do("add_counter", name="Vivres"))
    assert await told(live, push_service) == []
    assert push_service.keys == {
        (await live.http("GET", "/api/push", bearer=luc.token)).json["key"]
    }


@ensureDeferred
async def test_a_flood_comes_as_a_few_pushes_then_one_with_the_latest_words(
    sender, push_service, later
):
    gm, anne = await sender.raw_table("free", "Anne")
    await clients.subscribe_to_push(anne.seat, push_service.subscription())
    for number in range(8):
        await gm.do("say", {"text": f"Anne {number} " + "🎲" * 5000})
        await asleep(sender)
    assert len(await told(sender, push_service)) == 3
    await gm.do("retract_message", {"seq": gm.seqs[-1]})
    later(300)
    (body,) = await told(sender, push_service)
    assert body.startswith("4 messages · GM: Anne 6 🎲")


@ensureDeferred
async def test_nothing_is_pushed_while_she_looks_even_on_another_node(
    quick, serve, database, push_service, monkeypatch
):
    nodes = [await serve(database, access=LOOPBACK) for _ in range(2)]
    await nodes[1].server.dispatcher.stop()
    gm, anne = await nodes[0].raw_table("free", "Anne")
    await clients.subscribe_to_push(anne.seat, push_service.subscription())
    page = await nodes[1].raw(anne.seat)
    presence = nodes[0].server.host._slots[gm.seat.campaign].campaign.presence
    for is_looking in (True, False):
        page.send("looking", on=is_looking)
        await eventually(lambda on=is_looking: bool(presence.looking) == on)
        await gm.do("say", {"text": f"Anne {is_looking}"})
        await asleep(nodes[0])
    assert [each[-10:] for each in push_service.bodies()] == ["Anne False"]


@ensureDeferred
async def test_quiet_hours_hold_what_is_still_true_at_their_end(sender, push_service, later):
    _, (anne, _), (gm, *_) = await adventure(sender)
    await soon(gm.do("set_option", option="deadline.turn", value="no_deadline"))
    await clients.subscribe_to_push(anne, push_service.subscription(), quiet=quiet_hours(-60, 60))
    await soon(gm.do("say", text="Eloise, tu dors ?"))
    assert await told(sender, push_service) == []
    await soon(gm.do("skip_turn", reason="Elle dort"))
    await sender.restart(access=LOOPBACK)
    later(HOUR - 120)
    assert await told(sender, push_service) == []
    later(121)
    assert [each[-17:] for each in await told(sender, push_service)] == ["Eloise, tu dors ?"]


@ensureDeferred
async def test_a_deadline_that_falls_in_her_night_is_recalled_before_it(
    sender, push_service, later
):
    _, (anne, _), _ = await adventure(sender)
    await clients.subscribe_to_push(anne, push_service.subscription(), quiet=quiet_hours(40, 400))
    assert await told(sender, push_service) == ["It is your turn."]
    later(601)
    assert await told(sender, push_service) == ["50 min left to play your turn."]


def test_quiet_hours_follow_the_clocks_of_their_zone():
    def at(*time):
        return int(datetime(2026, 3, *time, tzinfo=UTC).timestamp() * 1000)

    night = QuietHours("22:00", "08:00", "Europe/Paris")
    # Clocks go forward that night.
    assert night.around(at(29, 3)) == night.around(at(28, 21)) == (at(28, 21), at(29, 6))
    assert night.around(at(29, 6)) is QuietHours("08:00", "08:00", "UTC").around(at(29, 8)) is None


@pytest.mark.parametrize("loss", ["removed", "new link"])
@ensureDeferred
async def test_a_lost_seat_gets_nothing_more_not_even_what_was_held(
    sender, push_service, later, loss
):
    gm, anne = await sender.raw_table("free", "Anne")
    await clients.subscribe_to_push(
        anne.seat, push_service.subscription(), quiet=quiet_hours(-9, 9)
    )
    await gm.do("say", {"text": "Psst", "to": ["s2"]})
    await asleep(sender)
    await (
        gm.do("remove_seat", {"seat": "s2"})
        if loss == "removed"
        else clients.reissue_link(gm.seat, "s2")
    )
    later(HOUR)
    assert await told(sender, push_service) == [] == sender.sql("SELECT * FROM subscriptions")


@ensureDeferred
async def test_a_dead_device_is_dropped_and_she_alone_is_told(sender, push_service):
    gm, anne = await sender.raw_table("free", "Anne")
    await clients.subscribe_to_push(anne.seat, phone := push_service.subscription())
    push_service.outage = 410
    for _ in range(2):
        await gm.do("say", {"text": "Anne ?"})
        await asleep(sender)
    assert (
        len(push_service.calls),
        len(anne.bodies("push_dropped")),
        gm.bodies("push_dropped"),
    ) == (1, 1, [])
    with pytest.raises(Refused, match="no longer knows this device"):
        await clients.subscribe_to_push(anne.seat, phone)


@ensureDeferred
async def test_subscriptions_are_checked_bounded_and_their_seats_alone(sender, push_service):
    gm, anne = await sender.raw_table("free", "Anne")
    good = push_service.subscription()
    for wrong in (
        *(
            {"keys": keys}
            for keys in (None, [], {"p256dh": 1, "auth": 2}, good["keys"] | {"p256dh": "B" * 87})
        ),
        *(
            {"quiet": quiet_hours(0, 1) | each}
            for each in ({"from": "24:00"}, {"zone": "../x"}, {"zone": "Europe"})
        ),
        {"endpoint": "http://push.test/"},
    ):
        assert (await sender.http("POST", "/api/push", good | wrong, anne.seat.token)).status == 400
    phones = [push_service.subscription() for _ in range(6)]
    ids = [await clients.subscribe_to_push(anne.seat, each) for each in phones]
    await clients.unsubscribe_from_push(gm.seat, ids[1])
    await clients.unsubscribe_from_push(anne.seat, ids[2])
    await gm.do("say", {"text": "Anne ?"})
    await asleep(sender)
    assert [len(push_service.bodies(each)) for each in phones] == [0, 1, 0, 1, 1, 1]


@ensureDeferred
async def test_a_phone_rings_once_however_many_addresses_the_tunnel_has_had(sender, push_service):
    gm, anne = await sender.raw_table("free", "Anne")
    pages = {
        f"https://{host}": push_service.subscription()
        for host in ("club.test", "monday.trycloudflare.com", "friday.trycloudflare.com")
    }
    for origin, subscription in pages.items():
        await sender.http("POST", "/api/push", subscription, anne.seat.token, origin=origin)
    await gm.do("say", {"text": "Anne ?"})
    await asleep(sender)
    assert [len(push_service.bodies(each)) for each in pages.values()] == [1, 0, 1]
