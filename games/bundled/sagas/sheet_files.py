"""The sheet format of SAGAS, for files and proposals. It has powers, but no conditions."""

from collections.abc import Mapping
from typing import Any

from attrs import Attribute, asdict, evolve

from tablee import games as t

from . import sheets
from .characters import extras_of, is_hero, powers_audience
from .events import BiographyWritten, PowerErased, ProfileWritten, SheetWritten
from .examples import EXAMPLES
from .harm import MOST_HP
from .model import Item, Power, Profile, Sheet
from .projections import BIOGRAPHIES, EXTRAS, POWERS, PROFILES, SHEETS

MOST_ITEMS = 60
LONGEST_BIOGRAPHY = 10_000
MOST_CHARACTERISTICS = 40
"""More than the forms accept at once, since the GM's corrections can add to a sheet."""

_NAMED = ("characteristic", "against", "adds")
# A power may name a characteristic that only its foes have, or that has left the sheet.
_POWER = tuple(
    t.Text(each.name, 20, optional=True) if each.name in _NAMED else each
    for each in (*sheets.power_fields({}, {}), t.Text("adds"))
)
_ITEM = (t.Text("name", 60), t.Number("count", 0, 999_999, default=1))
_PROFILE = (
    t.Number("level", 1, 99, default=1),
    t.Number("experience", 0, sheets.MOST_EXPERIENCE, default=0),
)
_NUMBERS = ("max_hp", "armour", "initiative", "characteristics")


def _is_set(attribute: "Attribute[Any]", value: Any) -> bool:
    """Leaves defaults out of a file, so that a plain sheet still opens on an older server."""
    return bool(value != attribute.default)


def _power_row(scene: t.Scene, character: str, power: Power) -> dict[str, Any]:
    row = asdict(power, filter=lambda at, value: at.name != "id" and value is not None)
    return row | asdict(extras_of(scene, character, power.id), filter=_is_set)


def _numbers(act: t.Act, character: str, sheet: Mapping[str, Any]) -> Sheet:
    t.require_distinct("characteristics", (row["name"].upper() for row in sheet["characteristics"]))
    read = sheets.read_sheet(act, **{name: sheet[name] for name in _NUMBERS})
    hp, inspiration = sheet["hp"], sheet["inspiration"]
    return evolve(
        read,
        hp=read.hp if hp is None else hp,
        inspiration=int(is_hero(act, character)) if inspiration is None else inspiration,
    )


def _write_the_rest(act: t.Act, character: str, sheet: Mapping[str, Any]) -> None:
    """Write whatever differs from what she has, among her powers, profile and biography."""
    to, wanted = powers_audience(act, character), [row["name"] for row in sheet["powers"]]
    t.require_distinct("powers", wanted)
    unchanged = []
    for power in act[POWERS].get(character, {}).values():
        unchanged.append(t.Form(_POWER).read(_power_row(act, character, power)))
        if power.name not in wanted:
            act.emit(PowerErased(character, power), to)
    for row in sheet["powers"]:
        if row not in unchanged:
            named = {name: row[name].upper() or None for name in _NAMED}
            sheets.add_power(act, character, untold=sheets.untold(act), **row | named)
    inventory = tuple(Item(**row) for row in sheet["inventory"])
    profile = Profile(sheet["level"], sheet["experience"], inventory)
    if profile != act[PROFILES].get(character, Profile()):
        act.emit(ProfileWritten(character, profile), to)
    if sheet["biography"] != act[BIOGRAPHIES].get(character, ""):
        act.emit(BiographyWritten(character, sheet["biography"]), to)


class SagasFormat(t.SheetFormat):
    fields = (
        *_PROFILE,
        t.Number("hp", 0, MOST_HP, optional=True),
        *sheets.sheet_fields()[:-1],
        t.Number("inspiration", 0, sheets.MOST_INSPIRATION, optional=True),
        t.Rows("characteristics", sheets.CHARACTERISTIC, 1, MOST_CHARACTERISTICS),
        t.Rows("powers", _POWER, 0, sheets.MOST_POWERS, optional=True),
        t.Rows("inventory", _ITEM, 0, MOST_ITEMS, optional=True),
        t.Text("biography", LONGEST_BIOGRAPHY, lines=True, optional=True),
    )
    examples = EXAMPLES

    def read(self, scene: t.Scene, character: str) -> Mapping[str, Any]:
        sheet, powers = scene[SHEETS][character], scene[POWERS].get(character, {}).values()
        bonuses, biography = sheet.characteristics.items(), scene[BIOGRAPHIES].get(character)
        profile = scene[PROFILES].get(character, Profile())
        return {
            **asdict(sheet),
            "characteristics": [{"name": name, "bonus": bonus} for name, bonus in bonuses],
            "powers": [_power_row(scene, character, each) for each in powers],
            **asdict(profile, filter=_is_set),
            **({"biography": biography} if biography else {}),
        }

    def write(self, act: t.Act, character: str, sheet: Mapping[str, Any]) -> None:
        numbers = _numbers(act, character, sheet)
        if numbers.hp > numbers.max_hp:
            raise t.Refusal("out_of_range", field="hp", least=0, most=numbers.max_hp)
        act.emit(SheetWritten(character, numbers, sheets.untold(act)))
        _write_the_rest(act, character, sheet)

    def rewrite(self, act: t.Act, character: str, sheet: Mapping[str, Any]) -> None:
        if (numbers := _numbers(act, character, sheet)) != act[SHEETS][character]:
            sheets.replace_sheet(act, character, numbers, untold=True)
        _write_the_rest(act, character, sheet)

    def long_texts(self, scene: t.Scene, character: str) -> Mapping[str, str]:
        if not scene.sees(powers_audience(scene, character)):
            return {}
        extras = scene[EXTRAS].get(character, {})
        texts = {power: each.description for power, each in extras.items()}
        texts["biography"] = scene[BIOGRAPHIES].get(character, "")
        return {name: text for name, text in texts.items() if text}
