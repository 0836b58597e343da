"""Reading a Universal VTT file: JSON with a picture, its grid, walls and doors, in grid squares.

Dungeondraft (.dd2vtt), DungeonFog (.df2vtt) and Arkenforge (.uvtt) write it. Lights are left out.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from typing import Any

from .worker import Refused

MOST_WALLS = 10_000
_SMALLEST_SQUARE = 4


def parsed(content: bytes) -> dict[str, Any] | None:
    """None for a file that is not JSON at all. Byte order marks and UTF-16 are skipped over."""
    if not content[:1024].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"{"):
        return None
    try:
        found: dict[str, Any] = json.loads(content)
    except (ValueError, RecursionError):
        raise Refused("map_file_damaged") from None
    if "resolution" not in found:
        raise Refused("map_file_unknown")
    if not (found.get("image") and isinstance(found["image"], str)):
        raise Refused("map_file_no_picture")
    return found


@contextmanager
def _reading(part: str) -> Iterator[None]:
    try:
        yield
    except (LookupError, TypeError, ValueError, ArithmeticError, AttributeError):
        raise Refused("map_file_part", part=part) from None


def layout(found: dict[str, Any], width: int, height: int) -> dict[str, Any]:
    """The grid, and the walls that are on the picture, in its pixels."""
    with _reading("resolution"):
        size, origin = found["resolution"]["map_size"], found["resolution"].get("map_origin") or {}
        left, top = float(origin.get("x", 0)), float(origin.get("y", 0))
        # The picture gives the scale, since some tools shrink it and leave `pixels_per_grid`.
        across, down = width / float(size["x"]), height / float(size["y"])
        if not (min(across, down) >= _SMALLEST_SQUARE and max(across, down) <= max(width, height)):
            raise ValueError
        # A picture that was cropped within a square starts at a fraction of one.
        corner = round(-left % 1 * across * 100), round(-top % 1 * down * 100)
    walls: dict[tuple[int, ...], str] = {}

    def add(points: Any, kind: str) -> None:
        line = [((float(at["x"]) - left) * across, (float(at["y"]) - top) * down) for at in points]
        for one, other in pairwise(line):
            if ends := _cut(*one, *other, width, height):
                walls[ends] = kind

    for part in ("line_of_sight", "objects_line_of_sight"):
        with _reading(part):
            for points in found.get(part) or ():
                add(points, "wall")
    with _reading("portals"):
        # In Dungeondraft's formats, below 1, `closed` only says that a portal stops light.
        clear = "window" if float(found.get("format") or 1) < 1 else "open"
        for portal in found.get("portals") or ():
            add(portal["bounds"], "door" if portal.get("closed", True) else clear)
    if len(walls) > MOST_WALLS:
        raise Refused("map_too_many_walls", most=MOST_WALLS)
    lines = [(*ends, kind) for ends, kind in walls.items()]
    return {"square": round(across * 100), "corner": corner, "walls": lines}


def _cut(x: float, y: float, x2: float, y2: float, width: int, height: int) -> tuple[int, ...]:
    """The ends of the part of a line that is on the picture, the lesser first, or nothing."""
    x, y, x2, y2 = map(round, (x, y, x2, y2))
    start, stop = 0.0, 1.0
    for at, change, most in ((x, x2 - x, width), (y, y2 - y, height)):
        if change:
            near, far = sorted((-at / change, (most - at) / change))
            start, stop = max(start, near), min(stop, far)
        elif not 0 <= at <= most:
            return ()
    one, other = sorted((round(x + t * (x2 - x)), round(y + t * (y2 - y))) for t in (start, stop))
    return (*one, *other) if start < stop and one != other else ()
