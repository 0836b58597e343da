"""Who may act or react now, how many Actions and Reactions she has left, and paying them."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from tablee.games import (
    CHECKS,
    TURNS,
    Act,
    Character,
    Choice,
    Field,
    Form,
    Refusal,
    Scene,
    close_all,
)

from .characters import creatures, has, heroes, is_hero, is_standing, names, shown_among
from .events import Spent
from .harm import interrupt
from .projections import BUDGETS, CONTEST, FIGHT, FRESH_BUDGET, REACTIONS, Budget


def budget_of(scene: Scene, character: str) -> Budget:
    return scene[BUDGETS].get(character, FRESH_BUDGET)


def is_up(scene: Scene, character: str) -> bool:
    return character in scene[TURNS].active


def allowance(scene: Scene, character: str, budget: Budget) -> int:
    heroic = is_up(scene, character) and len(scene[TURNS].active) > 1
    return budget.allowance(stunned=has(scene, character, "stunned"), heroic=heroic)


def actions_left(scene: Scene, character: str) -> int:
    """Her Actions left: in this turn if she is active, and otherwise in her next."""
    budget = budget_of(scene, character)
    return max(0, allowance(scene, character, budget) + budget.adjustment - budget.spent)


def reactions_left(scene: Scene, character: str) -> int:
    return REACTIONS - budget_of(scene, character).reactions


def cost_remaining(scene: Scene, character: str, cost: int, what: str | None) -> int:
    """The cost, less what she paid towards it last turn."""
    preparing = budget_of(scene, character).preparing
    return max(1, cost - preparing.paid) if preparing and preparing.what == what else cost


def why_wait(scene: Scene) -> Refusal | None:
    """Refuse while a check has effects still to come. A plain check, once rolled, has none."""
    if not scene[CHECKS]:
        return None
    contest = scene[CONTEST]
    harmless = contest.outcome is not None and contest.power is None and contest.hold is None
    return None if harmless else Refusal("check_pending")


def why_unable(scene: Scene, character: str) -> Refusal | None:
    if not is_standing(scene, character):
        return Refusal("dying") if is_hero(scene, character) else Refusal("out")
    return Refusal("paralysed") if has(scene, character, "paralysed") else None


def why_not_now(scene: Scene, character: str) -> Refusal | None:
    if scene[FIGHT].on and (not is_up(scene, character) or budget_of(scene, character).finished):
        return Refusal("not_your_turn")
    return why_wait(scene)


def why_not_act(scene: Scene, character: str, cost: int) -> Refusal | None:
    if refusal := why_unable(scene, character) or why_not_now(scene, character):
        return refusal
    if scene[FIGHT].on and cost > actions_left(scene, character):
        return Refusal("too_few_actions", cost=cost)
    return None


def why_not_react(scene: Scene, character: str, cost: int = 1) -> Refusal | None:
    if refusal := why_unable(scene, character):
        return refusal
    if is_up(scene, character):
        return Refusal("own_turn")
    return Refusal("too_few_reactions") if cost > reactions_left(scene, character) else None


def pay(act: Act, character: str, cost: int = 1, what: str | None = None) -> None:
    """Close any check, then spend Actions. They are counted only in a fight."""
    close_all(act)
    if act[FIGHT].on:
        preparing, amount = (
            budget_of(act, character).preparing,
            cost_remaining(act, character, cost, what),
        )
        completes = preparing is not None and preparing.what == what
        if not completes:
            interrupt(act, character, "other_action")
        act.emit(Spent(character, amount, reaction=False, completes=completes))


def pay_reaction(act: Act, character: str, cost: int = 1) -> None:
    if act[FIGHT].on:
        interrupt(act, character, "other_action")
        act.emit(Spent(character, cost, reaction=True))


def actors(scene: Scene) -> list[Character]:
    """The characters whose Action forms this seat gets.

    A player gets her own. The GM gets whoever is active in a fight, and outside one the heroes
    whose player is away.
    """
    own = shown_among(scene, scene.controlled())
    if not scene.is_gm:
        return own
    if scene[FIGHT].on:
        active = scene[TURNS].active
        return [each for each in own if each.id in active]
    return [each for each in own if not scene.is_present(each.seat)]


def turn_form(
    scene: Scene, actor: Character, fields: Iterable[Field], blocked: Refusal | None, **more: Any
) -> Form:
    aim: dict[str, str | int] = {"turn": scene[TURNS].turn, "character": actor.id}
    return Form(fields, aim, actor.name, blocked, scene.stands_in(actor), **more)


def first_of(name: str, options: Mapping[str, str | None]) -> Choice:
    """A choice that defaults to its first option."""
    return Choice(name, options, default=next(iter(options), None))


def reaction_forms(
    scene: Scene, candidates: list[Character], aim: dict[str, str | int], *fields: Field
) -> Iterator[Form]:
    """A form for each hero, and one for all the creatures, where `character` is a choice."""
    if not candidates:
        return
    for each in filter(scene.controls, heroes(candidates)):
        blocked = why_not_react(scene, each.id)
        if not (blocked and scene.is_gm):
            own = aim | {"character": each.id}
            yield Form(fields, own, each.name, blocked, scene.stands_in(each))
    if scene.is_gm:
        able = names(each for each in creatures(candidates) if not why_not_react(scene, each.id))
        if able:
            # No default, since a command that names no character would match a hero's form.
            yield Form([Choice("character", able), *fields], aim)
