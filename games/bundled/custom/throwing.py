"""Throwing dice so that they can be proven: first those that are planned, then any further ones."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any

from tablee import games as t
from tablee.games.definitions.dice import Kind
from tablee.games.definitions.readings import Die
from tablee.games.definitions.rolls import Result, Roll

from .events import Resolved, Rolled, RolledOn, Staked
from .projections import ROLLS


def counted(kinds: Sequence[Kind]) -> tuple[tuple[int, Kind], ...]:
    return tuple((len(list(alike)), kind) for kind, alike in groupby(kinds))


def stake_again(
    act: t.Act, check: str, kinds: Sequence[Kind], staying: Sequence[Die], fallback: Sequence[Die]
) -> None:
    """Say what more dice, if there are any, will do to an open roll."""
    if kinds:
        it, dice = act[ROLLS][check], (counted(kinds), tuple(staying), tuple(fallback))
        act.emit(Staked(check, it.character, it.roll, it.answers, it.known, *dice))


def finished(
    act: t.Act, kinds: Sequence[Kind], first: Sequence[int]
) -> tuple[list[list[Die]], tuple[int, ...]]:
    """What came of each die, and the further faces that this took."""
    further: list[int] = []

    def roll(sides: int | str) -> int:
        further.append(act.roll(sides))
        return further[-1]

    thrown = [kind.thrown(face, roll) for kind, face in zip(kinds, first, strict=True)]
    return thrown, tuple(further)


def throw(
    act: t.Act,
    roll: Roll,
    kinds: Sequence[Kind],
    judge: Callable[[list[list[Die]]], Result],
    heading: dict[str, Any],
    to: t.Audience = None,
) -> Result:
    """Throw these dice, if any, and log the result that `judge` makes of them."""
    first = tuple([act.roll(each.sides) for each in kinds])
    if goes_on := any(map(Kind.goes_on, kinds, first)):
        act.emit(Rolled(dice=first, **heading), to)
    thrown, further = finished(act, kinds, first)
    result = judge(thrown)
    kind = RolledOn if goes_on else Rolled if kinds else Resolved
    act.emit(kind(dice=further or first, **heading, **roll.told(result)), to)
    return result


def flat(thrown: Sequence[Sequence[Die]]) -> list[Die]:
    return [die for dice in thrown for die in dice]
