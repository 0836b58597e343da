"""Dice arithmetic: a pool's highest die against a difficulty or another pool, and exact odds."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache
from itertools import accumulate, combinations_with_replacement
from math import factorial, prod
from typing import Literal, NamedTuple

from attrs import frozen

from tablee import games as t

FACES = 6
FAILURE, TIE, SUCCESS = -1, 0, 1

Pool = tuple[int, ...]
Outcome = Literal["failure", "tie", "success"]
FATES = {t.Effect.RESOUNDING_SUCCESS: SUCCESS, t.Effect.CRITICAL_FAILURE: FAILURE}
"""The effects that decide a side's outcome whatever the dice, and so can come before them."""
OUTCOMES: dict[int, Outcome] = {FAILURE: "failure", TIE: "tie", SUCCESS: "success"}


class Result(NamedTuple):
    """One side's result. Of two, the greater is the better."""

    margin: int
    sign: int
    """`FAILURE`, `TIE` or `SUCCESS`. A margin of 0 can be any of the three."""

    @property
    def outcome(self) -> Outcome:
        return OUTCOMES[self.sign]

    def seen_from(self, side: int) -> "Result":
        """Turns the first side's result into this side's, and back."""
        return Result(-self.margin, -self.sign) if side else self


@frozen
class Shift:
    """A change to one side's result that leaves the dice as they fell."""

    side: int
    effect: str
    """An `Effect`, or `ruling` for a margin that the GM sets."""
    margin: int = 0


def _sign(difference: int) -> int:
    return (difference > 0) - (difference < 0)


def ranked(pool: Iterable[int]) -> Pool:
    return tuple(sorted(pool, reverse=True))


def _of_margin(margin: int, *, opposed: bool) -> Result:
    return Result(margin, _sign(margin) or (TIE if opposed else SUCCESS))


def _compare(pools: Sequence[Pool], difficulty: int | None, break_ties: bool) -> Result:
    if difficulty is not None:
        return _of_margin(max(pools[0]) - difficulty, opposed=False)
    first, second = map(ranked, pools)
    if first[0] == second[0] and break_ties:
        return Result(0, (first > second) - (first < second))
    return _of_margin(first[0] - second[0], opposed=True)


def judge(
    pools: Sequence[Pool], difficulty: int | None, break_ties: bool, shifts: Iterable[Shift] = ()
) -> Result:
    """The first side's result. With no difficulty there are two pools, which are compared."""
    counted = list(pools)
    result = _compare(counted, difficulty, break_ties)
    for shift in shifts:
        own = result.seen_from(shift.side)
        match shift.effect:
            case t.Effect.BARE_SUCCESS:
                own = max(own, Result(0, SUCCESS))
            case t.Effect.BARE_FAILURE:
                own = min(own, Result(-1, FAILURE))
            case t.Effect.NO_CRITICAL:
                own = min(own, Result(1, SUCCESS))
            case t.Effect.RESOUNDING_SUCCESS | t.Effect.CRITICAL_FAILURE:
                wins = shift.effect == t.Effect.RESOUNDING_SUCCESS
                counted[shift.side] = (FACES if wins else 1,)
                margin = _compare(counted, difficulty, False).seen_from(shift.side).margin
                own = Result(margin, SUCCESS if wins else FAILURE)
            case _:
                own = _of_margin(shift.margin, opposed=difficulty is None)
        result = own.seen_from(shift.side)
    return result


@cache
def chances_against(size: int, difficulty: int) -> t.Chances:
    failure = Fraction(difficulty - 1, FACES) ** size
    return {"failure": failure, "success": 1 - failure}


@cache
def chances_opposed(size: int, other_size: int, break_ties: bool) -> t.Chances:
    theirs, their_ways = zip(*_throws(other_size, break_ties), strict=True)
    ways_below = [0, *accumulate(their_ways)]
    wins = ties = 0
    for mine, ways in _throws(size, break_ties):
        beaten = ways_below[bisect_left(theirs, mine)]
        wins += ways * beaten
        ties += ways * (ways_below[bisect_right(theirs, mine)] - beaten)
    success, tie = (Fraction(count, FACES ** (size + other_size)) for count in (wins, ties))
    return {"failure": 1 - success - tie, "tie": tie, "success": success}


@cache
def _throws(size: int, break_ties: bool) -> list[tuple[Pool, int]]:
    """From worst to best, the dice that count in a comparison, and how many throws give them."""
    ways: Counter[Pool] = Counter()
    for pool in combinations_with_replacement(range(FACES, 0, -1), size):
        orders = factorial(size) // prod(map(factorial, Counter(pool).values()))
        ways[pool if break_ties else pool[:1]] += orders
    return sorted(ways.items())
