"""The grid, where there is one. Squares are named like `C4`, and a diagonal step counts as one.

What a character may do never depends on a square that her player cannot see.
"""

from collections.abc import Iterator
from string import ascii_uppercase

from tablee import games as t

from .characters import fears, is_hero, is_visible, names, square_audience
from .events import GridLaid, GridRemoved, Placed
from .model import Range
from .projections import GRID, SHEETS

LONGEST_SIDE = 16
REACHES = {"contact": 1, "very_near": 2, "near": 6}

commands = t.Commands()


def all_squares(scene: t.Scene) -> list[str]:
    grid = scene[GRID]
    columns = ascii_uppercase[: grid.columns]
    return [f"{column}{row + 1}" for column in columns for row in range(grid.rows)]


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
    """Log her square again, for the seats that may now know it."""
    if square := act[GRID].squares.get(character):
        put(act, character, square)


def place_newcomers(act: t.Act) -> None:
    """Heroes line up from the left and creatures from the right, until the GM moves them."""
    if not act[GRID].columns:
        return
    for character in [each for each in act[SHEETS] if each not in act[GRID].squares]:
        squares = all_squares(act)[:: 1 if is_hero(act, character) else -1]
        secret = not is_visible(act, character) and not is_hero(act, character)
        taken = set(act[GRID].squares.values()) if secret else _visibly_taken(act)
        put(act, character, next((each for each in squares if each not in taken), squares[0]))


_SIZE = t.Form(
    [t.Number("columns", 4, LONGEST_SIDE, default=10), t.Number("rows", 4, LONGEST_SIDE, default=6)]
)


@commands.add("sagas.lay_grid", t.GM_ONLY, "table", _SIZE)
def lay_grid(act: t.Act, columns: int, rows: int) -> None:
    act.emit(GridLaid(columns, rows))


@commands.add(
    "sagas.remove_grid", t.GM_ONLY, "table", lambda at: [t.Form()] * bool(at[GRID].columns)
)
def remove_grid(act: t.Act) -> None:
    act.emit(GridRemoved())


def _place_forms(scene: t.Scene) -> Iterator[t.Form]:
    if scene[GRID].squares:
        squares = t.Choice("square", {square: square for square in all_squares(scene)})
        yield t.Form([t.Choice("who", names(scene.characters())), squares])


@commands.add("sagas.place", t.GM_ONLY, "play", _place_forms)
def place(act: t.Act, who: str, square: str) -> None:
    put(act, who, square)
