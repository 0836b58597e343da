"""Settling a roll, and changing its outcome by a ruling of the GM's or an add-on's effect."""

from collections.abc import Iterator

from attrs import evolve

from tablee import games as t

from .events import Rerolled, Restaked, Settled, Shifted
from .outcomes import OUTCOMES, PROGRESS, Modifier, Outcome, Shift, bonus_of, outcome_of, shifted
from .projections import ROLL, TRIAL, Roll
from .trials import move_trial

_CLAIMS = ("concept", "item", "animal", "motto")
_SHIFTS = {
    t.Effect.BARE_SUCCESS: Shift("at_least", "yes_but"),
    t.Effect.BARE_FAILURE: Shift("at_most", "no"),
    t.Effect.NO_CRITICAL: Shift("at_most", "yes"),
    t.Effect.RESOUNDING_SUCCESS: Shift("exactly", "yes_and"),
    t.Effect.CRITICAL_FAILURE: Shift("exactly", "no_and"),
}

commands = t.Commands()


def settle(act: t.Act) -> None:
    """Log the outcome and move the trial. After a correction, move it by the difference."""
    roll, trial = act[ROLL], act[TRIAL]
    assert roll.outcome is not None
    counts = roll.trial == trial.id and (trial.live or (roll.progress and trial.status == "won"))
    progress = min(PROGRESS[roll.outcome], trial.difficulty + roll.progress) if counts else 0
    act.emit(Settled(roll.check, roll.character, roll.outcome, progress))
    if counts:
        move_trial(act, roll.progress - progress)


def _outcome(roll: Roll) -> Outcome:
    return shifted(outcome_of(roll.dice, roll.bonus, redrawn=roll.redrawn), roll.shifts)


def _after_change(act: t.Act, before: Roll) -> None:
    if act[ROLL].outcome != before.outcome:
        if before.settled:
            settle(act)
        else:
            t.open_check(act, before.check)


def _restake(act: t.Act, source: str, modifiers: tuple[Modifier, ...]) -> None:
    roll = act[ROLL]
    bonus = bonus_of(modifiers, group=roll.group)
    struck, outcome = len(modifiers) < len(roll.modifiers), _outcome(evolve(roll, bonus=bonus))
    act.emit(Restaked(roll.check, source, struck, modifiers, bonus, outcome))
    _after_change(act, roll)


def _strike_forms(scene: t.Scene) -> Iterator[t.Form]:
    roll = scene[ROLL]
    if claims := [each.source for each in roll.modifiers if each.source in _CLAIMS]:
        yield t.Form([t.Choice("claim", claims)], {"check": roll.check})


@commands.add("guild.strike_claim", t.GM_ONLY, "play", _strike_forms)
def strike_claim(act: t.Act, check: str, claim: str) -> None:
    _restake(act, claim, tuple(each for each in act[ROLL].modifiers if each.source != claim))


def _mark_forms(scene: t.Scene) -> Iterator[t.Form]:
    roll, trial = scene[ROLL], scene[TRIAL]
    applies = roll.dice and roll.trial == trial.id and "marked" in trial.rules
    if applies and all(each.source != "marked" for each in roll.modifiers):
        yield t.Form(aim={"check": roll.check}, override=True)


@commands.add("guild.mark", t.GM_ONLY, "play", _mark_forms)
def mark(act: t.Act, check: str) -> None:
    _restake(act, "marked", (*act[ROLL].modifiers, Modifier("marked", -1)))


def _ruling_forms(scene: t.Scene) -> Iterator[t.Form]:
    roll = scene[ROLL]
    if roll.outcome:
        others = [outcome for outcome in OUTCOMES if outcome != roll.outcome]
        yield t.Form([t.Choice("outcome", others)], {"check": roll.check}, override=True)


@commands.add("guild.set_outcome", t.GM_ONLY, "play", _ruling_forms)
def set_outcome(act: t.Act, check: str, outcome: Outcome) -> None:
    _shift(act, Shift("exactly", outcome))


def _shift(act: t.Act, shift: Shift) -> None:
    roll = act[ROLL]
    assert roll.outcome is not None
    act.emit(Shifted(roll.check, shift, shifted(roll.outcome, [shift])))
    _after_change(act, roll)


def refuse_effect(scene: t.Scene, effect: t.Effect) -> t.Refusal | None:
    roll = scene[ROLL]
    if roll.outcome is None or not roll.dice:
        return t.Refusal("no_effect")
    if effect in _SHIFTS:
        shift = _SHIFTS[effect]
        changes = shifted(roll.outcome, [shift]) != roll.outcome
    else:
        extreme = (6, 6) if effect == t.Effect.REDRAW_KEEP_BETTER else (1, 1)
        changes = _outcome(roll.keeping(extreme)) != roll.outcome
    return None if changes else t.Refusal("no_effect")


def apply_effect(act: t.Act, effect: t.Effect) -> None:
    if effect in _SHIFTS:
        _shift(act, _SHIFTS[effect])
        return
    roll, dice = act[ROLL], (act.roll(6), act.roll(6))
    kept = (max if effect == t.Effect.REDRAW_KEEP_BETTER else min)(roll.dice, dice, key=sum)
    act.emit(Rerolled(roll.check, dice, kept, _outcome(roll.keeping(kept))))
    _after_change(act, roll)
