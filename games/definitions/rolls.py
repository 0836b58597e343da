"""A roll, from its answers to its outcome, and the moves that can change it."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from hashlib import sha256
from typing import Any, get_args

from attrs import define, evolve, frozen
from msgspec import json

from tablee.games.contract.fields import Choice, Field, Number

from . import format as f
from .compiling import Compiler
from .dice import MOST_DICE, Group, Kind, faces_in, in_words
from .effects import Consequences
from .formulas import Formula
from .mistakes import Path, invalid
from .questions import Question, questions_of
from .readings import DICE, Die, Reading
from .scope import Scope, Term, Values
from .sheets import Sheet, Sheets
from .words import words_in

TOTAL, BONUS = "value:total", ":bonus"
_OWN_KEYS = (":", "ask:", "value:", "move:", "is:", "flag:")
_SUM = Reading("sum", None)
_EVERY_DIE = Formula(_SUM, readings=(_SUM,), late=True)
_BANDS = {
    "(?:de |from )?N (?:-|a|to) N": r"\1 <= total <= \2",
    "(?:entre|between) N (?:et|and) N": r"\1 <= total <= \2",
    r"N (?:\+|(?:or|and|ou|et) (?:more|higher|above|up|plus|\+))": r"total >= \1",
    "N (?:-|(?:or|and|ou|et) (?:less|lower|below|moins|-))": r"total <= \1",
    "(?:plus de|more than|over) N": r"total > \1",
    "(?:moins de|less than|under) N": r"total < \1",
    "([<>]=?) N": r"total \1 \2",
    "(?:= )?N": r"total = \1",
}
_MOST_READS = 200_000
"""How often the formulas of a roll and its moves may look at a die, for one result."""
GRADES = get_args(f.Grade)
Known = dict[str, int]
"""What a roll reads of the sheets and of its answers, as it was when the dice were thrown."""


@frozen(eq=False)
class Result:
    dice: tuple[Die, ...]
    values: Values
    """All that the roll's moves and effects can read."""
    outcome: f.Outcome | None
    passed_over: tuple[Die, ...] = ()
    """New dice that did not replace these."""

    def or_else(self, new: "Result", *, stands: bool) -> "Result":
        return evolve(self, passed_over=new.dice) if stands else new


class Roll:
    def __init__(
        self, part: f.Roll, path: Path, definition: f.Definition, sheets: Sheets, c: Compiler
    ) -> None:
        self.part, self.id, self.name, self.path = part, part.id, part.name, path
        self._source, steps_before = json.encode(part), c.steps
        self.when = c.formula(part.when, sheets.scope, (*path, "when"), 1)
        scope = Scope(sheets.scope)
        self.questions = questions_of(part.ask, "ask:", path, sheets, scope, c)
        symbols: dict[tuple[str, ...], str] = {}
        faces = [faces_in(each, symbols) for each in part.dice]
        self._name_parts(scope, symbols.values())
        self.values = self._values(scope, c)
        """By key, in an order in which they can be worked out."""
        self.groups = [
            Group(each, faces[at], (*path, "dice", at), self.questions, scope, c)
            for at, each in enumerate(part.dice)
        ]
        self.has_target = any(each.kind == "character" for each in self.questions)
        self.outcomes = self._outcomes(scope, c)
        self.flags = [
            (each, c.formula(_as_test(each.when), scope, (*path, "flags", at, "when")))
            for at, each in enumerate(part.flags)
        ]
        self.costs = Consequences(definition, sheets, self.questions, scope, c).costs(
            part.cost, path
        )
        for at in (at for at, each in enumerate(self.costs) if each.amount.late):
            c.add((*path, "cost", at, "amount"), "too_early")
        scope = Scope(scope)
        for prefix, parts in (("is:", part.outcomes), ("flag:", part.flags)):
            for each in parts:
                scope.add(Term(prefix + each.id, low=0, high=1), each.name, each.id)
        after = Consequences(definition, sheets, self.questions, scope, c)
        self.effects = after.effects(part.effects, (*path, "effects"))
        self.moves = {
            each.id: Move(each, (*path, "moves", at), self, after)
            for at, each in enumerate(part.moves)
        }
        # A move's condition runs for each die, and may itself read them all.
        for_each = [each.selection.when for each in self.moves.values() if each.selection]
        self._reads_by_die = (c.steps - steps_before) // 20 + sum(e.steps for e in for_each) // 4
        self._reads_by_pair = sum(len(each.readings) for each in for_each)
        tests = [test for _, test in (*self.outcomes, *self.flags)]
        of_dice = [each for group in self.groups for each in group.formulas.values()]
        read = {key for each in (*self.values.values(), *tests, *of_dice) for key in each.reads}
        self.reads = sorted(key for key in read if key[0] != "~" and not key.startswith("value:"))
        self.shows_total = (
            part.total is not None
            or TOTAL in read
            or bool(part.dice and not (part.outcomes or any(each.show for each in part.values)))
        )
        self.ranked = _ranked(part.outcomes)
        """The outcomes, from worst to best."""

    def _name_parts(self, scope: Scope, symbols: Iterable[str]) -> None:
        scope.add(Term("", "dice"), "", "dice", "dés")
        for group in self.part.dice:
            scope.add(Term(group.id, "dice"), group.name, group.id)
        for symbol in symbols:
            scope.add(Term(symbol, "symbol"), symbol)
        for move in self.part.moves:
            scope.add(Term(f"move:{move.id}", low=0, high=move.limit), move.name, move.id)

    def _values(self, scope: Scope, compiler: Compiler) -> dict[str, Formula]:
        total = self.part.total
        sources: dict[str, tuple[str, Path, list[Any]]] = {
            TOTAL: ("total", (*self.path, "total"), [total])
        }
        terms = {TOTAL: scope.add(Term(TOTAL), "", "total", "result", "résultat")}
        for at, each in enumerate(self.part.values):
            key = f"value:{each.id}"
            sources[key] = each.name, (*self.path, "values", at, "formula"), [each.formula]
            terms[key] = scope.add(Term(key), each.name, each.id)
        values = {}
        for key in compiler.in_order(sources, scope):
            _, path, (source,) = sources[key]
            values[key] = made = (
                _EVERY_DIE if source is None else compiler.formula(source, scope, path)
            )
            terms[key].late = made.late
            # A move can add anything to the total.
            if key != TOTAL:
                terms[key].low, terms[key].high = made.low, made.high
        return values

    def _outcomes(self, scope: Scope, compiler: Compiler) -> list[tuple[f.Outcome, Formula]]:
        made = []
        for at, each in enumerate(self.part.outcomes):
            path = (*self.path, "outcomes", at, "when")
            if (each.when is None) != (each is self.part.outcomes[-1]):
                compiler.add(path, "never_reached" if each.when is None else "last_outcome")
            made.append((each, compiler.formula(_as_test(each.when), scope, path, 1)))
        return made

    def known(
        self, sheet: Sheet, answers: Mapping[str, Any], others: Mapping[str, Sheet]
    ) -> tuple[Known, list[str]]:
        """What the roll rests on, and its answers in words. `others` are by question."""
        known, told = answered(self.questions, answers, sheet, sheet.values)
        known |= {key: sheet.values[key] for key in self.reads if not key.startswith("ask:")}
        for id_, other in others.items():
            start = f"ask:{id_}."
            known |= {k: other.values[k[len(start) :]] for k in self.reads if k.startswith(start)}
        return {key: int(number) for key, number in known.items() if number}, told

    def digest(self, sheet: Sheet) -> str:
        """It changes when the rules of the roll do, or anything that it may read of her sheet."""
        traits = [sheet.shown[slot.id] for each in self.questions for slot in each.among]
        read = [sheet.values[key] for key in self.reads if not key.startswith("ask:")]
        return sha256(self._source + json.encode((traits, read))).hexdigest()[:8]

    def set_by_gm(self) -> Iterator[Field]:
        """The questions that the GM can answer as she calls for the roll."""
        for each in self.questions:
            if each.kind == "number":
                least, most = int(each.least.low), int(each.term.high)
                yield Number(each.id, least, most, optional=True, label=each.name)
            elif each.kind == "choice" or (each.among and each.part.picks == 1):
                parts: list[Any] = [s for s in each.among if s.kind != "list"] or each.part.options
                if options := {it.id: it.name for it in parts}:
                    yield Choice(each.id, options, optional=True, label=each.name)

    def before(self, known: Mapping[str, int]) -> Values:
        """The values that do not depend on the dice."""
        values = Values(known)
        values[DICE] = ()
        self.work_out(values, (key for key, each in self.values.items() if not each.late))
        return values

    def work_out(self, values: Values, keys: Iterable[str]) -> None:
        for key in keys:
            values[key] = self.values[key].run(values) + (values[BONUS] if key == TOTAL else 0)

    def kinds(self, values: Values) -> list[Kind]:
        """The dice to throw first. Raises `Invalid`."""
        kinds = [each for group in self.groups for each in group.kinds(values)]
        if len(kinds) > MOST_DICE:
            raise invalid((*self.path, "dice"), "too_many_dice", most=MOST_DICE)
        self.check_work(kinds)
        return kinds

    def check_work(self, kinds: Iterable[Kind], lying: int = 0) -> None:
        """Raises `Invalid` if these dice, beside those lying, could take too long to read."""
        most = lying + sum(1 + each.times * each.adds_die for each in kinds)
        if most * (self._reads_by_die + most * self._reads_by_pair) > _MOST_READS:
            raise invalid((*self.path, "dice"), "too_much_reading")

    def outcome(self, values: Values) -> f.Outcome | None:
        return next((each for each, test in self.outcomes if test.run(values)), None)

    def result(
        self, known: Mapping[str, int], dice: Iterable[Die], forced: str | None = None
    ) -> Result:
        values, thrown = self.before(known), list(dice)
        for group in self.groups:
            group.sorted_out(thrown, values)
        values[DICE] = thrown
        self.work_out(values, (key for key, each in self.values.items() if each.late))
        outcome = next((e for e in self.ranked if e.id == forced), None) or self.outcome(values)
        values |= {f"flag:{each.id}": int(bool(test.run(values))) for each, test in self.flags}
        if outcome:
            values[f"is:{outcome.id}"] = 1
        return Result(tuple(thrown), values, outcome)

    def worth(self, result: Result) -> tuple[int, int]:
        """To compare two results: by outcome, then by total."""
        return self.ranked.index(result.outcome) if result.outcome else 0, result.values[TOTAL]

    def told(self, result: Result) -> dict[str, Any]:
        """A result as events and trials give it."""
        values, outcome = result.values, result.outcome
        shown = [f"{e.name} {values[f'value:{e.id}']}" for e in self.part.values if e.show]
        flags = [each.name for each in self.part.flags if values[f"flag:{each.id}"]]
        if result.passed_over:
            flags.append(f"✗ {in_words(result.passed_over, self.groups)}")
        return {
            "shown": result.dice,
            "faces": in_words(result.dice, self.groups),
            "total": values[TOTAL] if self.shows_total else None,
            "outcome": outcome and outcome.id,
            "verdict": outcome and outcome.name,
            "grade": outcome and outcome.grade,
            "notes": (*shown, *flags),
        }

    def with_sheet(self, sheet: Sheet, values: Values, others: Mapping[str, Sheet] = {}) -> Values:
        """The roll's own values beside sheets as they are now, for costs, moves and effects."""
        own = {k: v for k, v in values.items() if k.startswith(_OWN_KEYS)}
        for id_, other in others.items():
            own |= {f"ask:{id_}.{key}": value for key, value in other.values.items()}
        return sheet.values.plus(own)


def _as_test(source: str | int | None) -> str | int | None:
    """A band as a rulebook prints it, such as `7-9` or `10+`, as a test of the total."""
    typed = " ".join(words_in(str(source)))
    for pattern, test in _BANDS.items():
        if found := re.fullmatch(pattern.replace("N", r"((?:- )?\d+)"), typed):
            return found.expand(test)
    return source


def _ranked(outcomes: Sequence[f.Outcome]) -> list[f.Outcome]:
    """By grade. Of two with the same, the one that is tested first is the more extreme."""

    def rank(at: int) -> tuple[int, int]:
        grade = GRADES.index(outcomes[at].grade or "partial")
        return grade, at if grade < GRADES.index("partial") else -at

    return [outcomes[at] for at in sorted(range(len(outcomes)), key=rank)]


def answered(
    questions: Iterable[Question], answers: Mapping[str, Any], sheet: Sheet, values: Values
) -> tuple[Known, list[str]]:
    known: Known = {}
    told = []
    for question in questions:
        read, words = question.read(answers.get(question.id), sheet, values)
        known |= read
        told += [words] if words else []
    return known, told


@define
class Selection:
    groups: Sequence[str]
    when: Formula
    choose: Formula | None

    def among(self, dice: Sequence[Die], values: Values) -> list[int]:
        """The indexes of the dice that it allows."""
        values, allowed = values.plus({}), []
        for at, die in enumerate(dice):
            values["face"], values["sides"] = die.value, die.sides
            if die.group in self.groups and not die.aside and self.when.run(values):
                allowed.append(at)
        return allowed


class Move:
    def __init__(self, part: f.Move, path: Path, roll: Roll, of_roll: Consequences) -> None:
        self.part, self.id, self.name, self.key = part, part.id, part.name, f"move:{part.id}"
        c, sheets, before = of_roll.compiler, of_roll.sheets, of_roll.scope
        self.when = c.formula(part.when, before, (*path, "when"), 1)
        if part.reroll and part.set_aside:
            c.add((*path, "set_aside"), "reroll_and_aside")
        key, selected = ("reroll", part.reroll) if part.reroll else ("set_aside", part.set_aside)
        self.selection = _selection(selected, (*path, key), roll, before, c) if selected else None
        scope = Scope(before)
        self.questions = questions_of(part.ask, "ask:move:", path, sheets, scope, c)
        for at in (at for at, each in enumerate(part.ask) if each.kind == "character"):
            c.add((*path, "ask", at, "kind"), "not_among", among="number, tick, choice, trait")
        own = Consequences(of_roll.definition, sheets, [*self.questions, *roll.questions], scope, c)
        self.costs = own.costs(part.cost, path)
        self.add = c.formula(part.add, scope, (*path, "add"))
        self.more: list[tuple[Group, Formula]] = [
            (
                c.find(roll.groups, each.dice, (*path, "more", at, "dice")),
                c.formula(each.count, scope, (*path, "more", at, "count")),
            )
            for at, each in enumerate(part.more)
        ]
        self.outcome = part.outcome and c.find(roll.part.outcomes, part.outcome, (*path, "outcome"))
        self.effects = own.effects(part.effects, (*path, "effects"))


def _selection(part: f.Selection, path: Path, roll: Roll, scope: Scope, c: Compiler) -> Selection:
    named = [c.find(roll.groups, each, (*path, "dice", at)) for at, each in enumerate(part.dice)]
    of_die = Scope(scope)
    of_die.add(Term("face"), "", "face", "value", "valeur")
    of_die.add(Term("sides"), "", "sides", "faces")
    return Selection(
        [each.id for each in named or roll.groups if each],
        c.formula(part.when, of_die, (*path, "when"), 1),
        c.optional(part.choose, scope, (*path, "choose")),
    )
