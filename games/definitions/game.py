"""A whole definition, checked and ready to play."""

import json
from collections.abc import Mapping
from functools import lru_cache
from hashlib import sha256
from typing import Any

import msgspec

from tablee.games.contract.forms import Form
from tablee.games.contract.refusal import Refusal

from . import format as f
from .compiling import Compiler
from .effects import Consequences
from .mistakes import Path, invalid
from .reading import found, read
from .rolls import Roll
from .sheet_fields import fields_of
from .sheets import Sheets, Slot


class Rules:
    """Raises `Invalid`. It never changes once made, so all the tables that play it can share it."""

    def __init__(self, source: Any) -> None:
        self.definition = definition = read(source)
        compiler = Compiler()
        self.sheets = sheets = Sheets(definition, compiler)
        self.rolls = {
            each.id: Roll(each, ("rolls", at), definition, sheets, compiler)
            for at, each in enumerate(definition.rolls)
        }
        routine = Consequences(definition, sheets, (), sheets.scope, compiler)
        self.each_turn = routine.effects(definition.each_turn, ("each_turn",))
        self.each_evening = routine.effects(definition.each_evening, ("each_evening",))
        turns, rolls = definition.turns or f.Turns(), list(self.rolls.values())
        self.order_by = compiler.optional(turns.by, sheets.scope, ("turns", "by"))
        self.order_roll: Roll | None = None
        if turns.roll:
            self.order_roll = compiler.find(rolls, turns.roll, ("turns", "roll"))
        for slot in sheets.slots.values():
            if not slot.is_condition and slot.part.roll:
                compiler.find(rolls, slot.part.roll, (*slot.path, "roll"))
        compiler.raise_any()
        self.fields = fields_of([s for s in sheets.slots.values() if s.path[0] == "sheet"])
        """Those of a character's sheet, as a file or a form has them."""
        self.group_fields = fields_of([s for s in sheets.slots.values() if s.of_group])
        for at, example in enumerate(definition.examples):
            example.sheet = self._example(example.sheet, ("examples", at, "sheet"), compiler)
        compiler.raise_any()
        self.text = msgspec.json.encode(definition).decode()
        """The file with no spaces, no defaults and every id: what is logged."""
        if len(self.text.encode()) > f.LARGEST_FILE:
            raise invalid((), "too_large", most=f.LARGEST_FILE // 1024)
        self.source: dict[str, Any] = json.loads(self.text)
        self.hash = sha256(self.text.encode()).hexdigest()

    def _example(self, given: Mapping[str, Any], path: Path, compiler: Compiler) -> dict[str, Any]:
        fields, sheet = {each.name: each for each in self.fields}, {}
        slots = [self.sheets.slots[id_] for id_ in fields]
        for name, value in given.items():
            if value is not None and (slot := compiler.find(slots, name, (*path, name))):
                sheet[slot.id] = _by_ids(slot, value)
                try:
                    Form([fields[slot.id]]).read({slot.id: sheet[slot.id]})
                except Refusal:
                    compiler.add((*path, name), "bad_value", name=slot.name)
        return sheet


def _by_ids(slot: Slot, value: Any) -> Any:
    """A value of an example, with ids where it has the names of options and columns."""
    if slot.kind == "choice" and (option := found(slot.part.options, str(value)[:60])):
        return option.id
    if slot.kind != "list" or not isinstance(value, list):
        return value
    rows = [each if isinstance(each, dict) else {"name": each} for each in value]
    columns = {key: found(slot.columns, key[:60]) for row in rows for key in row if key != "name"}
    if not all(columns.values()):
        return False
    return [
        dict((c.id, _by_ids(c, v)) if (c := columns.get(k)) else (k, v) for k, v in row.items())
        for row in rows
    ]


@lru_cache(maxsize=1024)
def rules_in(text: str) -> Rules:
    """The rules in a definition's JSON. Raises `Invalid`."""
    if len(text) > 4 * f.LARGEST_FILE:
        raise invalid((), "too_large", most=f.LARGEST_FILE // 1024)
    try:
        return Rules(json.loads(text))
    except (ValueError, RecursionError) as error:
        raise invalid((), "not_a_definition") from error
