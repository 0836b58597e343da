"""Who can take a roll, and the forms through which a seat speaks for a character."""

from collections.abc import Iterable, Iterator
from typing import Any

from .. import CHARACTERS, Character, Field, Form, Refusal, Scene
from .state import ROLLS, SHEETS, Roll, Side, rolls_of

CHARACTERISTICS = ("fighting", "physique", "charisma", "mind", "wits")
GOLD = "l’or"


def living(scene: Scene) -> list[Character]:
    """The players' characters come first."""
    alive = (each for each in scene.characters() if not scene[SHEETS][each.id].dead)
    return sorted(alive, key=lambda each: each.seat is None)


def why_busy(scene: Scene, character: str) -> Refusal | None:
    """A character has one roll at a time. Nobody else's holds her up."""
    for roll in rolls_of(scene[ROLLS], character):
        if not roll.settled:
            return Refusal("roll_under_way")
        if roll.side(character).peril:
            return Refusal("in_peril")
    return None


def idle(scene: Scene) -> list[Character]:
    return [each for each in living(scene) if not why_busy(scene, each.id)]


def motivation_labels(motivations: Iterable[str]) -> dict[str, str | None]:
    """A motivation that is written twice is listed once, so that it gives one die."""
    distinct: dict[str, str] = {}
    for each in motivations:
        distinct.setdefault(" ".join(each.casefold().replace("'", "’").split()), each)
    return {each: None if each == GOLD else each for each in distinct.values()}


def own_sides(scene: Scene) -> Iterator[tuple[Roll, Side]]:
    """The sides that this seat can speak for, in every roll on the table."""
    own = {each.id for each in scene.controlled()}
    for roll in scene[ROLLS].values():
        yield from ((roll, side) for side in roll.sides if side.character in own)


def side_form(
    scene: Scene,
    roll: Roll,
    side: Side,
    fields: Iterable[Field],
    *,
    override: bool | None = None,
    **rest: Any,
) -> Form:
    """Unless told otherwise, it is an override when the GM speaks for a player."""
    character = scene[CHARACTERS][side.character]
    override = scene.stands_in(character) if override is None else override
    aim = {"check": roll.check, "character": character.id}
    return Form(fields, aim, character.name, override=override, **rest)
