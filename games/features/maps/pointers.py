"""Who may see a ping, a drag or a ruler. They are relayed, and never logged."""

from typing import Literal

from attrs import evolve, frozen

from tablee.events.record import GM, Audience
from tablee.games.contract.refusal import Refusal
from tablee.games.contract.rules import Scene

from .board import OWN_GRID
from .changes import audience_at, shown_id
from .forms import require_on
from .region import Point
from .tokens import map_to_move_on, movable


@frozen
class Pointer:
    kind: Literal["ping", "drag", "ruler"]
    map: str
    point: Point
    token: str | None = None
    start: Point | None = None


def audience_of(scene: Scene, it: Pointer) -> Audience:
    """Raises `Refusal` if the seat may not send it."""
    if scene.seat.role == "spectator":
        raise Refusal("forbidden")
    map_ = map_to_move_on(scene, it.map)
    places = [require_on(map_, each) for each in (it.point, it.start) if each]
    token = movable(scene, it.map, it.token or "") if it.kind == "drag" else None
    if it.map not in (shown_id(scene), OWN_GRID):
        return (GM,)
    if token is None:
        return (GM,) if scene.is_gm and not all(each in map_.lifted for each in places) else None
    there = audience_at(scene, map_, evolve(token, x=it.point[0], y=it.point[1]))
    if token.to is None or there is None:
        return token.to or there
    return tuple(each for each in token.to if each in there)
