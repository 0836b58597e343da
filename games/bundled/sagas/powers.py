"""Using a power on its targets: attacks, grappling, healing, and the table's own spells."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from attrs import evolve

from tablee import games as t

from . import action_economy as economy
from . import attacks, contests, dice, harm
from .action_economy import actors, first_of, turn_form
from .characters import (
    are_allies,
    camp_of,
    extras_of,
    find_power,
    in_camp,
    is_shown,
    is_standing,
    is_visible,
    names,
    shown,
    standing,
)
from .events import DamageRolled, DamageShared, PowerUsed, TargetsLeft
from .model import GRAPPLE, Power
from .projections import ATTACK, CONDITIONS, HIDDEN, POWERS, SHEETS, VOLLEY
from .ranges import around, has_places, in_range

commands = t.Commands()


def _targets(
    scene: t.Scene, user: t.Character, power: Power, is_near: Callable[[str], bool]
) -> list[t.Character]:
    """The valid targets, in an order that makes the default choice a likely one."""
    if extras_of(scene, user.id, power.id).healing:
        return _patients(scene, user, is_near)
    everyone, camp = standing(scene), camp_of(scene, user.id)
    bystanders = names(in_camp(scene, "bystander", everyone))
    allies = names(in_camp(scene, camp, everyone)) if camp != "bystander" else {}
    unseen = {each.character for each in scene[CONDITIONS].values() if each.kind == "invisible"}
    others = [
        each
        for each in everyone
        if each.id != user.id and not (power.damage and each.id in allies)
        if each.id not in unseen and is_near(each.id)
    ]
    others.sort(key=lambda each: (each.id in allies, each.id in bystanders))
    return others if power.damage or power.characteristic else [*others, user]


def _patients(
    scene: t.Scene, user: t.Character, is_near: Callable[[str], bool]
) -> list[t.Character]:
    """Herself, allies and bystanders in range, fallen or not. The most hurt come first."""
    allies = [
        each
        for each in shown(scene)
        if are_allies(scene, each, user) or each == user or camp_of(scene, each.id) == "bystander"
        if each == user or is_visible(scene, each.id)
        if each == user or is_near(each.id)
    ]
    sheets = scene[SHEETS]
    return sorted(allies, key=lambda each: sheets[each.id].hp - sheets[each.id].max_hp)


def _area_of(scene: t.Scene, user: str, power: Power) -> int:
    """With nobody placed, the table judges an area, and names the further targets."""
    area = extras_of(scene, user, power.id).area
    return area if area and has_places(scene) else 0


def _caught(
    scene: t.Scene, user: str, power: Power, targets: Iterable[str]
) -> dict[str, list[str]]:
    """By target, the others in the area around her. To strike the unseen would tell their place."""
    anywhere = _targets(scene, scene[t.CHARACTERS][user], power, lambda _: True)
    seen, cells = [x.id for x in anywhere if is_visible(scene, x.id)], _area_of(scene, user, power)
    return {
        centre: around(scene, centre, cells, [each for each in seen if each != centre])
        if is_visible(scene, centre)
        else []
        for centre in targets
    }


def _healing_dice(scene: t.Scene, user: str, power: Power) -> str | None:
    healing = extras_of(scene, user, power.id).healing
    return healing and dice.with_bonus_added(scene, user, evolve(power, damage=healing)).damage


@t.memoized
def _targeted(scene: t.Scene, who: t.Character, power: Power) -> t.Form:
    """What the forms of all powers share: the choice of a target, and any stakes and odds."""
    user = who.id
    if not (targets := names(_targets(scene, who, power, in_range(scene, user, power.range)))):
        return t.Form(blocked=t.Refusal("no_target"))
    fields: list[t.Field] = [first_of("target", targets)]
    spread: dict[str, Any] = {}
    if area := _area_of(scene, user, power):
        spread = {"area": area, "caught": _caught(scene, user, power, targets)}
    elif (most := min(extras_of(scene, user, power.id).most_targets, len(targets))) > 1:
        fields.append(t.Choices("others", targets, most=most - 1, optional=True))
    if healing := _healing_dice(scene, user, power):
        return t.Form(fields, stakes={"healing": healing, **spread})
    if not (power.damage or power.characteristic):
        return t.Form(fields, stakes=spread or None)
    sheets = scene[SHEETS]
    bonus = sheets[user].bonus(power.characteristic or "")
    against: dict[str, dict[str, Any]] = {
        each: {
            "reasons": dice.reasons_for(scene, user, each, power),
            "bonus": sheets[each].bonus(power.against or ""),
        }
        for each in targets
    }

    def chances(target: str) -> t.Chances:
        edge = dice.edge_of(against[target]["reasons"])
        if not power.characteristic:
            return attacks.chances(scene, user, target, power, edge)
        theirs = dice.edge_of(dice.reasons_for(scene, target, user))
        return dice.chances_opposed(bonus - against[target]["bonus"], edge, theirs)

    wielded = dice.with_bonus_added(scene, user, power)
    stakes = {"power": wielded, "bonus": bonus, "targets": against, **spread}
    return t.Form(fields, stakes=stakes, odds=t.Odds({"target": list(targets)}, chances))


def _aiming(
    scene: t.Scene, user: t.Character, power: Power, blocked: t.Refusal | None
) -> dict[str, Any]:
    form = t.Form(blocked=blocked) if blocked else _targeted(scene, user, power)
    return {name: getattr(form, name) for name in ("fields", "blocked", "stakes", "odds")}


@t.memoized
def _power_form(
    scene: t.Scene, user: t.Character, power: Power, blocked: t.Refusal | None
) -> t.Form:
    return t.Form(
        aim={"turn": scene[t.TURNS].turn, "power": power.id},
        subject=f"{power.name} ({user.name})" if scene.is_gm else power.name,
        override=scene.stands_in(user),
        cautions=economy.preparation_lost(scene, user.id, power.id),
        **_aiming(scene, user, power, blocked),
    )


def _use(act: t.Act, user: str, power: Power, target: str, others: Iterable[str] = ()) -> None:
    if _area_of(act, user, power):
        others = _caught(act, user, power, [target])[target]
    further = tuple(each for each in others if each != target)
    act.emit(PowerUsed(user, power.name, target, further or None))
    if power.characteristic:
        contests.stake(act, contests.opposition(act, user, target, power))
        contests.throw(act, user)
    elif power.damage:
        attacks.stake(act, user, target, power)
        attacks.throw(act)
    else:
        _apply_unopposed(act, user, power, (target, *further))
        return
    if further:
        act.emit(TargetsLeft(user, power, further))


def _apply_unopposed(act: t.Act, user: str, power: Power, targets: Iterable[str]) -> None:
    amount = 0
    if healing := _healing_dice(act, user, power):
        thrown = dice.damage_dice(healing)
        faces = tuple(act.roll(thrown.sides) for _ in range(thrown.count))
        amount = max(0, sum(faces) + thrown.bonus)
        act.emit(DamageRolled("", user, faces, (), thrown.bonus, (amount,), amount, healing=True))
    for target in targets:
        if healing:
            harm.restore(act, target, amount)
        if condition := harm.inflicted(act.new_id("x"), user, target, power):
            # Add the current turn, or a one-turn condition would end before any foe had moved.
            if condition.turns and economy.is_up(act, user) and economy.is_up(act, target):
                condition = evolve(condition, turns=condition.turns + 1)
            harm.apply(act, condition)


def reach_next_target(act: t.Act) -> None:
    """Once a target's check has settled, begin the next one's: each may parry, or oppose."""
    volley = act[VOLLEY]
    if not volley.targets or act[t.CHECKS]:
        return
    user, power, rolled = volley.character, volley.power, act[ATTACK].amount
    left = [each for each in volley.targets if is_standing(act, user) and is_standing(act, each)]
    act.emit(TargetsLeft(user, power, tuple(left[1:])))
    if left and power.characteristic:
        contests.stake(act, contests.opposition(act, user, left[0], power))
    elif left:
        attacks.stake(act, user, left[0], power)
        act.emit(DamageShared(act[ATTACK].check, left[0], rolled))
        t.open_check(act, act[ATTACK].check)


def _action_forms(scene: t.Scene, *, damaging: bool) -> Iterator[t.Form]:
    for each in actors(scene):
        preparing = economy.preparation_of(scene, each.id)
        begun = preparing.what if preparing else None
        # The power that she is preparing comes first, since using another would lose it.
        for power in sorted(scene[POWERS].get(each.id, {}).values(), key=lambda p: p.id != begun):
            if bool(power.damage) == damaging and not power.reaction:
                cost = economy.cost_remaining(scene, each.id, power.cost, power.id)
                yield _power_form(scene, each, power, economy.why_not_act(scene, each.id, cost))


def _attack_forms(scene: t.Scene, *, in_fight: bool) -> Iterable[t.Form]:
    """Forms for `attack` in a fight, or `strike` outside one. Only the first is a lead command."""
    return _action_forms(scene, damaging=True) if economy.is_fighting(scene) == in_fight else ()


@commands.add("sagas.use_power", t.GM_AND_PLAYERS, "play", partial(_action_forms, damaging=False))
@commands.add("sagas.strike", t.GM_AND_PLAYERS, "play", partial(_attack_forms, in_fight=False))
@commands.add("sagas.attack", t.GM_AND_PLAYERS, "play", partial(_attack_forms, in_fight=True))
def _use_as_action(
    act: t.Act, turn: int, power: str, target: str, others: Iterable[str] = ()
) -> None:
    user, found = find_power(act, power)
    economy.pay(act, user, found.cost, found.id)
    _use(act, user, found, target, others)


@t.memoized
def _reactions(scene: t.Scene) -> list[tuple[t.Character, Power]]:
    own = [each for each in scene.controlled() if each.id not in scene[HIDDEN]]
    powers = scene[POWERS]
    return [(c, each) for c in own for each in powers.get(c.id, {}).values() if each.reaction]


def _reaction_forms(scene: t.Scene) -> Iterator[t.Form]:
    for each, power in _reactions(scene):
        if scene[t.TURNS].active and not economy.is_up(scene, each.id):
            blocked = economy.why_not_react(scene, each.id, power.cost) or economy.why_wait(scene)
            yield _power_form(scene, each, power, blocked)


@commands.add("sagas.react", t.GM_AND_PLAYERS, "play", _reaction_forms)
def react(act: t.Act, turn: int, power: str, target: str, others: Iterable[str] = ()) -> None:
    user, found = find_power(act, power)
    t.close_all(act)
    economy.pay_reaction(act, user, found.cost)
    _use(act, user, found, target, others)


@t.memoized
def _grapple_form(scene: t.Scene, user: t.Character, blocked: t.Refusal | None) -> t.Form:
    return turn_form(scene, user, **_aiming(scene, user, GRAPPLE, blocked))


def _grapple_forms(scene: t.Scene) -> Iterator[t.Form]:
    for each in actors(scene):
        yield _grapple_form(scene, each, economy.why_not_act(scene, each.id, GRAPPLE.cost))


@commands.add("sagas.grapple", t.GM_AND_PLAYERS, "play", _grapple_forms)
def grapple(act: t.Act, turn: int, character: str, target: str) -> None:
    economy.pay(act, character)
    _use(act, character, GRAPPLE, target)


def _release_forms(scene: t.Scene) -> Iterator[t.Form]:
    for hold in scene[CONDITIONS].values():
        if hold.is_hold and hold.source and is_shown(scene, hold.character):
            holder = scene[t.CHARACTERS][hold.source]
            if scene.controls(holder):
                subject = f"{holder.name} / {scene[t.CHARACTERS][hold.character].name}"
                yield t.Form([], {"condition": hold.id}, subject, override=scene.stands_in(holder))


@commands.add("sagas.release", t.GM_AND_PLAYERS, "play", _release_forms)
def release(act: t.Act, condition: str) -> None:
    harm.end(act, act[CONDITIONS][condition], "released")
