"""Dice arithmetic: from two dice and a bonus to one of the five outcomes, and their odds."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache
from itertools import product
from typing import Literal

from attrs import frozen

Outcome = Literal["no_and", "no", "yes_but", "yes", "yes_and"]
OUTCOMES: tuple[Outcome, ...] = ("no_and", "no", "yes_but", "yes", "yes_and")

HIGHEST_BONUS = 3
_BANDS: tuple[tuple[int, Outcome], ...] = ((12, "yes_and"), (10, "yes"), (7, "yes_but"))
PROGRESS = {"no_and": 0, "no": 0, "yes_but": 1, "yes": 1, "yes_and": 2}
"""What each outcome takes off a trial's difficulty."""


@frozen
class Modifier:
    source: str
    amount: int


@frozen
class Shift:
    """Something that moved an outcome after the dice: help, a ruling or an add-on's effect."""

    how: Literal["step_up", "at_least", "at_most", "exactly"]
    outcome: Outcome | None = None


def bonus_of(modifiers: Iterable[Modifier], *, group: bool) -> int:
    total = sum(modifier.amount for modifier in modifiers)
    return total if group else min(total, HIGHEST_BONUS)


def outcome_of(dice: tuple[int, ...], bonus: int, *, redrawn: bool = False) -> Outcome:
    """The outcome of a throw. Two ones are the worst, unless they come from a forced reroll."""
    if dice == (1, 1) and not redrawn:
        return "no_and"
    return next((outcome for least, outcome in _BANDS if sum(dice) + bonus >= least), "no")


@cache
def chances_with(bonus: int) -> Mapping[str, Fraction]:
    throws = [outcome_of(dice, bonus) for dice in product(range(1, 7), repeat=2)]
    return {outcome: Fraction(throws.count(outcome), len(throws)) for outcome in OUTCOMES}


def shifted(outcome: Outcome, shifts: Iterable[Shift]) -> Outcome:
    rank = OUTCOMES.index(outcome)
    for shift in shifts:
        if shift.outcome is None:
            rank = min(rank + 1, len(OUTCOMES) - 1)
        else:
            named = OUTCOMES.index(shift.outcome)
            rank = {"at_least": max(rank, named), "at_most": min(rank, named)}.get(shift.how, named)
    return OUTCOMES[rank]
