"""Pictures, handouts and sheet files over HTTP: who may send them, and who may see them."""

import json
from io import BytesIO

import segno
from attrs import evolve
from PIL import Image
from pytest_twisted import ensureDeferred

from support.live import ADMIN_KEY
from support.photos import sideways_photo

PHOTO = sideways_photo()


async def send(live, seat, command, photo=PHOTO, id=None, **args):
    line = json.dumps({"command": command, "args": args, "id": id}).encode()
    return await live.http("POST", "/api/pictures", line + b"\n" + photo, seat.token)


async def get(live, seat, path):
    return await live.http("GET", f"/api/{path}", bearer=seat.token)


async def may_fetch(live, seats, seq):
    return [(await get(live, seat, f"pictures/{seq}")).status == 200 for seat in seats]


async def view_of(live, seat):
    return (await live.raw(seat)).all("view")[0]["sections"]


@ensureDeferred
async def test_a_handout_reaches_those_it_is_shown_to_and_nobody_else(live):
    invitation, (ana, bob) = await live.table("free", "Ana", "Bob")
    seats, gm = (invitation.gm, ana, bob), await live.client(invitation.gm)
    words = {"title": "La lettre", "text": "Brûle-la.", "to": [ana.id]}
    assert (await send(live, ana, "write_handout", **words)).status == 403
    sent = await send(live, invitation.gm, "write_handout", id="once", **words)
    assert (await send(live, invitation.gm, "write_handout", id="once", **words)).json == sent.json

    (hers,) = (await view_of(live, ana))["handouts"]
    assert "to" not in hers and (await view_of(live, bob))["handouts"] == []
    assert await may_fetch(live, seats, hers["picture"]) == [True, True, False]
    assert (
        await may_fetch(live, [ana], hers["seq"]) == await may_fetch(live, [ana], 10**30) == [False]
    )
    assert (await live.http("GET", f"/api/pictures/{hers['picture']}")).status == 401
    webp = (await get(live, ana, f"pictures/{hers['picture']}")).body
    assert Image.open(BytesIO(webp)).size == (800, 1200)
    assert webp in (await get(live, ana, "export")).body
    assert (
        webp
        in (await live.http("GET", f"/api/export?campaign={ana.campaign}", b"", ADMIN_KEY)).body
    )
    his_archive = (await get(live, bob, "export")).body
    assert webp not in his_archive and b"La lettre" not in his_archive
    replayed = await live.raw(ana, after=0)
    events = [event for message in replayed.all("events") for event in message["events"]]
    assert [event["seq"] for event in events if "body" not in event] == [hers["picture"]]
    assert webp not in (await get(live, ana, "events")).body

    await gm.do("show_handout", handout=hers["id"], seq=hers["picture"], to=[ana.id, bob.id])
    await live.restart()
    (his,) = (await view_of(live, bob))["handouts"]
    assert (await get(live, bob, f"pictures/{his['picture']}")).body == webp
    assert webp in (await get(live, bob, "export")).body
    assert (await view_of(live, ana))["handouts"] == [hers]
    assert (await view_of(live, invitation.gm))["handouts"][0]["to"] == [ana.id, bob.id]


@ensureDeferred
async def test_the_portrait_of_a_hidden_creature_waits_for_the_gm(live):
    invitation, (ana,) = await live.table("sagas", "Ana")
    gm = await live.client(invitation.gm)
    await gm.do("sagas.make_creatures", name="Ogre", weapon="Massue", hidden=True)
    ogre = (await view_of(live, invitation.gm))["characters"][0]["id"]
    seq = (await send(live, invitation.gm, "set_portrait", character=ogre)).json["seq"] - 1
    assert await may_fetch(live, (invitation.gm, ana), seq) == [True, False]
    assert (await get(live, ana, f"sheets/{ogre}")).status == 404
    assert (await send(live, ana, "set_portrait", character=ogre)).json["code"] == "not_offered"
    await gm.do("sagas.bring_on")
    assert (await view_of(live, ana))["pictures"]["portraits"] == {}
    await gm.do("show_portrait", character=ogre, seq=seq)
    shown = (await view_of(live, ana))["pictures"]["portraits"][ogre]
    assert await may_fetch(live, [ana], shown) == [True]
    assert await may_fetch(live, [ana], seq) == [False]


@ensureDeferred
async def test_what_is_no_picture_is_refused_and_logs_nothing(live):
    _, (ana,) = await live.table("guild", "Ana")
    socket = await live.raw(ana)
    before = live.count_events()
    cut = await send(live, ana, "set_emblem", PHOTO[:-4000])
    assert (cut.status, cut.json["message"]) == (400, "Cette image est abîmée ou incomplète.")
    assert (await live.http("POST", "/api/pictures", PHOTO, ana.token)).json[
        "code"
    ] == "bad_message"
    socket.send("do", id="raw", command="set_emblem", args={"picture": PHOTO[:500]})
    await socket.until(lambda: socket.all("refused"))
    assert socket.all("refused")[0]["code"] == "bad_argument"
    assert live.count_events() == before


@ensureDeferred
async def test_an_id_that_json_can_carry_and_no_store_can_keep_is_refused(live):
    invitation, _ = await live.table("free")
    small = sideways_photo(size=(60, 40))
    sent = await send(live, invitation.gm, "write_handout", small, id="\ud800", title="La lettre")
    assert (sent.refusal, live.store_failures) == ((400, "bad_message"), [])


@ensureDeferred
async def test_a_sheet_moves_to_another_campaign(live):
    _, (ana, bob) = await live.table("tarot", "Ana", "Bob")
    await (await live.client(ana)).do("take_example", seat=ana.id, example="tarot.salomé")
    character = (await view_of(live, ana))["characters"][0]["id"]
    assert (await get(live, bob, f"sheets/{character}")).status == 404
    file = (await get(live, ana, f"sheets/{character}")).body

    invitation, (cleo, dan) = await live.table("tarot", "Cléo", "Dan")

    async def bring(seat, query=""):
        return (await live.http("POST", f"/api/sheets?{query}", file, seat.token)).json

    other = await live.http("POST", "/api/sheets", file.replace(b"tarot", b"gold"), dan.token)
    assert "Pour l’or" in other.json["message"]
    assert (await bring(cleo, f"seat={dan.id}"))["code"] == "nobody_to_import_for"
    assert await bring(cleo, "id=once") == await bring(cleo, "id=once")
    assert (await bring(cleo))["code"] == "nobody_to_import_for"
    assert (await bring(invitation.gm, f"seat={dan.id}"))["code"] == "missing_argument"
    await bring(invitation.gm, f"seat={dan.id}&reason=absent")
    await bring(invitation.gm)
    characters = (await view_of(live, cleo))["characters"]
    assert [each["seat"] for each in characters] == [cleo.id, dan.id, None]
    assert (await get(live, cleo, f"sheets/{characters[0]['id']}")).body == file


@ensureDeferred
async def test_pictures_and_imported_sheets_pass_an_import_and_a_fork(live):
    invitation, (ana,) = await live.table("sagas", "Ana")
    await (await live.client(ana)).do("take_example", seat=ana.id, example="sagas.sidonie")
    hero = (await view_of(live, ana))["characters"][0]["id"]
    file = (await get(live, ana, f"sheets/{hero}")).body
    assert (await live.http("POST", "/api/sheets", file, invitation.gm.token)).status == 200
    seq = (await send(live, ana, "set_portrait", character=hero)).json["seq"] - 1
    webp = (await get(live, ana, f"pictures/{seq}")).body
    archive = (await live.http("GET", f"/api/export?campaign={ana.campaign}", b"", ADMIN_KEY)).body
    for path, body in ((f"/api/campaigns/{ana.campaign}/fork", {}), ("/api/import", archive)):
        copy = (await live.http("POST", path, body, ADMIN_KEY)).json
        hers = evolve(ana, token=next(s["token"] for s in copy["seats"] if s["seat"] == ana.id))
        assert (await view_of(live, hers))["pictures"]["portraits"] == {hero: seq}
        assert (await get(live, hers, f"pictures/{seq}")).body == webp


@ensureDeferred
async def test_the_qr_code_is_that_of_the_link(live):
    invitation, _ = await live.table("free")
    drawn = await live.http("POST", "/api/qr", {"link": invitation.url}, invitation.gm.token)
    expected = segno.make_qr(invitation.url, error="m").svg_inline(light="#fff", omitsize=True)
    assert expected.partition("<path")[2].encode() in drawn.body
    assert drawn.headers["cache-control"] == "no-store"
    assert (await live.http("POST", "/api/qr", {"link": invitation.url})).status == 401
