"""What a map's picture costs a player to fetch, and another table to sit beside. See `maps.py`."""

import time
from contextlib import closing
from functools import cache
from http.client import HTTPConnection
from itertools import product
from random import Random

from PIL import Image, ImageChops

from support.maps import painted
from support.photos import saved

from . import maps, neighbours, servers
from .case import Case, Target, Unable
from .seats import Seat, found

ALONE, OPENING, LIFTED = (
    "Alone",
    "30 rooms are opened, and five players fetch them",
    "All is lifted, and a player arrives",
)


@cache
def _picture(width, height):
    """Patches of colour under a grain, which compresses worse than a drawn map."""
    grain = Image.frombytes(
        "L", (width // 2, height // 2), Random(0).randbytes(width * height // 4)
    )
    grain = grain.point(lambda value: value // 5).resize((width, height)).convert("RGB")
    return saved(
        ImageChops.subtract(painted((width // 8, height // 8)).resize(grain.size), grain),
        "JPEG",
        quality=85,
    )


def _size_of(server, method, path, token, body=None):
    with closing(HTTPConnection(servers.HOST, server.port, timeout=300)) as connection:
        headers = {"authorization": f"Bearer {token}", "accept-encoding": "gzip"}
        connection.request(method, f"/api/maps{path}", body, headers)
        reply = connection.getresponse()
        if reply.status not in (200, 204):
            raise Unable(f"{path}: {reply.read()}")
        return len(reply.read())


def dungeon(server):
    gm_token, *players = found(server, "free")
    _size_of(server, "POST", "", gm_token, _picture(maps.WIDTH, maps.HEIGHT))
    gm = Seat(server, gm_token)
    maps.furnish(gm, id_ := maps.newest(gm))
    gm.do("show_map", map=id_)
    return gm, id_, players


def _idle(server, figures):
    yield
    time.sleep(3)


def _opening(server, figures):
    """Each player fetches the map's shapes again, and the tiles of the room at full size."""
    gm, id_, players = dungeon(server)
    yield
    for room in maps.rooms()[:30]:
        gm.do("lift_fog", map=id_, points=[room], room=True)
        tiles = {
            f"/tiles/0/{(room['x'] + a) // 512}/{(room['y'] + b) // 512}"
            for a, b in product((-275, 224), repeat=2)
        }
        for token, path in product(players, ("", *tiles)):
            _size_of(server, "GET", f"/{id_}{path}", token)


def _arriving(server, figures):
    """A laptop shows the whole map at level 2, which is 1,500 pixels wide."""
    gm, id_, (token, *_) = dungeon(server)
    gm.do("lift_fog", map=id_, everything=True)
    yield
    paths = ["", *(f"/tiles/2/{column}/{row}" for column, row in product(range(3), range(2)))]
    figures["kb"] = sum(_size_of(server, "GET", f"/{id_}{each}", token) for each in paths) / 1000


def _largest(server, figures):
    (token,), picture = found(server, "free", seats=1), _picture(10_000, 10_000)
    yield
    _size_of(server, "POST", "", token, picture)


SUBJECTS = {ALONE: _idle, OPENING: _opening, LIFTED: _arriving}
SUBJECTS["A JPEG of 100 megapixels is brought"] = _largest


def measure(run):
    for name, kind in run.each(SUBJECTS):
        figures = {}
        yield name, neighbours.beside(kind, figures) | figures


CASE = Case(
    "Beside a table with a large map",
    measure,
    neighbours.CASE.columns | {"kb": "Fetched, KB"},
    (Target("A player’s first sight of a large map, KB", "kb", LIFTED, most=500),),
)
