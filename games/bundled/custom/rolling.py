"""Making a roll, freely or when it is called for, and settling it."""

from collections.abc import Iterator, Mapping
from functools import lru_cache, partial
from typing import Any

from tablee import games as t
from tablee.games.definitions.game import Rules
from tablee.games.definitions.odds import odds_of
from tablee.games.definitions.rolls import Result, Roll
from tablee.games.definitions.sheets import Sheet

from . import effects
from .events import Asked, Staked
from .projections import CALLS, ROLLS, OpenRoll
from .table import (
    audience_of,
    refusing_mistakes,
    result_of,
    rules_at,
    rules_of,
    sheet_of,
    sheets_of,
    targets_of,
)
from .throwing import counted, flat, throw

ABOUT = t.Text("about", 300, optional=True)
_SECRET = t.Flag("secret")
_MOST_OPEN = 3
"""A character's rolls that may wait for others' answers at once."""

_Cast = tuple[tuple[str, str], ...]

commands = t.Commands()


@t.memoized
def _cast(scene: t.Scene) -> _Cast:
    return tuple((each.id, each.name) for each in scene.characters())


def _can_tick(roll: Roll, sheet: Sheet, field: t.Field) -> bool:
    """False for a box that she could leave empty, and cannot pay for."""
    if not (roll.costs and isinstance(field, t.Flag) and not field.default):
        return True
    known, _ = roll.known(sheet, {field.name: True}, {})
    return not effects.unaffordable(roll.costs, sheet, roll.with_sheet(sheet, roll.before(known)))


def _form(
    roll: Roll,
    sheet: Sheet,
    cast: _Cast,
    each: t.Character,
    is_gm: bool,
    override: bool,
    call: Asked | None = None,
) -> t.Form:
    given = call.answers if call else {}
    questions = (it for it in roll.questions if it.id not in given)
    asked = (it.field(sheet, sheet.values, dict(cast)) for it in questions)
    fields = [it for it in asked if it and _can_tick(roll, sheet, it)]
    certain = [it for it in roll.costs if not it.depends_on("ask:", "value:")]
    return t.Form(
        [*fields, ABOUT, _SECRET] if is_gm and not call else [*fields, ABOUT],
        ({"check": call.check} if call else {}) | {"character": each.id, "roll": roll.id},
        f"{each.name} · {roll.name}" if is_gm else roll.name,
        effects.unaffordable(certain, sheet, sheet.values),
        override,
        {"sheet": roll.digest(sheet)} if roll.groups else None,
        odds_for=partial(_odds, roll, given) if roll.groups else None,
    )


@lru_cache(maxsize=2048)
def _free_forms(rules: Rules, sheet: Sheet, cast: _Cast, *whose: Any) -> list[t.Form]:
    """Cached, so that a change to one sheet does not make everyone's offers again."""
    rolls = (it for it in rules.rolls.values() if not it.part.chained and it.when.run(sheet.values))
    return [_form(roll, sheet, cast, *whose) for roll in rolls]


def _odds(
    roll: Roll, given: Mapping[str, Any], scene: t.Scene, args: Mapping[str, Any]
) -> list[t.Chance]:
    answers, character = {**args, **given}, args["character"]
    targets = targets_of(roll, answers)
    for id_, target in targets.items():
        is_read = any(key.startswith(f"ask:{id_}.") for key in roll.reads)
        if is_read and not scene.sees(audience_of(scene, target)):
            raise t.Refusal("odds_secret")
    known, _ = roll.known(sheet_of(scene, character), answers, sheets_of(scene, targets))
    with refusing_mistakes(rules_of(scene)):
        odds = odds_of(roll, known)
    if odds is None:
        raise t.Refusal("odds_too_costly")
    outcomes = odds.outcomes and t.foretold(scene, args.get("check", ""), character, odds.outcomes)
    return [
        *(t.Chance(each.id, each.name, outcomes[each.id]) for each in roll.ranked),
        *(t.Chance(str(total), str(total), chance) for total, chance in odds.totals.items()),
        *(t.Chance(e.id, e.name, odds.flags[e.id], beside=True) for e in roll.part.flags),
    ]


def _roll_forms(scene: t.Scene) -> Iterator[t.Form]:
    if rules := rules_at(scene):
        cast = _cast(scene) if any(it.has_target for it in rules.rolls.values()) else ()
        for each in scene.controlled():
            sheet = sheet_of(scene, each.id)
            yield from _free_forms(rules, sheet, cast, each, scene.is_gm, scene.stands_in(each))


def _answer_forms(scene: t.Scene) -> Iterator[t.Form]:
    for call in scene[CALLS].values():
        if scene.controls(each := scene[t.CHARACTERS][call.character]):
            roll, sheet = rules_of(scene).rolls[call.roll], sheet_of(scene, each.id)
            yield _form(roll, sheet, _cast(scene), each, scene.is_gm, scene.stands_in(each), call)


@commands.add("custom.roll", t.GM_AND_PLAYERS, "play", _roll_forms)
@commands.add("custom.answer", t.GM_AND_PLAYERS, "play", _answer_forms)
def make_roll(
    act: t.Act,
    /,
    character: str,
    roll: str,
    about: str,
    check: str = "",
    secret: bool = False,
    **answers: Any,
) -> None:
    rules, sheet, to = rules_of(act), sheet_of(act, character), (t.GM,) if secret else None
    made = rules.rolls[roll]
    if check:
        answers, about = answers | act[CALLS][check].answers, about or act[CALLS][check].about
    answers = {
        k: list(v) if isinstance(v, tuple) else v for k, v in answers.items() if v is not None
    }
    targets = targets_of(made, answers)
    others = sheets_of(act, targets)
    known, told = made.known(sheet, answers, others)
    values = made.before(known)
    with refusing_mistakes(rules):
        kinds = made.kinds(values)
    effects.require(made.costs, sheet, priced := made.with_sheet(sheet, values, others))
    if not secret:
        _move_on(act, character)
        check = check or (t.ask(act, character) if made.groups else "")
    act.emit(Staked(check, character, roll, answers, known, counted(kinds)), to)
    effects.pay(act, character, made.costs, priced, to)
    told += [act[t.CHARACTERS][each].name for each in targets.values()]
    heading = {
        "check": check,
        "character": character,
        "name": made.name,
        "told": tuple(told),
        "about": about or None,
    }
    result = throw(act, made, kinds, lambda thrown: made.result(known, flat(thrown)), heading, to)
    if check:
        reopen(act, act[ROLLS][check])
    else:
        _conclude(act, made, character, answers, result, to)


def _move_on(act: t.Act, character: str) -> None:
    """Settle her earlier rolls, but for the latest few of those that others may still answer."""
    hers = [each.check for each in act[ROLLS].values() if each.character == character]
    for at, check in enumerate(act[t.CHECKS][each] for each in hers):
        if len(hers) - at >= _MOST_OPEN or not t.why_not_close(act, check):
            t.close(act, check)


def reopen(act: t.Act, rolled: OpenRoll) -> None:
    traits = (
        each.id for each in rules_of(act).rolls[rolled.roll].questions if each.kind == "trait"
    )
    used = tuple(each for id_ in traits if isinstance(each := rolled.answers.get(id_), str))
    t.open_check(act, rolled.check, {rolled.character: used} if used else None)


def settle(act: t.Act, check: t.Check) -> None:
    if (rolled := act[ROLLS].get(check.id)) and rules_of(act).rolls[rolled.roll].effects:
        roll, result = result_of(act, rolled)
        _conclude(act, roll, rolled.character, rolled.answers, result)


def _conclude(
    act: t.Act,
    roll: Roll,
    character: str,
    answers: Mapping[str, Any],
    result: Result,
    to: t.Audience = None,
) -> None:
    others = sheets_of(act, targets_of(roll, answers))
    values = roll.with_sheet(sheet_of(act, character), result.values, others)
    effects.apply(act, roll.effects, character, values, answers=answers, to=to)


def _call_forms(scene: t.Scene) -> Iterator[t.Form]:
    if (rules := rules_at(scene)) and (cast := dict(_cast(scene))):
        for roll in rules.rolls.values():
            fields = [t.Choices("character", cast, 1), ABOUT, *roll.set_by_gm()]
            yield t.Form(fields, {"roll": roll.id}, roll.name)


@commands.add("custom.call", t.GM_ONLY, "play", _call_forms)
def call(act: t.Act, /, roll: str, character: tuple[str, ...], about: str, **answers: Any) -> None:
    given = {id_: answer for id_, answer in answers.items() if answer is not None}
    for each in character:
        effects.call_for(act, each, rules_of(act).rolls[roll], given, about)
