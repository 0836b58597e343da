"""The exact odds of a roll, before any move.

Its formulas see the dice only through a few readings. So the dice are added one by one to a count
of the ways to reach each summary of those readings, and the formulas run once for each summary.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from math import comb
from operator import call
from typing import Any

from attrs import frozen

from tablee.events.dice import faces_of

from .dice import Kind, added
from .formulas import Formula
from .readings import Die, Reading
from .rolls import TOTAL, Roll
from .scope import Values

MOST_WORK = 400_000
"""In steps of about a microsecond. It is counted, not timed, so that all servers agree."""
_Ways = Mapping[Any, int]
"""By what can come up, in how many equally likely ways."""


@frozen
class RollOdds:
    outcomes: dict[str, Fraction]
    """By id, from worst to best."""
    flags: dict[str, Fraction]
    totals: dict[int, Fraction]
    """Only for a roll that has no outcomes."""


class _TooCostly(Exception):
    pass


def odds_of(roll: Roll, known: Mapping[str, int]) -> RollOdds | None:
    """None if they would cost too much. Raises `Invalid` for a roll that cannot be made."""
    values = roll.before(known)
    roll.kinds(values)
    tests = [test for _, test in (*roll.outcomes, *roll.flags)]
    keys = _needed(roll, tests)
    formulas = [*tests, *(roll.values[key] for key in keys)]
    counter = _Counter([each for formula in formulas for each in formula.readings], values)
    try:
        ways: _Ways = {counter.nothing: 1}
        for group in roll.groups:
            ways = counter.both(ways, counter.group(group.kinds(values), group.keeps(values)))
        counter.spend(len(ways) * (2 + sum(each.steps for each in formulas) // 8))
    except _TooCostly:
        return None
    outcomes = dict.fromkeys((each.id for each in roll.ranked), 0)
    flags = dict.fromkeys((each.id for each, _ in roll.flags), 0)
    totals: dict[int, int] = defaultdict(int)
    for summary, count in ways.items():
        values.update(zip(counter.readings, summary, strict=True))
        roll.work_out(values, keys)
        if outcome := roll.outcome(values):
            outcomes[outcome.id] += count
        else:
            totals[values[TOTAL]] += count
        for flag, test in roll.flags:
            flags[flag.id] += count if test.run(values) else 0
    every = sum(ways.values())

    def chances(counts: Iterable[tuple[Any, int]]) -> dict[Any, Fraction]:
        return {key: Fraction(count, every) for key, count in counts}

    return RollOdds(
        chances(outcomes.items()), chances(flags.items()), chances(sorted(totals.items()))
    )


def _needed(roll: Roll, tests: Sequence[Formula]) -> list[str]:
    """The values that depend on the dice and that these tests read, in order."""
    read = {key for each in tests for key in each.reads} | (set() if roll.outcomes else {TOTAL})
    for key, formula in reversed(roll.values.items()):
        read |= formula.reads if key in read else set()
    return [key for key, formula in roll.values.items() if key in read and formula.late]


class _Counter:
    def __init__(self, readings: Sequence[Reading], values: Values) -> None:
        self.readings = readings
        parts = [each.summary(values) for each in readings]
        self._of_one, self._joins = [each[0] for each in parts], [each[1] for each in parts]
        self.nothing = tuple(each[2] for each in parts)
        self._join_cost = 1 + sum(2 if empty == () else 0.2 for empty in self.nothing)
        self._work = 0.0

    def spend(self, work: float) -> None:
        self._work += work
        if self._work > MOST_WORK:
            raise _TooCostly

    def _join(self, one: Any, other: Any) -> Any:
        return tuple(map(call, self._joins, one, other))

    def _summary(self, die: Die) -> Any:
        self.spend(2 + 3 * len(self.readings))
        return tuple(each(die) for each in self._of_one)

    def both(self, ones: _Ways, others: _Ways) -> _Ways:
        self.spend(len(ones) * len(others) * self._join_cost)
        ways: dict[Any, int] = defaultdict(int)
        for one, count in ones.items():
            for other, times in others.items():
                ways[self._join(one, other)] += count * times
        return ways

    def group(self, kinds: Sequence[Kind], keeps: tuple[int, bool] | None) -> _Ways:
        if keeps and kinds and (keeps[0] < len(kinds) or kinds[0].adds_die):
            is_plain = len(set(kinds)) == 1 and not kinds[0].adds_die
            if not is_plain or any(each.how == "spare" for each in self.readings):
                raise _TooCostly
            return self._kept(kinds[0], len(kinds), *keeps)
        ways: _Ways = {self.nothing: 1}
        for kind, count in Counter(kinds).items():
            one = self._die(kind)
            for _ in range(count):
                ways = self.both(ways, one)
        return ways

    def _die(self, kind: Kind) -> _Ways:
        if kind.adds_die:
            return self._throws(kind, self._summary, self._join)
        ways: dict[Any, int] = defaultdict(int)
        for die, count in self._whole(kind).items():
            ways[self._summary(die)] += count
        return ways

    def _whole(self, kind: Kind) -> _Ways:
        """The ways of a die that explodes into its own value, if at all."""
        return self._throws(kind, lambda die: die, lambda one, other: added((one, other)))

    def _throws(self, kind: Kind, of_one: Any, join: Any) -> _Ways:
        """The ways of one die with all its further throws, counted from the last back."""
        self.spend(2 * kind.size)
        faces = [(die, of_one(die)) for die in map(kind.showing, faces_of(kind.sides))]
        again = sum(kind.is_rerolled(die) for die, _ in faces)
        rest: _Ways = {}
        for left in range(kind.times + 1):
            ways: dict[Any, int] = defaultdict(int)
            every = sum(rest.values()) or 1
            for die, own in faces:
                is_first = left == kind.times and again
                count = again + kind.size * (not kind.is_rerolled(die)) if is_first else 1
                goes_on = rest and kind.is_exploding(die)
                self.spend(3 * self._join_cost * len(rest) if goes_on else 1)
                if goes_on:
                    for later, times in rest.items():
                        ways[join(own, later)] += count * times
                else:
                    ways[own] += count * every
            rest = ways
        return rest

    def _kept(self, kind: Kind, count: int, keep: int, lowest: bool) -> _Ways:
        """Go through the faces from the first to be kept, choosing how many dice show each."""
        faces = sorted(
            self._whole(kind).items(), key=lambda pair: pair[0].value, reverse=not lowest
        )
        if len({die.value for die, _ in faces}) < len(faces):
            # Which of two equal dice is kept would depend on the order in which they fell.
            raise _TooCostly
        later = sum(times for _, times in faces)
        done: dict[Any, int] = defaultdict(int)
        placed: list[dict[Any, int]] = [defaultdict(int) for _ in range(max(1, keep))]
        placed[0][self.nothing] = 1
        for die, times in faces if keep else ():
            own, later = self._summary(die), later - times
            for before in reversed(range(keep)):
                left, room = count - before, keep - before
                self.spend(left + len(placed[before]) * room * self._join_cost)
                some = [comb(left, number) * times**number for number in range(left + 1)]
                enough = sum(some[n] * later ** (left - n) for n in range(room, left + 1))
                for summary, ways in placed[before].items():
                    for number in range(1, room):
                        summary = self._join(summary, own)
                        placed[before + number][summary] += ways * some[number]
                    done[self._join(summary, own)] += ways * enough
        return done or placed[0]
