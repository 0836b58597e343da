"""The Actions that move a character: moving, jumping and standing up. Also, swapping places."""

from collections.abc import Callable, Iterator
from typing import Any

from attrs import asdict, evolve

from tablee import games as t

from . import grid, terrain
from .action_economy import (
    actors,
    begin_action,
    cost_remaining,
    pay,
    preparation_lost,
    turn_form,
    why_not_act,
)
from .characters import (
    are_allies,
    conditions_of,
    fears,
    has,
    is_shown,
    is_standing,
    names,
    shown,
    square_audience,
)
from .events import Acted, Moved
from .harm import end
from .model import MOVE, Range
from .projections import CONDITIONS, GRID
from .ranges import in_range
from .terrain import Place, Stride

_WHERE = t.Text("where", optional=True)
# Bots name no place, and go towards someone.
_X_Y = tuple(t.Number(name, 0, 32_000, optional=True, examples=(None,)) for name in "xy")
_MOST_TOWARDS = 6

commands = t.Commands()


def move_cost(scene: t.Scene, character: str) -> int:
    return 2 if has(scene, character, "slowed") else 1


def _feared(scene: t.Scene, board: t.Board, character: str) -> tuple[t.Token, ...]:
    sources = [each.source for each in fears(scene, character)]
    tokens = terrain.in_view(board) if sources else {}
    return tuple(tokens[each] for each in sources if each in tokens)


def stride_of(scene: t.Scene, character: str, band: Range) -> Stride | None:
    """Her move, or with `very_near` her jump, if she has a token on a map."""
    board = terrain.board_for(scene, character)
    if not (board and (token := board.token_of(character))):
        return None
    cells, feared = terrain.cells_in(scene, band), _feared(scene, board, character)
    return Stride(board, token, cells, feared, is_straight=band == "very_near")


def why_not_travel(scene: t.Scene, character: str, band: Range) -> t.Refusal | None:
    cost = 1
    if band == "near":
        cost = cost_remaining(scene, character, move_cost(scene, character), MOVE)
    stuck = t.Refusal("immobilised") if has(scene, character, "immobilised") else None
    return why_not_act(scene, character, cost) or stuck


@t.memoized
def _landmarks(scene: t.Scene, character: str) -> dict[str, str]:
    """The few whom she might go towards: foes who stand, then the others, the nearest first."""
    actor, board = scene[t.CHARACTERS][character], terrain.board_for(scene, character)
    if not (board and (own := board.token_of(character))):
        return {}
    tokens = terrain.in_view(board)

    def rank(each: t.Character) -> tuple[bool, float]:
        is_foe = is_standing(scene, each.id) and not are_allies(scene, each, actor)
        return not is_foe, board.grid.length(own.point, tokens[each.id].point)

    others = (each for each in shown(scene) if each.id in tokens and each.id != actor.id)
    return names(sorted(others, key=rank)[:_MOST_TOWARDS])


def _travel_form(scene: t.Scene, actor: t.Character, band: Range) -> t.Form:
    blocked, fields = why_not_travel(scene, actor.id, band), list[t.Field]([_WHERE])
    if not blocked and (stride := stride_of(scene, actor.id, band)):
        if not (place := stride.somewhere()):
            blocked = t.Refusal("nowhere_to_go")
        elif others := _landmarks(scene, actor.id):
            # By name, so that a move seldom changes the offer.
            by_name = dict(sorted(others.items(), key=lambda each: each[1]))
            fields = [t.Choice("towards", by_name, default=next(iter(others))), *_X_Y]
        else:
            sampled = zip(_X_Y, place, strict=True)
            fields = [evolve(each, optional=False, examples=(at,)) for each, at in sampled]
    elif not blocked and scene[GRID].columns and not terrain.board_for(scene, actor.id):
        squares = grid.reachable(scene, actor.id, band)
        fields = [t.Choice("square", {square: square for square in squares})]
        blocked = None if squares else t.Refusal("nowhere_to_go")
    cautions = preparation_lost(scene, actor.id, MOVE if band == "near" else None)
    return turn_form(scene, actor, fields, blocked, cautions=cautions)


def _destination(stride: Stride, towards: str | None, x: int | None, y: int | None) -> Place:
    if x is not None and y is not None:
        place = stride.board.grid.snap((x, y), stride.token.size)
        if refusal := stride.why_not(place):
            raise refusal
        return place
    if x is not None or y is not None:
        raise t.Refusal("missing_argument", field="x" if x is None else "y")
    return stride.towards(terrain.in_view(stride.board)[towards or ""])


def _pay_and_tell(act: t.Act, character: str, band: Range, where: str) -> None:
    action = "moves" if band == "near" else "jumps"
    price = (move_cost(act, character), MOVE) if band == "near" else (1, None)
    spent, to = begin_action(act, character, *price), square_audience(act, character)
    if spent and to is None and not where and t.board(act, whole=True):
        act.emit(Moved(**asdict(spent), action=action))
        return
    if spent:
        act.emit(spent)
    act.emit(Acted(character, action, where), to)


def _travel(
    act: t.Act,
    character: str,
    band: Range,
    where: str,
    square: str | None,
    towards: str | None = None,
    x: int | None = None,
    y: int | None = None,
) -> None:
    _pay_and_tell(act, character, band, where)
    if square:
        grid.put(act, character, square)
    elif stride := stride_of(act, character, band):
        t.put_token(act, character, _destination(stride, towards, x, y))
    else:
        return
    _let_go_out_of_reach(act, character)


def _let_go_out_of_reach(act: t.Act, *movers: str) -> None:
    for each in act[CONDITIONS].values():
        theirs = each.kind == "grappled" and is_shown(act, each.character)
        grappler = each.source if theirs and each.source in movers else None
        if grappler and not in_range(act, grappler, "contact")(each.character):
            end(act, each, "released")


def _forms(scene: t.Scene, band: Range) -> Iterator[t.Form]:
    return (_travel_form(scene, each, band) for each in actors(scene))


@commands.add("sagas.move", t.GM_AND_PLAYERS, "play", lambda scene: _forms(scene, "near"))
def move(
    act: t.Act, turn: int, character: str, where: str = "", square: str | None = None, **to: Any
) -> None:
    _travel(act, character, "near", where, square, **to)


@commands.add("sagas.jump", t.GM_AND_PLAYERS, "play", lambda scene: _forms(scene, "very_near"))
def jump(
    act: t.Act, turn: int, character: str, where: str = "", square: str | None = None, **to: Any
) -> None:
    _travel(act, character, "very_near", where, square, **to)


def could_swap_with(scene: t.Scene, ally: str) -> Callable[[str], bool]:
    """Who stands where she could take the ally's place, judged on what the whole table sees."""
    if not (board := t.board(scene, whole=False)):
        square = scene[GRID].squares.get(ally)
        return lambda each: (
            grid.is_within(scene, each, ally, "very_near")
            and (square is None or bool(grid.allowed_by_fear(scene, each, [square])))
        )
    tokens, cells = terrain.in_view(board), terrain.cells_in(scene, "very_near")

    def could(each: str) -> bool:
        if each not in tokens or ally not in tokens:
            # With nobody in view, the map is not where they fight.
            return not tokens
        own, theirs = tokens[each], tokens[ally]
        if board.distance(own, theirs) > cells or not board.is_clear(own, theirs):
            return False
        return not Stride(board, own, cells, _feared(scene, board, each)).nears_fear(theirs.point)

    return could


def swap(act: t.Act, one: str, other: str) -> None:
    if board := t.board(act, whole=False):
        if not (tokens := terrain.in_view(board)):
            return
        for who, to in ((one, other), (other, one)):
            t.put_token(act, who, board.grid.snap(tokens[to].point, tokens[who].size))
    elif squares := act[GRID].squares:
        grid.put(act, one, squares[other])
        grid.put(act, other, squares[one])
    _let_go_out_of_reach(act, one, other)


def _stand_forms(scene: t.Scene) -> Iterator[t.Form]:
    for each in actors(scene) if scene[CONDITIONS] else ():
        if has(scene, each.id, "prone"):
            yield turn_form(scene, each, [], why_not_act(scene, each.id, 1))


@commands.add("sagas.stand_up", t.GM_AND_PLAYERS, "play", _stand_forms)
def stand_up(act: t.Act, turn: int, character: str) -> None:
    pay(act, character)
    for each in conditions_of(act, character, "prone"):
        end(act, each, "stood_up")
