"""Attacks: damage is rolled, the check stays open to parry or interpose, then the damage lands."""

from collections.abc import Callable, Iterator

from tablee import games as t

from . import dice, harm
from .action_economy import pay_reaction, reaction_forms, why_not_react
from .characters import are_allies, has, is_immune, is_shown, is_visible, standing
from .events import AttackStaked, DamageRolled, Parried
from .model import Power
from .moves import could_swap_with, swap
from .projections import ATTACK, SHEETS

commands = t.Commands()


def chances(
    scene: t.Scene, character: str, target: str, power: Power, edge: dice.Edge
) -> t.Chances:
    damage = dice.with_bonus_added(scene, character, power).damage
    assert damage is not None
    immune = is_immune(scene, target, power.damage_type)
    return dice.chances_of_damage(damage, edge, max(1, scene[SHEETS][target].hp), immune)


def stake(act: t.Act, character: str, target: str, power: Power) -> None:
    wielded = dice.with_bonus_added(act, character, power)
    act.emit(AttackStaked(t.ask(act, character), character, target, wielded))


def throw(act: t.Act) -> None:
    attack = act[ATTACK]
    assert attack.power.damage is not None
    damage = dice.damage_dice(attack.power.damage)
    reasons = dice.reasons_for(act, attack.character, attack.target, attack.power)
    edge = dice.log_edge(act, attack.check, attack.character, reasons)
    hands = [[act.roll(damage.sides) for _ in range(damage.count)] for _ in dice.throws_for(edge)]
    throws = tuple(max(0, sum(hand) + damage.bonus) for hand in hands)
    amount = dice.kept(edge, throws)
    faces = tuple(face for hand in hands for face in hand)
    dropped = tuple(at for at in range(len(faces)) if at // damage.count != throws.index(amount))
    act.emit(
        DamageRolled(attack.check, attack.character, faces, dropped, damage.bonus, throws, amount)
    )
    t.open_check(act, attack.check)


def land(act: t.Act) -> None:
    attack = act[ATTACK]
    if not is_shown(act, attack.target):
        return
    harm.hit(act, attack.target, attack.damage, attack.power.damage_type, attack.check)
    # After an opposition, the condition was applied when that was won.
    condition = harm.inflicted(attack.check, attack.character, attack.target, attack.power)
    if condition and not attack.power.characteristic:
        harm.apply(act, condition)


def awaits_dice(scene: t.Scene) -> bool:
    return scene[ATTACK].check in scene[t.CHECKS] and not scene[ATTACK].throws


def _damage_forms(scene: t.Scene) -> Iterator[t.Form]:
    attack = scene[ATTACK]
    if awaits_dice(scene) and scene.controls(each := scene[t.CHARACTERS][attack.character]):
        reasons = dice.reasons_for(scene, each.id, attack.target, attack.power)
        edge = dice.edge_of(reasons)
        yield t.Form(
            aim={"check": attack.check},
            subject=attack.power.name,
            override=scene.stands_in(each),
            stakes={"power": attack.power, "reasons": reasons},
            odds=t.Odds({}, lambda: chances(scene, each.id, attack.target, attack.power, edge)),
        )


@commands.add("sagas.roll_damage", t.GM_AND_PLAYERS, "play", _damage_forms)
def roll_damage(act: t.Act, check: str) -> None:
    throw(act)


def _is_answerable(scene: t.Scene) -> bool:
    attack = scene[ATTACK]
    is_open = attack.check in scene[t.CHECKS] and bool(attack.throws) and attack.armour is None
    return is_open and is_shown(scene, attack.target)


def _would_hurt(scene: t.Scene) -> bool:
    attack = scene[ATTACK]
    return attack.amount > 0 and not is_immune(scene, attack.target, attack.power.damage_type)


@t.memoized
def _parriers(scene: t.Scene) -> list[t.Character]:
    target = scene[ATTACK].target
    matters = _is_answerable(scene) and _would_hurt(scene) and scene[SHEETS][target].armour
    return [scene[t.CHARACTERS][target]] if matters else []


@t.memoized
def _interposers(scene: t.Scene) -> list[t.Character]:
    attack = scene[ATTACK]
    if not _is_answerable(scene) or not (_would_hurt(scene) or attack.power.condition):
        return []
    target = scene[t.CHARACTERS][attack.target]
    if not _can_swap(scene, target.id):
        return []
    is_placed_to = could_swap_with(scene, target.id)
    return [
        each
        for each in standing(scene)
        if each != target and are_allies(scene, each, target)
        # Creatures need Armure to interpose, or every blow at a horde would wait for the GM.
        if each.seat or scene[SHEETS][each.id].armour
        if _can_swap(scene, each.id) and is_placed_to(each.id)
    ]


def _can_swap(scene: t.Scene, character: str) -> bool:
    # Swapping with someone Invisible would tell the table her square.
    return is_visible(scene, character) and not has(scene, character, "immobilised")


def might_answer(scene: t.Scene) -> Iterator[str]:
    gm = scene[t.TABLE].first_gm().id
    for each in (*_parriers(scene), *_interposers(scene)):
        if not why_not_react(scene, each.id, 1):
            yield each.seat or gm


def _forms(scene: t.Scene, who: Callable[[t.Scene], list[t.Character]]) -> Iterator[t.Form]:
    if candidates := who(scene):
        yield from reaction_forms(scene, candidates, {"check": scene[ATTACK].check})


@commands.add("sagas.parry", t.GM_AND_PLAYERS, "play", lambda at: _forms(at, _parriers))
def parry(act: t.Act, check: str, character: str) -> None:
    pay_reaction(act, character)
    act.emit(Parried(check, character, act[SHEETS][character].armour))


@commands.add("sagas.interpose", t.GM_AND_PLAYERS, "play", lambda at: _forms(at, _interposers))
def interpose(act: t.Act, check: str, character: str) -> None:
    ally = act[ATTACK].target
    pay_reaction(act, character)
    act.emit(Parried(check, character, act[SHEETS][character].armour, ally))
    swap(act, character, ally)
