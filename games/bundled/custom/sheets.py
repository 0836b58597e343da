"""Making characters, changing their sheets by hand, and sheets as files."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from tablee import games as t
from tablee.games.definitions.effects import within
from tablee.games.definitions.game import Rules
from tablee.games.definitions.sheets import NUMERIC

from .effects import change
from .events import Written
from .projections import GROUP, SHEETS
from .table import audience_of, rules_at, rules_of, sheet_of

_NAME = t.Text("name", 60)
_CAMP = t.Choice("camp", ("enemy", "ally", "bystander"), optional=True)
_BY = t.Number("by", -999_999, 999_999)

commands = t.Commands()


def _plain(value: Any) -> Any:
    return [dict(row) for row in value] if isinstance(value, tuple) else value


def write(act: t.Act, character: str, sheet: Mapping[str, Any]) -> None:
    rules, to = rules_of(act), audience_of(act, character)
    values = {id_: _plain(value) for id_, value in sheet.items() if value is not None}
    if to:
        # Store every value, so that a change to one can be told without it.
        shown = rules.sheets.read(values, act[SHEETS].get(GROUP, {})).shown
        values = {each.name: shown[each.name] for each in rules.fields}
    act.emit(Written(character, values), to)


def store_secret_numbers(act: t.Act, character: str) -> None:
    """Store a secret sheet's numbers as they now read, after new rules or a new limit. Otherwise
    the next effect on one would have to log its value for all."""
    stored = act[SHEETS].get(character)
    if stored and (to := audience_of(act, character)):
        shown, slots = sheet_of(act, character).shown, rules_of(act).sheets.slots.values()
        numbers = (each.id for each in slots if each.kind in NUMERIC and not each.of_group)
        if values := {id_: shown[id_] for id_ in numbers if stored.get(id_) != shown[id_]}:
            act.emit(Written(character, values), to)


class _Format(t.SheetFormat):
    game = "custom"

    def __init__(self, rules: Rules) -> None:
        self.fields = rules.fields
        self.examples = [
            t.Example(each.id, each.name, (each.about, each.about), each.sheet)
            for each in rules.definition.examples
        ]

    def read(self, scene: t.Scene, character: str) -> Mapping[str, Any]:
        shown = sheet_of(scene, character).shown
        return {each.name: shown[each.name] for each in self.fields}

    def write(self, act: t.Act, character: str, sheet: Mapping[str, Any]) -> None:
        write(act, character, sheet)

    def rewrite(self, act: t.Act, character: str, sheet: Mapping[str, Any]) -> None:
        now = self.read(act, character)
        write(act, character, {k: v for k, v in sheet.items() if _plain(v) != now[k]})


format_of = lru_cache(maxsize=256)(_Format)


def _create_forms(scene: t.Scene) -> Iterator[t.Form]:
    if rules := rules_at(scene):
        yield from t.creation_forms(scene, [_NAME, *rules.fields], scene.characters())


def npc_fields(scene: t.Scene) -> list[t.Field]:
    rules = rules_at(scene)
    return [_NAME, _CAMP, *(rules.fields if rules else ())]


def _npc_forms(scene: t.Scene) -> Iterator[t.Form]:
    if rules_at(scene):
        yield t.Form(npc_fields(scene))


@commands.add("custom.create", t.GM_AND_PLAYERS, "play", _create_forms)
@commands.add("custom.add_npc", t.GM_ONLY, "table", _npc_forms)
def create(
    act: t.Act, /, name: str, seat: str | None = None, camp: Any = None, **sheet: Any
) -> None:
    character = act.new_id("c")
    act.emit(t.CharacterAdded(character, name, seat))
    write(act, character, sheet)
    if camp:
        act.emit(t.CampSet(character, camp))


@lru_cache(maxsize=1024)
def _changeable(rules: Rules, is_gm: bool, of_group: bool) -> dict[str, Sequence[t.Field]]:
    """By command, the fields of its form."""
    slots = [
        each
        for each in rules.sheets.slots.values()
        if each.of_group == of_group and each.kind != "formula" and (is_gm or each.for_players)
    ]

    def choice(*kinds: str) -> list[t.Field]:
        options = {each.id: each.name for each in slots if each.kind in kinds}
        return [t.Choice("field", options)] if options else []

    ids = {each.id for each in slots}
    own = [each for each in (*rules.fields, *rules.group_fields) if each.name in ids]
    return {
        "adjust": choice(*NUMERIC) and [*choice(*NUMERIC), _BY],
        "mark": choice("tick", "condition") and [*choice("tick", "condition"), t.Flag("on")],
        "edit": [t.Values("sheet", own)] if own else [],
    }


def _change_forms(scene: t.Scene, command: str) -> Iterator[t.Form]:
    if rules := rules_at(scene):
        if fields := _changeable(rules, scene.is_gm, False)[command]:
            for each in scene.controlled():
                yield t.Form(fields, {"character": each.id}, each.name)
        if fields := _changeable(rules, scene.is_gm, True)[command]:
            yield t.Form(fields, {"character": GROUP})


def _set(act: t.Act, character: str, values: Mapping[str, Any]) -> None:
    slots, changed = rules_of(act).sheets.slots, False
    for id_, value in values.items():
        slot, sheet = slots[id_], sheet_of(act, character)
        value = within(slot, sheet, value) if slot.kind in NUMERIC else _plain(value)
        changed = changed or value != sheet.shown[id_]
        change(act, character, slot, value, audience_of(act, character))
    store_secret_numbers(act, character)
    if not changed:
        # Two taps that cross, on a gauge at its end, are no mistake.
        act.emit(Written(character, {}), audience_of(act, character))


@commands.add("custom.adjust", t.GM_AND_PLAYERS, "sheet", lambda at: _change_forms(at, "adjust"))
def adjust(act: t.Act, character: str, field: str, by: int) -> None:
    _set(act, character, {field: sheet_of(act, character).shown[field] + by})


@commands.add("custom.mark", t.GM_AND_PLAYERS, "sheet", lambda at: _change_forms(at, "mark"))
def mark(act: t.Act, character: str, field: str, on: bool) -> None:
    _set(act, character, {field: on})


@commands.add("custom.edit", t.GM_AND_PLAYERS, "past", lambda at: _change_forms(at, "edit"))
def edit(act: t.Act, character: str, sheet: Mapping[str, Any]) -> None:
    _set(act, character, {id_: value for id_, value in sheet.items() if value is not None})
