"""The map on the table, as a game reads it and acts on it. See docs/program/maps.md."""

from collections.abc import Container, Iterator, Sequence
from heapq import heappop, heappush
from math import floor, inf

from attrs import evolve, frozen

from tablee.events.record import GM
from tablee.games.contract.rules import Act, Scene
from tablee.projections.characters import CHARACTERS

from .changes import audience_at, edit_map, open_map, show, shown_id
from .events import MapSwitched
from .grid import Cell, Grid
from .model import Map, Token
from .projections import OPEN_MAPS, TABLETOP, TOKENS
from .region import Point, Region, polygon
from .walls import STOPPING_MOVES, STOPPING_SIGHT, is_inside

SHEET_CELL = 70
"""The side of a blank sheet's cells, in pixels."""
OWN_GRID = "grid"
"""The id of the map that a game's own grid is shown as."""
_MOST_SEARCHED = 3000


@frozen
class Board:
    """Distances are in cells, and places are `(x, y)` in the map's pixels."""

    _map: Map
    tokens: dict[str, Token]
    _whole: bool

    @property
    def id(self) -> str:
        return self._map.id

    @property
    def size(self) -> Point:
        return self._map.width, self._map.height

    @property
    def grid(self) -> Grid:
        return self._map.grid

    def token_of(self, character: str) -> Token | None:
        return next((each for each in self.tokens.values() if each.character == character), None)

    def is_lifted(self, point: Point) -> bool:
        return point in self._map.lifted

    def distance(self, one: Token | Point, other: Token | Point) -> int:
        """As the crow flies, from the nearest cell of a large token. Neighbours are 1 apart."""
        (start, size), (end, other_size) = _placed(one), _placed(other)
        return max(0, floor(self.grid.length(start, end) - (size + other_size) / 2 + 1.5))

    def wall_between(self, one: Token | Point, other: Token | Point, sight: bool = False) -> bool:
        """Whether the line between two centres is stopped. A window stops all but `sight`."""
        kinds = STOPPING_SIGHT if sight else STOPPING_MOVES
        return self._map.walls.between(_placed(one)[0], _placed(other)[0], kinds)

    def is_clear(self, one: Token | Point, other: Token | Point, sight: bool = False) -> bool:
        """Whether the line between two centres is known to be free: of walls, and of fog."""
        start, end = _placed(one)[0], _placed(other)[0]
        if not self._is_ground(end) or self.wall_between(start, end, sight):
            return False
        return self._whole or is_inside(start, end, self._map.lifted)

    def within(self, centre: Token | Point, cells: int, walls: bool = True) -> list[Token]:
        """The tokens that near, less those behind a wall."""
        near = (each for each in self.tokens.values() if self.distance(centre, each) <= cells)
        return [each for each in near if not (walls and self.wall_between(centre, each))]

    def inside(self, corners: Sequence[Point]) -> list[Token]:
        """The tokens whose centres are in a polygon."""
        area = polygon(corners)
        return [each for each in self.tokens.values() if each.point in area]

    def reachable(self, token: Token, steps: int, avoid: Container[Point] = ()) -> dict[Point, int]:
        """Where it can walk, with the steps that each place takes. It never enters `avoid`."""
        cells = [self.grid.cell_at(token.point, token.size)]
        found, seen = {token.point: 0}, {cells[0]: token.point}
        for step in range(1, steps + 1):
            edge, cells = cells, []
            for each in edge:
                for cell, point in self._steps(each, seen[each], token.size, seen):
                    if point not in avoid:
                        seen[cell], found[point] = point, step
                        cells.append(cell)
        del found[token.point]
        return found

    def way(self, token: Token, to: Point, steps: int) -> list[Point]:
        """The places of a shortest walk there. If there is none of so few steps, those of one
        that ends nearer, or none."""
        grid, size = self.grid, token.size
        goal, done, best = grid.cell_at(to, size), set[Cell](), (inf, [token.point])
        pending = [(0, 0.0, grid.cell_at(token.point, size), [token.point])]
        while pending and len(done) < _MOST_SEARCHED // 3:
            _, _, cell, path = heappop(pending)
            if cell in done or (done and not self.is_clear(path[-2], path[-1])):
                continue
            done.add(cell)
            if (gap := grid.length(path[-1], to)) < best[0] or cell == goal:
                best = gap, path
            if cell == goal:
                break
            for each in grid.neighbours(cell) if len(path) <= steps else ():
                if each not in done:
                    across, down, point = (
                        each[0] - goal[0],
                        each[1] - goal[1],
                        grid.centre(each, size),
                    )
                    left = max(abs(across), abs(down), abs(across + down) * grid.is_hex)
                    straight = (point[0] - to[0]) ** 2 + (point[1] - to[1]) ** 2
                    heappush(pending, (len(path) + left, straight, each, [*path, point]))
        return best[1][1:]

    def can_walk(self, token: Token, to: Point) -> bool:
        """Whether there is a way there, however long, short of a search of 3,000 cells."""
        if not self._is_ground(to):
            return False
        is_known = self._whole or is_inside(token.point, to, self._map.lifted)
        if is_known and not self.wall_between(token, to):
            return True
        start = self.grid.cell_at(token.point, token.size)
        seen, pending = {start: token.point}, [(0.0, start)]
        while pending and len(seen) < _MOST_SEARCHED:
            gap, here = heappop(pending)
            if here != start and gap < 1.5 and not self.wall_between(seen[here], to):
                return True
            for cell, point in self._steps(here, seen[here], token.size, seen):
                seen[cell] = point
                heappush(pending, (self.grid.length(point, to), cell))
        return False

    def _is_ground(self, point: Point) -> bool:
        return self._map.holds(point) if self._whole else point in self._map.lifted

    def _steps(
        self, cell: Cell, start: Point, size: int, seen: Container[Cell]
    ) -> Iterator[tuple[Cell, Point]]:
        for each in self.grid.neighbours(cell):
            if each not in seen and self._is_ground(point := self.grid.centre(each, size)):
                is_known = self._whole or is_inside(start, point, self._map.lifted)
                if is_known and not self._map.walls.between(start, point, STOPPING_MOVES):
                    yield each, point


def _placed(thing: Token | Point) -> tuple[Point, int]:
    return (thing.point, thing.size) if isinstance(thing, Token) else (thing, 1)


def board(scene: Scene, whole: bool | None = None) -> Board | None:
    """The map on the table, if there is one: all of it, or the ground, walls and tokens that the
    seat knows of. By default it is whole for a GM."""
    if not (known := scene[TABLETOP].map):
        return None
    tokens = scene[TOKENS].get(known.id, {})
    if scene.is_gm if whole is None else whole:
        return Board(scene[OPEN_MAPS].get(known.id, known), tokens, True)
    seen = {
        id_: each
        for id_, each in tokens.items()
        if each.to is None or (each.to != (GM,) and scene.sees(each.to))
    }
    return Board(known, seen, False)


def put_token(act: Act, character: str, to: Point | None, size: int | None = None) -> None:
    """Put a character's token on the table, move it, or with None take it off. Nothing is checked,
    and undo takes it back."""
    map_ = act[OPEN_MAPS][shown_id(act) or ""]
    hers = (each for each in act[TOKENS][map_.id].items() if each[1].character == character)
    id_, token = next(hers, None) or (act.new_id("t"), Token(0, 0, character=character))
    if to is None:
        edit_map(act, map_, tokens={id_: None})
    else:
        x, y = min(max(0, to[0]), map_.width - 1), min(max(0, to[1]), map_.height - 1)
        edit_map(act, map_, tokens={id_: evolve(token, x=x, y=y, size=size or token.size)})


def sheet(id_: str, columns: int, rows: int, kind: str = "square", fog: bool = False) -> Map:
    width, height = columns * SHEET_CELL, rows * SHEET_CELL
    grid = Grid(kind, SHEET_CELL * 100)
    return Map(
        id_, width, height, grid, lifted=Region() if fog else Region.box(0, 0, width, height)
    )


def own_grid(scene: Scene) -> tuple[Map, dict[str, Token]] | None:
    """The game's own grid as a blank map with its tokens, unless a map is on the table."""
    if scene[TABLETOP].map or not (laid := scene.game.own_grid(scene)):
        return None
    columns, rows, cells = laid
    map_ = evolve(sheet(OWN_GRID, columns, rows), revision=columns * 1000 + rows)
    tokens = {}
    for id_, cell in cells.items():
        token = Token(*map_.grid.centre(cell), scene[CHARACTERS][id_].name, character=id_)
        tokens[id_] = evolve(token, to=audience_at(scene, map_, token))
    return map_, tokens


def lay_sheet(act: Act, columns: int, rows: int) -> None:
    """Put a blank sheet of squares on the table, with no fog. The binder does not list it."""
    open_map(act, laid := sheet(act.new_id("m"), columns, rows), {})
    _switch(act, laid.id)


def clear_table(act: Act) -> None:
    _switch(act, None)


def _switch(act: Act, id_: str | None) -> None:
    act.emit(MapSwitched(id_, shown_id(act)), (GM,))
    show(act, id_)
