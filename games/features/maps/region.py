"""A set of pixels, as the fog needs it: exact, in integers, and with one form for each set.

One form matters twice. The cost of a region depends on its outline and not on the lifts that made
it, and a region that is sent to players tells them nothing of how it was made.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import isqrt

from attrs import frozen

from tablee.games.contract.refusal import Refusal

Point = tuple[int, int]
Row = tuple[int, ...]
"""Where each run of pixels starts and stops, from left to right."""
Box = tuple[int, int, int, int]
"""Left, top, right and bottom. The last two are just outside."""

_MOST_CROSSINGS = 100_000
_BRUSH_STEPS = 12


def _painted(row: Row, runs: Row, on: bool) -> Row:
    for start, stop in zip(runs[::2], runs[1::2], strict=True):
        before, after = bisect_left(row, start), bisect_right(row, stop)
        ends = (start,) * (before % 2 != on) + (stop,) * (after % 2 != on)
        row = row[:before] + ends + row[after:]
    return row


@frozen
class Region:
    """Bands of equal rows: `rows[i]` holds from `ys[i]` down to the next. The last is empty."""

    ys: tuple[int, ...] = ()
    rows: tuple[tuple[int, ...], ...] = ()

    @classmethod
    def of(cls, bands: Iterable[tuple[int, Row]]) -> Region:
        """From `(y, row)` in order of y, ending with an empty row."""
        ys: list[int] = []
        rows: list[Row] = [()]
        for y, row in bands:
            if row != rows[-1]:
                ys.append(y)
                rows.append(row)
        return cls(tuple(ys), tuple(rows[1:]))

    @classmethod
    def box(cls, left: int, top: int, right: int, bottom: int) -> Region:
        return cls((top, bottom), ((left, right), ())) if left < right and top < bottom else cls()

    def __bool__(self) -> bool:
        return bool(self.ys)

    def __contains__(self, point: Point) -> bool:
        return bisect_right(self.row(point[1]), point[0]) % 2 == 1

    def __or__(self, other: Region) -> Region:
        return self._paint(other, True) if self and other else self or other

    def __sub__(self, other: Region) -> Region:
        return self._paint(other, False) if self and other else self

    def __and__(self, other: Region) -> Region:
        return self - (self - other)

    def row(self, y: int) -> Row:
        return self.rows[bisect_right(self.ys, y) - 1] if self.ys else ()

    def edges(self) -> int:
        """How many numbers its rows hold, which is what it costs."""
        return sum(map(len, self.rows))

    def bounds(self) -> Box:
        rows = [row for row in self.rows if row]
        return min(row[0] for row in rows), self.ys[0], max(row[-1] for row in rows), self.ys[-1]

    def boxes(self, left: int, top: int, right: int, bottom: int) -> Iterator[Box]:
        """Its rectangles that overlap this one, uncut."""
        ys = self.ys
        for at in range(max(0, bisect_right(ys, top) - 1), bisect_left(ys, bottom)):
            row = self.rows[at]
            for run in range(bisect_right(row, left) & ~1, bisect_left(row, right), 2):
                yield row[run], ys[at], row[run + 1], ys[at + 1]

    def scaled(self, by: int) -> Region:
        rows = tuple(tuple([x * by for x in row]) for row in self.rows)
        return Region(tuple([y * by for y in self.ys]), rows)

    def _paint(self, other: Region, on: bool) -> Region:
        """Only the bands that both touch are looked at."""
        top, bottom = other.ys[0], other.ys[-1]
        if not on:
            top, bottom = max(top, self.ys[0]), min(bottom, self.ys[-1])
            if top >= bottom:
                return self
        first, last = bisect_left(self.ys, top), bisect_right(self.ys, bottom)
        theirs = other.ys[bisect_left(other.ys, top) : bisect_right(other.ys, bottom)]
        ys, rows = list(self.ys[:first]), [(), *self.rows[:first]]
        for y in sorted({*self.ys[first:last], *theirs}):
            if (row := _painted(self.row(y), other.row(y), on)) != rows[-1]:
                ys.append(y)
                rows.append(row)
        return Region((*ys, *self.ys[last:]), (*rows[1:], *self.rows[last:]))


def _require_simple(lines: Iterable[tuple[Point, Point]]) -> None:
    if sum(abs(one[1] - other[1]) for one, other in lines) > _MOST_CROSSINGS:
        raise Refusal("shape_too_intricate")


def polygon(points: Sequence[Point]) -> Region:
    """The pixels whose centres are inside, by the even-odd rule."""
    sides = list(pairwise((*points, points[0])))
    _require_simple(sides)
    down = [(*a, *b) if a[1] < b[1] else (*b, *a) for a, b in sides]

    def bands() -> Iterator[tuple[int, Row]]:
        levels = sorted({y for _, y in points})
        for top, bottom in pairwise(levels):
            active = [(x, y, x2 - x, y2 - y) for x, y, x2, y2 in down if y <= top < y2]
            for y in range(top, bottom) if any(each[2] for each in active) else (top,):
                # Each side gives the first pixel whose centre is not to its left.
                xs = [x - (dy - (2 * (y - y1) + 1) * dx) // (2 * dy) for x, y1, dx, dy in active]
                row = set[int]()
                for x in xs:
                    row ^= {x}
                yield y, tuple(sorted(row))
        yield levels[-1], ()

    return Region.of(bands())


def stroke(points: Sequence[Point], radius: int) -> Region:
    """What a round brush covers along a path. A wide one works in blocks, to keep it cheap."""
    unit = max(1, radius // _BRUSH_STEPS)
    path, reach = [(x // unit, y // unit) for x, y in points], radius // unit
    _require_simple([*pairwise(path)] * 4)
    halves = [(y, isqrt(reach**2 - max(y, -y - 1) ** 2)) for y in range(-reach, reach)]
    covered = Region()
    for x, y in dict.fromkeys(path):
        rows = [(y + down, (x - half, x + half)) for down, half in halves]
        covered |= Region.of([*rows, (y + reach, ())])
    for (x, y), (x2, y2) in pairwise(path):
        if length := isqrt((x2 - x) ** 2 + (y2 - y) ** 2):
            dx, dy = round((y - y2) * reach / length), round((x2 - x) * reach / length)
            corners = (x + dx, y + dy), (x2 + dx, y2 + dy), (x2 - dx, y2 - dy), (x - dx, y - dy)
            covered |= polygon(corners)
    return covered.scaled(unit)
