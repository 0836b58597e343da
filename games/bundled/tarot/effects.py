"""Settling a check, and changing its result by an add-on's effect or a ruling of the GM's."""

from collections.abc import Iterator

from attrs import evolve

from tablee import games as t

from .cards import FATE, HIGHEST, LOWEST, OUTCOMES, Outcome, Result, Shift, value_of
from .deck import turn_card, turn_extras
from .events import Changed, Settled
from .projections import ATTEMPTS, Attempt

FATES: dict[t.Effect, Outcome] = {
    t.Effect.RESOUNDING_SUCCESS: "critical_success",
    t.Effect.CRITICAL_FAILURE: "critical_failure",
}
_SHIFTS: dict[t.Effect, Shift] = {
    t.Effect.BARE_SUCCESS: "bare_success",
    t.Effect.BARE_FAILURE: "bare_failure",
}

commands = t.Commands()


def fated_card(fate: Outcome) -> str:
    return f"{FATE}.{HIGHEST if fate == 'critical_success' else LOWEST}"


def public_outcome(attempt: Attempt, result: Result) -> Outcome | None:
    return result.imposed if attempt.secret else result.outcome(attempt.needed)


def settle(act: t.Act, check: str) -> None:
    attempt = act[ATTEMPTS][check]
    assert attempt.result is not None
    margin = None if attempt.secret else attempt.result.margin(attempt.needed)
    act.emit(Settled(check, attempt.character, attempt.result.outcome(attempt.needed), margin))


def _change(
    act: t.Act, attempt: Attempt, why: str, result: Result, turned: tuple[str, ...] = ()
) -> None:
    values, total = tuple(map(value_of, turned)), result.points + attempt.bonus
    outcome = public_outcome(attempt, result)
    act.emit(Changed(attempt.check, why, values, attempt.bonus, result, total, outcome))
    if attempt.settled:
        settle(act, attempt.check)
    else:
        t.open_check(act, attempt.check)


def refuse_effect(scene: t.Scene, attempt: Attempt, effect: t.Effect) -> t.Refusal | None:
    return None if _could_change(scene, attempt, effect) else t.Refusal("no_effect")


def _could_change(scene: t.Scene, attempt: Attempt, effect: t.Effect) -> bool:
    result = attempt.result
    if result is None:
        return effect in FATES and attempt.fate is None
    if result.imposed:
        return False
    if effect == t.Effect.REDRAW_KEEP_BETTER:
        return result.value < HIGHEST
    if effect == t.Effect.REDRAW_KEEP_WORSE:
        return result.value > LOWEST
    if effect == t.Effect.NO_CRITICAL and (result.value < HIGHEST or not result.extras):
        return False
    if attempt.secret and not scene.is_gm:
        return not result.shifts or result.shifts[-1] != _SHIFTS.get(effect)
    needed = attempt.needed
    if effect in FATES:
        return result.outcome(needed) != FATES[effect]
    after = _after_cardless_effect(result, effect)
    same_outcome = after.outcome(needed) == result.outcome(needed)
    return not same_outcome or after.margin(needed) != result.margin(needed)


def _after_cardless_effect(result: Result, effect: t.Effect) -> Result:
    """The result after an effect that turns no card over."""
    if effect in _SHIFTS:
        return evolve(result, shifts=(*result.shifts, _SHIFTS[effect]))
    return evolve(result, extras=(), set_aside=result.set_aside + result.extras)


def apply_effect(act: t.Act, attempt: Attempt, effect: t.Effect) -> None:
    result = attempt.result
    turned: tuple[str, ...] = ()
    if result is None:
        act.emit(Changed(attempt.check, effect.value, (), attempt.bonus, outcome=FATES[effect]))
        return
    if effect in FATES:
        result, turned = _impose(act, attempt.character, result, FATES[effect])
    elif effect in (t.Effect.REDRAW_KEEP_BETTER, t.Effect.REDRAW_KEEP_WORSE):
        result, turned = _redraw(act, attempt.character, result, effect)
    else:
        result = _after_cardless_effect(result, effect)
    _change(act, attempt, effect.value, result, turned)


def _replaced(result: Result, card: str, extras: tuple[str, ...]) -> Result:
    return Result(card, extras, (*result.set_aside, result.card, *result.extras))


def _impose(
    act: t.Act, character: str, result: Result, fate: Outcome
) -> tuple[Result, tuple[str, ...]]:
    card = fated_card(fate)
    if result.extras and result.value == value_of(card):
        # This card already had its extra draw. Keep it: another could undo what that one gave.
        return evolve(result, shifts=(), imposed=fate), ()
    extras = turn_extras(act, character, card)
    return evolve(_replaced(result, card, extras), imposed=fate), extras


def _redraw(
    act: t.Act, character: str, result: Result, effect: t.Effect
) -> tuple[Result, tuple[str, ...]]:
    card, upward = turn_card(act, character), effect == t.Effect.REDRAW_KEEP_BETTER
    if not (value_of(card) > result.value if upward else value_of(card) < result.value):
        return evolve(result, set_aside=(*result.set_aside, card)), (card,)
    # A 1 that is forced on her is a plain 1, so only a better card can be critical.
    extras = turn_extras(act, character, card) if upward else ()
    # Effects apply in order: the new card overrules earlier ones that pulled the other way.
    standing = "bare_success" if upward else "bare_failure"
    shifts = tuple(shift for shift in result.shifts if shift == standing)
    return evolve(_replaced(result, card, extras), shifts=shifts), (card, *extras)


def _strike_forms(scene: t.Scene) -> Iterator[t.Form]:
    for each in scene[ATTEMPTS].values():
        if each.skill:
            name = scene[t.CHARACTERS][each.character].name
            aim = {"check": each.check, "character": each.character}
            yield t.Form(aim=aim, subject=f"{name} · {each.skill}")


@commands.add("tarot.strike_skill", t.GM_ONLY, "play", _strike_forms)
def strike_skill(act: t.Act, check: str, character: str) -> None:
    attempt = act[ATTEMPTS][check]
    assert attempt.result is not None
    unskilled = evolve(attempt, bonus=attempt.bonus - attempt.skill_bonus)
    _change(act, unskilled, "skill_struck", attempt.result)


def _ruling_forms(scene: t.Scene) -> Iterator[t.Form]:
    for each in scene[ATTEMPTS].values():
        if each.result:
            aim = {"check": each.check, "character": each.character}
            name = scene[t.CHARACTERS][each.character].name
            yield t.Form([t.Choice("outcome", OUTCOMES)], aim, name, override=True)


@commands.add("tarot.set_outcome", t.GM_ONLY, "play", _ruling_forms)
def set_outcome(act: t.Act, check: str, character: str, outcome: Outcome) -> None:
    attempt = act[ATTEMPTS][check]
    assert attempt.result is not None
    _change(act, attempt, "ruling", evolve(attempt.result, imposed=outcome))
