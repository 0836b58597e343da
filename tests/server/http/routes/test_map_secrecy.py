"""Two maps that differ only under the fog give a player the same, by every route.

A random evening is first played in memory, to learn what it ever lifts. It is then played at two
live tables, whose maps differ in every other pixel, and in their walls, tokens and pins there.
One also has secret doors in plain sight, and its hidden token walks elsewhere.
SEEDS=50 tries more evenings.
"""

import json
import os
from io import BytesIO
from itertools import product
from random import Random

import msgpack
import pytest
from PIL import Image, ImageChops
from pytest_twisted import ensureDeferred

from support.limits import limited
from support.maps import box, painted, png, xy
from support.raw import body_of
from support.waiting import pause
from tablee.clients import add_map, export_archive, replay_frames
from tablee.games import Refusal
from tablee.games.bundled.free import GAME
from tablee.games.features.maps.model import Map
from tablee.games.features.maps.projections import TABLETOP, TOKENS
from tablee.games.features.maps.region import Region
from tablee.games.features.maps.shelf import NewMap
from tablee.games.testing import Bench

SIZE = WIDTH, HEIGHT = 1101, 603
GM, ANNE = "s1", "s2"
TILES = [(0, *at) for at in product(range(3), range(2))] + [(1, 0, 0), (1, 1, 0), (2, 0, 0)]
SEEN_AND_HIDDEN = ("Ogre", "Spy")


def plan(random):
    """Rooms of 200 pixels, whose walls are in pieces of 50."""
    across = [(x, y, x + 50, y) for x in range(0, 1100, 50) for y in (200, 400)]
    down = [(x, y, x, y + 50) for x in range(200, 1100, 200) for y in range(0, 600, 50)]
    return {ends: random.choice(["wall"] * 5 + ["door", "window"]) for ends in across + down}


def opening(walls, lurker):
    rows = [dict(zip(("x", "y", "x2", "y2"), e, strict=True), kind=k) for e, k in walls.items()]
    return [
        (GM, "set_grid", {"kind": "square", "size": 5000}),
        (GM, "set_walls", {"walls": rows}),
        (GM, "add_token", {"name": "Iris", "seat": ANNE, "x": 325, "y": 325}),
        (GM, "add_token", {"name": "Ogre", "x": 525, "y": 325}),
        (GM, "add_token", {"name": "Spy", "hidden": True, "x": 275, "y": 275}),
        (GM, "add_token", {"name": f"Lurker {lurker}", "free": True, **xy(lurker)[0]}),
        (GM, "set_pin", {"text": f"Gold {lurker}", "hidden": False, **xy(lurker)[0]}),
        (GM, "show_map", {}),
        (GM, "lift_fog", {"points": xy((325, 325)), "room": True}),
    ]


def some_move(random):
    def place():
        return random.randrange(150, 650), random.randrange(150, 450)

    def area():
        first = xy(place())
        shapes = [{"points": xy(place(), place(), place())}, {"points": first, "room": True}]
        brush = {"points": xy(place(), place()), "radius": random.randint(1, 40)}
        return random.choice([*shapes, brush, {"points": box(*place(), *place())}])

    def to(name):
        return {"token": name, **xy(place())[0]}

    return random.choice(
        [
            *[(GM, "lift_fog", area())] * 2,
            (GM, "drop_fog", {"points": xy(place(), place(), place())}),
            *[(ANNE, "move_token", to("Iris"))] * 3,
            (GM, "move_token", to(random.choice(SEEN_AND_HIDDEN))),
            *[(ANNE, "use_door", {"open": True, **xy(place())[0]})] * 2,
            (
                GM,
                "set_walls",
                {"walls": [{"x": 400, "y": 300, "x2": 400, "y2": 350, "kind": "open"}]},
            ),
            (GM, "set_sight", {"cells": random.choice([0, 3])}),
            (GM, "draw_on_map", {"points": xy(place(), place())}),
            *[(GM, "undo", {})] * 2,
            (GM, "redo", {}),
            (GM, "show_map", {}),
        ]
    )


def aimed(command, args, id_, tokens):
    named = {"token": tokens[args["token"]]} if "token" in args else {}
    return {} if command in ("undo", "redo") else {"map": id_, **args, **named}


def rehearse(random, walls):
    """An evening's moves, and all that it ever lifts."""
    bench, moves, lifted = Bench(GAME), [], Region()
    bench.join("Anne")
    id_ = bench.do(GM, "add_map", title="Plan", file=NewMap(Map("", *SIZE)))[0].map.id
    start = opening(walls, (WIDTH - 1, 0))
    for at, (seat, command, args) in enumerate(start + [some_move(random) for _ in range(45)]):
        if command == "undo" and len(bench.state.steps) < len(start):
            continue
        tokens = {each.name: key for key, each in bench[TOKENS][id_].items()}
        try:
            bench.do(seat, command, **aimed(command, args, id_, tokens))
        except Refusal:
            assert at >= len(start)
        moves.append((seat, command, args))
        lifted |= bench[TABLETOP].map.lifted if bench[TABLETOP].map else Region()
    return moves[len(start) :], lifted


def twin_of(picture, walls, lifted, random):
    mask = Image.new("1", SIZE)
    for each in lifted.boxes(0, 0, *SIZE):
        mask.paste(1, each)
    other = {}
    for (x, y, x2, y2), kind in walls.items():
        if not any(lifted.boxes(x - 6, y - 6, x2 + 6, y2 + 6)):
            kind = random.choice(["wall", "door", "secret", "window", None])
        elif kind == "wall":
            kind = random.choice(["wall", "secret"])
        other[x, y, x2, y2] = kind
    return Image.composite(picture, ImageChops.invert(picture), mask), other


async def all_that_anne_gets(live, picture, walls, lurker, moves, spy_at):
    invitation, (seat,) = await live.table("free", "Anne")
    sockets = {
        GM: await live.raw(invitation.gm),
        ANNE: await live.raw(seat, after=0, pointers=True),
    }
    gm, anne = sockets.values()
    id_, got, moments = (
        (await add_map(invitation.gm, png(picture), f"Plan {lurker}"))["map"],
        [],
        [],
    )

    async def look(query, tiles):
        for path in (
            "",
            *(f"/tiles/{z}/{x}/{y}" for z, x, y in tiles),
            *["/picture"] * bool(query),
        ):
            answer = await live.http("GET", f"/api/maps/{id_}{path}{query}", bearer=seat.token)
            assert answer.status < 500
            content = answer.body if path else answer.json
            got.append((path + query, answer.status, answer.headers.get("etag"), content))

    for at, (sender, command, args) in enumerate(opening(walls, lurker) + moves):
        tokens = {
            x["name"]: key[6:] for key, x in gm.view.items() if x and key.startswith("token.")
        }
        if args.get("token") == "Spy":
            args = args | xy(spy_at(at))[0]
        args = aimed(command, args, id_, tokens)
        if command == "move_token" and sender == GM:
            gm.send("point", kind="drag", **args)
            gm.send("point", kind="ping", map=id_, **xy(lurker)[0])
            gm.send("point", kind="done")
        # A replay joins a hidden command to the frame before it if they have the same millisecond.
        await pause(0.004)
        answer = await sockets[sender].answer(sockets[sender].start(command, args))
        await gm.sync()
        await anne.sync()
        view = {name: each for name, each in anne.view.items() if name != "table"}
        got.append((command, answer.get("code"), view))
        moments.append(anne.seqs[-1])
        if command in ("undo", "drop_fog"):
            await look("", TILES[-1:])
    await look("", TILES)
    for moment in moments[8::17]:
        await look(f"?at={moment}", TILES[::4])

    recap = await live.http("GET", "/api/recap?after=0", bearer=seat.token)
    story = await live.http("GET", "/api/chronicle?format=md", bearer=seat.token)
    assert (recap.status, story.status) == (200, 200)
    for secret in ("Lurker", "Gold", "Spy", "Plan"):
        asked = json.dumps({"text": secret}).encode()
        found = await live.http("POST", "/api/search", asked, bearer=seat.token)
        assert found.json["found"] == [] and secret.encode() not in recap.body + story.body

    def told(events):
        bodies = (body_of(each) if "body" in each else {} for each in events)
        return [
            each if each.get("type", "").startswith(("map", "token")) else bool(each)
            for each in bodies
        ]

    archive = list(msgpack.Unpacker(BytesIO(await export_archive(seat))))
    blobs = [each for each in archive if "blob" in each]
    assert len(blobs) == 1 and told(anne.events) == told(x for x in archive if "seq" in x)
    frames = [each.view async for each in replay_frames(seat)]
    replay = [{name: x for name, x in each.items() if name != "table"} for each in frames]
    return [*got, *told(anne.events), anne.all("point"), blobs, *replay]


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", 2))))
@ensureDeferred
async def test_maps_that_differ_only_under_the_fog_give_a_player_the_same(live, seed):
    await limited(live, scale=0)
    random, picture = Random(seed), painted(SIZE, seed)
    moves, lifted = rehearse(random, walls := plan(random))
    other_picture, other_walls = twin_of(picture, walls, lifted, random)
    assert other_walls != walls and (1090, 10) not in lifted and (1050, 300) not in lifted
    one = await all_that_anne_gets(
        live, picture, walls, (1090, 10), moves, lambda at: (at % 20 * 50, at // 20 * 50)
    )
    other = await all_that_anne_gets(
        live,
        other_picture,
        other_walls,
        (1050, 300),
        moves,
        lambda at: (300 + at // 10 * 50, at % 10 * 50),
    )
    for mine, theirs in zip(one, other, strict=True):
        assert mine == theirs
