"""Costs and effects: what a roll or a move does to the sheets, and what it leads to."""

from collections.abc import Sequence
from typing import Any

from attrs import define, field

from . import format as f
from .compiling import Compiler
from .formulas import Formula, fixed
from .mistakes import Path
from .questions import Question
from .reading import found
from .scope import Scope, Values
from .sheets import NUMERIC, Sheet, Sheets, Slot
from .words import Words, words_in

ALL, ROLLER = "all", "roller"
_WHOM: dict[Words, str] = {("all",): ALL, ("tous",): ALL, ("roller",): ROLLER, ("lanceur",): ROLLER}
_CHANGEABLE = (*NUMERIC, "tick", "condition")


@define(eq=False)
class Change:
    """A change to a field or, if it names a question, to the trait that was picked."""

    slots: Sequence[Slot]
    question: Question | None
    amount: Formula
    how: str
    """`add`, `spend` or `set`."""
    option: str | None = None

    def depends_on(self, *prefixes: str) -> bool:
        """Whether it reads any key that begins so, such as an answer's."""
        keys = (*self.amount.reads, self.question.key if self.question else "")
        return any(key.startswith(prefixes) for key in keys)

    def wanted(self, sheet: Sheet, values: Values) -> list[tuple[Slot, Any, bool]]:
        """Each field's new value, within its limits, and whether it fitted them as it was."""
        if self.option:
            return [(self.slots[0], self.option, True)]
        amount, changes = self.amount.run(values), []
        for slot in self.slots:
            if self.question is None or values[f"{self.question.key}={slot.id}"]:
                now = 0 if self.how == "set" else sheet.values[slot.id]
                number = now - amount if self.how == "spend" else now + amount
                value = within(slot, sheet, number)
                changes.append((slot, value, value == number))
        return changes


def within(slot: Slot, sheet: Sheet, number: int) -> int:
    if slot.kind not in NUMERIC:
        return number > 0
    return max(slot.least, min(int(sheet.values[f"{slot.id}.max"]), number))


@define(eq=False)
class Effect:
    when: Formula
    on: str
    """`?` and the id of a question for a character, `ALL`, `ROLLER`, or "" for whoever acts."""
    change: Change | None = None
    roll: str = ""
    answers: dict[str, Formula | str] = field(factory=dict)
    """By question of the roll that it calls for: a number, or an option."""
    table: f.Table | None = None
    at: Formula = fixed(0)
    say: str = ""

    @property
    def is_for_all(self) -> bool:
        return self.on == ALL or bool(self.change and all(s.of_group for s in self.change.slots))


@define
class Consequences:
    """Reads the costs and the effects of one roll or move."""

    definition: f.Definition
    sheets: Sheets
    questions: Sequence[Question]
    scope: Scope
    compiler: Compiler

    def costs(self, parts: Sequence[f.Cost], path: Path) -> list[Change]:
        changes = []
        for index, each in enumerate(parts):
            at = (*path, "cost", index)
            amount = self.compiler.formula(each.amount, self.scope, (*at, "amount"))
            changes.append(Change(*self._slots(each.field, at), amount, "spend"))
        return changes

    def effects(self, parts: Sequence[f.Effect], path: Path) -> list[Effect]:
        return [self._effect(each, (*path, index)) for index, each in enumerate(parts)]

    def _slots(self, name: str, path: Path) -> tuple[list[Slot], Question | None]:
        slots = [each for each in self.sheets.slots.values() if each.kind in _CHANGEABLE]
        traits = [each for each in self.questions if each.kind == "trait"]
        match named := self.compiler.find([*slots, *traits], name, (*path, "field")):
            case Question():
                return [each for each in named.among if each in slots], named
        return [named] if named else [], None

    def _effect(self, part: f.Effect, path: Path) -> Effect:
        compiler, scope = self.compiler, self.scope
        effect = Effect(compiler.formula(part.when, scope, (*path, "when"), 1), "", say=part.say)
        if part.on:
            characters = [each for each in self.questions if each.kind == "character"]
            keyword = None if found(characters, part.on) else _WHOM.get(words_in(part.on))
            target = None if keyword else compiler.find(characters, part.on, (*path, "on"))
            effect.on = keyword or (f"?{target.id}" if target else "")
        if sum(map(bool, (part.field, part.roll, part.table, part.say))) != 1:
            compiler.add(path, "one_effect")
        elif part.field:
            effect.change = self._change(part, path)
        elif part.table:
            effect.table = compiler.find(self.definition.tables, part.table, (*path, "table"))
            effect.at = compiler.formula(part.at, scope, (*path, "at"))
        elif part.roll and (
            roll := compiler.find(self.definition.rolls, part.roll, (*path, "roll"))
        ):
            effect.roll = roll.id
            askable = [each for each in roll.ask if each.kind in ("number", "tick", "choice")]
            for name, source in part.answers.items():
                at = (*path, "with", name)
                if not (question := compiler.find(askable, name, at)):
                    continue
                if question.kind != "choice":
                    effect.answers[question.id] = compiler.formula(source, scope, at)
                elif option := compiler.find(question.options, str(source), at):
                    effect.answers[question.id] = option.id
        return effect

    def _change(self, part: f.Effect, path: Path) -> Change:
        compiler = self.compiler
        if (part.add is None) == (part.set is None):
            compiler.add(path, "add_or_set")
        slot = found(list(self.sheets.slots.values()), part.field)
        if slot and slot.kind == "choice" and part.set is not None:
            option = compiler.find(slot.part.options, str(part.set), (*path, "set"))
            return Change([slot], None, fixed(0), "set", option and option.id)
        how, source = ("set", part.set) if part.add is None else ("add", part.add)
        amount = compiler.formula(source, self.scope, (*path, how))
        return Change(*self._slots(part.field, path), amount, how)
