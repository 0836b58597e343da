"""What a roll or a move asks first: the field of its form, and what formulas read of the answer."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from tablee.games.contract.fields import Choice, Choices, Field, Flag, Number

from . import format as f
from .compiling import Compiler
from .mistakes import Path
from .reading import found
from .scope import Scope, Term, Values
from .sheets import NUMERIC, Sheet, Sheets, Slot, options_scope, worth
from .words import words_in

_USUAL_LIMIT = 99


class Question:
    def __init__(
        self, part: f.Question, key: str, path: Path, sheets: Sheets, scope: Scope, c: Compiler
    ) -> None:
        self.part, self.id, self.name, self.kind, self.key = (
            part,
            part.id,
            part.name,
            part.kind,
            key,
        )
        is_formula = part.kind in ("number", "tick")
        self.least = c.formula(part.min, scope, (*path, "min"), -_USUAL_LIMIT)
        self.most = c.formula(part.max, scope, (*path, "max"), _USUAL_LIMIT)
        self.default = c.formula(part.default if is_formula else None, scope, (*path, "default"))
        self.among = _traits(part, path, sheets, c) if part.kind == "trait" else []
        self.term = term = Term(key)
        options: Sequence[Any] = self.among or part.options
        if self.most.high < self.least.low:
            c.add((*path, "max"), "below_min")
        if part.kind == "choice" and not options:
            c.add((*path, "options"), "missing")
        self._first = None
        if part.kind in ("choice", "trait"):
            term.options = options_scope(options)
            if part.default is not None:
                self._first = c.find(options, str(part.default), (*path, "default"))
        if part.kind == "number":
            term.low, term.high = self.least.low, max(self.least.high, self.most.high)
        elif part.kind == "choice" and options:
            worths = [worth(part.options, each.id) for each in options] + [0] * part.optional
            ends = [end * picks for end in (min(worths), max(worths)) for picks in (1, part.picks)]
            term.low, term.high = min(ends), max(ends)
        elif part.kind == "character":
            term.kind, term.members = "character", _members(list(sheets.slots.values()), "")
        elif columns := {each.id: each for slot in self.among for each in slot.columns}:
            term.members = _members(list(columns.values()), "row:")

    def field(self, sheet: Sheet, values: Values, characters: Mapping[str, str]) -> Field | None:
        """None if there is nothing to choose from."""
        part, label = self.part, self.name
        match self.kind:
            case "number":
                least, most = self._limits(values)
                usual = max(least, min(most, self.default.run(values)))
                return Number(self.id, least, most, default=usual, label=label)
            case "tick":
                return Flag(self.id, default=bool(self.default.run(values)), label=label)
            case "character":
                return Choice(self.id, characters, optional=part.optional, label=label)
            case "choice":
                options = {each.id: each.name for each in part.options}
            case _:
                options = {id_: name for id_, name, _ in self._picks(sheet)}
        if not options:
            return None
        first = self._first.id if self._first and self._first.id in options else None
        if part.picks > 1:
            most = min(part.picks, len(options))
            return Choices(self.id, options, int(not part.optional), most, label=label)
        default = None if part.optional else first or next(iter(options))
        return Choice(self.id, options, default=default, optional=part.optional, label=label)

    def read(self, answer: Any, sheet: Sheet, values: Values) -> tuple[dict[str, int], str]:
        """What formulas read of an answer, and the words for it, unless it is not worth telling."""
        key = self.key
        if self.kind == "number":
            least, most = self._limits(values)
            number = max(least, min(most, self.default.run(values) if answer is None else answer))
            return {key: number}, f"{self.name} {number}" if number else ""
        if self.kind == "tick":
            ticked = bool(self.default.run(values) if answer is None else answer)
            return {key: int(ticked)}, self.name * ticked
        picked = [answer] if isinstance(answer, str) else answer or []
        known = Values()
        names: list[str] = []
        for id_, name, its in self._picks(sheet) if self.kind == "trait" else self._options():
            if id_ in picked:
                known[f"{key}#{len(names)}"], known[f"{key}={id_.partition('.')[0]}"] = its[""], 1
                for member, number in its.items():
                    known[f"{key}.{member}" if member else key] += number
                is_usual = self.kind == "choice" and self._first and self._first.id == id_
                names.append("" if is_usual else name)
        return known, ", ".join(filter(None, names))

    def usual(self, sheet: Sheet, values: Values) -> Any:
        """The answer of someone who leaves the form as it is."""
        field = self.field(sheet, values, {})
        return (
            list(field.options)[: field.least]
            if isinstance(field, Choices)
            else field and field.default
        )

    def _limits(self, values: Values) -> tuple[int, int]:
        least = self.least.run(values)
        return least, max(least, self.most.run(values))

    def _options(self) -> Iterator[tuple[str, str, Mapping[str, int]]]:
        options = self.part.options if self.kind == "choice" else []
        return ((each.id, each.name, {"": worth(options, each.id)}) for each in options)

    def _picks(self, sheet: Sheet) -> Iterator[tuple[str, str, Mapping[str, int]]]:
        """Each trait's id and name, with its value under "" and, for a row, its columns'."""
        for slot in self.among:
            if slot.kind != "list":
                yield slot.id, slot.name, {"": int(sheet.values[slot.id])}
                continue
            first = next((f"row:{each.id}" for each in slot.columns if each.kind != "text"), "")
            rows = zip(sheet.shown[slot.id], sheet.values[slot.id], strict=True)
            for name, cells in {row["name"]: cells for row, cells in rows}.items():
                yield f"{slot.id}.{name}", name, {"": int(cells[first]), **cells}


def _traits(part: f.Question, path: Path, sheets: Sheets, compiler: Compiler) -> list[Slot]:
    usable = [
        each for each in sheets.slots.values() if each.kind != "text" and not each.is_condition
    ]
    traits = [] if part.among else [s for s in usable if s.kind in ("number", "formula", "die")]
    for index, name in enumerate(part.among):
        section = [each for each in usable if words_in(each.part.section) == words_in(name)]
        if section and not found(usable, name):
            traits += section
        elif slot := compiler.find(usable, name, (*path, "among", index)):
            traits.append(slot)
    if not part.among and not traits:
        compiler.add((*path, "among"), "missing")
    return list(dict.fromkeys(traits))


def _members(slots: Sequence[Slot], prefix: str) -> Scope:
    """The names after a dot. They have no bounds, since all are 0 when nothing is chosen."""
    scope = Scope()
    for slot in (each for each in slots if each.kind not in ("text", "list")):
        term = scope.add(Term(prefix + slot.id), slot.name, slot.id)
        if slot.kind == "choice":
            term.options = options_scope(slot.part.options)
        elif slot.kind in NUMERIC:
            term.members = Scope()
            term.members.add(Term("max"), "max", "maximum")
    return scope


def questions_of(
    parts: Sequence[f.Question], prefix: str, path: Path, sheets: Sheets, scope: Scope, c: Compiler
) -> list[Question]:
    """Reads the questions, then adds their names to the scope."""
    made = [
        Question(each, prefix + each.id, (*path, "ask", index), sheets, scope, c)
        for index, each in enumerate(parts)
    ]
    for each in made:
        scope.add(each.term, each.name, each.id)
    return made
