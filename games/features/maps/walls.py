"""Walls and doors: what they stop, and how much of them the players may know."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from math import gcd, sqrt

from attrs import frozen

from .region import Box, Point, Region

Wall = tuple[int, int, int, int, str]
"""Two ends, the lesser first, and a kind. In a change, the kind `""` takes the wall away."""
Ends = tuple[int, int, int, int]

KINDS = ("wall", "door", "open", "locked", "secret", "window")
DOORS = ("door", "open", "locked", "secret")
STOPPING_SIGHT = ("wall", "door", "locked", "secret")
STOPPING_MOVES = (*STOPPING_SIGHT, "window")
_AS_KNOWN = {"secret": "wall", "locked": "door"}
_BUCKET = 256
_NEARLY = 2
"""How many pixels off a wall a door may be, and still be in it."""


def wall(one: Point, other: Point, kind: str) -> Wall:
    return (*min(one, other), *max(one, other), kind)


def _buckets(x: int, y: int, x2: int, y2: int) -> Iterator[Point]:
    """The squares of the index that a line may touch."""
    if x > x2:
        x, y, x2, y2 = x2, y2, x, y
    for column in range(x // _BUCKET, x2 // _BUCKET + 1):
        ends = max(x, column * _BUCKET), min(x2, (column + 1) * _BUCKET)
        ys = [y + (each - x) * (y2 - y) // (x2 - x) for each in ends] if x2 > x else [y, y2]
        for row in range(min(ys) // _BUCKET, max(ys) // _BUCKET + 1):
            yield column, row


def _crosses(start: Point, end: Point, it: Wall) -> bool:
    """Touching counts, so that nothing slips through a corner. One may step off a wall."""
    (x, y), (x2, y2), (a, b, c, d, _) = start, end, it
    leaving = (c - a) * (y - b) - (d - b) * (x - a)
    if leaving == 0 or leaving * ((c - a) * (y2 - b) - (d - b) * (x2 - a)) > 0:
        return False
    dx, dy = x2 - x, y2 - y
    return (dx * (b - y) - dy * (a - x)) * (dx * (d - y) - dy * (c - x)) <= 0


@frozen(cache_hash=True)
class Walls:
    lines: tuple[Wall, ...] = ()
    """Sorted."""

    @cached_property
    def kinds(self) -> dict[Ends, str]:
        return {each[:4]: each[4] for each in self.lines}

    @cached_property
    def _index(self) -> dict[Point, list[Wall]]:
        index = defaultdict(list)
        for each in self.lines:
            for bucket in _buckets(*each[:4]):
                index[bucket].append(each)
        return index

    @cached_property
    def disguised(self) -> frozenset[Wall]:
        """As players would see them with no fog. Walls in line are joined, since their ends
        would give a secret door away."""
        found, in_line = set(), defaultdict(list)
        for x, y, x2, y2, kind in _straightened(self.lines):
            if (kind := _AS_KNOWN.get(kind, kind)) != "wall":
                found.add((x, y, x2, y2, kind))
                continue
            unit = gcd(x2 - x, y2 - y)
            dx, dy = (x2 - x) // unit, (y2 - y) // unit
            in_line[dx, dy, dx * y - dy * x].append(((x, y), (x2, y2)))
        for pieces in in_line.values():
            found.update((*start, *end, "wall") for start, end in _joined(pieces))
        return frozenset(found)

    def changed(self, by: Iterable[Wall]) -> "Walls":
        kinds = self.kinds | {each[:4]: each[4] for each in by}
        return Walls(tuple(sorted([(*ends, kind) for ends, kind in kinds.items() if kind])))

    def between(self, start: Point, end: Point, kinds: tuple[str, ...]) -> bool:
        index = self._index
        near = (each for bucket in _buckets(*start, *end) for each in index.get(bucket, ()))
        return any(each[4] in kinds and _crosses(start, end, each) for each in near)


def _straightened(lines: tuple[Wall, ...]) -> Iterable[Wall]:
    """Joins a secret door to the walls that it is nearly in line with. In a slanting wall its ends
    are rounded to pixels, and the two slight bends would give it away."""
    joints = sorted({end for each in lines if each[4] == "secret" for end in _ends(each)})
    found, meeting = set(lines), defaultdict[Point, set[Wall]](set)
    for each in lines if joints else ():
        for end in _ends(each):
            meeting[end].add(each)
    for joint in joints:
        pair = [each for each in meeting[joint] if each in found]
        far = {end for each in pair for end in _ends(each)} - {joint}
        if len(pair) == len(far) == 2 and all(each[4] in ("wall", "secret") for each in pair):
            whole = wall(min(far), max(far), "wall")
            if gap(whole, joint) <= _NEARLY:
                found.difference_update(pair)
                found.add(whole)
                for end in far:
                    meeting[end].add(whole)
    return found


def _ends(it: Wall) -> tuple[Point, Point]:
    return it[:2], it[2:4]


def _joined(pieces: Iterable[tuple[Point, Point]]) -> list[tuple[Point, Point]]:
    joined: list[tuple[Point, Point]] = []
    for start, end in sorted(pieces):
        if joined and start <= joined[-1][1]:
            joined[-1] = joined[-1][0], max(end, joined[-1][1])
        else:
            joined.append((start, end))
    return joined


def gap(it: Wall, point: Point) -> float:
    """How far a point is from a wall, in pixels."""
    x, y, dx, dy = point[0] - it[0], point[1] - it[1], it[2] - it[0], it[3] - it[1]
    along = min(1, max(0, (x * dx + y * dy) / (dx * dx + dy * dy)))
    across, down = x - along * dx, y - along * dy
    return sqrt(across * across + down * down)


def cut_for(door: Ends, kinds: Mapping[Ends, str]) -> dict[Ends, str]:
    """The changes that make room for a door or a window which is drawn along a longer wall."""
    changes, (start, stop) = {}, (door[:2], door[2:])
    for ends, kind in kinds.items():
        if kind != "wall" or not touches(
            (*ends, kind), (start[0] - 2, start[1] - 2, start[0] + 2, start[1] + 2)
        ):
            continue
        if gap((*ends, kind), start) <= _NEARLY and gap((*ends, kind), stop) <= _NEARLY:
            first, last = ends[:2], ends[2:]
            near, far = sorted(
                (start, stop), key=lambda end: abs(end[0] - first[0]) + abs(end[1] - first[1])
            )
            changes[ends] = ""
            for one, other in ((first, near), (far, last)):
                if one != other:
                    changes[wall(one, other, kind)[:4]] = kind
    return changes


def touches(it: Wall, box: Box) -> bool:
    x, y, x2, y2, _ = it
    return x <= box[2] and x2 >= box[0] and min(y, y2) <= box[3] and max(y, y2) >= box[1]


def within(it: Wall, region: Region) -> list[Wall]:
    """The pieces of a wall that lie in a region, or along its edge.

    Their ends are worked out exactly and then rounded, so they do not depend on how far the wall
    goes on outside.
    """
    x, y, x2, y2, kind = it
    dx, dy, down = x2 - x, abs(y2 - y), 1 if y2 >= y else -1
    # A place on the wall is a whole number, from 0 to `length`.
    per_x, per_y = dy or 1, dx or 1
    length, spans = max(dx * per_x, dy * per_y), []
    for left, top, right, bottom in region.boxes(x - 1, min(y, y2) - 1, x2 + 1, max(y, y2) + 1):
        start, stop = 0, length
        if dx:
            start, stop = max(start, (left - x) * per_x), min(stop, (right - x) * per_x)
        if dy:
            near, far = (top - y, bottom - y) if down > 0 else (y - bottom, y - top)
            start, stop = max(start, near * per_y), min(stop, far * per_y)
        if start < stop:
            spans.append(((start, 0), (stop, 0)))

    def point(at: int) -> Point:
        across = (2 * at + per_x) // (2 * per_x) if dx else 0
        return x + across, y + (down * ((2 * at + per_y) // (2 * per_y)) if dy else 0)

    pieces = ((point(start), point(stop)) for (start, _), (stop, _) in _joined(spans))
    return [wall(start, stop, kind) for start, stop in pieces if start != stop]


def is_inside(start: Point, end: Point, region: Region) -> bool:
    line = wall(start, end, "")
    return start in region if start == end else within(line, region) == [line]
