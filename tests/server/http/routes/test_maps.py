"""Maps on a real server: bringing them, their tiles, pointers, and every way that they travel."""

import json
from io import BytesIO

import msgpack
import pytest
from PIL import Image, ImageChops, ImageStat
from pytest_twisted import ensureDeferred
from twisted.internet import reactor

from support.limits import limited
from support.live import ADMIN_KEY
from support.maps import box, opened, painted, png, universal_vtt, xy
from support.photos import is_near, saved, sideways_photo
from support.zips import zipped
from tablee.clients import (
    BadArchive,
    Refused,
    add_map,
    delete_campaign,
    export_adventure,
    export_archive,
    fetch_map_picture,
    fetch_map_tile,
    fork_campaign,
    import_adventure,
    import_archive,
    list_entries,
    read_map,
    read_reach,
    verify_archive,
    write_entry,
)
from tablee.clients.installed import installed_library
from tablee.server.app import offline
from tablee.server.app.checking import check
from tablee.server.images import map_worker
from tablee.server.images.worker import Refused as NotDecoded
from tablee.server.store.copying import back_up

PICTURE = painted((1300, 700))
CRYPT = universal_vtt(
    png(PICTURE), (13, 7), [[(6, 0), (6, 3)], [(6, 4), (6, 7)]], [[(6, 3), (6, 4)]]
)


def differs(one, other):
    return max(ImageStat.Stat(ImageChops.difference(one, other)).mean)


def decoded(content):
    return map_worker.decode(content, BytesIO())


@ensureDeferred
async def test_a_map_comes_under_fog_and_is_lifted_as_it_was_at_each_moment(live):
    invitation, (anne,) = await live.table("free", "Anne")
    gm, table = invitation.gm, await live.client(invitation.gm)
    path = "/api/maps?title=Crypte&id=1"
    added = (await live.http("POST", path, CRYPT, gm.token)).json
    size = {"width": 1300, "height": 700, "columns": 13, "rows": 7}
    assert added == {"map": (id_ := added["map"]), **size, "walls": 2, "doors": 1}
    assert (await live.http("POST", path, CRYPT, gm.token)).json == added
    assert (await live.http("POST", path, CRYPT, anne.token)).refusal == (403, "forbidden")
    assert [(x["id"], x["kind"], x["title"]) for x in await list_entries(gm)] == [
        (id_, "map", "Crypte")
    ]
    for unknown in (id_, "m0"):
        answer = await live.http("GET", f"/api/maps/{unknown}/picture", bearer=anne.token)
        assert answer.refusal == (404, "unknown_map")

    shown = await table.do("show_map", map=id_)
    await table.do("lift_fog", map=id_, points=box(0, 0, 600, 700))
    seen = opened(await fetch_map_picture(anne, id_))
    assert differs(seen.crop((0, 0, 590, 700)), PICTURE.crop((0, 0, 590, 700))) < 4
    assert seen.crop((640, 0, 1300, 700)).convert("L").getextrema()[1] < 4
    assert await fetch_map_picture(gm, id_, through="table") == await fetch_map_picture(anne, id_)
    assert differs(opened(await fetch_map_picture(gm, id_)), PICTURE) < 4
    assert (
        differs(opened(await fetch_map_tile(anne, id_, 0, 0, 1)), PICTURE.crop((0, 512, 512, 700)))
        < 4
    )
    assert opened(await fetch_map_tile(anne, id_, 2, 0, 0)).size == (325, 175)
    assert await fetch_map_tile(anne, id_, 0, 2, 0) is None
    assert await fetch_map_tile(anne, id_, 0, 0, 0, at=shown) is None
    assert (await read_map(anne, id_, at=shown))["walls"] == []
    known = await read_map(anne, id_)
    assert (known["levels"], known["lifted"]) == (3, {"ys": [0, 700], "rows": [[0, 600], []]})
    assert [each[4] for each in known["walls"]] == ["wall", "door", "wall"]

    path = f"/api/maps/{id_}/tiles/0/0/0"
    tag = (await live.http("GET", path, bearer=anne.token)).headers["etag"]
    await table.do("lift_fog", map=id_, points=box(600, 0, 900, 700))
    assert (await live.http("GET", path, bearer=anne.token, if_none_match=tag)).status == 304
    for missing in ("3/0/0", "0/3/0", f"{10**30}/0/0"):
        assert (await live.http("GET", f"{path[:-5]}{missing}", bearer=anne.token)).status == 404

    entry = await write_entry(gm, title="Autel")
    await table.do("set_pin", map=id_, x=50, y=50, entry=entry, hidden=False)
    assert [x["entry"] for x in (await read_map(anne, id_))["marks"].values()] == [None]
    await table.do("show_entry", entry=entry, everyone=True)
    assert [x["entry"] for x in (await read_map(anne, id_))["marks"].values()] == [entry]


@ensureDeferred
async def test_a_gm_alone_previews_a_secret_map_as_the_party_will_see_it(live):
    invitation, (anne,) = await live.table("free", "Anne")
    gm, table = invitation.gm, await live.client(invitation.gm)
    id_ = (await live.http("POST", "/api/maps?title=Crypte", CRYPT, gm.token)).json["map"]
    await table.do("add_token", map=id_, name="Elle", x=350, y=350, seat="s2")
    for name, y in (("Dragon", 350), ("Rat", 50)):
        await table.do("add_token", map=id_, name=name, x=750, y=y)
    await table.do("use_door", map=id_, x=600, y=350, open=True)
    await table.do("set_sight", map=id_, cells=12)
    for rest in ("", "/picture", "/tiles/0/0/0"):
        answer = await live.http("GET", f"/api/maps/{id_}{rest}?as=table", bearer=anne.token)
        assert answer.refusal == (404, "unknown_map")
    previewed = await read_map(gm, id_, through="table")
    picture = await fetch_map_picture(gm, id_, through="table")
    assert [each["name"] for each in previewed["tokens"].values()] == ["Elle", "Dragon"]

    await table.do("show_map", map=id_)
    assert await read_map(anne, id_) | {"revision": 0} == previewed
    assert await fetch_map_picture(anne, id_) == picture


def test_a_picture_is_upright_and_opaque():
    assert decoded(sideways_photo())["size"] == (800, 1200)
    for mode in ("RGBA", "LA", "P", "I;16", "1"):
        assert decoded(png(Image.new(mode, (513, 3))))["size"] == (513, 3)
    assert is_near(map_worker._opaque(Image.new("RGBA", (1, 1))).getpixel((0, 0)), (255,) * 3)


def test_a_universal_vtt_file_is_read_as_tools_and_editors_save_it():
    cut = {"map_origin": {"x": 2, "y": 12}, "map_size": {"x": 4, "y": 2}, "pixels_per_grid": 256}
    portals = [{"bounds": xy((3, 12), (3, 13)), "closed": False}]
    lines = [[(0, 13), (4, 13), (4, 30)], [(0, 0), (1, 1)], []]
    described = json.loads(universal_vtt(png(painted((200, 100))), (4, 2), lines))
    described |= {"resolution": cut, "portals": portals}
    walls = [(0, 50, 100, 50, "wall"), (100, 50, 100, 100, "wall")]
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        found = decoded(json.dumps(described, indent=1).encode(encoding))
        assert (found["square"], found["walls"]) == (5000, [*walls, (50, 0, 50, 50, "window")])
    described |= {"format": 1, "image": "data:image/png;base64," + described["image"].rstrip("=")}
    assert decoded(json.dumps(described).encode())["walls"][-1][4] == "open"
    cut["map_origin"] = {"x": 2.25, "y": 12}
    assert decoded(json.dumps(described).encode())["corner"] == (3750, 0)


def changed(**parts):
    return json.dumps(json.loads(universal_vtt(png(painted((64, 64))), (2, 2))) | parts).encode()


@pytest.mark.parametrize(
    ("code", "content"),
    [
        ("picture_empty", b""),
        ("picture_format", b"%PDF-1.7"),
        ("map_too_large", png(Image.new("1", (10_001, 10_000)))),
        ("map_too_large", png(Image.new("1", (32_001, 1)))),
        ("map_file_damaged", changed()[:-20]),
        ("map_file_unknown", b'{"name": "Iris"}'),
        ("map_file_no_picture", changed(image=None)),
        ("map_file_part", changed(resolution={"map_size": {"x": 0, "y": 2}})),
        ("map_file_part", changed(line_of_sight=[xy((0, 0), (float("nan"), 1))])),
        ("map_file_part", changed(portals=[{"position": {"x": 1, "y": 1}}])),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(code, content, monkeypatch):
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", None)
    with pytest.raises(NotDecoded) as raised:
        decoded(content)
    assert raised.value.refusal["code"] == code


@ensureDeferred
async def test_a_refused_map_leaves_nothing(live):
    await limited(live, maps_per_campaign=len(png(PICTURE)) + 100)
    gm = (await live.table("free"))[0].gm
    await add_map(gm, png(PICTURE))
    events = live.count_events()
    for code, file in (("picture_damaged", png(PICTURE)[:9000]), ("map_quota", sideways_photo())):
        with pytest.raises(Refused) as raised:
            await add_map(gm, file)
        assert raised.value.code == code
    assert live.count_events() == events
    await add_map(gm, CRYPT)
    assert len(live.sql("SELECT DISTINCT name FROM blobs")) == 1


@ensureDeferred
async def test_a_map_travels_in_archives_forks_and_backups(serve, address, tmp_path):
    live = await serve(address)
    invitation, (anne,) = await live.table("free", "Anne")
    gm, table = invitation.gm, await live.client(invitation.gm)
    assert msgpack.Unpacker(BytesIO(await export_archive(gm))).unpack()["version"] == 1
    id_ = (await add_map(gm, CRYPT))["map"]
    await table.do("add_token", map=id_, name="Ogre", x=900, y=300)
    await table.do("show_map", map=id_)
    await table.do("lift_fog", map=id_, points=xy((100, 100)), room=True)
    await table.do("undo")
    await table.do("redo")
    await table.do("hide_map")
    for _ in range(3):
        await table.do("add_blank_map", title="Champ")
    expected = await read_map(gm, id_), await fetch_map_picture(gm, id_)
    assert [each["name"] for each in expected[0]["tokens"].values()] == ["Ogre"]

    full, for_table = await export_archive(gm, full=True), await export_archive(gm, for_table=True)
    for archive in (full, for_table, await export_archive(anne)):
        report = verify_archive(BytesIO(archive))
        assert not report.differences and {each.code for each in report.unchecked} <= {"seat"}
    assert b"\x89PNG" in full and b"\x89PNG" not in for_table
    with pytest.raises(BadArchive, match="does not match its hash"):
        verify_archive(BytesIO(full.replace(b"\x89PNG", b"\x89PNH")))
    imported = await import_archive(live.url, ADMIN_KEY, BytesIO(full))
    forked = await fork_campaign(live.url, ADMIN_KEY, gm.campaign)
    await fork_campaign(live.url, ADMIN_KEY, gm.campaign, at=3)
    await table.close()
    await delete_campaign(live.url, ADMIN_KEY, gm.campaign)
    assert len(live.sql("SELECT DISTINCT campaign FROM blobs")) == 2
    assert (await read_map(forked.gm, id_), await fetch_map_picture(forked.gm, id_)) == expected

    await live.stop()
    back_up(address, tmp_path / "backup.db")
    live.path = tmp_path / "restored.db"
    await offline.restore(reactor, tmp_path / "backup.db", live.path, ())
    live.sql("UPDATE blobs SET data = x'00' WHERE campaign = ? AND part = 1", forked.gm.campaign)
    live.sql("INSERT INTO blobs VALUES (?, 'half an upload', 0, x'00')", imported.gm.campaign)
    damage = {x.campaign: x.damage for x in check(live.path, installed_library()).campaigns}
    assert [campaign for campaign, found in damage.items() if found] == [forked.gm.campaign]
    await live.start()
    assert (await read_map(imported.gm, id_), await fetch_map_picture(imported.gm, id_)) == expected
    with pytest.raises(Refused, match="importing the same file again"):
        await fetch_map_picture(forked.gm, id_)
    assert not verify_archive(BytesIO(await export_archive(forked.gm, full=True))).differences
    await add_map(forked.gm, CRYPT)
    assert await fetch_map_picture(forked.gm, id_) == expected[1]


async def sheet_with_tokens(gm, anne):
    """A sheet whose left half is lifted, with Anne's token, a seen one and a hidden one there."""
    id_ = (await gm.do("add_blank_map", {"title": "Champ", "fog": True}))["data"]["entry"]
    await gm.do("show_map", {"map": id_})
    await gm.do("lift_fog", {"map": id_, "points": box(0, 0, 1000, 1400)})
    for name, more in (("Iris", {"seat": anne.seat.id}), ("Ogre", {}), ("Spy", {"hidden": True})):
        await gm.do("add_token", {"map": id_, "name": name, "x": 35, "y": 35, **more})
    return id_, {x["name"]: name[6:] for name, x in gm.view.items() if name.startswith("token.")}


@ensureDeferred
async def test_a_token_removed_while_a_client_was_away_is_gone_when_it_is_back(live):
    invitation, (seat,) = await live.table("free", "Anne")
    gm, anne = await live.raw(invitation.gm), await live.client(seat)
    id_, tokens = await sheet_with_tokens(gm, await live.raw(seat))
    await anne.until(lambda: len(anne.tokens) == 2)
    await anne._connection._service.stopService()
    await gm.do("remove_token", {"map": id_, "token": tokens["Ogre"]})
    await live.restart()
    anne._connection.start()
    await anne.until(lambda: anne.connected)
    assert list(anne.tokens) == [tokens["Iris"]]


@ensureDeferred
async def test_pointers_reach_those_who_may_see_them_and_are_not_logged(live):
    invitation, seats = await live.table("free", "Anne", "Bruno")
    gm, anne = [await live.raw(each, pointers=True) for each in (invitation.gm, seats[0])]
    old, got = await live.raw(seats[1]), []
    bruno = await live.client(seats[1], on_pointer=got.append)
    id_, tokens = await sheet_with_tokens(gm, anne)
    events = live.count_events()

    async def relayed(sender, *messages):
        got.clear()
        for kind, x, more in messages:
            sender.send("point", **{"kind": kind, "map": id_, "x": x, "y": 9} | more)
        await sender.sync()
        await bruno.do("say", text="…")
        return [(each["kind"], each.get("x")) for each in got]

    ogre, spy, iris = ({"token": tokens[name]} for name in ("Ogre", "Spy", "Iris"))
    assert await relayed(gm, ("ping", 5, {}), ("ping", 1500, {})) == [("ping", 5)]
    assert (
        await relayed(gm, ("ruler", 5, {"from": [1500, 9]}), ("drag", 5, spy), ("done", 0, {}))
        == []
    )
    into_fog = [("drag", x, ogre) for x in (900, 1100, 1200)]
    assert await relayed(gm, *into_fog, ("done", 0, {})) == [("drag", 900), ("done", None)]
    wrong = (
        ("drag", 5, ogre),
        ("ping", "5", {}),
        ("ping", -5, {}),
        ([], 5, {}),
        ("ping", 5, {"map": 1}),
    )
    assert await relayed(anne, *wrong, ("drag", 5, iris)) == [("drag", 5)]
    assert 10 < len(await relayed(anne, *[("ping", 5, {})] * 200)) < 100
    assert live.count_events() == events + 5 and not old.all("point")
    assert {each["name"] for each in bruno.tokens.values()} == {"Iris", "Ogre"}
    bruno.point("ping", id_, x=7, y=7)
    await gm.until(lambda: gm.all("point")[-1]["seat"] == seats[1].id)


@ensureDeferred
async def test_a_map_and_its_pointers_reach_another_node(nodes):
    invitation, (seat,) = await nodes[0].table("free", "Anne")
    gm, anne = await nodes[0].raw(invitation.gm), await nodes[1].raw(seat, pointers=True)
    await gm.until(lambda: gm.all("presence")[-1]["seats"] == ["s1", "s2"])
    id_ = (await add_map(invitation.gm, saved(PICTURE, "JPEG")))["map"]
    await gm.do("show_map", {"map": id_})
    await gm.do("lift_fog", {"map": id_, "points": box(0, 0, 600, 700)})
    answer = await nodes[1].http("GET", f"/api/maps/{id_}/picture", bearer=seat.token)
    assert answer.body == await fetch_map_picture(seat, id_)
    for x in (900, 5):
        gm.send("point", kind="ping", map=id_, x=x, y=5)
    assert [each["x"] for each in await anne.until(lambda: anne.all("point"))] == [5]


@ensureDeferred
async def test_the_token_of_a_hidden_creature_is_hidden_in_an_adventure(live):
    (first, _), (second, _) = await live.table("sagas"), await live.table("sagas")
    table = await live.client(first.gm)
    await table.do("add_blank_map", title="Cave")
    [entry] = await list_entries(first.gm)
    for verb, name, hidden in (("make", "Assassin", True), ("add", "Goule", False)):
        await table.do(f"sagas.{verb}_creatures", name=name, weapon="Dague", hidden=hidden)
        await table.do("add_token", map=entry["id"], name=name, x=35 + 70 * hidden, y=35)
    await table.do("show_map", map=entry["id"])

    await import_adventure(second.gm, await export_adventure(first.gm))
    [entry] = await list_entries(second.gm)
    tokens = (await read_map(second.gm, entry["id"]))["tokens"].values()
    assert {x["name"]: x["hidden"] for x in tokens} == {"Assassin": True, "Goule": False}


@ensureDeferred
async def test_maps_travel_in_adventures_with_their_tokens_walls_and_pins(live):
    files = {
        "Autel.md": "De pierre.",
        "Lieux/Tour.dd2vtt": CRYPT,
        "Lieux/Cave.md": "---\nmap: '[[cave.png]]'\n---\nHumide.",
        "cave.png": png(painted((300, 200))),
    }
    (first, (anne,)), (second, _) = await live.table("free", "Anne"), await live.table("free")
    assert (await import_adventure(first.gm, zipped(files)))["added"] == 3
    table = await live.client(first.gm)
    await table.do("add_blank_map", title="Champ", grid="hex_rows")
    ids = {each["title"]: each["id"] for each in await list_entries(first.gm)}
    await table.do("show_map", map=ids["Tour"])
    await table.do("add_token", map=ids["Tour"], name="Ogre", x=900, y=300, size=2, hidden=True)
    await table.do("set_pin", map=ids["Tour"], x=5, y=5, entry=ids["Autel"])
    before = {title: await read_map(first.gm, ids[title]) for title in ("Tour", "Cave", "Champ")}
    await table.do("add_token", map=ids["Tour"], name="Iris", x=0, y=0, seat=anne.id)
    await table.do("lift_fog", map=ids["Tour"], points=box(0, 0, 50, 50))

    exported = await export_adventure(first.gm)
    assert (await import_adventure(first.gm, exported))["added"] == 0
    assert (await import_adventure(second.gm, exported))["left_out"] == []
    entries = {each["title"]: each for each in await list_entries(second.gm)}
    assert (entries["Cave"]["kind"], entries["Cave"]["folder"]) == ("map", "Lieux")
    for title, expected in before.items():
        found = await read_map(second.gm, id_ := entries[title]["id"])
        for key in ("width", "grid", "blank", "lifted", "walls"):
            assert found[key] == expected[key]
        assert list(found["tokens"].values()) == list(expected["tokens"].values())
        pins = [each["entry"] for each in found["marks"].values()]
        assert pins == [entries["Autel"]["id"]] * (title == "Tour")
        assert await fetch_map_picture(second.gm, id_) == await fetch_map_picture(
            first.gm, ids[title]
        )
    assert not verify_archive(BytesIO(await export_archive(first.gm, for_table=True))).unchecked
    third, _ = await live.table("free")
    await import_adventure(third.gm, exported)
    one, other = [await read_map(each.gm, entries["Tour"]["id"]) for each in (second, third)]
    for key in ("tokens", "marks"):
        assert one[key] and not one[key].keys() & other[key], "an id must not count the others"

    stored = live.sql("SELECT count(*) FROM blobs")
    layout = json.dumps({"picture": "new.png", "tokens": [{"x": 99, "y": 0, "name": "Rat"}]})
    files = {
        "A.md": "---\nmap: A.map.json\n---",
        "A.map.json": layout,
        "new.png": png(painted((9, 9))),
    }
    with pytest.raises(Refused, match=r"A\.map\.json.*tokens"):
        await import_adventure(second.gm, zipped(files))
    assert live.sql("SELECT count(*) FROM blobs") == stored


@ensureDeferred
async def test_the_grid_of_sagas_is_served_as_a_map_and_a_fight_on_one_verifies(live):
    invitation, (anne,) = await live.table("sagas", "Anne")
    gm, player = await live.client(invitation.gm), await live.client(anne)
    await player.do("sagas.make_hero", seat=anne.id, name="Iris", weapon="Arc")
    await gm.do("sagas.make_creatures", name="Troll", weapon="Poing", hidden=True)
    laid = await gm.do("sagas.lay_grid", columns=4, rows=4)
    iris, troll = (await read_map(invitation.gm, "grid"))["tokens"]
    assert list((await read_map(anne, "grid"))["tokens"]) == [iris]
    assert opened(await fetch_map_picture(anne, "grid")).size == (280, 280)
    assert len(await read_reach(anne, "grid", iris)) == 15
    assert await read_reach(invitation.gm, "grid", iris) is None
    for unknown in (troll, "c0"):
        answer = await live.http("GET", f"/api/maps/grid/reach/{unknown}", bearer=anne.token)
        assert answer.refusal == (400, "unknown_token")
    await player.do("move_token", map="grid", token=iris, x=100, y=100)
    await gm.do("sagas.make_map")
    assert (await read_map(anne, "grid", at=laid))["tokens"][iris]["x"] == 35

    await gm.do("sagas.bring_on", unseen=True)
    await gm.do("sagas.afflict", targets=[iris], condition="frightened")
    id_ = gm.view["map"]["id"]
    (token,) = (await read_map(anne, id_))["tokens"]
    await player.do("move_token", map=id_, token=token, x=245, y=245)
    assert [245, 175] in await read_reach(anne, id_, token)
    report = verify_archive(BytesIO(await export_archive(invitation.gm, full=True)))
    assert not report.differences and not report.unchecked
