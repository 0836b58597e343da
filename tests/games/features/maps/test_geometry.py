"""Regions, walls, sight and grids, against plain definitions worked out pixel by pixel."""

import random
from fractions import Fraction
from itertools import pairwise, product

import pytest

from tablee.games import Grid, Refusal
from tablee.games.features.maps.region import Region, polygon, stroke
from tablee.games.features.maps.sight import in_sight, room
from tablee.games.features.maps.walls import STOPPING_SIGHT, Walls, wall, within

SIDE = 24
PIXELS = list(product(range(-2, SIDE + 2), repeat=2))


def pixels(region):
    return {each for each in PIXELS if each in region}


def some_points(rng, count):
    return [(rng.randrange(SIDE), rng.randrange(SIDE)) for _ in range(count)]


def has_centre(corners, x, y):
    x, y = x + Fraction(1, 2), y + Fraction(1, 2)
    sides = [(a, b) for a, b in pairwise([*corners, corners[0]]) if (a[1] < y) != (b[1] < y)]
    return sum(a[0] + (y - a[1]) * (b[0] - a[0]) / (b[1] - a[1]) <= x for a, b in sides) % 2


def test_a_polygon_is_the_pixels_whose_centres_it_holds():
    rng = random.Random(0)
    for _ in range(12):
        corners = some_points(rng, rng.randint(3, 7))
        found = pixels(polygon(corners))
        # A centre that lies exactly on a side goes to one of the two polygons that share it.
        assert found == {each for each in PIXELS if has_centre(corners, *each)}


def test_regions_are_sets_with_one_form_each():
    rng, region, expected = random.Random(1), Region(), set()
    for _ in range(120):
        other, operator = polygon(some_points(rng, 4)), rng.choice(["or", "or", "sub", "and"])
        region = getattr(region, f"__{operator}__")(other)
        expected = getattr(expected, f"__{operator}__")(pixels(other))
        rebuilt = Region()
        for x, y in expected:
            rebuilt |= Region.box(x, y, x + 1, y + 1)
        assert region == rebuilt


def test_a_brush_covers_its_path_and_no_more_than_its_radius():
    brushed = stroke([(100, 100), (400, 300)], 60)
    assert all(each in brushed for each in [(100, 50), (250, 200), (220, 240), (450, 300)])
    assert not any(each in brushed for each in [(100, 35), (210, 260), (465, 300)])


def test_an_outline_that_would_take_long_is_refused_at_once():
    with pytest.raises(Refusal, match="shape_too_intricate"):
        polygon([(x, x % 2 * 30_000) for x in range(256)])


def test_the_known_piece_of_a_wall_says_nothing_of_its_length():
    lifted = polygon([(10, 3), (90, 20), (70, 95), (5, 60)])
    short, long = wall((0, 10), (140, 70), "wall"), wall((-70, -20), (700, 310), "wall")
    assert within(short, lifted) == within(long, lifted) != []
    assert within(wall((10, 0), (10, 50), "door"), Region.box(0, 5, 10, 20)) == [
        (10, 5, 10, 20, "door")
    ]


def test_a_secret_door_leaves_no_joint_in_its_wall():
    pieces = [(0, 0, 40, 20, "wall"), (40, 20, 60, 30, "secret"), (60, 30, 100, 50, "wall")]
    assert Walls(tuple(pieces)).disguised == {(0, 0, 100, 50, "wall")}


def test_a_room_stops_at_its_walls_and_open_doors_and_includes_them():
    corners = [(100, 100), (1500, 300), (1300, 1400), (200, 1200), (100, 100)]
    kinds = ["wall", "open", "window", "secret"]
    walls = Walls().changed(
        wall(*ends, kind) for ends, kind in zip(pairwise(corners), kinds, strict=True)
    )
    found = room(walls, 3000, 2000, (700, 700))
    assert not polygon(corners) - found
    assert not found - (polygon(corners) | stroke(corners, 10))


def test_sight_is_what_no_wall_hides():
    rng = random.Random(2)
    for _ in range(10):
        ends = [(rng.randrange(600), rng.randrange(400)) for _ in range(17)]
        eye = ends.pop()
        walls = Walls().changed(wall(*ends[at : at + 2], "wall") for at in range(0, 16, 2))
        seen = in_sight(walls, 600, 400, eye, 900)
        for x, y in product(range(5, 595, 23), range(5, 395, 23)):
            # Where the answer is the same all around, from all around the eye, it must be that.
            nudges = list(product((-3, 0, 3), repeat=2))
            hidden = {
                walls.between((eye[0] + a, eye[1] + b), (x + 2 * a, y + 2 * b), STOPPING_SIGHT)
                for a, b in nudges
            }
            assert len(hidden) == 2 or ((x, y) in seen) != hidden.pop(), (eye, x, y)


@pytest.mark.parametrize("kind", ["square", "hex_rows", "hex_columns"])
def test_a_grid_snaps_to_the_nearest_centre_and_neighbours_are_one_apart(kind):
    grid, rng = Grid(kind, 7035, 1250, -480), random.Random(3)
    for _ in range(100):
        point = rng.randrange(3000), rng.randrange(3000)
        cell, centre = grid.cell_at(point), grid.snap(point)
        assert grid.cell_at(centre) == cell
        for other in map(grid.centre, grid.neighbours(cell)):
            assert round(grid.length(centre, other)) == 1
            assert Grid().length(point, centre) <= Grid().length(point, other) + 0.03
