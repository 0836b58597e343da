"""Placing and moving tokens, and giving prepared ones to the characters they were meant for."""

from collections.abc import Iterable, Iterator
from typing import Any

from attrs import evolve

from tablee.games.contract.commands import GM_AND_PLAYERS, GM_ONLY, Commands
from tablee.games.contract.fields import Flag, Number, Text
from tablee.games.contract.forms import Form
from tablee.games.contract.names import likeness
from tablee.games.contract.refusal import Refusal
from tablee.games.contract.rules import Act, Given, Scene
from tablee.projections.actions import TURNS
from tablee.projections.characters import CHARACTERS, Character
from tablee.projections.table import TABLE

from .board import OWN_GRID, board, own_grid
from .changes import change_map, edit_map, owner_of, shown_id
from .forms import HIDDEN, MAP, X_Y, Part, given_parts, has_map, on_a_map, opened, require_on
from .model import MOST_TOKENS, Map, Token
from .projections import OPEN_MAPS, TOKENS
from .region import Point, Region

LARGEST = 12

commands = Commands()

_TOKEN = Text("token", 40)
_NAME, _SEAT = Part("name", 80, optional=True), Part("seat", 40, optional=True)
_CHARACTER = Part("character", 40, optional=True)
_SIZE = Number("size", 1, LARGEST, optional=True)
_FREE = Flag("free")


def map_to_move_on(scene: Scene, id_: str) -> Map:
    """An open map, or the game's own grid, which takes no other change."""
    laid = own_grid(scene) if id_ == OWN_GRID else None
    return laid[0] if laid else opened(scene, id_)


def movable(scene: Scene, map_: str, id_: str) -> Token:
    """A token that the seat cannot see is refused as if there were none."""
    laid = own_grid(scene) if map_ == OWN_GRID else None
    token = (laid[1] if laid else scene[TOKENS].get(map_, {})).get(id_)
    if token is None or not scene.sees(token.to):
        raise Refusal("unknown_token")
    if not scene.is_gm and owner_of(scene, token) != scene.seat.id:
        raise Refusal("not_your_token")
    return token


def _landing(map_: Map, point: Point, size: int, free: bool = False) -> Point:
    """A cell cut by the map's edge may have its centre outside, and then nothing snaps."""
    snapped = map_.grid.snap(require_on(map_, point), size)
    return snapped if map_.holds(snapped) and not free else point


def _described(act: Act, map_: Map, id_: str, token: Token, **parts: Any) -> Token:
    given = given_parts(parts)
    if given.get("character") == "":
        given["character"] = None
    elif character := given.get("character"):
        if all(each.id != character for each in act.characters()):
            raise Refusal("not_a_choice", field="character")
        others = (each for key, each in act[TOKENS][map_.id].items() if key != id_)
        if any(each.character == character for each in others):
            raise Refusal("token_placed_already")
    if given.get("seat") == "":
        given["seat"] = None
    elif "seat" in given and given["seat"] not in act[TABLE].seats:
        raise Refusal("unknown_seat")
    token = evolve(token, **given)
    if not (token.name or token.character):
        raise Refusal("missing_argument", field="name")
    return token


_PARTS = _CHARACTER, _NAME, _SIZE, HIDDEN, _SEAT


@commands.add("add_token", GM_ONLY, "past", on_a_map(*X_Y, _FREE, *_PARTS))
def add_token(act: Act, map: str, x: int, y: int, free: bool, **parts: Any) -> None:
    map_, id_ = opened(act, map), act.new_id("t")
    if len(act[TOKENS][map]) >= MOST_TOKENS:
        raise Refusal("too_many", most=MOST_TOKENS)
    token = Token(*_landing(map_, (x, y), parts["size"] or 1, free))
    edit_map(act, map_, tokens={id_: _described(act, map_, id_, token, **parts)})


@commands.add("change_token", GM_ONLY, "past", on_a_map(_TOKEN, *_PARTS))
def change_token(act: Act, map: str, token: str, **parts: Any) -> None:
    map_, before = opened(act, map), movable(act, map, token)
    after = _described(act, map_, token, before, **parts)
    if (after.size - before.size) % 2:
        x, y = _landing(map_, before.point, after.size)
        after = evolve(after, x=x, y=y)
    edit_map(act, map_, tokens={token: after})


@commands.add("remove_token", GM_ONLY, "past", on_a_map(_TOKEN))
def remove_token(act: Act, map: str, token: str) -> None:
    movable(act, map, token)
    edit_map(act, opened(act, map), tokens={token: None})


_MOVE = Form((MAP, _TOKEN, *X_Y, _FREE, Number("turn", 0, 2**31, optional=True)))


def _move_forms(scene: Scene) -> list[Form]:
    return [_MOVE] if has_map(scene) or scene.game.own_grid(scene) else []


@commands.add("move_token", GM_AND_PLAYERS, "past", _move_forms)
def move_token(
    act: Act, map: str, token: str, x: int, y: int, free: bool, turn: int | None
) -> Iterator[Given]:
    map_, before = map_to_move_on(act, map), movable(act, map, token)
    if free and not act.is_gm:
        raise Refusal("forbidden")
    to = _landing(map_, (x, y), before.size, free and map != OWN_GRID)
    if to == before.point:
        raise Refusal("token_there_already")
    character = before.character if map in (shown_id(act), OWN_GRID) else None
    if character and (instead := act.game.token_move(act, character, to)) is not None:
        # The game may charge for it, and a move that waited on a dead connection is not of now.
        if turn not in (None, act[TURNS].turn):
            raise Refusal("stale")
        yield from instead
        return
    map_ = opened(act, map)
    if not act.is_gm and (known := board(act)) and not known.can_walk(before, to):
        raise Refusal("no_way_there" if known.is_lifted(to) else "under_fog")
    change_map(act, map_, tokens={token: evolve(before, x=to[0], y=to[1])})


def reach_of(scene: Scene, map_: str, id_: str) -> list[Point] | None:
    """Where the game lets this seat move a token, or None if the move is free."""
    map_to_move_on(scene, map_)
    character = movable(scene, map_, id_).character
    is_in_play = character and map_ in (shown_id(scene), OWN_GRID)
    places = scene.game.token_reach(scene, character) if character and is_in_play else None
    return None if places is None else sorted(places)


def _kin(name: str) -> str:
    """What « Gobelin » and « Gobelin 2 » have in common."""
    return likeness(name).rstrip("0123456789() ")


def _may_take(character: Character, token: Token, lifted: Region) -> bool:
    """Players name their characters, and a name must not find them a token that is out of sight."""
    is_in_view = not (token.hidden or token.character) and token.point in lifted
    return character.seat in (None, token.seat) or is_in_view


def match_characters(
    scene: Scene, map_: str, characters: Iterable[Character] | None = None
) -> dict[str, Token]:
    """The tokens with no character, given to those of the same name who have none."""
    tokens, everyone = scene[TOKENS][map_], scene[CHARACTERS]
    in_play = {id_ for id_, each in everyone.items() if not each.retired}
    free = {id_: each for id_, each in tokens.items() if each.character not in in_play}
    placed = {each.character for each in tokens.values()}
    waiting = [x for x in characters or everyone.values() if x.id in in_play and x.id not in placed]
    matched, lifted = {}, scene[OPEN_MAPS][map_].lifted
    for key in (likeness, _kin) if free else ():
        for character in list(waiting):
            name = key(character.name)
            named = (id_ for id_, each in free.items() if key(each.name) == name)
            if id_ := next((x for x in named if _may_take(character, free[x], lifted)), None):
                matched[id_] = evolve(free.pop(id_), character=character.id)
                waiting.remove(character)
    return matched


def follow_character(act: Act, id_: str) -> None:
    """A character who comes into play takes her token, and one who retires takes it away."""
    map_, character = act[OPEN_MAPS].get(shown_id(act) or ""), act[CHARACTERS].get(id_)
    if not (map_ and character):
        return
    tokens: dict[str, Token | None] = {**match_characters(act, map_.id, [character])}
    if character.retired:
        tokens = {key: None for key, each in act[TOKENS][map_.id].items() if each.character == id_}
    if tokens:
        edit_map(act, map_, tokens=tokens)
