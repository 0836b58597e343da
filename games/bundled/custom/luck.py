"""What an add-on's effects do to a roll. They go by the grades of its outcomes."""

from tablee import games as t
from tablee.games.definitions.format import Outcome
from tablee.games.definitions.readings import Die
from tablee.games.definitions.rolls import GRADES, Result, Roll

from .moves import heading_of
from .projections import CALLS, ROLLS
from .rolling import reopen
from .table import refusing_mistakes, result_of, rules_of
from .throwing import flat, stake_again, throw

_REDRAWS = {t.Effect.REDRAW_KEEP_BETTER: max, t.Effect.REDRAW_KEEP_WORSE: min}


def takes_effects(scene: t.Scene, check: t.Check) -> bool:
    found = scene[ROLLS].get(check.id) or scene[CALLS].get(check.id)
    roll = found and rules_of(scene).rolls[found.roll]
    return bool(roll and roll.groups and any(each.grade for each in roll.ranked))


def _succeeds(outcome: Outcome) -> bool:
    return GRADES.index(outcome.grade or "partial") >= GRADES.index("partial")


def _wanted(roll: Roll, now: Outcome, effect: t.Effect) -> Outcome:
    """The outcome that the effect gives or, for a redraw, could give at most."""
    successes = list(filter(_succeeds, roll.ranked))
    failures = [each for each in roll.ranked if not _succeeds(each)]
    match effect:
        case t.Effect.RESOUNDING_SUCCESS | t.Effect.REDRAW_KEEP_BETTER:
            return roll.ranked[-1]
        case t.Effect.CRITICAL_FAILURE | t.Effect.REDRAW_KEEP_WORSE:
            return roll.ranked[0]
        case t.Effect.BARE_SUCCESS if successes and not _succeeds(now):
            return successes[0]
        case t.Effect.BARE_FAILURE if failures and _succeeds(now):
            return failures[-1]
        case t.Effect.NO_CRITICAL if now.grade == "fumble":
            return failures[-1]
    return now


def refuse_effect(scene: t.Scene, check: t.Check, effect: t.Effect) -> t.Refusal | None:
    if check.open and takes_effects(scene, check):
        roll, result = result_of(scene, scene[ROLLS][check.id])
        if result.outcome and _wanted(roll, result.outcome, effect) is not result.outcome:
            return None
    return t.Refusal("no_effect")


def apply_effect(act: t.Act, check: t.Check, effect: t.Effect) -> None:
    rolled = act[ROLLS][check.id]
    roll, before = result_of(act, rolled)
    assert before.outcome is not None
    pick, wanted = _REDRAWS.get(effect), _wanted(roll, before.outcome, effect)
    with refusing_mistakes(rules_of(act)):
        kinds = roll.kinds(before.values) if pick else []
    stake_again(act, check.id, kinds, (), before.dice)

    def judge(thrown: list[list[Die]]) -> Result:
        if not pick:
            return roll.result(rolled.known, rolled.dice, wanted.id)
        both = before, roll.result(rolled.known, flat(thrown))
        kept = pick(both, key=lambda each: roll.ranked.index(each.outcome or wanted))
        return before.or_else(both[1], stands=kept is before)

    throw(act, roll, kinds, judge, heading_of(roll, rolled, forced=bool(rolled.forced or not pick)))
    reopen(act, rolled)
