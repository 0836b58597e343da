"""Who may act or react now, how many Actions and Reactions she has left, and paying them."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from tablee import games as t

from .characters import has, in_camp, is_hero, is_standing, names, shown_among
from .events import Spent
from .harm import interrupt
from .model import MOVE
from .projections import BUDGETS, CONTEST, FIGHT, FRESH_BUDGET, REACTIONS, Budget, Preparation


def budget_of(scene: t.Scene, character: str) -> Budget:
    return scene.item(BUDGETS, character) or FRESH_BUDGET


@t.memoized
def preparation_of(scene: t.Scene, character: str) -> Preparation | None:
    return budget_of(scene, character).preparing


@t.memoized
def is_fighting(scene: t.Scene) -> bool:
    return scene[FIGHT].on


def is_up(scene: t.Scene, character: str) -> bool:
    return character in scene[t.TURNS].active


def allowance(scene: t.Scene, character: str, budget: Budget) -> int:
    heroic = is_up(scene, character) and len(scene[t.TURNS].active) > 1
    return budget.allowance(stunned=has(scene, character, "stunned"), heroic=heroic)


def actions_left(scene: t.Scene, character: str) -> int:
    """Her Actions left: in this turn if she is active, and otherwise in her next."""
    budget = budget_of(scene, character)
    return max(0, allowance(scene, character, budget) + budget.adjustment - budget.spent)


def reactions_left(scene: t.Scene, character: str) -> int:
    return REACTIONS - budget_of(scene, character).reactions


def cost_remaining(scene: t.Scene, character: str, cost: int, what: str | None) -> int:
    """The cost, less what she paid towards it last turn."""
    preparing = preparation_of(scene, character)
    return max(1, cost - preparing.paid) if preparing and preparing.what == what else cost


@t.memoized
def why_wait(scene: t.Scene) -> t.Refusal | None:
    """Refuse while a check has effects still to come, or waits for someone else's answer."""
    if not scene[t.CHECKS]:
        return None
    contest = scene[CONTEST]
    harmless = contest.outcome is not None and contest.power is None and contest.hold is None
    if not harmless:
        return t.Refusal("check_pending")
    is_mended = scene.version("sagas") >= 2
    return t.why_not_close(scene, scene[t.CHECKS][contest.check]) if is_mended else None


@t.memoized
def why_unable(scene: t.Scene, character: str) -> t.Refusal | None:
    if not is_standing(scene, character):
        return t.Refusal("dying") if is_hero(scene, character) else t.Refusal("out")
    return t.Refusal("paralysed") if has(scene, character, "paralysed") else None


@t.memoized
def why_not_now(scene: t.Scene, character: str) -> t.Refusal | None:
    if scene[FIGHT].on and (not is_up(scene, character) or budget_of(scene, character).finished):
        return t.Refusal("not_your_turn")
    return why_wait(scene)


@t.memoized
def why_not_act(scene: t.Scene, character: str, cost: int) -> t.Refusal | None:
    if refusal := why_unable(scene, character) or why_not_now(scene, character):
        return refusal
    if scene[FIGHT].on and cost > actions_left(scene, character):
        return t.Refusal("too_few_actions", cost=cost)
    return None


@t.memoized
def why_not_react(scene: t.Scene, character: str, cost: int) -> t.Refusal | None:
    if refusal := why_unable(scene, character):
        return refusal
    if is_up(scene, character):
        return t.Refusal("own_turn")
    return t.Refusal("too_few_reactions") if cost > reactions_left(scene, character) else None


def begin_action(act: t.Act, character: str, cost: int, what: str | None) -> Spent | None:
    """Close any check, and give the payment to log. Actions are counted only in a fight."""
    t.close_all(act)
    if not act[FIGHT].on:
        return None
    amount = cost_remaining(act, character, cost, what)
    preparing = budget_of(act, character).preparing
    completes = preparing is not None and preparing.what == what
    if not completes:
        interrupt(act, character, "other_action")
    return Spent(character, amount, reaction=False, completes=completes)


def pay(act: t.Act, character: str, cost: int = 1, what: str | None = None) -> None:
    if spent := begin_action(act, character, cost, what):
        act.emit(spent)


def pay_reaction(act: t.Act, character: str, cost: int = 1) -> None:
    if act[FIGHT].on:
        interrupt(act, character, "other_action")
        act.emit(Spent(character, cost, reaction=True))


def preparation_lost(
    scene: t.Scene, who: str, paying_for: str | None = None, **when: list[str]
) -> list[t.Caution]:
    """The caution for a form that would pay for something else than what she is preparing."""
    preparing = preparation_of(scene, who)
    if not preparing or preparing.what == paying_for:
        return []
    details: dict[str, str | int] = {"who": scene[t.CHARACTERS][who].name}
    if preparing.what == MOVE:
        return [t.Caution("sagas.move_lost", details, when)]
    return [t.Caution("sagas.power_lost", details | {"name": preparing.name}, when)]


@t.memoized
def actors(scene: t.Scene) -> list[t.Character]:
    """The characters whose Action forms this seat gets.

    A player gets her own. The GM gets whoever is active in a fight, and outside one the heroes
    whose player is away.
    """
    own = shown_among(scene, scene.controlled())
    if not scene.is_gm:
        return own
    if scene[FIGHT].on:
        active = scene[t.TURNS].active
        return [each for each in own if each.id in active]
    return [each for each in own if not scene.is_present(each.seat)]


def turn_form(
    scene: t.Scene,
    actor: t.Character,
    fields: Iterable[t.Field],
    blocked: t.Refusal | None,
    **more: Any,
) -> t.Form:
    """A form for her turn. Unless it is given `cautions`, it is taken to cost an Action."""
    if "cautions" not in more:
        more["cautions"] = preparation_lost(scene, actor.id)
    aim: dict[str, str | int] = {"turn": scene[t.TURNS].turn, "character": actor.id}
    return t.Form(fields, aim, actor.name, blocked, scene.stands_in(actor), **more)


def first_of(name: str, options: Mapping[str, str | None]) -> t.Choice:
    """A choice that defaults to its first option."""
    return t.Choice(name, options, default=next(iter(options), None))


def reaction_forms(
    scene: t.Scene, candidates: list[t.Character], aim: dict[str, str | int], *fields: t.Field
) -> Iterator[t.Form]:
    """A form for each hero or ally, and one for all the others, where `character` is a choice."""
    own = {each.id for each in scene.controlled()}
    candidates = [each for each in candidates if each.id in own]
    for each in (allies := in_camp(scene, "ally", candidates)):
        blocked = why_not_react(scene, each.id, 1)
        if not (blocked and scene.is_gm):
            hers = aim | {"character": each.id}
            cautions = preparation_lost(scene, each.id)
            yield t.Form(fields, hers, each.name, blocked, scene.stands_in(each), cautions=cautions)
    if scene.is_gm:
        able = names(c for c in candidates if c not in allies and not why_not_react(scene, c.id, 1))
        if able:
            # No default, since a command that names no character would match a hero's form.
            cautions = [
                c for id_ in able for c in preparation_lost(scene, id_, None, character=[id_])
            ]
            yield t.Form([t.Choice("character", able), *fields], aim, cautions=cautions)
