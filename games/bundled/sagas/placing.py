"""The GM's commands that put characters on the map: one on a square, or all who are missing."""

import re
from collections.abc import Iterator

from attrs import evolve

from tablee import games as t

from . import grid
from .characters import camp_of, names, standing
from .events import GridRemoved
from .projections import GRID
from .terrain import Place, Stride, cells_in, in_view

_SQUARE = t.Text("square", 5, examples=("A2", "B3", "C1", "D4"))
_SAMPLES = 40
"""How many places, along each side of a map, are tried for lifted ground."""

commands = t.Commands()


def _place_forms(scene: t.Scene) -> Iterator[t.Form]:
    if t.board(scene, whole=True):
        if everyone := names(scene.characters()):
            yield t.Form([t.Choice("who", everyone), _SQUARE])
    elif scene[GRID].squares:
        squares = t.Choice("square", {square: square for square in grid.all_squares(scene)})
        yield t.Form([t.Choice("who", names(scene.characters())), squares])


@commands.add("sagas.place", t.GM_ONLY, "play", _place_forms)
def place(act: t.Act, who: str, square: str) -> None:
    if not (board := t.board(act)):
        grid.place(act, who, square)
        return
    if not re.fullmatch("[A-Z][1-9][0-9]*", square.upper()):
        raise t.Refusal("bad_argument", field="square")
    token, squares = board.token_of(who), evolve(board.grid, kind="square")
    size = token.size if token else 1
    x, y = board.grid.snap(squares.centre(grid.cell_of(square.upper()), size), size)
    if not (0 <= x < board.size[0] and 0 <= y < board.size[1]):
        raise t.Refusal("off_the_map")
    t.put_token(act, who, (x, y))


def _missing_forms(scene: t.Scene, *, needed: bool) -> Iterator[t.Form]:
    if not (board := t.board(scene, whole=True)):
        return
    placed = {each.character for each in board.tokens.values()}
    missing = names(each for each in standing(scene) if each.id not in placed)
    # Play waits only where others stand already: the map may be that of a whole country.
    fighters = [each for each in missing if camp_of(scene, each) != "bystander"]
    if missing and needed == bool(fighters and in_view(board)):
        yield t.Form([t.Choices("characters", missing, least=1, default=fighters or list(missing))])


def _meeting_point(act: t.Act, board: t.Board) -> Place:
    """Where an ally stands, or else the lifted ground nearest to the middle."""
    for character, token in in_view(board).items():
        if camp_of(act, character) == "ally":
            return token.point
    (width, height), steps = board.size, range(_SAMPLES)
    middle = board.grid.snap((width // 2, height // 2))
    spread = ((width * x // _SAMPLES, height * y // _SAMPLES) for x in steps for y in steps)
    lifted = filter(board.is_lifted, map(board.grid.snap, spread))
    return min(lifted, key=lambda each: board.grid.length(each, middle), default=middle)


@commands.add("sagas.line_up", t.GM_ONLY, "table", lambda at: _missing_forms(at, needed=False))
@commands.add("sagas.deploy", t.GM_ONLY, "play", lambda at: _missing_forms(at, needed=True))
def _deploy(act: t.Act, characters: tuple[str, ...]) -> None:
    """Allies gather in one spot, and the others stand a move away from it."""
    known = t.board(act, whole=False)
    assert known is not None
    start, cells = t.Token(*_meeting_point(act, known)), cells_in(act, "near")
    ground = t.board(act, whole=not known.is_lifted(start.point)) or known
    nearest_first = [start.point, *ground.reachable(start, cells)]
    for character in characters:
        stride = Stride(t.board(act) or known, start, cells, ())
        places = nearest_first[:: 1 if camp_of(act, character) == "ally" else -1]
        free = (each for each in places if not stride.why_not_land(each))
        t.put_token(act, character, next(free, start.point))
        if len(nearest_first) > 1 and (token := (t.board(act) or known).token_of(character)):
            # An unseen token takes no room, and should still have a square of its own.
            nearest_first = [each for each in nearest_first if each != token.point]


@commands.add(
    "sagas.make_map",
    t.GM_ONLY,
    "table",
    lambda at: [t.Form()] * bool(at[GRID].columns and not t.board(at, whole=True)),
)
def make_map(act: t.Act) -> None:
    """Replace the grid by a blank map, which can take walls, fog and drawings."""
    laid = act[GRID]
    act.emit(GridRemoved())
    t.lay_sheet(act, laid.columns, laid.rows)
    for character, square in laid.squares.items():
        t.put_token(act, character, grid.centre_of(square))
