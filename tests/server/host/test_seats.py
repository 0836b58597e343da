from pytest_twisted import ensureDeferred

from support.live import ADMIN_KEY
from tablee.clients import join, reissue_link
from tablee.games.engine.referee import MOST_DEVICES

REFUSED = 4001


def lanes(socket):
    return [body["data"] for body in socket.bodies("lane_opened")]


async def turned_away(live, seat):
    socket = await live.socket()
    socket.send("hello", token=seat.token)
    export = await live.http("GET", "/api/export", bearer=seat.token)
    return (await socket.dismissal(), export.status) == ((REFUSED, "bad_token"), 401)


@ensureDeferred
async def test_each_role_is_offered_and_allowed_its_own_commands(live):
    invitation, (anne,) = await live.table("free", "Anne")
    watcher = await join(invitation.url, "Curieux", spectator=True)
    gm, player, spectator = [
        await live.raw(seat, device="d") for seat in (invitation.gm, anne, watcher)
    ]
    roles = [each.welcome["role"] for each in (gm, player, spectator)]
    assert roles == ["gm", "player", "spectator"]
    assert ["invite" in each.view for each in (gm, player, spectator)] == [True, False, False]
    offered = [offer["command"] for offer in spectator.view["offers"]]
    assert offered == ["pause", "say", "edit_message", "retract_message"]
    assert (await spectator.refusal("roll", {"expr": "1d6"}))["code"] == "forbidden"
    assert (await spectator.do("say", {"text": "[[1d6]]"}))["type"] == "said"
    for command in ("undo", "renew_invite", "remove_seat"):
        assert (await player.refusal(command))["code"] == "forbidden"
    assert (await gm.refusal("remove_seat", {"seat": "s1"}))["code"] == "not_offered"


@ensureDeferred
async def test_no_credential_is_in_the_stores_files(live):
    gm, anne = await live.raw_table("free", "Anne")
    reissued = await reissue_link(gm.seat, "s2")
    stored = b"".join(path.read_bytes() for path in live.path.parent.iterdir())
    assert b"Anne" in stored
    for credential in (
        gm.seat.token,
        anne.seat.token,
        reissued.token,
        gm.view["invite"],
        ADMIN_KEY,
    ):
        assert credential.encode() not in stored


@ensureDeferred
async def test_a_removed_seat_is_sent_away_on_every_device_and_for_good(live):
    gm, laptop = await live.raw_table("free", "Anne")
    phone = await live.raw(laptop.seat, device="phone")
    await gm.do("remove_seat", {"seat": "s2"})
    assert await laptop.dismissal() == await phone.dismissal() == (REFUSED, "seat_removed")
    assert gm.all("presence")[-1]["seats"] == ["s1"]
    assert gm.seqs == list(range(1, 8))
    await live.restart()
    assert await turned_away(live, laptop.seat)
    again = await live.http("POST", "/api/seats/s2/link", bearer=gm.seat.token)
    assert again.refusal == (404, "unknown_seat")


@ensureDeferred
async def test_a_renewed_invite_replaces_the_old_one_and_keeps_the_seats(live):
    gm, anne = await live.raw_table("free", "Anne")
    old = gm.view["invite"]
    await gm.do("renew_invite")
    for invite, status in ((old, 403), (gm.view["invite"], 200)):
        joined = await live.http("POST", "/api/join", {"invite": invite, "name": "Bruno"})
        assert joined.status == status
    assert (await anne.do("say", {"text": "Bienvenue"}))["type"] == "said"
    assert gm.view["invite"].encode() not in anne.received


@ensureDeferred
async def test_a_reissued_link_replaces_the_old_one_in_public(live):
    gm, anne, bruno = await live.raw_table("free", "Anne", "Bruno")
    by_a_player = await live.http("POST", "/api/seats/s2/link", bearer=bruno.seat.token)
    assert by_a_player.refusal == (403, "forbidden")
    new = await reissue_link(gm.seat, "s2")
    assert await anne.dismissal() == (REFUSED, "link_reissued")
    assert await turned_away(live, anne.seat)
    assert (await live.raw(new)).welcome["seat"] == "s2"
    await bruno.sync()
    assert [body["data"] for body in bruno.bodies("link_reissued")] == [{"seat": "s2"}]


@ensureDeferred
async def test_a_link_that_is_replaced_just_after_it_is_checked_opens_nothing(live, monkeypatch):
    invitation, (anne,) = await live.table("free", "Anne")
    host, seat_of = live.server.host, live.server.host.seat_of

    async def overtaken(token):
        holder = await seat_of(token)
        monkeypatch.undo()
        await host.reissue_link(anne.campaign, invitation.gm.id, anne.id)
        return holder

    monkeypatch.setattr(host, "seat_of", overtaken)
    late = await live.socket()
    late.send("hello", token=anne.token)
    assert (await late.dismissal())[1] == "bad_token" and not late.all("welcome")


@ensureDeferred
async def test_a_seat_is_present_while_any_of_its_devices_is(live):
    gm, laptop = await live.raw_table("free", "Anne")
    phone = await live.raw(laptop.seat)
    assert (phone.welcome["seat"], phone.view) == ("s2", laptop.view)
    await laptop.close()
    await phone.do("say", {"text": "Je change d’écran"})
    await phone.close()
    await gm.until(lambda: len(gm.all("presence")) == 3)
    assert [each["seats"] for each in gm.all("presence")] == [["s1"], ["s1", "s2"], ["s1"]]


@ensureDeferred
async def test_each_device_has_one_lane_however_often_it_connects(live):
    gm, anne = await live.raw_table("free", "Anne")
    first, second, phone = [await live.raw(anne.seat, device=each) for each in ("pc", "pc", "tel")]
    assert [lane["lane"] for lane in lanes(phone)] == ["s1", "s2", "s2/pc", "s2/tel"]
    roll = {"args": {"expr": "1d6"}, "nonce": bytes(16)}
    await first.do("roll", **roll, commitment=first.welcome["commitment"])
    late = await second.refusal("roll", **roll, commitment=second.welcome["commitment"])
    assert late["code"] == "stale_commitment"
    await phone.do("roll", **roll, commitment=phone.welcome["commitment"])


@ensureDeferred
async def test_passing_devices_never_take_the_lane_of_one_that_is_connected(live):
    _, (anne,) = await live.table("free", "Anne")
    staying = await live.raw(anne, device="staying")
    for number in range(MOST_DEVICES + 1):
        await (await live.raw(anne, device=f"d{number}")).close()
    commitment = staying.welcome["commitment"]
    await staying.do("roll", {"expr": "1d6"}, nonce=bytes(16), commitment=commitment)
    assert [lane["replaces"] for lane in lanes(staying) if "replaces" in lane] == ["s2/d0", "s2/d1"]


@ensureDeferred
async def test_two_new_campaigns_roll_independently(live):
    rolls = []
    for _ in range(2):
        (gm,) = await live.raw_table("free")
        rolls.append((await gm.do("roll", {"expr": "20d100"}, nonce=bytes(16)))["data"]["dice"])
    assert rolls[0] != rolls[1]
