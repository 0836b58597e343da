"""The pictures and the maps that an HTML chronicle carries, from a server or from an archive."""

import gzip
import json
import re
from base64 import b64decode
from io import BytesIO

import msgpack
from pytest_twisted import ensureDeferred

from support.commands import tablee
from support.maps import box, opened, painted, png, universal_vtt
from tablee.clients import add_map, export_archive, export_chronicle, list_evenings

CRYPT = universal_vtt(png(painted((900, 300))), (9, 3), [[(7, 0), (7, 3)]])
LEFT, MIDDLE, RIGHT = (150, 150), (450, 150), (750, 150)


def contents(html):
    """Its pictures by name, and the plans in its frames."""
    pictures, plans = {}, []
    for name, data in re.findall(r'data-block="(picture \w+|\d+)">([^<]*)', html):
        value = msgpack.unpackb(gzip.decompress(b64decode(data)))
        if name.isdigit():
            plans += [frame["plan"] for frame in value if "plan" in frame]
        else:
            pictures[name.split()[1]] = opened(value)
    return pictures, plans


def lit(picture):
    return [place for place in (LEFT, MIDDLE, RIGHT) if max(picture.getpixel(place)) > 16]


async def exported(seat, **options):
    await export_chronicle(seat, file := BytesIO(), "html", **options)
    return contents(file.getvalue().decode())


@ensureDeferred
async def test_a_file_holds_what_its_viewer_was_shown_in_its_evenings(live, tmp_path):
    invitation, (ana,) = await live.table("sagas", "Ana")
    gm, table = invitation.gm, await live.client(invitation.gm)
    await table.do("sagas.make_creatures", name="Ogre", weapon="Massue", hidden=True)
    line = {"command": "set_portrait", "args": {"character": table.view["characters"][0]["id"]}}
    body = json.dumps(line).encode() + b"\n" + png(painted((64, 64)))
    portrait = str((await live.http("POST", "/api/pictures", body, gm.token)).json["seq"] - 1)
    id_ = (await add_map(gm, CRYPT))["map"]
    await add_map(gm, CRYPT, "Jamais montrée")
    await table.do("start_evening")
    await table.do("show_map", map=id_)
    await table.do("lift_fog", map=id_, points=box(0, 0, 300, 300))
    await table.do("drop_fog", map=id_, everything=True)
    await table.do("end_evening")
    await table.do("start_evening")
    await table.do("lift_fog", map=id_, points=box(300, 0, 600, 300))

    for seat, through in ((ana, None), (gm, "table"), (gm, ana.id)):
        pictures, plans = await exported(seat, through=through)
        assert list(pictures) == [id_] and lit(pictures[id_]) == [LEFT, MIDDLE]
        assert [(each["id"], each["walls"]) for each in plans] == [(id_, [])] * 2
        assert "picture" not in plans[0]
    _, second = await list_evenings(ana)
    assert lit((await exported(ana, evening=second))[0][id_]) == [MIDDLE]
    pictures, (plan,) = await exported(gm, evening=second)
    assert list(pictures) == [portrait, id_] and lit(pictures[id_]) == [LEFT, MIDDLE, RIGHT]
    assert plan["walls"] == [[700, 0, 700, 300, "wall"]]

    archive = tmp_path / "crypte.tablee"
    for content, seen in [
        (await export_archive(gm, full=True), [LEFT, MIDDLE]),
        (await export_archive(gm), [LEFT, MIDDLE, RIGHT]),
        (await export_archive(ana), [MIDDLE]),
        (await export_archive(gm, for_table=True), None),
    ]:
        archive.write_bytes(content)
        pictures, plans = contents(await tablee("chronicle", archive, "--format=html"))
        assert len(plans) == 2 and (lit(pictures[id_]) if pictures else None) == seen
