"""Queries on characters: who is shown or standing, with what conditions, and who may know it.

A hero is a player's character; a creature is the GM's. A hidden creature has no turn and cannot be
targeted, so nothing public ever depends on it.
"""

from collections.abc import Iterable, Mapping

from tablee import games as t

from . import terrain
from .model import Condition, Extras, Kind, Power
from .projections import CONDITIONS, EXTRAS, HIDDEN, POWERS, SHEETS

_NO_EXTRAS = Extras()
_ALSO: dict[Kind, tuple[Kind, ...]] = {"grappled": ("immobilised", "exposed")}


def is_shown(scene: t.Scene, character: str) -> bool:
    return scene.item(SHEETS, character) is not None and character not in scene[HIDDEN]


@t.memoized
def shown(scene: t.Scene) -> list[t.Character]:
    """The characters in play who are not hidden. The list is the same for every seat."""
    return shown_among(scene, scene[t.CHARACTERS].values())


def shown_among(scene: t.Scene, characters: Iterable[t.Character]) -> list[t.Character]:
    sheets, hidden = scene[SHEETS], scene[HIDDEN]
    return [each for each in characters if each.id in sheets and each.id not in hidden]


def is_standing(scene: t.Scene, character: str) -> bool:
    sheet = scene.item(SHEETS, character)
    return sheet is not None and sheet.hp > 0 and character not in scene[HIDDEN]


@t.memoized
def standing(scene: t.Scene) -> list[t.Character]:
    sheets = scene[SHEETS]
    return [each for each in shown(scene) if sheets[each.id].hp > 0]


@t.memoized
def characteristics_of(scene: t.Scene, character: str) -> list[str]:
    sheet = scene.item(SHEETS, character)
    return list(sheet.characteristics) if sheet else []


def is_hero(scene: t.Scene, character: str) -> bool:
    return scene[t.CHARACTERS][character].seat is not None


def heroes(characters: Iterable[t.Character]) -> list[t.Character]:
    return [each for each in characters if each.seat]


def creatures(characters: Iterable[t.Character]) -> list[t.Character]:
    return [each for each in characters if not each.seat]


def camp_of(scene: t.Scene, character: str) -> str:
    """`ally` for a hero. A creature is an `enemy` until the GM says otherwise."""
    camps = scene[t.CAMPS]
    return _camp(camps, scene[t.CHARACTERS][character])


def _camp(camps: Mapping[str, str], character: t.Character) -> str:
    return "ally" if character.seat else camps.get(character.id, "enemy")


def in_camp(scene: t.Scene, camp: str, characters: Iterable[t.Character]) -> list[t.Character]:
    camps = scene[t.CAMPS]
    return [each for each in characters if _camp(camps, each) == camp]


def are_allies(scene: t.Scene, one: t.Character, other: t.Character) -> bool:
    camps = scene[t.CAMPS]
    return _camp(camps, one) == _camp(camps, other) != "bystander"


def names(characters: Iterable[t.Character]) -> dict[str, str]:
    return {each.id: each.name for each in characters}


def find_power(scene: t.Scene, power: str) -> tuple[str, Power]:
    """The character who has a power, and the power."""
    return next((owner, own[power]) for owner, own in scene[POWERS].items() if power in own)


def extras_of(scene: t.Scene, character: str, power: str) -> Extras:
    return scene[EXTRAS].get(character, {}).get(power) or _NO_EXTRAS


def conditions_of(scene: t.Scene, character: str, kind: Kind | None = None) -> list[Condition]:
    """Her conditions, or only those of a `kind` or implying it, as grappled implies exposed."""
    return [
        each
        for each in scene[CONDITIONS].values()
        if each.character == character and kind in (None, each.kind, *_ALSO.get(each.kind, ()))
    ]


def has(scene: t.Scene, character: str, kind: Kind) -> bool:
    return bool(scene[CONDITIONS] and conditions_of(scene, character, kind))


def is_visible(scene: t.Scene, character: str) -> bool:
    return is_shown(scene, character) and not has(scene, character, "invisible")


def is_able(scene: t.Scene, character: str) -> bool:
    return is_standing(scene, character) and not has(scene, character, "paralysed")


def fears(scene: t.Scene, character: str) -> list[Condition]:
    """Her frightened conditions whose source is standing in her sight, or is not a character."""
    return [
        each
        for each in conditions_of(scene, character, "frightened")
        if each.source is None
        or (is_visible(scene, each.source) and is_standing(scene, each.source))
        if each.source is None or terrain.sees(scene, character, each.source)
    ]


def is_immune(scene: t.Scene, character: str, damage_type: str | None) -> bool:
    return any(
        each.damage_type is None or each.damage_type.casefold() == (damage_type or "").casefold()
        for each in conditions_of(scene, character, "invulnerable")
    )


def audience(scene: t.Scene, character: str) -> t.Audience:
    return (t.GM,) if character in scene[HIDDEN] else None


def powers_audience(scene: t.Scene, character: str) -> t.Audience:
    """Who sees a character's powers: everyone for a hero, only the GM for a creature."""
    return None if is_hero(scene, character) else (t.GM,)


def square_audience(scene: t.Scene, character: str) -> t.Audience:
    if is_visible(scene, character):
        return None
    seat = scene[t.CHARACTERS][character].seat
    return (seat, t.GM) if seat else (t.GM,)
