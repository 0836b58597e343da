"""Making heroes, writing sheets and powers, and granting Inspiration and experience."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from attrs import evolve

from tablee import games as t

from . import harm
from .action_economy import first_of
from .characters import (
    audience,
    characteristics_of,
    creatures,
    extras_of,
    find_power,
    heroes,
    names,
    powers_audience,
    shown,
)
from .dice import written_damage
from .events import (
    ExperienceGained,
    ExtrasWritten,
    InspirationChanged,
    PowerErased,
    PowerWritten,
    SheetWritten,
)
from .model import RANGES, STRENGTH, Extras, Power, Profile, Sheet
from .projections import ACTIONS, POWERS, PROFILES, SHEETS

MOST_POWERS = 12
MOST_TARGETS = 12
MOST_INSPIRATION = 99
MOST_EXPERIENCE = 9_999_999
_MOST_SHARED = 40
BLANK = Sheet({STRENGTH: 0}, hp=10, max_hp=10)

_USUAL = evolve(BLANK, characteristics=dict.fromkeys((STRENGTH, "DEX", "INT"), 0))
_DAMAGE = t.Text("damage", 32, examples=("1d6+FOR", "1d8+1", "2d4"))
_ANY_DAMAGE = evolve(_DAMAGE, optional=True)
_COST = t.Number("cost", 1, 2 * ACTIONS, default=1, examples=(1, 2, 2))
_HP = t.Number("hp", 0, harm.MOST_HP)
_RANGE = t.Choice("range", RANGES, default="contact")
CHARACTERISTIC = (
    t.Text("name", 20, examples=(STRENGTH, "DEX", "INT")),
    t.Number("bonus", -10, 20, default=0, examples=(-1, 0, 1, 2, 3)),
)
_ROWS = tuple(
    [{"name": name, "bonus": bonus} for name, bonus in each.items()]
    for each in ({STRENGTH: 3, "DEX": -1}, {"DEX": 2, "INT": 1}, {STRENGTH: 1})
)

commands = t.Commands()


def sheet_fields(sheet: Sheet = _USUAL) -> list[t.Field]:
    rows = [{"name": name, "bonus": bonus} for name, bonus in sheet.characteristics.items()]
    return [
        t.Number("max_hp", 1, harm.MOST_HP, default=sheet.max_hp, examples=(6, 10, 16)),
        t.Number("armour", 0, 99, default=sheet.armour, examples=(0, 1, 2)),
        t.Number("initiative", -10, 20, default=sheet.initiative, examples=(0, 1, 3)),
        t.Rows(
            "characteristics", CHARACTERISTIC, 1, max(10, len(rows)), default=rows, examples=_ROWS
        ),
    ]


WEAPON_FIELDS = (t.Text("weapon", 40), evolve(_DAMAGE, default="1d6"), _RANGE, _COST)
_NEW_HERO = (t.Text("name", 60), *sheet_fields(), *WEAPON_FIELDS)


def read_sheet(
    scene: t.Scene,
    max_hp: int,
    armour: int,
    initiative: int,
    characteristics: tuple[dict[str, Any], ...],
) -> Sheet:
    return Sheet(
        {STRENGTH: 0} | _bonuses(scene, characteristics), max_hp, max_hp, armour, initiative
    )


def _bonuses(scene: t.Scene, rows: tuple[dict[str, Any], ...]) -> dict[str, int]:
    if scene.version("sagas") >= 2:
        t.require_distinct("characteristics", (row["name"].upper() for row in rows))
    # Upper case, so that "for" on one sheet matches "FOR" on another.
    return {row["name"].upper()[:20]: row["bonus"] for row in rows}


def known_characteristics(scene: t.Scene) -> dict[str, str]:
    """The characteristics of shown characters. Any other would give away a hidden creature."""
    return {name: name for name in (STRENGTH, *_characteristics_shown(scene))}


@t.memoized
def _characteristics_shown(scene: t.Scene) -> list[str]:
    sheets = scene[SHEETS]
    return [name for each in shown(scene) for name in sheets[each.id].characteristics]


def untold(scene: t.Scene) -> bool | None:
    """The flag for a sheet or a power that another line of the story tells of."""
    return scene.version("sagas") >= 2 or None


def add_power(
    act: t.Act,
    character: str,
    damage: str = "",
    adds: str | None = None,
    healing: str = "",
    description: str = "",
    most_targets: int = 1,
    area: int = 0,
    untold: bool | None = None,
    **given: Any,
) -> None:
    """Write a power on a sheet. It replaces any of hers that has the same name."""
    if healing and (damage or given.get("characteristic")):
        raise t.Refusal("healing_alone")
    own = act[POWERS].get(character, {}).values()
    id_ = next((each.id for each in own if each.name == given["name"]), None) or act.new_id("p")
    characteristics, typed = act[SHEETS][character].characteristics, damage or healing
    dice, named = written_damage(typed, characteristics) if typed else (None, None)
    power = Power(id_, damage=dice if damage else None, adds=dice and (named or adds), **given)
    against = power.characteristic and (power.against or power.characteristic)
    to = powers_audience(act, character)
    act.emit(PowerWritten(character, evolve(power, against=against), untold), to)
    extras = Extras(description, dice if healing else None, most_targets, area)
    if extras != extras_of(act, character, id_):
        act.emit(ExtrasWritten(character, id_, extras), to)


def _hero_forms(scene: t.Scene) -> Iterator[t.Form]:
    return t.creation_forms(scene, _NEW_HERO, shown(scene))


@commands.add("sagas.make_hero", t.GM_AND_PLAYERS, "play", _hero_forms)
def make_hero(
    act: t.Act,
    seat: str,
    name: str,
    weapon: str,
    damage: str,
    range: str,
    cost: int,
    **numbers: Any,
) -> None:
    character = act.new_id("c")
    act.emit(t.CharacterAdded(character, name, seat))
    act.emit(SheetWritten(character, evolve(read_sheet(act, **numbers), inspiration=1)))
    add_power(act, character, damage, name=weapon, range=range, cost=cost)


def power_fields(characteristics: dict[str, str], against: dict[str, str]) -> list[t.Field]:
    return [
        t.Text("name", 40),
        _COST,
        _RANGE,
        _ANY_DAMAGE,
        harm.DAMAGE_TYPE,
        t.Choice("characteristic", characteristics, optional=True),
        t.Choice("against", against, optional=True),
        t.Choice("condition", harm.KINDS, optional=True),
        harm.TURNS_LASTED,
        t.Flag("reaction"),
        # Bots write none, since it would be refused beside damage or an opposition.
        evolve(_ANY_DAMAGE, name="healing", examples=(None,)),
        t.Number("most_targets", 1, MOST_TARGETS, default=1, examples=(1, 2, 3)),
        t.Number("area", 0, 10, default=0, examples=(0, 0, 1, 2)),
        t.Text("description", 500, lines=True, optional=True),
    ]


def _has_room(scene: t.Scene, character: str) -> bool:
    powers = scene.item(POWERS, character)
    return len(powers or ()) < MOST_POWERS


def _replacing(scene: t.Scene, owner: str, **when: list[str]) -> list[t.Caution]:
    """The caution for writing a power under a name that she has already."""
    used = [each.name for each in (scene.item(POWERS, owner) or {}).values()]
    return [t.Caution("sagas.power_replaced", when={"name": used, **when})] if used else []


def _write_forms(scene: t.Scene) -> Iterator[t.Form]:
    common = known_characteristics(scene)
    # Every hero's form would otherwise list the characteristics of all the others.
    if len(common) > _MOST_SHARED and scene.version("sagas") >= 2:
        uses = Counter(_characteristics_shown(scene))
        common = {name: name for name, _ in uses.most_common(_MOST_SHARED)}
    for each in heroes(scene.controlled()):
        own = {name: name for name in characteristics_of(scene, each.id)}
        fields = power_fields(common | own, common)
        blocked = None if _has_room(scene, each.id) else t.Refusal("too_many", most=MOST_POWERS)
        aim, cautions = {"character": each.id}, _replacing(scene, each.id)
        yield t.Form(fields, aim, each.name, blocked, scene.stands_in(each), cautions=cautions)


@commands.add("sagas.write_power", t.GM_AND_PLAYERS, "sheet", _write_forms)
def write_power(act: t.Act, character: str, **power: Any) -> None:
    add_power(act, character, **power)


def _arm_forms(scene: t.Scene) -> Iterator[t.Form]:
    if able := names(each for each in creatures(scene.characters()) if _has_room(scene, each.id)):
        every = {name: name for sheet in scene[SHEETS].values() for name in sheet.characteristics}
        cautions = [each for id_ in able for each in _replacing(scene, id_, creatures=[id_])]
        fields = [t.Choices("creatures", able, least=1), *power_fields(every, every)]
        yield t.Form(fields, cautions=cautions)


@commands.add("sagas.arm_creatures", t.GM_ONLY, "sheet", _arm_forms)
def arm_creatures(act: t.Act, creatures: tuple[str, ...], **power: Any) -> None:
    for character in creatures:
        add_power(act, character, **power)


def _erase_forms(scene: t.Scene) -> Iterator[t.Form]:
    powers = scene[POWERS]
    for each in heroes(scene.controlled()):
        if own := {id_: power.name for id_, power in powers.get(each.id, {}).items()}:
            aim = {"character": each.id}
            yield t.Form([t.Choice("power", own)], aim, each.name, override=scene.stands_in(each))


def _disarm_forms(scene: t.Scene) -> Iterator[t.Form]:
    if theirs := {
        id_: f"{power.name} ({each.name})"
        for each in creatures(scene.characters())
        for id_, power in scene[POWERS].get(each.id, {}).items()
    }:
        yield t.Form([t.Choice("power", theirs)])


@commands.add("sagas.disarm_creature", t.GM_ONLY, "sheet", _disarm_forms)
@commands.add("sagas.erase_power", t.GM_AND_PLAYERS, "sheet", _erase_forms)
def _erase(act: t.Act, power: str, character: str | None = None) -> None:
    owner, found = find_power(act, power)
    act.emit(PowerErased(owner, found), powers_audience(act, owner))


def change_inspiration(act: t.Act, character: str, change: int) -> None:
    act.emit(InspirationChanged(character, act[SHEETS][character].inspiration + change, change))


def _inspire_forms(scene: t.Scene) -> Iterator[t.Form]:
    everyone = heroes(shown(scene))
    if open_to := names(h for h in everyone if scene[SHEETS][h.id].inspiration < MOST_INSPIRATION):
        yield t.Form([first_of("who", open_to)])


@commands.add("sagas.inspire", t.GM_ONLY, "play", _inspire_forms)
def inspire(act: t.Act, who: str) -> None:
    change_inspiration(act, who, 1)


def _award_forms(scene: t.Scene) -> Iterator[t.Form]:
    if everyone := names(heroes(shown(scene))):
        who = t.Choices("targets", everyone, least=1, default=list(everyone))
        yield t.Form([who, t.Number("amount", 1, MOST_EXPERIENCE, examples=(10, 50))])


@commands.add("sagas.award", t.GM_ONLY, "sheet", _award_forms)
def award(act: t.Act, targets: tuple[str, ...], amount: int) -> None:
    for character in targets:
        before = act[PROFILES].get(character, Profile()).experience
        after = min(before + amount, MOST_EXPERIENCE)
        act.emit(ExperienceGained(character, after, after - before))


def replace_sheet(act: t.Act, character: str, sheet: Sheet, untold: bool | None = None) -> None:
    before, hp = act[SHEETS][character].hp, min(sheet.hp, sheet.max_hp)
    act.emit(SheetWritten(character, evolve(sheet, hp=before), untold), audience(act, character))
    if hp != before:
        harm.set_hp(act, character, hp)


@t.memoized
def _correction_form(scene: t.Scene, hero: t.Character) -> t.Form:
    sheet = scene.item(SHEETS, hero.id) or BLANK
    inspiration = t.Number("inspiration", 0, MOST_INSPIRATION, default=sheet.inspiration)
    fields = [evolve(_HP, default=sheet.hp), *sheet_fields(sheet), inspiration]
    return t.Form(fields, {"character": hero.id}, hero.name, override=True)


def _correction_forms(scene: t.Scene) -> Iterator[t.Form]:
    return (_correction_form(scene, each) for each in heroes(scene.characters()))


@commands.add("sagas.set_sheet", t.GM_ONLY, "sheet", _correction_forms)
def set_sheet(act: t.Act, character: str, hp: int, inspiration: int, **numbers: Any) -> None:
    replace_sheet(
        act, character, evolve(read_sheet(act, **numbers), hp=hp, inspiration=inspiration)
    )


def _creature_correction_forms(scene: t.Scene) -> Iterator[t.Form]:
    if band := names(creatures(scene.characters())):
        blank = [evolve(each, default=None, optional=True) for each in (_HP, *sheet_fields()[:-1])]
        rows = t.Rows("characteristics", CHARACTERISTIC, 0, 10, optional=True, examples=_ROWS)
        yield t.Form([t.Choices("creatures", band, least=1), *blank, rows], override=True)


@commands.add("sagas.set_creatures", t.GM_ONLY, "sheet", _creature_correction_forms)
def set_creatures(
    act: t.Act,
    creatures: tuple[str, ...],
    characteristics: tuple[dict[str, Any], ...],
    **numbers: Any,
) -> None:
    """Correct several creatures' sheets. A field left blank keeps its value."""
    given = {name: value for name, value in numbers.items() if value is not None}
    for character in creatures:
        sheet = act[SHEETS][character]
        bonuses = sheet.characteristics | _bonuses(act, characteristics)
        replace_sheet(act, character, evolve(sheet, characteristics=bonuses, **given))
