"""Trying a definition before it is played: its mistakes, or else its sheet, a roll and the odds."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from fractions import Fraction
from typing import Any

from tablee.events.dice import Sides
from tablee.events.serialize import to_plain
from tablee.games.contract.refusal import Refusal

from .game import Rules
from .layout import layout_of, shown
from .mistakes import Invalid
from .odds import RollOdds, odds_of
from .rolls import Roll
from .sheets import Sheet


def described(error: Invalid, source: Any, language: str) -> list[dict[str, Any]]:
    return [
        {
            "path": list(each.path),
            "place": each.place(source, language),
            "code": each.code,
            "message": each.message(language),
            "at": each.at,
        }
        for each in error.mistakes
    ]


def tried(
    source: Any, wanted: Mapping[str, Any], language: str, throw: Callable[[Sides], int]
) -> dict[str, Any]:
    """`wanted` may have a `sheet`, a `roll` and its `answers`. What does not fit is left out, as
    they may date from an earlier draft."""
    try:
        rules = Rules(source)
    except Invalid as error:
        return {"mistakes": described(error, source, language)}
    examples = rules.definition.examples
    given = wanted.get("sheet", examples[0].sheet if examples else {})
    sheet = rules.sheets.read(_fitting(rules.fields, given), _fitting(rules.group_fields, given))
    answer = {
        "mistakes": [],
        "definition": rules.source,
        "layout": layout_of(rules),
        "fields": [each.describe() for each in rules.fields],
        "sheet": shown(rules, sheet),
        "group": shown(rules, sheet, of_group=True),
    }
    rolls, name = list(rules.rolls.values()), wanted.get("roll")
    named = (each for at, each in enumerate(rolls) if name in (at, each.id, each.name))
    if roll := next(named, rolls[0] if rolls else None):
        try:
            answer["trial"] = _trial(roll, sheet, wanted.get("answers"), throw)
        except Invalid as error:
            answer["trial"] = {"roll": roll.id, "mistakes": described(error, source, language)}
    return answer


def _fitting(fields: Any, given: Any) -> dict[str, Any]:
    values = {}
    for each in fields:
        with suppress(Refusal):
            if isinstance(given, dict) and given.get(each.name) is not None:
                values[each.name] = each.read(given)
    return values


def _trial(roll: Roll, sheet: Sheet, given: Any, throw: Callable[[Sides], int]) -> dict[str, Any]:
    asked = [each for each in roll.questions if each.kind != "character"]
    fields = [field for each in asked if (field := each.field(sheet, sheet.values, {}))]
    answers = {each.id: each.usual(sheet, sheet.values) for each in asked} | _fitting(fields, given)
    # She is her own target.
    others = {each.id: sheet for each in roll.questions if each.kind == "character"}
    known, told = roll.known(sheet, answers, others)
    kinds = roll.kinds(roll.before(known))
    dice = [die for kind in kinds for die in kind.thrown(throw(kind.sides), throw)]
    return {
        "roll": roll.id,
        "fields": [each.describe() for each in fields],
        "answers": answers,
        "result": to_plain({"told": told, **roll.told(roll.result(known, dice))}),
        "odds": odds_in_words(roll, odds_of(roll, known)),
    }


def exactly(chance: Fraction) -> dict[str, Any]:
    # The exact terms can be too large for JavaScript's numbers.
    return {"chance": float(chance), "exact": str(chance)}


def odds_in_words(roll: Roll, odds: RollOdds | None) -> dict[str, Any] | None:
    if odds is None:
        return None
    return {
        "outcomes": [
            {
                "id": each.id,
                "name": each.name,
                "grade": each.grade,
                **exactly(odds.outcomes[each.id]),
            }
            for each in roll.ranked
        ],
        "flags": [
            {"id": e.id, "name": e.name, **exactly(odds.flags[e.id])} for e in roll.part.flags
        ],
        "totals": [{"total": total, **exactly(each)} for total, each in odds.totals.items()],
    }
