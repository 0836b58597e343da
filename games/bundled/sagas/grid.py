"""The plain grid, where there is one and no map. Squares are named like `C4`, and a diagonal step
counts as one.

What a character may do never depends on a square that her player cannot see.
"""

from collections.abc import Iterator
from functools import partial
from string import ascii_uppercase

from tablee import games as t

from .characters import camp_of, fears, is_hero, is_visible, square_audience
from .events import GridLaid, GridRemoved, Placed
from .model import Range
from .projections import GRID, SHEETS
from .terrain import Place

LONGEST_SIDE = 16
REACHES = {"contact": 1, "very_near": 2, "near": 6}
_SHEET = t.Grid("square")
"""That of the blank map that the grid is drawn as."""

commands = t.Commands()


def all_squares(scene: t.Scene) -> list[str]:
    grid = scene[GRID]
    columns = ascii_uppercase[: grid.columns]
    return [f"{column}{row + 1}" for column in columns for row in range(grid.rows)]


def cell_of(square: str) -> tuple[int, int]:
    return ord(square[0]) - ord("A"), int(square[1:]) - 1


def centre_of(square: str) -> Place:
    return _SHEET.centre(cell_of(square))


def square_at(place: Place) -> str:
    column, row = _SHEET.cell_at(place)
    return f"{ascii_uppercase[column]}{row + 1}"


def distance(one: str, other: str) -> int:
    return max(abs(ord(one[0]) - ord(other[0])), abs(int(one[1:]) - int(other[1:])))


def is_within(scene: t.Scene, one: str, other: str, band: Range) -> bool:
    """Whether two characters are in range. Always true with no grid: the table judges."""
    squares = scene[GRID].squares
    if band == "far" or one not in squares or other not in squares:
        return True
    return distance(squares[one], squares[other]) <= int(scene.option(f"sagas.{band}"))


def allowed_by_fear(scene: t.Scene, character: str, destinations: list[str]) -> list[str]:
    """Those of the squares that are no closer to anyone she fears."""
    squares = scene[GRID].squares
    feared = [squares[each.source] for each in fears(scene, character) if each.source]
    here = squares[character]
    return [
        square
        for square in destinations
        if all(distance(square, source) >= distance(here, source) for source in feared)
    ]


def _visibly_taken(scene: t.Scene) -> set[str]:
    return {square for each, square in scene[GRID].squares.items() if is_visible(scene, each)}


def reachable(scene: t.Scene, character: str, band: Range) -> list[str]:
    here, reach = scene[GRID].squares[character], scene.option(f"sagas.{band}")
    taken = _visibly_taken(scene)
    near = [square for square in all_squares(scene) if 0 < distance(here, square) <= reach]
    return allowed_by_fear(scene, character, [square for square in near if square not in taken])


def put(act: t.Act, character: str, square: str) -> None:
    act.emit(Placed(character, square), square_audience(act, character))


def tell_square(act: t.Act, character: str) -> None:
    """Log her square again, for the seats that may now know it.

    If she comes into sight on someone's square, she moves to the nearest free one.
    """
    if not (square := act[GRID].squares.get(character)):
        return
    if _in_the_way(act, character, square):
        taken = _visibly_taken(act)
        free = (each for each in all_squares(act) if each not in taken)
        square = min(free, key=partial(distance, square), default=square)
    put(act, character, square)


def _in_the_way(scene: t.Scene, character: str, square: str) -> str | None:
    """Who else is seen on the square, if she is in sight too. The unseen can share one."""
    if scene.version("sagas") < 2 or not is_visible(scene, character):
        return None
    there = (each for each, at in scene[GRID].squares.items() if at == square and each != character)
    return next((each for each in there if is_visible(scene, each)), None)


def keep_up(act: t.Act, event: t.Event) -> None:
    """Give newcomers a square or, once play goes on over a map, put the grid away."""
    if not act[GRID].columns:
        return
    if not t.board(act):
        _place_newcomers(act)
    elif event.TYPE.startswith("sagas."):
        # Showing a map is no step of undo, so it cannot remove the grid itself.
        act.emit(GridRemoved())


def _place_newcomers(act: t.Act) -> None:
    """Heroes and their allies line up from the left, and the others from the right."""
    for character in [each for each in act[SHEETS] if each not in act[GRID].squares]:
        squares = all_squares(act)[:: 1 if camp_of(act, character) == "ally" else -1]
        secret = not is_visible(act, character) and not is_hero(act, character)
        taken = set(act[GRID].squares.values()) if secret else _visibly_taken(act)
        put(act, character, next((each for each in squares if each not in taken), squares[0]))


_SIZE = (
    t.Number("columns", 4, LONGEST_SIDE, default=10, examples=(10, 12)),
    t.Number("rows", 4, LONGEST_SIDE, default=6, examples=(6, 8)),
)
_SQUARES_LOST = (t.Caution("sagas.squares_lost"),)
_MOST_TO_FIT = 60
"""A grid of the default size is never refused, however large the cast."""


def _lay_forms(scene: t.Scene) -> Iterator[t.Form]:
    yield t.Form(_SIZE, cautions=_SQUARES_LOST if scene[GRID].columns else ())


@commands.add("sagas.lay_grid", t.GM_ONLY, "table", _lay_forms)
def lay_grid(act: t.Act, columns: int, rows: int) -> None:
    cast = len(act[SHEETS])
    if columns * rows < min(cast, _MOST_TO_FIT) and act.version("sagas") >= 2:
        raise t.Refusal("grid_too_small", count=cast)
    if t.board(act):
        t.clear_table(act)
    act.emit(GridLaid(columns, rows))


@commands.add(
    "sagas.remove_grid",
    t.GM_ONLY,
    "table",
    lambda at: [t.Form(cautions=_SQUARES_LOST)] * bool(at[GRID].columns),
)
def remove_grid(act: t.Act) -> None:
    act.emit(GridRemoved())


def place(act: t.Act, who: str, square: str) -> None:
    """Put a character on a square. If another is seen there, the two change places."""
    if other := _in_the_way(act, who, square):
        put(act, other, act[GRID].squares[who])
    put(act, who, square)
