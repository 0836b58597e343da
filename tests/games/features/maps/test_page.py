"""The page snaps, measures and follows the fog as the server does."""

import json
import shutil
import subprocess
from pathlib import Path
from random import Random

import msgspec
import pytest

from tablee.events.serialize import to_plain
from tablee.games import Board, Grid, Token
from tablee.games.features.maps.model import Change, Map, Mark
from tablee.games.features.maps.region import Region, stroke
from tablee.games.features.maps.walls import KINDS, Walls, wall

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="needs Node")

SCRIPT = Path(__file__).parents[3] / "support/map_geometry.mjs"


def in_node(name, calls):
    given = msgspec.json.encode([[name, *arguments] for arguments in calls])
    return json.loads(subprocess.check_output(["node", SCRIPT], input=given))


def point(random, most=3000):
    return random.randrange(most), random.randrange(most)


def test_a_token_is_aimed_where_it_will_land_and_the_distance_is_the_rules():
    random, cases = Random(1), []
    for kind in ("square", "hex_rows", "hex_columns") * 200:
        grid = Grid(kind, random.randrange(2000, 20_000), *point(random, 9000))
        cases.append((grid, point(random), random.randint(1, 4)))
    snapped = [grid.snap(at, size) for grid, at, size in cases]
    assert in_node("snap", cases) == list(map(list, snapped))
    moves = [(grid, grid.snap(at), grid.snap(point(random))) for grid, at, _ in cases]
    assert in_node("distance", moves) == [round(grid.length(*ends)) for grid, *ends in moves]


def test_an_area_is_tinted_where_it_strikes():
    random, calls, expected = Random(3), [], []
    for kind in ("square", "hex_rows", "hex_columns") * 30:
        grid, size, cells = Grid(kind, 10_000), random.randint(1, 4), random.randint(1, 3)
        ends = [[100 * each for each in (*point(random, 20), *point(random, 20))] for _ in range(6)]
        lines = [wall(tuple(x[:2]), tuple(x[2:]), random.choice(KINDS)) for x in ends]
        map_ = Map("m", 2000, 2000, grid, walls=Walls().changed(lines))
        places = {grid.centre((column, row)) for column in range(-9, 22) for row in range(-9, 22)}
        board = Board(map_, {str(each): Token(*each) for each in places}, True)
        target = Token(*grid.snap((1000, 1000), size), size=size)
        calls.append((grid, map_.walls.lines, target.point, cells, size))
        expected.append(sorted(list(each.point) for each in board.within(target, cells)))
    assert list(map(sorted, in_node("burst", calls))) == expected


def test_a_file_follows_fog_walls_and_marks_from_their_changes():
    random, map_, calls, expected = Random(2), Map("m", 300, 300), [], []

    def patch():
        points = point(random, 300), point(random, 300)
        return stroke(points, random.randint(1, 30)) if random.random() < 0.6 else Region()

    def plan():
        parts = {"lifted": map_.lifted, "walls": sorted(map_.walls.lines), "marks": map_.marks}
        return json.loads(msgspec.json.encode(parts))

    for _ in range(60):
        line = (0, 0, 9, random.randrange(4), random.choice(("wall", "door", "")))
        mark = random.choice((None, Mark("pin", (point(random),))))
        change = Change(patch(), patch(), (line,), {random.choice("abc"): mark})
        calls.append((plan(), to_plain(change)))
        map_ = map_.changed(change)
        expected.append(plan())
    assert [x | {"walls": sorted(x["walls"])} for x in in_node("changed", calls)] == expected
