"""A map in an adventure: a JSON file with all that the GM prepared on it, beside its picture."""

from collections.abc import Callable, Iterable
from secrets import token_hex
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from tablee.events.serialize import to_plain
from tablee.games import Form, Grid, Refusal, Text, Token
from tablee.games.features.maps import editing, model, walls
from tablee.games.features.maps.model import LONGEST_SIDE, Map, Mark
from tablee.games.features.maps.region import Region
from tablee.games.features.maps.shelf import NewMap
from tablee.games.features.maps.tokens import LARGEST
from tablee.server.transfer.decoding import decoded

T = TypeVar("T")

ENDING = ".map.json"
UNIVERSAL_VTT = (".dd2vtt", ".uvtt", ".df2vtt")
LARGEST_LAYOUT = 4 * 2**20

_Place = Annotated[int, Meta(ge=-LONGEST_SIDE, le=2 * LONGEST_SIDE)]
_Side = Annotated[int, Meta(ge=1, le=LONGEST_SIDE)]
_Wall = tuple[_Place, _Place, _Place, _Place, str]
_NAME = Text("name", 80)


class _Token(Struct):
    x: _Place
    y: _Place
    name: str
    size: Annotated[int, Meta(ge=1, le=LARGEST)] = 1
    hidden: bool = False


class _Mark(Struct):
    kind: Literal["line", "area", "pin"]
    points: Annotated[list[tuple[_Place, _Place]], Meta(min_length=1, max_length=256)]
    colour: str = ""
    text: str = ""
    entry: str | None = None
    """As a link would name it."""
    hidden: bool = False


class Layout(Struct):
    picture: str | None = None
    width: _Side | None = None
    height: _Side | None = None
    """Of a blank sheet. A picture gives its own."""
    grid: dict[str, Any] | None = None
    sight: Annotated[int, Meta(ge=0, le=1000)] = 0
    fog: bool = True
    walls: Annotated[list[_Wall], Meta(max_length=model.MOST_WALLS)] = []
    tokens: Annotated[list[_Token], Meta(max_length=model.MOST_TOKENS)] = []
    marks: Annotated[list[_Mark], Meta(max_length=model.MOST_MARKS)] = []


def parsed(content: bytes) -> Layout:
    try:
        return msgspec.json.decode(decoded(content), type=Layout, strict=False)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal("map_file_part", part=str(error)[:200]) from error


def laid_out(layout: Layout, pictured: Map | None) -> NewMap:
    """The map, from its picture if it has one. Its pins still name their entries as links do."""
    if not (pictured or (layout.width and layout.height)):
        raise Refusal("map_file_part", part="picture")
    base = pictured or Map("", layout.width or 0, layout.height or 0)
    if any(each[4] not in walls.KINDS for each in layout.walls):
        raise Refusal("map_file_part", part="walls")
    if not all(base.holds((each.x, each.y)) for each in layout.tokens):
        raise Refusal("map_file_part", part="tokens")
    change = model.Change(
        lifted=Region() if layout.fog else Region.box(0, 0, base.width, base.height),
        walls=tuple(walls.wall(x[:2], x[2:4], x[4]) for x in layout.walls if x[:2] != x[2:4]),
        marks=_with_ids("d", map(_mark, layout.marks)),
        grid=Grid(**Form(editing.GRID_FIELDS).read(layout.grid)) if layout.grid else None,
        sight=layout.sight,
    )
    tokens = (Token(x.x, x.y, _NAME.check(x.name), x.size, hidden=x.hidden) for x in layout.tokens)
    return NewMap(base.changed(change), _with_ids("t", tokens))


def _with_ids(prefix: str, things: Iterable[T]) -> dict[str, T]:
    """The ids are random: numbers in order would tell players how many they have not found."""
    return {prefix + token_hex(8): each for each in things}


def _mark(it: _Mark) -> Mark:
    colour = "" if it.kind == "pin" else it.colour if it.colour in editing.COLOURS else "red"
    text = editing.PIN_TEXT.check(it.text)
    return Mark(it.kind, tuple(it.points), colour, text, it.entry, None, it.hidden)


def dumped(
    map_: Map, tokens: Iterable[Token], picture: str | None, link: Callable[[str], str | None]
) -> bytes:
    """It holds no history: the fog is back unless all was lifted, and no player's drawing."""
    layout = Layout(
        picture,
        map_.width,
        map_.height,
        to_plain(map_.grid),
        map_.sight,
        map_.lifted != Region.box(0, 0, map_.width, map_.height),
        list(map_.walls.lines),
        [_Token(each.x, each.y, each.name, each.size, each.hidden) for each in tokens],
        [
            _Mark(x.kind, list(x.points), x.colour, x.text, x.entry and link(x.entry), x.hidden)  # type: ignore[arg-type]
            for x in map_.marks.values()
            if not x.seat
        ],
    )
    return msgspec.json.encode(layout)
