"""Who is in range of whom: on the map, or else on the grid. With neither, the table judges."""

from collections.abc import Callable

from tablee import games as t

from . import grid, terrain
from .model import Range
from .projections import GRID


def in_range(scene: t.Scene, user: str, band: Range) -> Callable[[str], bool]:
    if board := terrain.board_for(scene, user):
        return terrain.in_range(scene, board, user, band)
    return lambda other: grid.is_within(scene, user, other, band)


def has_places(scene: t.Scene) -> bool:
    """Whether the table sees where anyone stands."""
    board = t.board(scene, whole=False)
    return bool(terrain.in_view(board) if board else scene[GRID].columns)


def around(scene: t.Scene, centre: str, cells: int, among: list[str]) -> list[str]:
    """Those of the visible characters listed who are in an area."""
    if board := t.board(scene, whole=False):
        return terrain.around(board, centre, cells, among)
    squares = scene[GRID].squares
    return [each for each in among if grid.distance(squares[centre], squares[each]) <= cells]
