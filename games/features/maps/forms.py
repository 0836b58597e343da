"""What the commands of maps share. A form lists no map or token, so a move changes no offer."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from attrs import frozen

from tablee.games.contract.fields import Field, Flag, Number, Rows, Text
from tablee.games.contract.forms import Form
from tablee.games.contract.memos import memoized
from tablee.games.contract.refusal import Refusal
from tablee.games.contract.rules import Scene

from .changes import shown_id
from .model import LONGEST_SIDE, Map
from .projections import OPEN_MAPS, TABLETOP
from .region import Point

MAP = Text("map", 40)
MOST_ROWS = 256
"""What one message can hold in a list."""


@frozen
class Part(Text):
    """A text that is None when it is left out, and so can be emptied."""

    def empty(self) -> Any:
        return None


HIDDEN = Flag("hidden", default=None, optional=True)


def given_parts(parts: Mapping[str, Any]) -> dict[str, Any]:
    """An edit names only what it changes, since its sender may not yet have seen the last one."""
    return {name: part for name, part in parts.items() if part is not None}


def coordinates(*names: str, optional: bool = False) -> tuple[Field, ...]:
    return tuple(Number(name, -LONGEST_SIDE, 2 * LONGEST_SIDE, optional=optional) for name in names)


X_Y = coordinates("x", "y")


def path(least: int, optional: bool = False) -> Rows:
    return Rows("points", X_Y, least, MOST_ROWS, optional=optional)


def as_points(rows: Iterable[Mapping[str, int]]) -> tuple[Point, ...]:
    return tuple((each["x"], each["y"]) for each in rows)


def on_a_map(*fields: Field) -> Callable[[Scene], list[Form]]:
    """The form of a command that is offered while the seat has a map."""
    forms = [Form((MAP, *fields))]
    return lambda scene: forms if has_map(scene) else []


@memoized
def has_map(scene: Scene) -> bool:
    return bool(scene[OPEN_MAPS] if scene.is_gm else scene[TABLETOP].map)


def opened(scene: Scene, id_: str) -> Map:
    """A player is told nothing of any map but the one on the table."""
    if not scene.is_gm and id_ != shown_id(scene):
        raise Refusal("unknown_map")
    if id_ not in scene[OPEN_MAPS]:
        raise Refusal("map_not_open")
    return scene[OPEN_MAPS][id_]


def require_on(map_: Map, point: Point) -> Point:
    if not map_.holds(point):
        raise Refusal("off_the_map")
    return point
