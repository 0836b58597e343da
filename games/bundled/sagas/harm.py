"""Hit points (PV) and conditions: how they change, and the GM's commands to change them."""

from collections.abc import Iterator
from typing import get_args

from attrs import astuple

from tablee import games as t

from .characters import (
    audience,
    conditions_of,
    has,
    is_hero,
    is_immune,
    is_shown,
    is_standing,
    names,
    shown,
)
from .events import ConditionApplied, ConditionEnded, Fell, HealthChanged, Hit, Interrupted
from .grid import tell_square
from .model import Condition, Kind, Power
from .projections import BUDGETS, CONDITIONS, SHEETS

MOST_HP = 999
KINDS: tuple[Kind, ...] = get_args(Kind)
TURNS_LASTED = t.Number("turns", 1, 20, optional=True, examples=(1, 2, 3))
DAMAGE_TYPE = t.Choice(
    "damage_type", ("physical", "fire", "cold", "poison", "magic"), other=True, optional=True
)

commands = t.Commands()


def interrupt(act: t.Act, character: str, cause: str) -> None:
    """Cancel what she is preparing across two turns, if anything."""
    budget = act[BUDGETS].get(character)
    if budget and budget.preparing:
        act.emit(Interrupted(character, budget.preparing.name, cause), audience(act, character))


def set_hp(act: t.Act, character: str, hp: int, *, by_hit: bool = False) -> None:
    before, to = act[SHEETS][character].hp, audience(act, character)
    act.emit(HealthChanged(character, hp, hp - before, by_hit), to)
    if hp < before:
        interrupt(act, character, "damage")
    if before and not hp:
        act.emit(Fell(character, "dying" if is_hero(act, character) else "out"), to)


def restore(act: t.Act, character: str, amount: int) -> None:
    sheet = act[SHEETS][character]
    set_hp(act, character, min(sheet.max_hp, sheet.hp + amount))


def hit(
    act: t.Act, character: str, amount: int, damage_type: str | None, check: str | None = None
) -> None:
    hp, immune = act[SHEETS][character].hp, is_immune(act, character, damage_type)
    lost = 0 if immune else min(hp, amount)
    left = hp - lost if lost and act.version("sagas") >= 2 else None
    to = audience(act, character)
    act.emit(Hit(character, amount, lost, immune, damage_type, check, left), to)
    if lost:
        set_hp(act, character, hp - lost, by_hit=left is not None)


def apply(act: t.Act, condition: Condition) -> None:
    """Apply a condition. It replaces one with the same cause, and coexists with the others."""
    bearer = condition.character
    earlier = [each for each in conditions_of(act, bearer) if _cause(each) == _cause(condition)]
    # Applied first, so that an Invisible character is not seen between the two.
    act.emit(ConditionApplied(*astuple(condition)), audience(act, bearer))
    for each in earlier:
        if each.id != condition.id:
            end(act, each, "renewed")
    if condition.kind == "paralysed":
        interrupt(act, bearer, "paralysed")


def _cause(condition: Condition) -> tuple[str | None, ...]:
    return condition.kind, condition.source, condition.origin, condition.damage_type


def inflicted(id_: str, source: str, target: str, power: Power) -> Condition | None:
    if power.condition is None:
        return None
    damage_type = power.damage_type if power.condition == "invulnerable" else None
    return Condition(id_, target, power.condition, source, power.name, power.turns, damage_type)


def end(act: t.Act, condition: Condition, cause: str) -> None:
    bearer = condition.character
    act.emit(ConditionEnded(condition.id, bearer, condition.kind, cause), audience(act, bearer))
    if condition.kind == "invisible" and not has(act, bearer, "invisible"):
        tell_square(act, bearer)


def end_abandoned_holds(act: t.Act) -> None:
    for each in act[CONDITIONS].values():
        abandoned = each.is_hold and each.source and not is_standing(act, each.source)
        if abandoned and is_shown(act, each.character):
            end(act, each, "source_gone")


def _targets(scene: t.Scene) -> t.Choices:
    return t.Choices("targets", names(scene.characters()), least=1)


def _amount_forms(scene: t.Scene, *more: t.Choice) -> Iterator[t.Form]:
    if scene[SHEETS]:
        yield t.Form([_targets(scene), t.Number("amount", 1, MOST_HP, examples=(1, 3, 6)), *more])


@commands.add("sagas.harm", t.GM_ONLY, "play", lambda scene: _amount_forms(scene, DAMAGE_TYPE))
def harm(act: t.Act, targets: tuple[str, ...], amount: int, damage_type: str | None) -> None:
    for target in targets:
        hit(act, target, amount, damage_type)


@commands.add("sagas.heal", t.GM_ONLY, "play", _amount_forms)
def heal(act: t.Act, targets: tuple[str, ...], amount: int) -> None:
    for target in targets:
        restore(act, target, amount)


def _afflict_forms(scene: t.Scene) -> Iterator[t.Form]:
    if everyone := names(shown(scene)):
        source = t.Choice("source", everyone, optional=True)
        yield t.Form(
            [_targets(scene), t.Choice("condition", KINDS), TURNS_LASTED, source, DAMAGE_TYPE]
        )


@commands.add("sagas.afflict", t.GM_ONLY, "play", _afflict_forms)
def afflict(
    act: t.Act,
    targets: tuple[str, ...],
    condition: Kind,
    turns: int | None,
    source: str | None,
    damage_type: str | None,
) -> None:
    only = damage_type if condition == "invulnerable" else None
    for target in targets:
        apply(act, Condition(act.new_id("x"), target, condition, source, None, turns, only))


def _lift_forms(scene: t.Scene) -> Iterator[t.Form]:
    for character in dict.fromkeys(each.character for each in scene[CONDITIONS].values()):
        kinds = list(dict.fromkeys(each.kind for each in conditions_of(scene, character)))
        sources = {
            each.source: scene[t.CHARACTERS][each.source].name
            for each in conditions_of(scene, character)
            if each.source
        }
        fields = [t.Choice("condition", kinds, default=kinds[0])]
        if len(sources) > 1:
            # Bots name no source, since it might be that of another kind of condition.
            fields.append(t.Choice("source", sources, optional=True, examples=(None,)))
        yield t.Form(fields, {"character": character}, scene[t.CHARACTERS][character].name)


@commands.add("sagas.lift", t.GM_ONLY, "sheet", _lift_forms)
def lift(act: t.Act, character: str, condition: Kind, source: str | None = None) -> None:
    """End her condition of this kind from the named source, or else all of that kind."""
    alike = [each for each in conditions_of(act, character) if each.kind == condition]
    named = [each for each in alike if source and each.source == source]
    if source and not named and act.version("sagas") >= 2:
        raise t.Refusal("not_its_source")
    for each in named or alike:
        end(act, each, "lifted")
