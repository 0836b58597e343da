"""The GM's commands that set a value by hand. Each is logged as an override, with a reason."""

from collections.abc import Iterator
from typing import Any

from attrs import evolve

from tablee import games as t

from . import items as gear
from .abilities import ability_named
from .events import Item, ModifierSet, SheetWritten, Shielded, TokensSet
from .party import EXHAUSTED, adventurers, names, sheet_of, stress_of
from .projections import CAMARADERIE, PARTY
from .sheets import ABILITY, CONCEPT

# Six more characters, for the count that follows a consumable's name.
_COUNTED_NAME = evolve(gear.NAME, max_length=gear.NAME.max_length + 6)
_COLUMNS = _COUNTED_NAME, gear.KIND, gear.CONDITION, t.Flag("dented")

commands = t.Commands()


def _stress_forms(scene: t.Scene) -> Iterator[t.Form]:
    for each in adventurers(scene):
        stress = t.Number("stress", 0, EXHAUSTED, default=stress_of(scene, each.id))
        yield t.Form([stress], {"character": each.id}, each.name, override=True)


@commands.add("guild.set_stress", t.GM_ONLY, "sheet", _stress_forms)
def set_stress(act: t.Act, character: str, stress: int) -> None:
    act.emit(t.StressChanged(character, stress, stress - stress_of(act, character), "override"))


def _row(item: Item) -> dict[str, Any]:
    name = gear.label(item)
    return {"name": name, "kind": item.kind, "condition": item.condition, "dented": item.dented}


@t.memoized
def _sheet_form(scene: t.Scene, who: t.Character) -> t.Form:
    sheet = sheet_of(scene, who.id)
    fields = [
        evolve(CONCEPT, default=sheet.concept),
        evolve(ABILITY, default=sheet.ability),
        t.Rows("items", _COLUMNS, 0, gear.MOST_ITEMS, default=list(map(_row, sheet.items))),
        t.Flag("shielded", default=sheet.shielded),
    ]
    return t.Form(fields, {"character": who.id}, who.name, override=True)


def _sheet_forms(scene: t.Scene) -> Iterator[t.Form]:
    return (_sheet_form(scene, each) for each in adventurers(scene))


@commands.add("guild.set_sheet", t.GM_ONLY, "sheet", _sheet_forms)
def set_sheet(
    act: t.Act,
    character: str,
    concept: str,
    ability: str,
    items: tuple[dict[str, Any], ...],
    shielded: bool,
) -> None:
    sheet = act[PARTY][character]
    written = (
        evolve(
            gear.new_item(act, r["name"], r["kind"]), condition=r["condition"], dented=r["dented"]
        )
        for r in items
    )
    kept = gear.with_ids_of(sheet.items, written)
    act.emit(SheetWritten(character, concept, ability_named(ability), kept))
    if shielded != sheet.shielded:
        act.emit(Shielded((character,), shielded))


def _modifier_forms(scene: t.Scene) -> Iterator[t.Form]:
    if scene[t.TURNS].active:
        yield t.Form([t.Number("amount", -3, 3)], {"turn": scene[t.TURNS].turn}, override=True)


@commands.add("guild.set_modifier", t.GM_ONLY, "play", _modifier_forms)
def set_modifier(act: t.Act, turn: int, amount: int) -> None:
    act.emit(ModifierSet(amount))


def _token_forms(scene: t.Scene) -> Iterator[t.Form]:
    if scene.option("guild.camaraderie") or scene[CAMARADERIE].held:
        holder = t.Choice("holder", names(adventurers(scene)), optional=True)
        yield t.Form([holder, t.Number("count", 0, 999)], override=True)


@commands.add("guild.set_tokens", t.GM_ONLY, "table", _token_forms)
def set_tokens(act: t.Act, holder: str | None, count: int) -> None:
    act.emit(TokensSet(count, holder))
