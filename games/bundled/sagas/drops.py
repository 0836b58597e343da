"""What it means to drop a character's token somewhere: a free move, or the Action *Se déplacer*."""

from tablee import games as t

from . import grid
from .action_economy import cost_remaining, is_up
from .characters import has, is_shown, is_standing
from .model import MOVE, Range
from .moves import move_cost, stride_of, why_not_travel
from .projections import CONDITIONS, FIGHT
from .terrain import Place


def _is_ruled(scene: t.Scene, character: str) -> bool:
    """Whether the rules of moving apply when this seat drops her token."""
    if scene.is_gm:
        is_own = not scene.stands_in(scene[t.CHARACTERS][character])
        is_playing = is_own and is_shown(scene, character) and is_up(scene, character)
        return is_playing and scene[FIGHT].on and not why_not_travel(scene, character, "near")
    if scene[FIGHT].on or not t.board(scene) or not is_standing(scene, character):
        return True
    holds = (
        x
        for x in scene[CONDITIONS].values()
        if x.kind == "grappled" and is_shown(scene, x.character)
    )
    is_hindered = has(scene, character, "immobilised") or has(scene, character, "paralysed")
    is_hindered = is_hindered or has(scene, character, "frightened")
    return is_hindered or any(each.source == character for each in holds)


def reach(scene: t.Scene, character: str) -> list[Place] | None:
    if not _is_ruled(scene, character):
        return None
    band: Range = "very_near" if why_not_travel(scene, character, "near") else "near"
    if why_not_travel(scene, character, band):
        return []
    if stride := stride_of(scene, character, band):
        return list(stride.places())
    return [grid.centre_of(each) for each in grid.reachable(scene, character, band)]


def _can_land(scene: t.Scene, character: str, band: Range, to: Place) -> bool:
    if stride := stride_of(scene, character, band):
        return not stride.why_not(to)
    return grid.square_at(to) in grid.reachable(scene, character, band)


def drop(scene: t.Scene, character: str, to: Place) -> list[tuple[str, dict[str, object]]] | None:
    on_map = t.board(scene) is not None
    place: dict[str, object] = (
        {"x": to[0], "y": to[1]} if on_map else {"square": grid.square_at(to)}
    )
    # The GM can put anyone anywhere: only what would be a legal move counts as one.
    if not _is_ruled(scene, character) or (
        scene.is_gm and not _can_land(scene, character, "near", to)
    ):
        return None if on_map else [("sagas.place", {"who": character} | place)]
    # Someone Ralenti jumps a short way for less than a move costs.
    is_dear = cost_remaining(scene, character, move_cost(scene, character), MOVE) > 1
    jumps = is_dear and _can_land(scene, character, "very_near", to)
    aim = {"turn": scene[t.TURNS].turn, "character": character}
    return [("sagas.jump" if jumps else "sagas.move", {**aim, **place})]
