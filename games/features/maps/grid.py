"""A map's grid: from pixels to cells and back, and distances in cells.

Floats are only added, multiplied, divided and square-rooted, which gives the same on every machine.
"""

from math import floor, sqrt

from attrs import frozen

from .region import Point

Cell = tuple[int, int]
"""A column and a row. Hexes have axial coordinates."""

KINDS = ("none", "square", "hex_rows", "hex_columns")
_HEIGHT = sqrt(3) / 2
_SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, -1), (-1, 1))
_CORNERS = ((1, 1), (-1, -1))


def _nearest(value: float) -> int:
    return floor(value + 0.5)


@frozen
class Grid:
    """With the kind `none`, nothing snaps, and `size` still gives the scale."""

    kind: str = "none"
    size: int = 7000
    """From one cell's centre to the next, in hundredths of a pixel, as are `x` and `y`."""
    x: int = 0
    y: int = 0
    """The top left corner of the square (0, 0), or the centre of that hex."""
    step: int = 100
    """The length of a cell, in hundredths of `unit`."""
    unit: str = ""

    @property
    def is_hex(self) -> bool:
        return self.kind.startswith("hex")

    def _in_cells(self, dx: float, dy: float) -> tuple[float, float]:
        """A move in pixels, along the grid's two axes."""
        across, down = dx * 100 / self.size, dy * 100 / self.size
        if self.kind == "hex_rows":
            return across - down / _HEIGHT / 2, down / _HEIGHT
        if self.kind == "hex_columns":
            return across / _HEIGHT, down - across / _HEIGHT / 2
        return across, down

    def cell_at(self, point: Point, size: int = 1) -> Cell:
        """The cell under a point or, for a larger token centred there, its top left square."""
        column, row = self._in_cells(point[0] - self.x / 100, point[1] - self.y / 100)
        if not self.is_hex:
            return _nearest(column - size / 2), _nearest(row - size / 2)
        left, top = floor(column), floor(row)

        def gap(cell: Cell) -> float:
            across, down = cell[0] - column, cell[1] - row
            return across * across + across * down + down * down

        return min(((left + a, top + b) for a in (0, 1) for b in (0, 1)), key=gap)

    def centre(self, cell: Cell, size: int = 1) -> Point:
        """Where a token of this size stands, on that cell."""
        column, row = cell
        if self.kind == "hex_rows":
            across, down = column + row / 2, row * _HEIGHT
        elif self.kind == "hex_columns":
            across, down = column * _HEIGHT, row + column / 2
        else:
            across, down = column + size / 2, row + size / 2
        x, y = self.x + across * self.size, self.y + down * self.size
        return _nearest(x / 100), _nearest(y / 100)

    def snap(self, point: Point, size: int = 1) -> Point:
        return point if self.kind == "none" else self.centre(self.cell_at(point, size), size)

    def neighbours(self, cell: Cell) -> list[Cell]:
        steps = _SIDES if self.is_hex else _SIDES + _CORNERS
        return [(cell[0] + across, cell[1] + down) for across, down in steps]

    def length(self, one: Point, other: Point) -> float:
        """In cells. A diagonal step counts as one; with no grid, it is the straight line."""
        across, down = self._in_cells(other[0] - one[0], other[1] - one[1])
        if self.kind == "none":
            return sqrt(across * across + down * down)
        return max(abs(across), abs(down), abs(across + down) * self.is_hex)
