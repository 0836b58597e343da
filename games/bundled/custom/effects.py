"""Paying costs and applying effects. Nothing here rolls a die or refuses, but `require`."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from tablee import games as t
from tablee.games.definitions.effects import ALL, ROLLER, Change, Effect
from tablee.games.definitions.rolls import Roll, answered
from tablee.games.definitions.scope import Values
from tablee.games.definitions.sheets import NUMERIC, Sheet, Slot, row_at

from .events import Asked, Changed, Told
from .projections import CALLS, GROUP, SHEETS
from .table import audience_of, rules_of, sheet_of

_MOST_CALLS = 100


def change(act: t.Act, character: str, slot: Slot, value: Any, to: t.Audience = None) -> None:
    """Give a field a value. For a secret sheet, `to` is told of it or, without one, all are told
    what changed and nothing more."""
    whose = GROUP if slot.of_group else character
    before = sheet_of(act, whose).shown[slot.id]
    if value == before:
        return
    is_public = audience_of(act, whose) is None or slot.is_condition
    named = None if slot.of_group else character
    if slot.kind not in NUMERIC:
        event = Changed(slot.id, slot.name, named, value, shown=_in_words(slot, value))
        act.emit(event, None if is_public else to)
    elif is_public or to:
        event = Changed(slot.id, slot.name, named, value, value - before, str(value))
        act.emit(event, None if is_public else to)
    else:
        # An event for the GM alone would cost the roll that caused it its tick.
        is_stored = act[SHEETS].get(whose, {}).get(slot.id) == before
        act.emit(Changed(slot.id, slot.name, named, None if is_stored else value, value - before))


def _in_words(slot: Slot, value: Any) -> str:
    match slot.kind:
        case "choice":
            return str(next(each.name for each in slot.part.options if each.id == value))
        case "text" | "list":
            text = value if slot.kind == "text" else ", ".join(row["name"] for row in value)
            return text[:200] + "…" * (len(text) > 200) or "—"
    return "✓" if value else "✗"


def unaffordable(costs: Iterable[Change], sheet: Sheet, values: Values) -> t.Refusal | None:
    for cost in costs:
        for slot, _, fits in cost.wanted(sheet, values):
            if not fits:
                return t.Refusal("custom.cannot_pay", name=slot.name)
    return None


def require(costs: Iterable[Change], sheet: Sheet, values: Values) -> None:
    if refusal := unaffordable(costs, sheet, values):
        raise refusal


def pay(
    act: t.Act, character: str, costs: Iterable[Change], values: Values, to: t.Audience = None
) -> None:
    for cost in costs:
        for slot, value, _ in cost.wanted(sheet_of(act, character), values):
            change(act, character, slot, value, to)


def apply(
    act: t.Act,
    effects: Sequence[Effect],
    actor: str,
    values: Values,
    roller: str | None = None,
    answers: Mapping[str, Any] = {},
    to: t.Audience = None,
) -> None:
    """Every formula reads the sheets as they were before the first effect."""
    for effect in (each for each in effects if each.when.run(values)):
        whom = _whom(act, effect, actor, roller or actor, answers)
        if effect.change:
            is_shared = all(each.of_group for each in effect.change.slots)
            for character in [actor] if is_shared else whom:
                pay(act, character, [effect.change], values, to)
        elif effect.roll:
            roll = rules_of(act).rolls[effect.roll]
            given = {
                k: v if isinstance(v, str) else v.run(values) for k, v in effect.answers.items()
            }
            for character in whom:
                call_for(act, character, roll, _carried(roll, actor, character, answers) | given)
        elif effect.table:
            row = row_at(effect.table, effect.at.run(values))
            act.emit(Told(actor, row.text or str(row.value), effect.table.name), to)
        else:
            act.emit(Told(actor, effect.say), to)


def _whom(
    scene: t.Scene, effect: Effect, actor: str, roller: str, answers: Mapping[str, Any]
) -> list[str]:
    in_play = scene.characters()
    if effect.on == ALL:
        return [each.id for each in in_play if each.seat]
    one = {"": actor, ROLLER: roller}.get(effect.on) or answers.get(effect.on[1:])
    return [each.id for each in in_play if each.id == one]


def _carried(roll: Roll, actor: str, character: str, answers: Mapping[str, Any]) -> dict[str, Any]:
    """A roll of her own keeps her target and her traits. Another's is aimed back at her."""
    if character != actor:
        return {each.id: actor for each in roll.questions if each.kind == "character"}
    picks = (each.id for each in roll.questions if each.kind in ("character", "trait"))
    return {id_: answers[id_] for id_ in picks if isinstance(answers.get(id_), str)}


def call_for(
    act: t.Act, character: str, roll: Roll, answers: Mapping[str, Any], about: str = ""
) -> None:
    if len(calls := act[CALLS]) >= _MOST_CALLS:
        t.close(act, act[t.CHECKS][next(iter(calls))])
    sheet, names = sheet_of(act, character), {each.id: each.name for each in act.characters()}
    kept = {}
    for question in (each for each in roll.questions if each.id in answers):
        field = question.field(sheet, sheet.values, names)
        if not isinstance(field, t.Choice | t.Choices) or answers[question.id] in field.options:
            kept[question.id] = answers[question.id]
    _, told = answered([e for e in roll.questions if e.id in kept], kept, sheet, sheet.values)
    act.emit(Asked(t.ask(act, character), character, roll.id, roll.name, about, kept, tuple(told)))
