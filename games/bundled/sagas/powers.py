"""Using a power on a target: Attaquer, Agripper, and the table's own spells and abilities."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from attrs import evolve

from tablee.games import (
    CHARACTERS,
    GM_AND_PLAYERS,
    TURNS,
    Act,
    Chances,
    Character,
    Commands,
    Form,
    Odds,
    Refusal,
    Scene,
    close_all,
)

from . import attacks, contests, dice, harm
from .action_economy import (
    actors,
    budget_of,
    first_of,
    is_up,
    owed,
    pay,
    pay_reaction,
    turn_form,
    why_not_act,
    why_not_react,
    why_wait,
)
from .characters import are_allies, find_power, is_on_stage, is_visible, names, staged, standing
from .events import PowerUsed
from .grid import is_within
from .model import GRAPPLE, Power
from .projections import CONDITIONS, FIGHT, POWERS, SHEETS

commands = Commands()


def _targets(scene: Scene, user: Character, power: Power) -> list[Character]:
    """Foes first, so that the choice made for the user is a likely one."""
    others = [
        each
        for each in standing(scene)
        if each.id != user.id and not (power.damage and are_allies(each, user))
        if is_visible(scene, each.id) and is_within(scene, user.id, each.id, power.range)
    ]
    others.sort(key=lambda each: are_allies(each, user))
    return others if power.damage or power.characteristic else [*others, user]


def _rolling(scene: Scene, user: str, power: Power, targets: list[Character]) -> dict[str, Any]:
    """The stakes and odds of a form, if the power rolls and has a target."""
    if not targets or not (power.damage or power.characteristic):
        return {}

    def chances(target: str) -> Chances:
        if power.characteristic:
            return contests.chances(scene, contests.opposition(scene, user, target, power), user)
        return attacks.chances(scene, user, target, power)

    stakes = {
        "power": dice.as_wielded(scene, user, power),
        "bonus": scene[SHEETS][user].bonus(power.characteristic or ""),
        "targets": {
            each.id: {
                "reasons": dice.reasons_for(scene, user, each.id, power),
                "bonus": scene[SHEETS][each.id].bonus(power.against or ""),
            }
            for each in targets
        },
    }
    return {"stakes": stakes, "odds": Odds({"target": [each.id for each in targets]}, chances)}


def _power_form(scene: Scene, user: Character, power: Power, blocked: Refusal | None) -> Form:
    targets = [] if blocked else _targets(scene, user, power)
    return Form(
        [first_of("target", names(targets))],
        {"turn": scene[TURNS].turn, "power": power.id},
        f"{power.name} ({user.name})" if scene.is_gm else power.name,
        blocked or (None if targets else Refusal("no_target")),
        scene.stands_in(user),
        **_rolling(scene, user.id, power, targets),
    )


def _use(act: Act, user: str, power: Power, target: str) -> None:
    act.emit(PowerUsed(user, power.name, target))
    if power.characteristic:
        contests.stake(act, contests.opposition(act, user, target, power))
        contests.throw(act, user)
    elif power.damage:
        attacks.stake(act, user, target, power)
        attacks.throw(act)
    elif condition := harm.inflicted(act.new_id("x"), user, target, power):
        # The turn under way is not counted, or one turn of cover would end before any foe moved.
        if condition.turns and is_up(act, user) and is_up(act, target):
            condition = evolve(condition, turns=condition.turns + 1)
        harm.apply(act, condition)


def _action_forms(scene: Scene, *, damaging: bool) -> Iterator[Form]:
    for each in actors(scene):
        preparing = budget_of(scene, each.id).preparing
        begun = preparing.what if preparing else None
        # What she has begun comes first, since using anything else would lose it.
        for power in sorted(scene[POWERS].get(each.id, {}).values(), key=lambda p: p.id != begun):
            if bool(power.damage) == damaging and not power.reaction:
                cost = owed(scene, each.id, power.cost, power.id)
                yield _power_form(scene, each, power, why_not_act(scene, each.id, cost))


def _attack_forms(scene: Scene, *, in_fight: bool) -> Iterable[Form]:
    """Two commands, because only in a fight is an attack what play waits for."""
    return _action_forms(scene, damaging=True) if scene[FIGHT].on == in_fight else ()


@commands.add("sagas.use_power", GM_AND_PLAYERS, "play", partial(_action_forms, damaging=False))
@commands.add("sagas.strike", GM_AND_PLAYERS, "play", partial(_attack_forms, in_fight=False))
@commands.add("sagas.attack", GM_AND_PLAYERS, "play", partial(_attack_forms, in_fight=True))
def _use_as_action(act: Act, turn: int, power: str, target: str) -> None:
    user, found = find_power(act, power)
    pay(act, user, found.cost, found.id)
    _use(act, user, found, target)


def _reaction_forms(scene: Scene) -> Iterator[Form]:
    for each in staged(scene, scene.controlled()):
        for power in scene[POWERS].get(each.id, {}).values():
            if power.reaction and scene[TURNS].active and not is_up(scene, each.id):
                blocked = why_not_react(scene, each.id, power.cost) or why_wait(scene)
                yield _power_form(scene, each, power, blocked)


@commands.add("sagas.react", GM_AND_PLAYERS, "play", _reaction_forms)
def react(act: Act, turn: int, power: str, target: str) -> None:
    user, found = find_power(act, power)
    close_all(act)
    pay_reaction(act, user, found.cost)
    _use(act, user, found, target)


def _grapple_forms(scene: Scene) -> Iterator[Form]:
    for each in actors(scene):
        blocked = why_not_act(scene, each.id, GRAPPLE.cost)
        targets = [] if blocked else _targets(scene, each, GRAPPLE)
        yield turn_form(
            scene,
            each,
            [first_of("target", names(targets))],
            blocked or (None if targets else Refusal("no_target")),
            **_rolling(scene, each.id, GRAPPLE, targets),
        )


@commands.add("sagas.grapple", GM_AND_PLAYERS, "play", _grapple_forms)
def grapple(act: Act, turn: int, character: str, target: str) -> None:
    pay(act, character)
    _use(act, character, GRAPPLE, target)


def _release_forms(scene: Scene) -> Iterator[Form]:
    for hold in scene[CONDITIONS].values():
        if hold.is_hold and hold.source and is_on_stage(scene, hold.character):
            holder = scene[CHARACTERS][hold.source]
            if scene.controls(holder):
                subject = f"{holder.name} / {scene[CHARACTERS][hold.character].name}"
                yield Form([], {"condition": hold.id}, subject, override=scene.stands_in(holder))


@commands.add("sagas.release", GM_AND_PLAYERS, "play", _release_forms)
def release(act: Act, condition: str) -> None:
    harm.end(act, act[CONDITIONS][condition], "released")
