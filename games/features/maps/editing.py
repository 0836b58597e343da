"""The commands for fog, the grid, walls, doors, drawings and pins."""

from collections.abc import Mapping, Sequence
from typing import Any

from attrs import evolve

from tablee.games.contract.commands import GM_AND_PLAYERS, GM_ONLY, Commands
from tablee.games.contract.fields import Choice, Flag, Number, Rows, Text
from tablee.games.contract.refusal import Refusal
from tablee.games.contract.rules import Act

from . import grid, walls
from .board import board
from .changes import change_map, edit_map, owner_of
from .forms import (
    HIDDEN,
    MOST_ROWS,
    X_Y,
    Part,
    as_points,
    coordinates,
    given_parts,
    on_a_map,
    opened,
    path,
    require_on,
)
from .model import LONGEST_SIDE, MOST_MARKS, MOST_WALLS, Change, Map, Mark
from .projections import TABLETOP
from .region import Point, Region, polygon, stroke
from .sight import room as room_around
from .walls import Wall

COLOURS = ("red", "orange", "yellow", "green", "blue", "purple", "white", "black")
_MOST_MARKS_EACH = 50
_ARMS_REACH = 2
"""How many cells from a door a player's token can open it."""
Points = Sequence[Mapping[str, int]]

commands = Commands()


def _area(map_: Map, points: Points, radius: int | None, room: bool, everything: bool) -> Region:
    whole, given = Region.box(0, 0, map_.width, map_.height), as_points(points)
    if everything:
        return whole
    if len(given) < (least := 1 if radius or room else 3):
        raise Refusal("wrong_count", field="points", count=f"{least}–{MOST_ROWS}")
    if not room:
        return (stroke(given, radius) if radius else polygon(given)) & whole
    if found := room_around(map_.walls, map_.width, map_.height, require_on(map_, given[0])):
        return found
    raise Refusal("on_a_wall")


_AREA = on_a_map(
    path(1, optional=True),
    Number("radius", 1, 4000, optional=True),
    *map(Flag, ("room", "everything")),
)


@commands.add("lift_fog", GM_ONLY, "past", _AREA)
def lift_fog(act: Act, map: str, **area: Any) -> None:
    edit_map(act, map_ := opened(act, map), Change(lifted=_area(map_, **area)))


@commands.add("drop_fog", GM_ONLY, "past", _AREA)
def drop_fog(act: Act, map: str, **area: Any) -> None:
    edit_map(act, map_ := opened(act, map), Change(covered=_area(map_, **area)))


@commands.add("set_sight", GM_ONLY, "past", on_a_map(Number("cells", 0, 1000)))
def set_sight(act: Act, map: str, cells: int) -> None:
    edit_map(act, opened(act, map), Change(sight=cells))


GRID_FIELDS = (
    Choice("kind", grid.KINDS),
    Number("size", 400, 100 * LONGEST_SIDE),
    *(Number(name, -100 * LONGEST_SIDE, 100 * LONGEST_SIDE, default=0) for name in "xy"),
    Number("step", 1, 10**8, default=100),
    Part("unit", 20, default="", optional=True),
)
_GRID_PARTS = (evolve(each, default=None, optional=True) for each in GRID_FIELDS)


@commands.add("set_grid", GM_ONLY, "past", on_a_map(*_GRID_PARTS))
def set_grid(act: Act, map: str, **parts: Any) -> None:
    edit_map(act, map_ := opened(act, map), Change(grid=evolve(map_.grid, **given_parts(parts))))


_ENDS = coordinates("x", "y", "x2", "y2")
_WALLS = Rows("walls", (*_ENDS, Choice("kind", walls.KINDS, optional=True)), 1, MOST_ROWS)


@commands.add("set_walls", GM_ONLY, "past", on_a_map(_WALLS))
def set_walls(act: Act, map: str, **given: Sequence[Mapping[str, Any]]) -> None:
    map_, kinds = opened(act, map), {}
    for row in given["walls"]:
        one, other = (row["x"], row["y"]), (row["x2"], row["y2"])
        if one != other:
            kinds[walls.wall(one, other, "")[:4]] = row["kind"] or ""
    for ends in [ends for ends, kind in kinds.items() if kind not in ("", "wall")]:
        kinds |= walls.cut_for(ends, map_.walls.kinds | kinds)
    lines = tuple((*ends, kind) for ends, kind in kinds.items())
    if len(map_.walls.changed(lines).lines) > MOST_WALLS:
        raise Refusal("too_many", most=MOST_WALLS)
    edit_map(act, map_, Change(walls=lines))


def _middle(door: Wall) -> Point:
    return (door[0] + door[2]) // 2, (door[1] + door[3]) // 2


def _nearest(map_: Map, point: Point, kinds: Sequence[str]) -> Wall:
    doors = [each for each in map_.walls.lines if each[4] in kinds]
    door = min(doors, key=lambda each: walls.gap(each, point), default=None)
    if door is None or walls.gap(door, point) > map_.grid.size / 100:
        raise Refusal("no_door_there")
    return door


def _within_reach(act: Act, point: Point) -> Point:
    """A point of the door that a player means, among those that she knows."""
    known, seen = act[TABLETOP].map, board(act)
    assert known and seen
    door = _nearest(known, point, ("door", "open"))
    for token in seen.tokens.values():
        reach = (_ARMS_REACH + (token.size - 1) / 2) * known.grid.size / 100
        if owner_of(act, token) == act.seat.id and walls.gap(door, token.point) <= reach:
            return _middle(door)
    raise Refusal("door_too_far")


@commands.add("use_door", GM_AND_PLAYERS, "past", on_a_map(*X_Y, Flag("open")))
def use_door(act: Act, map: str, x: int, y: int, open: bool) -> None:
    map_ = opened(act, map)
    if act.is_gm:
        door = _nearest(map_, (x, y), walls.DOORS)
    else:
        door = _nearest(map_, _within_reach(act, (x, y)), ("door", "open", "locked"))
    if (door[4] == "open") == open:
        raise Refusal("door_so_already")
    if door[4] == "locked" and not act.is_gm:
        raise Refusal("door_locked")
    change_map(act, map_, Change(walls=((*door[:4], "open" if open else "door"),)))


def _mark(act: Act, map_: Map, marks: dict[str, Mark | None]) -> None:
    """What a player draws takes no step of undo: she erases it herself."""
    added = sum(id_ not in map_.marks for id_ in marks)
    seat, most = (None, MOST_MARKS) if act.is_gm else (act.seat.id, _MOST_MARKS_EACH)
    if added and added + sum(each.seat == seat for each in map_.marks.values()) > most:
        raise Refusal("too_many", most=most)
    if act.is_gm:
        edit_map(act, map_, Change(marks=marks))
    else:
        change_map(act, map_, Change(marks=marks))


_DRAW = on_a_map(path(2), Choice("colour", COLOURS, default="red"), Flag("filled"), Flag("hidden"))


@commands.add("draw_on_map", GM_AND_PLAYERS, "past", _DRAW)
def draw_on_map(
    act: Act, map: str, points: Points, colour: str, filled: bool, hidden: bool
) -> None:
    mark = Mark("area" if filled else "line", as_points(points), colour)
    mark = evolve(mark, hidden=hidden) if act.is_gm else evolve(mark, seat=act.seat.id)
    _mark(act, opened(act, map), {act.new_id("d"): mark})


PIN_TEXT = Part("text", 80, optional=True)
_PIN = on_a_map(
    Text("pin", 40, optional=True),
    *coordinates("x", "y", optional=True),
    PIN_TEXT,
    Part("entry", 40, optional=True),
    HIDDEN,
)


@commands.add("set_pin", GM_ONLY, "past", _PIN)
def set_pin(
    act: Act,
    map: str,
    pin: str,
    x: int | None,
    y: int | None,
    text: str | None,
    entry: str | None,
    hidden: bool | None,
) -> None:
    map_ = opened(act, map)
    mark = map_.marks.get(pin) if pin else Mark("pin", (), "", hidden=True)
    if mark is None or mark.kind != "pin":
        raise Refusal("unknown_mark")
    if x is not None and y is not None:
        mark = evolve(mark, points=(require_on(map_, (x, y)),))
    elif not pin or x is not None or y is not None:
        raise Refusal("missing_argument", field="x" if x is None else "y")
    mark = evolve(mark, **given_parts({"text": text, "entry": entry, "hidden": hidden}))
    _mark(act, map_, {pin or act.new_id("d"): evolve(mark, entry=mark.entry or None)})


@commands.add("erase_marks", GM_AND_PLAYERS, "past", on_a_map(Text("mark", 40, optional=True)))
def erase_marks(act: Act, map: str, mark: str) -> None:
    """Erase one drawing or pin or, with none named, all the drawings that the seat may erase."""
    map_ = opened(act, map)
    hers = {id_: each for id_, each in map_.marks.items() if act.is_gm or each.seat == act.seat.id}
    ids = [id_ for id_, each in hers.items() if id_ == mark or (not mark and each.kind != "pin")]
    if not ids:
        raise Refusal("unknown_mark")
    _mark(act, map_, dict.fromkeys(ids))
