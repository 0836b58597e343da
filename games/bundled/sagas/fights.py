"""A fight: Initiative, whose turn it is, heroic turns, and its end."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve

from tablee import games as t

from . import action_economy as economy
from . import dice, harm, refunds
from . import events as e
from .action_economy import actors, first_of, turn_form
from .characters import (
    camp_of,
    conditions_of,
    creatures,
    fears,
    heroes,
    in_camp,
    is_able,
    is_hero,
    is_shown,
    is_standing,
    names,
    shown,
    standing,
)
from .contests import escapable
from .projections import FIGHT, REACTIONS, SHEETS
from .sheets import change_inspiration

commands = t.Commands()


def _can_play(scene: t.Scene, character: str) -> bool:
    """Whether she gets turns. A dying hero still does, so that her conditions run out."""
    seat = scene[t.CHARACTERS][character].seat
    if seat is None:
        return is_standing(scene, character) and camp_of(scene, character) != "bystander"
    return is_shown(scene, character) and scene.is_present(seat)


@t.memoized
def owing_initiative(scene: t.Scene) -> list[t.Character]:
    fight = scene[FIGHT]
    everyone = shown(scene) if fight.on else ()
    return [c for c in everyone if c.id not in fight.initiative and _can_play(scene, c.id)]


@t.memoized
def _both_camps_stand(scene: t.Scene) -> bool:
    everyone = standing(scene)
    return bool(in_camp(scene, "ally", everyone) and in_camp(scene, "enemy", everyone))


def _initiative_stakes(scene: t.Scene, rollers: list[t.Character]) -> dict[str, object]:
    return {c.id: (scene[SHEETS][c.id].initiative, bool(fears(scene, c.id))) for c in rollers}


def _roll_initiative(act: t.Act, character: str) -> None:
    faces, face, dropped = dice.roll_d20(act, "disadvantage" if fears(act, character) else "even")
    bonus = act[SHEETS][character].initiative
    act.emit(e.InitiativeRolled(character, faces, bonus, face + bonus, dropped))


def _start_forms(scene: t.Scene) -> Iterator[t.Form]:
    if not scene[FIGHT].on:
        blocked = economy.why_wait(scene) if _both_camps_stand(scene) else t.Refusal("no_opponents")
        rollers = [each for each in creatures(shown(scene)) if _can_play(scene, each.id)]
        yield t.Form(blocked=blocked, stakes=_initiative_stakes(scene, rollers))


@commands.add("sagas.start_fight", t.GM_ONLY, "play", _start_forms)
def start_fight(act: t.Act) -> None:
    t.close_all(act)
    if not act[t.SITTING].running:
        act.emit(t.EveningStarted(act[t.SITTING].evening + 1))
    act.emit(e.FightStarted())
    roll_for_creatures(act)


def _creature_forms(scene: t.Scene) -> Iterator[t.Form]:
    if late := creatures(owing_initiative(scene)):
        yield t.Form(stakes=_initiative_stakes(scene, late))


@commands.add("sagas.roll_for_creatures", t.GM_ONLY, "play", _creature_forms)
def roll_for_creatures(act: t.Act) -> None:
    for each in creatures(owing_initiative(act)):
        _roll_initiative(act, each.id)


def _partners(scene: t.Scene, hero: t.Character, unavailable: tuple[str, ...]) -> dict[str, str]:
    """The heroes who could share a heroic turn with her; none if she cannot call one."""
    taken = {*unavailable, *(each for band in scene[FIGHT].bands for each in band)}
    free = [
        each
        for each in heroes(shown(scene))
        if each.id not in taken and is_able(scene, each.id) and _can_play(scene, each.id)
    ]
    inspired = hero in free and scene[SHEETS][hero.id].inspiration
    return names(each for each in free if each.seat != hero.seat) if inspired else {}


def _call(act: t.Act, character: str, partners: tuple[str, ...], round_: int | None = None) -> None:
    change_inspiration(act, character, -1)
    act.emit(e.HeroicTurnCalled(character, partners, round_))


def _initiative_forms(scene: t.Scene) -> Iterator[t.Form]:
    turns = scene[t.TURNS]
    for each in heroes(owing_initiative(scene)):
        if scene.controls(each):
            partners = _partners(scene, each, turns.played + turns.active)
            yield t.Form(
                [t.Choices("partners", partners)] if partners else [],
                {"character": each.id},
                each.name,
                override=scene.stands_in(each),
                stakes=_initiative_stakes(scene, [each]),
            )


@commands.add("sagas.roll_initiative", t.GM_AND_PLAYERS, "play", _initiative_forms)
def roll_initiative(act: t.Act, character: str, partners: tuple[str, ...] = ()) -> None:
    if partners:
        _call(act, character, partners)
    _roll_initiative(act, character)


def _heroic_forms(scene: t.Scene, *, now: bool) -> Iterator[t.Form]:
    turns = scene[t.TURNS]
    if not (scene[FIGHT].lull and turns.active and is_hero(scene, turns.active[0])):
        return
    unavailable = (*(turns.played if now else ()), *(each.id for each in owing_initiative(scene)))
    for each in heroes(shown(scene)):
        partners = _partners(scene, each, unavailable) if scene.controls(each) else {}
        if partners and (now or not {each.id, *partners}.isdisjoint(turns.played)):
            field = t.Choices("partners", partners, least=1)
            yield turn_form(scene, each, [field], economy.why_wait(scene), cautions=())


@commands.add("sagas.heroic_turn", t.GM_AND_PLAYERS, "play", partial(_heroic_forms, now=True))
def heroic_turn(act: t.Act, turn: int, character: str, partners: tuple[str, ...]) -> None:
    """Start a heroic turn now. The active hero has not acted; if left out, she plays later."""
    t.close_all(act)
    _call(act, character, partners)
    t.start_turn(act, character, *partners, in_order=False)


@commands.add(
    "sagas.heroic_next_round", t.GM_AND_PLAYERS, "play", partial(_heroic_forms, now=False)
)
def heroic_next_round(act: t.Act, turn: int, character: str, partners: tuple[str, ...]) -> None:
    """Book one for the next round, for heroes of whom some have already played in this one."""
    _call(act, character, partners, act[t.TURNS].round + 1)


def _end_turn_forms(scene: t.Scene) -> Iterator[t.Form]:
    for each in actors(scene) if economy.is_fighting(scene) else ():
        preparing = economy.preparation_of(scene, each.id)
        lapses = preparing and preparing.turn != scene[t.TURNS].turn
        cautions = economy.preparation_lost(scene, each.id) if lapses else []
        yield turn_form(scene, each, [], economy.why_not_now(scene, each.id), cautions=cautions)


@commands.add("sagas.end_turn", t.GM_AND_PLAYERS, "play", _end_turn_forms)
def finish(act: t.Act, turn: int, character: str) -> None:
    t.close_all(act)
    act.emit(e.Finished(character))


def _stop_forms(scene: t.Scene, *, decided: bool) -> list[t.Form]:
    return [t.Form()] if scene[FIGHT].on and decided != _both_camps_stand(scene) else []


@commands.add("sagas.stop_fight", t.GM_ONLY, "table", lambda at: _stop_forms(at, decided=False))
@commands.add("sagas.end_fight", t.GM_ONLY, "play", lambda at: _stop_forms(at, decided=True))
def _end_fight(act: t.Act) -> None:
    t.close_all(act)
    refunds.before_fight_ends(act)
    act.emit(e.FightEnded())
    act.emit(t.TurnsStopped())
    for each in shown(act):
        if camp_of(act, each.id) == "enemy" and not is_standing(act, each.id):
            act.emit(t.CharacterRetired(each.id))
        for condition in conditions_of(act, each.id):
            if condition.turns is not None:
                harm.end(act, condition, "expired")


def _rally_forms(scene: t.Scene) -> Iterator[t.Form]:
    allies = in_camp(scene, "ally", shown(scene))
    fallen = names(each for each in allies if not is_standing(scene, each.id))
    if fallen and not scene[FIGHT].on:
        yield t.Form([t.Choices("targets", fallen, least=1, default=list(fallen))])


@commands.add("sagas.rally", t.GM_ONLY, "play", _rally_forms)
def rally(act: t.Act, targets: tuple[str, ...]) -> None:
    for target in targets:
        harm.restore(act, target, harm.MOST_HP)


def _budget_forms(scene: t.Scene) -> Iterator[t.Form]:
    if fighters := {each: scene[t.CHARACTERS][each].name for each in scene[t.TURNS].order}:
        numbers = (
            t.Number("actions", 0, 9, default=3),
            t.Number("reactions", 0, REACTIONS, default=3),
        )
        yield t.Form([first_of("who", fighters), *numbers], override=True)


@commands.add("sagas.set_budget", t.GM_ONLY, "play", _budget_forms)
def set_budget(act: t.Act, who: str, actions: int, reactions: int) -> None:
    budget = evolve(economy.budget_of(act, who), reactions=REACTIONS - reactions)
    adjustment = actions + budget.spent - economy.allowance(act, who, budget)
    act.emit(e.BudgetSet(who, actions, reactions, adjustment))


def after_turn(act: t.Act, ended: t.TurnEnded) -> None:
    for character in ended.characters:
        preparing = economy.budget_of(act, character).preparing
        if preparing and preparing.turn != ended.turn:
            harm.interrupt(act, character, "lapsed")
        for condition in conditions_of(act, character):
            if condition.turns == 0:
                harm.end(act, condition, "expired")


def advance(act: t.Act) -> None:
    """After each command: put newcomers in the order, start the next turn, or end this one."""
    turns = act[t.TURNS]
    if not act[FIGHT].on or (not turns.round and owing_initiative(act)):
        return
    if (order := _with_newcomers(act)) != turns.order:
        act.emit(t.OrderSet(order))
    elif not turns.active:
        _start_next(act)
    elif not act[t.CHECKS] and _is_turn_over(act):
        absent = not any(act.is_present(act[t.CHARACTERS][each].seat) for each in turns.active)
        t.end_turn(act, skipped=absent)


def _with_newcomers(scene: t.Scene) -> tuple[str, ...]:
    """The order, with each newcomer before the first slower one. The GM's changes stay."""
    initiative, order = scene[FIGHT].initiative, list(scene[t.TURNS].order)
    rank = {each: (total, is_hero(scene, each)) for each, total in initiative.items()}
    for newcomer in initiative:
        if newcomer not in order:
            slower = (at for at, each in enumerate(order) if rank[each] < rank[newcomer])
            order.insert(next(slower, len(order)), newcomer)
    return tuple(order)


def _start_next(act: t.Act) -> None:
    fight, waiting = act[FIGHT], t.next_up(act[t.TURNS], lambda each: _can_play(act, each))
    if not waiting:
        return
    first = waiting[0]
    if is_hero(act, first) and fight.last and not is_hero(act, fight.last):
        act.emit(e.CreaturesDone())
    round_ = act[t.TURNS].round + (first in act[t.TURNS].played)
    band = next((band for band in fight.bands if first in band and fight.is_due(band, round_)), ())
    t.start_turn(act, first, *(each for each in waiting[1:] if each in band))


def _is_turn_over(scene: t.Scene) -> bool:
    turns = scene[t.TURNS]
    staying = [
        each
        for each in turns.active
        if _can_play(scene, each) and not economy.budget_of(scene, each).finished
    ]
    if any(_has_a_move(scene, each) for each in staying):
        return False
    # If nobody at all can act, keep the turn open, or turns would pass for ever.
    return not staying or any(_can_play(scene, c) and is_able(scene, c) for c in turns.order)


def _has_a_move(scene: t.Scene, character: str) -> bool:
    can_act = is_able(scene, character) and economy.actions_left(scene, character)
    return bool(can_act or escapable(scene, character))
