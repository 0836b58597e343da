"""What lies open from a point: the room around it, or all that is in its line of sight.

Both work on a coarse raster of the walls, in which a row is an integer with a bit for each block.
So their cost is bounded by the raster, and a gap of less than a block lets nothing through. Both
include the blocks of the walls that they meet, for players to see those walls.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from math import floor, inf, isqrt

from .region import Point, Region, Row
from .walls import KINDS, STOPPING_SIGHT, Walls

_BLOCKS = 768
"""Along the longer side, at most."""
_RUNS = re.compile("1+")
_NARROWEST = 1e-9


def _bits(start: int, stop: int) -> int:
    return (1 << stop) - (1 << start)


def _runs(bits: int) -> Row:
    return tuple([end for run in _RUNS.finditer(f"{bits:b}"[::-1]) for end in run.span()])


class _Raster:
    def __init__(self, walls: Walls, width: int, height: int, kinds: tuple[str, ...]) -> None:
        self.whole = Region.box(0, 0, width, height)
        self.unit = unit = -(-max(width, height) // _BLOCKS)
        self.columns, rows = -(-width // unit), -(-height // unit)
        self.blocked = blocked = [0] * rows
        for x, y, x2, y2, kind in walls.lines:
            if kind not in kinds:
                continue
            if y > y2:
                x, y, x2, y2 = x2, y2, x, y
            left, right = x // unit, x2 // unit
            for row in range(max(0, y // unit), min(rows, y2 // unit + 1)):
                if x != x2 and y != y2:
                    left = (x + (max(y, row * unit) - y) * (x2 - x) // (y2 - y)) // unit
                    right = (x + (min(y2, (row + 1) * unit) - y) * (x2 - x) // (y2 - y)) // unit
                start, stop = (left, right + 1) if left <= right else (right, left + 1)
                if stop > 0:
                    blocked[row] |= _bits(max(0, start), stop)

    def free_runs(self, row: int, among: int) -> Iterator[tuple[int, int]]:
        """The runs with no wall, in this row, that have one of these blocks."""
        blocked = self.blocked[row] | 1 << self.columns
        among &= ~blocked & _bits(0, self.columns)
        while among:
            lowest = among & -among
            after = blocked & -lowest
            stop = (after & -after).bit_length() - 1
            yield (blocked & lowest - 1).bit_length(), stop
            among &= -1 << stop

    def region(self, rows: dict[int, int]) -> Region:
        if not rows:
            return Region()
        span = range(min(rows), max(rows) + 2)
        changes = (row for row in span if rows.get(row, 0) != rows.get(row - 1, 0))
        blocks = Region.of((row, _runs(rows.get(row, 0))) for row in changes)
        return blocks.scaled(self.unit) & self.whole


_raster = lru_cache(maxsize=32)(_Raster)


def room(walls: Walls, width: int, height: int, point: Point) -> Region:
    """All that is reached from a point without passing a wall, a window or a door, even open."""
    raster = _raster(walls, width, height, KINDS)
    rows, found = len(raster.blocked), dict[int, int]()
    pending = [(point[1] // raster.unit, 1 << point[0] // raster.unit)]
    while pending:
        row, among = pending.pop()
        if 0 <= row < rows:
            for run in raster.free_runs(row, among & ~found.get(row, 0)):
                found[row] = found.get(row, 0) | (bits := _bits(*run))
                pending += (row - 1, bits), (row + 1, bits)
    walled = dict(found)
    for row, bits in found.items():
        for near in range(max(0, row - 1), min(rows, row + 2)):
            around = (bits | bits << 1 | bits >> 1) & raster.blocked[near]
            walled[near] = walled.get(near, 0) | around
    return raster.region(walled)


def in_sight(walls: Walls, width: int, height: int, point: Point, radius: int) -> Region:
    """What is seen from a point, up to `radius` pixels away."""
    raster = _raster(walls, width, height, STOPPING_SIGHT)
    column, own = point[0] // raster.unit, point[1] // raster.unit
    reach, seen = max(1, radius // raster.unit), dict[int, int]()
    eye = column + 0.5
    for direction, rows in ((-1, own + 1), (1, len(raster.blocked) - own)):
        # A beam is the rays between two slopes, in blocks across for each row away from the eye.
        beams = [(-inf, inf)]
        for away in range(min(rows, reach + 1)):
            row, half = own + direction * away, isqrt(reach * reach - away * away)
            in_reach = _bits(max(0, column - half), min(raster.columns, column + half + 1))
            lit, beams = _through_row(raster, row, eye, away, beams)
            seen[row] = seen.get(row, 0) | lit & in_reach
            if not beams:
                break
    return raster.region(seen)


def _through_row(
    raster: _Raster, row: int, eye: float, away: int, beams: list[tuple[float, float]]
) -> tuple[int, list[tuple[float, float]]]:
    """The blocks of a row that these beams light, and what is left of them beyond it."""
    near, far, lit, onward = away - 0.5, away + 0.5, 0, []

    def blocks(left: float, right: float) -> int:
        return _bits(max(0, floor(left)), max(0, floor(right - _NARROWEST) + 1))

    for low, high in beams:
        entered = blocks(eye + low * near, eye + high * near) if away else 1 << floor(eye)
        lit |= entered
        for start, stop in raster.free_runs(row, entered):
            left, right = start - eye, stop - eye
            least, most = (max(low, left / near), min(high, right / near)) if away else (low, high)
            # A slanting ray lights more of the run on its way across, up to the wall that ends it.
            ends = (min(max(slope * far, left - 1), right + 1) for slope in (least, most))
            first, last = (eye + end for end in ends)
            inside = entered & _bits(start, stop)
            lit |= blocks(
                min(first, (inside & -inside).bit_length() - 1), max(last, inside.bit_length())
            )
            least, most = max(least, left / far), min(most, right / far)
            if most - least > _NARROWEST:
                onward.append((least, most))
    return lit, onward
