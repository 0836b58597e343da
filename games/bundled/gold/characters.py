"""Which characters can take a roll, and the forms with which a seat acts for one."""

from collections.abc import Callable, Iterable
from typing import Any

from tablee import games as t

from .projections import ROLLS, SHEETS, Roll, Side, rolls_of

CHARACTERISTICS = ("fighting", "physique", "charisma", "mind", "wits")
GOLD = "l’or"


@t.memoized
def living(scene: t.Scene) -> list[t.Character]:
    """The characters who are not dead, the players' first."""
    sheets = scene[SHEETS]
    alive = [each for each in scene.characters() if not sheets[each.id].dead]
    return [each for each in alive if each.seat] + [each for each in alive if not each.seat]


@t.memoized
def why_busy(scene: t.Scene, character: str) -> t.Refusal | None:
    """Why she cannot start a roll: her last is unsettled, or its danger is unresolved."""
    for roll in rolls_of(scene[ROLLS], character):
        if not roll.settled:
            return t.Refusal("roll_under_way")
        if roll.side(character).peril:
            return t.Refusal("in_peril")
    return None


@t.memoized
def idle(scene: t.Scene) -> list[t.Character]:
    rolls = scene[ROLLS].values()
    busy = {
        side.character for roll in rolls for side in roll.sides if side.peril or not roll.settled
    }
    return [each for each in living(scene) if each.id not in busy]


def motivation_labels(motivations: Iterable[str]) -> dict[str, str | None]:
    """The motivations as options. One written twice is listed once, so that it gives one die."""
    distinct: dict[str, str] = {}
    for each in motivations:
        distinct.setdefault(" ".join(each.casefold().replace("'", "’").split()), each)
    return {each: None if each == GOLD else each for each in distinct.values()}


def own_sides(scene: t.Scene, wanted: Callable[[Roll, Side], object]) -> list[tuple[Roll, Side]]:
    """The sides, in all current rolls, that match `wanted` and that this seat controls."""
    sides = [
        (roll, side) for roll in scene[ROLLS].values() for side in roll.sides if wanted(roll, side)
    ]
    # With no side, the seat is not read, so the view cache can share the result between seats.
    own = {each.id for each in scene.controlled()} if sides else ()
    return [(roll, side) for roll, side in sides if side.character in own]


def side_form(
    scene: t.Scene, roll: Roll, side: Side, fields: Iterable[t.Field], **rest: Any
) -> t.Form:
    """A form aimed at one side of a roll. By default, an override if the GM acts for a player."""
    character = scene[t.CHARACTERS][side.character]
    if "override" not in rest:
        rest["override"] = scene.stands_in(character)
    return t.Form(fields, {"check": roll.check, "character": character.id}, character.name, **rest)
