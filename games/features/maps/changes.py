"""The one way to change a map: log the change, then tell the players what it lets them know.

All of it is lasting, so that a move takes no step of undo. An edit that undo should take back also
logs a `MapEdited`, and striking that makes the opposite change, by the same way.
"""

from collections.abc import Iterable, Mapping

from attrs import evolve

from tablee.events.base import Event
from tablee.events.record import GM, Audience
from tablee.games.contract.refusal import Refusal
from tablee.games.contract.rules import Act, Scene
from tablee.projections.characters import CHARACTERS

from . import events as e
from .model import Change, Map, Mark, Token
from .projections import OPEN_MAPS, TABLETOP, TOKENS
from .region import Region
from .sight import in_sight
from .walls import DOORS, Wall, Walls, touches, within

MOST_OPEN = 3
NOTHING = Change()
_MOST_EDGES = 200_000
_GMS = (GM,)
NewTokens = Mapping[str, Token | None]
_SAME: NewTokens = {}


def shown_id(scene: Scene) -> str | None:
    map_ = scene[TABLETOP].map
    return map_.id if map_ else None


def owner_of(scene: Scene, token: Token) -> str | None:
    character = scene[CHARACTERS].get(token.character or "")
    return character.seat if character else token.seat


def audience_at(scene: Scene, map_: Map, token: Token) -> Audience:
    """Who would see this token of the map on the table. Its owner always does."""
    allowed: Audience = None
    if token.character:
        character = scene[CHARACTERS].get(token.character)
        if character is None or character.retired:
            return _GMS
        allowed = scene.game.token_audience(scene, token.character)
    if not token.hidden and token.point in map_.lifted:
        return None if allowed is None else tuple(dict.fromkeys((GM, *allowed)))
    owner = owner_of(scene, token)
    return (GM, owner) if owner else _GMS


def _settle(act: Act, map_: Map, id_: str, token: Token | None) -> None:
    """Log a token as it now is, for those who may now see it."""
    before = act[TOKENS][map_.id].get(id_)
    if token:
        to = audience_at(act, map_, token) if shown_id(act) == map_.id else _GMS
        character = act[CHARACTERS].get(token.character or "")
        name = character.name if character else token.name
        if (to, name) != (token.to, token.name):
            token = evolve(token, to=to, name=name)
    if token is before or token == before:
        return
    if before and before.to != _GMS and (token is None or token.to not in (None, before.to)):
        act.emit(e.TokenLost(map_.id, id_), before.to)
    if token is None:
        act.emit(e.TokenRemoved(map_.id, id_), _GMS)
    elif before and evolve(before, x=token.x, y=token.y) == token:
        act.emit(e.TokenMoved(map_.id, id_, token.x, token.y), token.to)
    else:
        act.emit(e.TokenSet(map_.id, id_, token), token.to)


def settle_tokens(act: Act) -> None:
    """Bring who sees each token on the table up to date."""
    if map_ := act[OPEN_MAPS].get(shown_id(act) or ""):
        for id_, token in act[TOKENS][map_.id].items():
            _settle(act, map_, id_, token)


def _known_mark(map_: Map, mark: Mark | None) -> Mark | None:
    if mark is None or mark.hidden:
        return None
    is_in_view = mark.seat or all(point in map_.lifted for point in mark.points)
    return evolve(mark, entry=None) if is_in_view else None


def _pieces(walls: Iterable[Wall], lifted: Region) -> set[Wall]:
    return {piece for each in walls for piece in within(each, lifted)}


def _known_change(known: Map, before: Map, after: Map, change: Change) -> Change:
    old, new = before.walls.disguised, after.walls.disguised
    affected = set() if old is new else set(old ^ new)
    for region in filter(None, (change.lifted, change.covered)):
        box = region.bounds()
        affected.update(each for each in new if touches(each, box))
    had, has = _pieces(affected & old, before.lifted), _pieces(affected & new, after.lifted)
    walls = {each[:4]: "" for each in had - has} | {each[:4]: each[4] for each in has - had}
    ids = {*known.marks, *after.marks} if change.lifted or change.covered else change.marks
    marks = {id_: _known_mark(after, after.marks.get(id_)) for id_ in sorted(ids)}
    return evolve(
        change,
        walls=tuple(sorted((*ends, kind) for ends, kind in walls.items())),
        marks={id_: mark for id_, mark in marks.items() if mark != known.marks.get(id_)},
    )


def _seen_by_party(scene: Scene, map_: Map, tokens: Iterable[Token | None]) -> Region:
    seen, radius = Region(), map_.sight * map_.grid.size // 100
    for token in tokens if map_.sight else ():
        if token and not token.hidden and owner_of(scene, token):
            seen |= in_sight(map_.walls, map_.width, map_.height, token.point, radius)
    return seen


def _with_sight(act: Act, map_: Map, change: Change, tokens: NewTokens) -> Change:
    """The change, with what it lets the party see."""
    if change.walls or change.sight:
        map_, tokens = map_.changed(change), act[TOKENS][map_.id] | dict(tokens)
    seen = _seen_by_party(act, map_, tokens.values())
    return evolve(change, lifted=change.lifted | seen) if seen else change


def _apply(act: Act, map_: Map, change: Change, tokens: NewTokens) -> Change:
    """Returns the change, less the fog that was already so."""
    if change.lifted or change.covered:
        lifted, covered = change.lifted - map_.lifted, change.covered & map_.lifted
        change = evolve(change, lifted=lifted, covered=covered)
    after = map_
    if change is not NOTHING and change != NOTHING:
        act.emit(e.MapChanged(map_.id, change), _GMS)
        after, known = act[OPEN_MAPS][map_.id], act[TABLETOP].map
        seen = _known_change(known, map_, after, change) if known and known.id == map_.id else None
        if seen and seen != NOTHING:
            act.emit(e.MapSeen(seen))
    for id_, token in tokens.items():
        _settle(act, after, id_, token)
    if change.lifted or change.covered:
        settle_tokens(act)
    return change


def change_map(act: Act, map_: Map, change: Change = NOTHING, tokens: NewTokens = _SAME) -> Change:
    """Change an open map and its tokens, for good."""
    if (map_.sight or change.sight) and shown_id(act) == map_.id:
        change = _with_sight(act, map_, change, tokens)
    return _apply(act, map_, change, tokens)


def edit_map(act: Act, map_: Map, change: Change = NOTHING, tokens: NewTokens = _SAME) -> None:
    """The same, as a step that undo can take back."""
    before = {id_: act[TOKENS][map_.id].get(id_) for id_ in tokens}
    replaced = Change(
        walls=tuple((*each[:4], map_.walls.kinds.get(each[:4], "")) for each in change.walls),
        marks={id_: map_.marks.get(id_) for id_ in change.marks},
        grid=change.grid and map_.grid,
        sight=None if change.sight is None else map_.sight,
    )
    change = change_map(act, map_, change, tokens)
    edges = act[OPEN_MAPS][map_.id].lifted.edges() if change.lifted or change.covered else 0
    if edges > _MOST_EDGES and edges > map_.lifted.edges() and not act.rolled:
        raise Refusal("fog_too_intricate")
    made, lost = (None if each == NOTHING else each for each in (change, replaced))
    act.emit(e.MapEdited(map_.id, made, lost, dict(tokens), before), _GMS)


def _but_used_doors(map_: Map, wanted: Iterable[Wall], left: Iterable[Wall]) -> tuple[Wall, ...]:
    """A door that was opened or shut since an edit left it stays so, unless it is to be no door."""
    now = map_.walls.kinds
    used = {x[:4] for x in left if now.get(x[:4]) in {"open", "door"} - {x[4]}}
    return tuple(each for each in wanted if each[:4] not in used or each[4] not in DOORS)


def take_back(act: Act, event: Event, *, again: bool) -> None:
    """Follow an undo that struck this event, or a redo. A map that is now closed stays as it is."""
    if isinstance(event, e.MapSwitched):
        wanted = event.map if again else event.before
        show(act, wanted if wanted in act[OPEN_MAPS] else None)
    if not (isinstance(event, e.MapEdited) and (map_ := act[OPEN_MAPS].get(event.map))):
        return
    change, wanted_tokens, left = event.change or NOTHING, event.tokens, event.tokens_before
    if not again:
        change = evolve(event.replaced or NOTHING, lifted=change.covered, covered=change.lifted)
        wanted_tokens, left = left, wanted_tokens
    left_walls = ((event.replaced if again else event.change) or NOTHING).walls
    change = evolve(change, walls=_but_used_doors(map_, change.walls, left_walls))
    tokens = dict(wanted_tokens)
    for id_, token in wanted_tokens.items():
        other, now = left[id_], act[TOKENS][map_.id].get(id_)
        # An edit that did not move a token leaves it where it has walked since.
        if token and other and now and token.point == other.point:
            tokens[id_] = evolve(token, x=now.x, y=now.y)
    _apply(act, map_, change, tokens)


def _as_known(map_: Map) -> Map:
    marks = {key: known for key, mark in map_.marks.items() if (known := _known_mark(map_, mark))}
    walls = Walls().changed(sorted(_pieces(map_.walls.disguised, map_.lifted)))
    return evolve(map_, picture=None, walls=walls, marks=marks, revision=0)


def preview(scene: Scene, map_: Map, tokens: dict[str, Token]) -> tuple[Map, dict[str, Token]]:
    """What the whole table would know if this map were shown, once the party had looked around."""
    map_ = evolve(map_, lifted=map_.lifted | _seen_by_party(scene, map_, tokens.values()))
    seen = (key for key, each in tokens.items() if audience_at(scene, map_, each) is None)
    return _as_known(map_), {key: evolve(tokens[key], to=None) for key in seen}


def show(act: Act, id_: str | None) -> None:
    """Put an open map on the table, or none."""
    if id_ is None:
        act.emit(e.MapShown())
        return
    act.emit(e.MapShown(_as_known(act[OPEN_MAPS][id_])))
    settle_tokens(act)


def look_around(act: Act, map_: Map) -> None:
    _apply(act, map_, Change(_seen_by_party(act, map_, act[TOKENS][map_.id].values())), {})


def open_map(act: Act, map_: Map, tokens: dict[str, Token]) -> None:
    """Bring a map into the state, in place of the one that has been left alone the longest."""
    act.emit(e.MapOpened(map_, tokens), _GMS)
    if len(act[OPEN_MAPS]) > MOST_OPEN:
        oldest = next(each for each in act[OPEN_MAPS].values() if each.id != shown_id(act))
        act.emit(e.MapClosed(oldest, act[TOKENS][oldest.id]), _GMS)
