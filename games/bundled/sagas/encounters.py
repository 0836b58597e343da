"""What the GM can prepare in the binder: a grid, walls, and creatures with powers and squares."""

import re
from collections.abc import Iterator
from typing import Any

from tablee import games as t

from . import creatures
from .grid import LONGEST_SIDE
from .projections import GRID
from .sheets import MOST_POWERS, power_fields


def _band(scene: t.Scene) -> tuple[str, t.Form]:
    """The command that makes creatures just now, and its form."""
    for form in creatures.band_forms(scene, needed=True):
        return "sagas.make_creatures", form
    return "sagas.add_creatures", next(creatures.band_forms(scene, needed=False))


def _band_fields(scene: t.Scene) -> list[t.Field]:
    # A power's characteristics are typed, since no sheet in play may have them yet.
    power = tuple(
        t.Text(each.name, 20, optional=True) if each.name in ("characteristic", "against") else each
        for each in power_fields({}, {})
    )
    powers = t.Rows("powers", power, 0, MOST_POWERS - 1, optional=True)
    return [*_band(scene)[1].fields, powers, t.Text("squares", 100, optional=True)]


def _bring_on(scene: t.Scene, args: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    powers, squares, before = args.pop("powers"), args.pop("squares"), scene[t.CHARACTERS]
    yield _band(scene)[0], args
    band = [each for each in scene[t.CHARACTERS] if each not in before]
    for power in powers:
        typed = {name: power[name].upper() or None for name in ("characteristic", "against")}
        yield "sagas.arm_creatures", power | typed | {"creatures": band}
    if scene[GRID].columns or t.board(scene):
        for who, square in zip(band, re.findall(r"\w+", squares.upper()), strict=False):
            yield "sagas.place", {"who": who, "square": square}


_WALL = (
    *(t.Number(name, 0, LONGEST_SIDE) for name in ("x", "y", "x2", "y2")),
    t.Choice("kind", ("wall", "door", "locked", "secret", "window"), default="wall"),
)
_WALLS = (t.Rows("walls", _WALL, 0, 100, optional=True),)
"""Their ends are counted in squares, from the top left corner."""


def _make_map(scene: t.Scene, args: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    yield "sagas.make_map", {}
    if args["walls"] and (board := t.board(scene)):
        side = board.grid.size // 100
        walls = [
            {name: value if name == "kind" else value * side for name, value in each.items()}
            for each in args["walls"]
        ]
        yield "set_walls", {"map": board.id, "walls": walls}


PREPARABLE = (
    t.Preparable("sagas.add_creatures", ("encounter", "character"), _band_fields, _bring_on),
    t.Preparable("sagas.lay_grid", ("encounter",)),
    t.Preparable("sagas.make_map", ("encounter",), lambda _: _WALLS, _make_map),
)
