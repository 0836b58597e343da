"""The fields of a definition, and a sheet's values under them.

A sheet stores only what was given to it. A value that no longer fits its field is brought within
its limits as it is read, so a change of definition loses nothing.
"""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from typing import Any

from attrs import define, field

from . import format as f
from .compiling import Compiler, owner_of
from .formulas import Formula, fixed
from .mistakes import Path
from .reading import found
from .scope import Scope, Term, Values

Stored = Mapping[str, Any]
DIE_SIZES = (4, 6, 8, 10, 12)
NUMERIC = ("number", "gauge", "track", "die")
LONGEST_TEXT = 2000
_WIDEST = 999_999


def worth(options: Sequence[f.Option], id_: str) -> int:
    index = [each.id for each in options].index(id_)
    return index if (value := options[index].value) is None else value


def options_scope(options: Sequence[Any]) -> Scope:
    scope = Scope()
    for each in options:
        scope.add(Term(each.id), each.name, each.id)
    return scope


def row_at(table: f.Table, number: Any) -> f.TableRow:
    return table.rows[max(0, bisect_right(table.rows, number, key=lambda row: row.start) - 1)]


@define(eq=False)
class Slot:
    """A field, a column or a condition, ready to read."""

    id: str
    name: str
    kind: str
    """That of a field; `condition`; or `formula`, which a condition with `when` is too."""
    path: Path
    part: Any
    least: int = 0
    most: Formula = fixed(1)
    default: Formula = fixed(0)
    """For a `formula`, the formula."""
    columns: list["Slot"] = field(factory=list)

    @property
    def of_group(self) -> bool:
        return self.path[0] == "group"

    @property
    def is_condition(self) -> bool:
        return self.path[0] == "conditions"

    @property
    def for_players(self) -> bool:
        """Whether a player changes it without asking the GM."""
        usual = self.kind in ("gauge", "track", "tick", "text", "condition") and not self.of_group
        edit = getattr(self.part, "edit", None)
        return self.kind != "formula" and (edit == "player" if edit else usual)

    def read(self, stored: Any, values: Values, prefix: str = "") -> Any:
        """The value as a sheet shows it. What formulas can read of it is put in `values`."""
        key = prefix + self.id
        match self.kind:
            case "formula":
                number = self.default.run(values)
                values[key] = shown = bool(number) if self.is_condition else number
                return shown
            case "text":
                return stored if isinstance(stored, str) else str(self.part.default or "")
            case "list":
                return self._rows(stored if isinstance(stored, list | tuple) else (), values)
            case "choice":
                options = self.part.options
                chosen = next((each for each in options if each.id == stored), None)
                chosen = chosen or found(options, str(self.part.default)) or options[0]
                values[key], values[f"{key}={chosen.id}"] = worth(options, chosen.id), 1
                return chosen.id
        number = stored if isinstance(stored, int) else self.default.run(values)
        if self.kind in ("tick", "condition"):
            values[key] = shown = bool(number)
            return shown
        values[f"{key}.max"] = most = max(self.least, self.most.run(values))
        values[key] = number = max(self.least, min(most, int(number)))
        return number

    def _rows(self, stored: Sequence[Any], values: Values) -> list[dict[str, Any]]:
        rows, values[self.id] = [], []
        for row in stored:
            own = Values()
            cells = {each.id: each.read(row.get(each.id), own, "row:") for each in self.columns}
            rows.append({"name": row["name"], **cells})
            values[self.id].append(own)
        return rows


@define(eq=False)
class Sheet:
    shown: dict[str, Any]
    """By id, the value of each field and condition, the group's included."""
    values: Values


class Sheets:
    def __init__(self, definition: f.Definition, compiler: Compiler) -> None:
        self.scope, self._compiler = Scope(), compiler
        self._terms: dict[str, Term] = {}
        self.slots = {
            part.id: self._slot(part, (key, index))
            for key in ("sheet", "group", "conditions")
            for index, part in enumerate(getattr(definition, key))
        }
        for index, table in enumerate(definition.tables):
            self._add_table(table, ("tables", index))
        self.members = Scope()
        """What a formula can read of another character."""
        for slot in self.slots.values():
            self._terms[slot.id] = term = self.scope.add(self._term(slot), slot.name, slot.id)
            self.members.add(term, slot.name, slot.id)
        sources = {id_: (s.name, s.path, self._sources(s)) for id_, s in self.slots.items()}
        self._ordered = [self.slots[id_] for id_ in compiler.in_order(sources, self.scope)]
        for slot in self._ordered:
            self._compile(slot, self._terms[slot.id], self.scope)
            self._check_group(slot)

    def read(self, own: Stored, group: Stored) -> Sheet:
        values = Values()
        values.sums = self.scope.sums
        shown = {
            slot.id: slot.read((group if slot.of_group else own).get(slot.id), values)
            for slot in self._ordered
        }
        return Sheet(shown, values)

    def _slot(self, part: Any, path: Path) -> Slot:
        kind = getattr(part, "kind", None) or ("condition" if part.when is None else "formula")
        slot = Slot(part.id, part.name, kind, path, part)
        if kind == "list":
            slot.columns = [
                self._slot(c, (*path, "columns", i)) for i, c in enumerate(part.columns)
            ]
        needed = {"choice": "options", "formula": "formula", "gauge": "max", "track": "max"}
        key = None if slot.is_condition else needed.get(kind)
        if key and getattr(part, key) in (None, []):
            self._compiler.add((*path, key), "missing")
            slot.kind = "number"
        return slot

    def _add_table(self, table: f.Table, path: Path) -> None:
        table.rows.sort(key=lambda row: row.start)
        if not table.rows:
            self._compiler.add((*path, "rows"), "missing")
        if len({row.start for row in table.rows}) < len(table.rows):
            self._compiler.add((*path, "rows"), "rows_overlap")
        values = [row.value for row in table.rows] or [1]
        term = Term(table.id, "table", min(values), max(values))
        term.look_up = lambda number: row_at(table, number).value
        self.scope.add(term, table.name, table.id)

    def _term(self, slot: Slot, prefix: str = "") -> Term:
        term = Term(prefix + slot.id, slot.kind if slot.kind in ("text", "list") else "number")
        if slot.kind == "choice":
            term.options = options_scope(slot.part.options)
        elif slot.kind == "list":
            term.members = Scope(self.scope)
            for column in slot.columns:
                cell = term.members.add(self._term(column, "row:"), column.name, column.id)
                self._compile(column, cell, Scope())
        elif slot.kind in NUMERIC:
            term.members = Scope()
            term.members.add(Term("max"), "max", "maximum")
        return term

    def _sources(self, slot: Slot) -> list[Any]:
        if slot.kind == "formula":
            return [slot.part.when if slot.is_condition else slot.part.formula]
        return [slot.part.default, slot.part.max] if slot.kind in (*NUMERIC, "tick") else []

    def _compile(self, slot: Slot, term: Term, scope: Scope) -> None:
        part, path, compiler = slot.part, slot.path, self._compiler
        if slot.kind == "formula":
            key = "when" if slot.is_condition else "formula"
            slot.default = compiler.formula(getattr(part, key), scope, (*path, key))
            term.low, term.high = slot.default.low, slot.default.high
        if slot.is_condition or slot.kind == "tick":
            term.low, term.high = 0, 1
        if slot.kind == "tick":
            slot.default = compiler.formula(part.default, scope, (*path, "default"))
        if slot.kind == "choice":
            if part.default is not None:
                compiler.find(part.options, str(part.default), (*path, "default"))
            worths = [worth(part.options, each.id) for each in part.options]
            term.low, term.high = min(worths), max(worths)
        if slot.kind in NUMERIC:
            self._compile_number(slot, term, scope)

    def _compile_number(self, slot: Slot, term: Term, scope: Scope) -> None:
        part, path, compiler, is_die = slot.part, slot.path, self._compiler, slot.kind == "die"
        usual = -_WIDEST if slot.kind == "number" else DIE_SIZES[0] if is_die else 0
        slot.least = usual if part.min is None else part.min
        widest = DIE_SIZES[-1] if is_die else _WIDEST
        slot.most = compiler.formula(part.max, scope, (*path, "max"), widest)
        default = str(part.default).lstrip("dD") if is_die and part.default else part.default
        slot.default = compiler.formula(default, scope, (*path, "default"))
        if slot.kind == "gauge" and default is None:
            slot.default = slot.most
        if slot.most.high < slot.least:
            compiler.add((*path, "max"), "below_min")
        term.low, term.high = slot.least, max(slot.least, slot.most.high)
        if term.members:
            (most,) = term.members.match(["max"], 0)[1]
            most.low, most.high = max(slot.least, slot.most.low), term.high

    def _check_group(self, slot: Slot) -> None:
        for key in sorted(slot.default.reads | slot.most.reads) if slot.of_group else ():
            other = self.slots.get(owner_of(key))
            if other and not other.of_group:
                self._compiler.add(slot.path, "group_reads_sheet", name=other.name)
