"""A parsed roll. Each node knows the range of its value, so that rolling it cannot fail."""

import operator
from collections.abc import Callable
from typing import Literal

from attrs import Factory, define, frozen

from tablee.events.dice import FATE, Dice, Sides
from tablee.events.value import value

MOST_THROWS = 10_000
"""Explosions and rerolls of one term stop here; the parser keeps honest terms far below."""

_COMPARISONS = {
    "=": operator.eq,
    "<": operator.lt,
    ">": operator.gt,
    "<=": operator.le,
    ">=": operator.ge,
}
OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}


@define
class Tray:
    """Every face rolled, and the positions of those that did not count."""

    source: Dice
    dice: list[int] = Factory(list)
    dropped: set[int] = Factory(set)

    def throw(self, sides: Sides) -> int:
        self.dice.append(self.source.roll(sides))
        return len(self.dice) - 1


@frozen
class Test:
    comparison: str
    number: int

    def passes(self, face: int) -> bool:
        return bool(_COMPARISONS[self.comparison](face, self.number))


@frozen
class Constant:
    value: int

    def bounds(self) -> tuple[int, int]:
        return self.value, self.value

    def evaluate(self, tray: Tray) -> int:
        return self.value


@frozen
class Operation:
    sign: str
    left: "Node"
    right: "Node"

    def bounds(self) -> tuple[int, int]:
        lefts, rights = self.left.bounds(), self.right.bounds()
        corners = [OPERATIONS[self.sign](left, right) for left in lefts for right in rights]
        return min(corners), max(corners)

    def evaluate(self, tray: Tray) -> int:
        return OPERATIONS[self.sign](self.left.evaluate(tray), self.right.evaluate(tray))


@define
class Pool:
    """`NdM` and its modifiers, which apply in one order: reroll, explode, keep, count."""

    count: int
    sides: Sides
    reroll: Test | None = None
    reroll_again: bool = False
    explode: Test | None = None
    select: tuple[Literal["kh", "kl", "dh", "dl"], int] | None = None
    success: Test | None = None
    twice: Literal["better", "worse"] | None = None

    def face_range(self) -> tuple[int, int]:
        return (-1, 1) if self.sides == FATE else (1, int(self.sides))

    def bounds(self) -> tuple[int, int]:
        fewest, most = self.count, self.count + (MOST_THROWS if self.explode else 0)
        if self.select:
            fewest, most = self.kept(fewest), self.kept(most)
        if self.success:
            return 0, most
        low, high = self.face_range()
        return min(low * fewest, low * most), high * most

    def evaluate(self, tray: Tray) -> int:
        start = len(tray.dice)
        if not (self.reroll or self.explode or self.select or self.success or self.twice):
            tray.dice += map(tray.source.roll, [self.sides] * self.count)
            return sum(tray.dice[start:])
        first = self._once(tray)
        if not self.twice:
            return first
        middle = len(tray.dice)
        second = self._once(tray)
        keeps_second = second > first if self.twice == "better" else second < first
        tray.dropped.update(range(start, middle) if keeps_second else range(middle, len(tray.dice)))
        return second if keeps_second else first

    def _once(self, tray: Tray) -> int:
        limit = len(tray.dice) + MOST_THROWS
        standing = self._throw(tray, self.count, limit)
        fresh = standing
        while self.explode and fresh and len(tray.dice) < limit:
            exploding = sum(self.explode.passes(tray.dice[die]) for die in fresh)
            fresh = self._throw(tray, min(exploding, limit - len(tray.dice)), limit)
            standing = standing + fresh
        if self.select:
            highest_first = self.select[0] in ("kh", "dl")
            ranked = sorted(standing, key=tray.dice.__getitem__, reverse=highest_first)
            standing = ranked[: self.kept(len(ranked))]
            tray.dropped.update(ranked[len(standing) :])
        faces = [tray.dice[die] for die in standing]
        return sum(map(self.success.passes, faces) if self.success else faces)

    def _throw(self, tray: Tray, count: int, limit: int) -> list[int]:
        dice = [tray.throw(self.sides) for _ in range(count)]
        for index in range(count):
            while self.reroll and self.reroll.passes(tray.dice[dice[index]]):
                tray.dropped.add(dice[index])
                dice[index] = tray.throw(self.sides)
                if not self.reroll_again or len(tray.dice) >= limit:
                    break
        return dice

    def kept(self, thrown: int) -> int:
        assert self.select is not None
        how, number = self.select
        return min(number, thrown) if how[0] == "k" else max(0, thrown - number)


Node = Constant | Operation | Pool


@value
class Result:
    total: int
    dice: tuple[int, ...]
    dropped: tuple[int, ...]


@frozen
class Expression:
    root: Node
    formula: str
    label: str | None
    values: dict[str, int]

    def roll(self, dice: Dice) -> Result:
        tray = Tray(dice)
        total = self.root.evaluate(tray)
        return Result(total, tuple(tray.dice), tuple(sorted(tray.dropped)))
