"""Queries on characters: who is shown or standing, with what conditions, and who may know it.

A hero is a player's character; a creature is the GM's. A hidden creature has no turn and cannot be
targeted, so nothing public ever depends on it.
"""

from collections.abc import Iterable

from tablee.games import CHARACTERS, GM, Audience, Character, Scene

from .model import Condition, Kind, Power
from .projections import CONDITIONS, HIDDEN, POWERS, SHEETS

_ALSO: dict[Kind, tuple[Kind, ...]] = {"grappled": ("immobilised", "exposed")}


def is_shown(scene: Scene, character: str) -> bool:
    return character in scene[SHEETS] and character not in scene[HIDDEN]


def shown(scene: Scene) -> list[Character]:
    """The characters in play who are not hidden. The list is the same for every seat."""
    return shown_among(scene, scene[CHARACTERS].values())


def shown_among(scene: Scene, characters: Iterable[Character]) -> list[Character]:
    sheets, hidden = scene[SHEETS], scene[HIDDEN]
    return [each for each in characters if each.id in sheets and each.id not in hidden]


def is_standing(scene: Scene, character: str) -> bool:
    sheet = scene[SHEETS].get(character)
    return sheet is not None and sheet.hp > 0 and character not in scene[HIDDEN]


def standing(scene: Scene) -> list[Character]:
    sheets = scene[SHEETS]
    return [each for each in shown(scene) if sheets[each.id].hp > 0]


def is_hero(scene: Scene, character: str) -> bool:
    return scene[CHARACTERS][character].seat is not None


def heroes(characters: Iterable[Character]) -> list[Character]:
    return [each for each in characters if each.seat]


def creatures(characters: Iterable[Character]) -> list[Character]:
    return [each for each in characters if not each.seat]


def are_allies(one: Character, other: Character) -> bool:
    return (one.seat is None) == (other.seat is None)


def names(characters: Iterable[Character]) -> dict[str, str]:
    return {each.id: each.name for each in characters}


def find_power(scene: Scene, power: str) -> tuple[str, Power]:
    """The character who has a power, and the power."""
    return next((owner, own[power]) for owner, own in scene[POWERS].items() if power in own)


def conditions_of(scene: Scene, character: str, kind: Kind | None = None) -> list[Condition]:
    """Her conditions, or only those of a `kind` or implying it, as grappled implies exposed."""
    return [
        each
        for each in scene[CONDITIONS].values()
        if each.character == character and kind in (None, each.kind, *_ALSO.get(each.kind, ()))
    ]


def has(scene: Scene, character: str, kind: Kind) -> bool:
    return bool(scene[CONDITIONS] and conditions_of(scene, character, kind))


def is_visible(scene: Scene, character: str) -> bool:
    return is_shown(scene, character) and not has(scene, character, "invisible")


def is_able(scene: Scene, character: str) -> bool:
    return is_standing(scene, character) and not has(scene, character, "paralysed")


def fears(scene: Scene, character: str) -> list[Condition]:
    """Her frightened conditions whose source is visible and standing, or is not a character."""
    return [
        each
        for each in conditions_of(scene, character, "frightened")
        if each.source is None
        or (is_visible(scene, each.source) and is_standing(scene, each.source))
    ]


def is_immune(scene: Scene, character: str, damage_type: str | None) -> bool:
    return any(
        each.damage_type is None or each.damage_type.casefold() == (damage_type or "").casefold()
        for each in conditions_of(scene, character, "invulnerable")
    )


def audience(scene: Scene, character: str) -> Audience:
    return (GM,) if character in scene[HIDDEN] else None


def powers_audience(scene: Scene, character: str) -> Audience:
    """Who sees a character's powers: everyone for a hero, only the GM for a creature."""
    return None if is_hero(scene, character) else (GM,)


def square_audience(scene: Scene, character: str) -> Audience:
    if is_visible(scene, character):
        return None
    seat = scene[CHARACTERS][character].seat
    return (seat, GM) if seat else (GM,)
