"""Bringing maps, opening them, and putting one on the table. Undo leaves all this standing.

A map is also an entry of the binder, under the same id, which gives it a title, a folder and notes.
"""

from collections.abc import Callable, Mapping
from typing import Any

from attrs import Factory, evolve, frozen

from tablee.events.record import GM
from tablee.games.contract.commands import GM_ONLY, Commands
from tablee.games.contract.fields import Choice, Field, Flag, Number, Text
from tablee.games.contract.forms import Form
from tablee.games.contract.refusal import Refusal
from tablee.games.contract.rules import Act, Recall, Scene
from tablee.games.features.binder import writing
from tablee.games.features.binder.events import EntryWritten

from . import changes, grid
from .board import sheet
from .events import MapAdded
from .forms import MAP
from .model import Map, Token
from .projections import OPEN_MAPS, SHELF, TABLETOP, Shelf, whole_map
from .tokens import match_characters

MOST_MAPS = 1000
_LONGEST_SHEET = 200

commands = Commands()


@frozen
class NewMap:
    """A map that the server has read from a file. It names a blob, so no message can hold one."""

    map: Map
    tokens: dict[str, Token] = Factory(dict)

    def added(self, id_: str, find: Callable[[str], str | None]) -> MapAdded:
        """For one that comes in an adventure, whose pins name their entries as links do."""
        given = self.map.marks.items()
        marks = {key: evolve(each, entry=each.entry and find(each.entry)) for key, each in given}
        return MapAdded(evolve(self.map, id=id_, marks=marks), self.tokens)


@frozen
class _NewMap(Field):
    KIND = "map"

    def check(self, value: Any) -> NewMap:
        if not isinstance(value, NewMap):
            raise self._wrong()
        return value


ENTRY = Text("title", 200), Text("folder", 400, optional=True)
_SHELF_ALONE = Recall(lambda *_: (), SHELF)


@commands.add("add_map", GM_ONLY, "past", Form([*ENTRY, _NewMap("file")]), recalls=_SHELF_ALONE)
def add_map(act: Act, title: str, folder: str, file: NewMap) -> None:
    if act.model and len(act.model.saved) >= MOST_MAPS:
        raise Refusal("too_many", most=MOST_MAPS)
    map_ = evolve(file.map, id=act.new_id("m"))
    changes.open_map(act, map_, file.tokens)
    # The entry comes last, since the table's archive withholds it.
    path = "/".join(filter(None, map(str.strip, folder.split("/"))))
    act.emit(EntryWritten(map_.id, writing.MAP, title, path), (GM,))


_BLANK = Form(
    [
        *ENTRY,
        Number("columns", 1, _LONGEST_SHEET, default=30),
        Number("rows", 1, _LONGEST_SHEET, default=20),
        Choice("grid", grid.KINDS, default="square"),
        Flag("fog"),
    ]
)


@commands.add("add_blank_map", GM_ONLY, "past", _BLANK, recalls=_SHELF_ALONE)
def add_blank_map(
    act: Act, title: str, folder: str, columns: int, rows: int, grid: str, fog: bool
) -> None:
    add_map(act, title, folder, NewMap(sheet("", columns, rows, grid, fog)))


def _latest_saved(scene: Scene, args: Mapping[str, Any], shelf: Shelf) -> list[int]:
    return [] if args["map"] in scene[OPEN_MAPS] else shelf.saved.get(args["map"], [])[-1:]


_SAVED = Recall(_latest_saved, SHELF)


def _open(act: Act, id_: str) -> None:
    if not (saved := act.past and whole_map(act.past[0])):
        raise Refusal("unknown_map")
    changes.open_map(act, saved.map, saved.tokens)


@commands.add("open_map", GM_ONLY, "past", Form([MAP]), recalls=_SAVED)
def open_map(act: Act, map: str) -> None:
    if map in act[OPEN_MAPS]:
        raise Refusal("map_open_already")
    _open(act, map)


@commands.add("show_map", GM_ONLY, "past", Form([MAP]), recalls=_SAVED)
def show_map(act: Act, map: str) -> None:
    if map not in act[OPEN_MAPS]:
        _open(act, map)
    changes.change_map(act, act[OPEN_MAPS][map], tokens=match_characters(act, map))
    changes.show(act, map)
    changes.look_around(act, act[OPEN_MAPS][map])


@commands.add("hide_map", GM_ONLY, "past", lambda at: [Form()] if at[TABLETOP].map else [])
def hide_map(act: Act) -> None:
    changes.show(act, None)
