"""How likely a free roll's total was: worked out where that is cheap, and sampled otherwise."""

from collections import defaultdict
from collections.abc import Iterator
from hashlib import shake_128
from itertools import count
from math import comb, sqrt
from struct import unpack

from attrs import frozen

from tablee.events.dice import FATE, Sides

from .tree import OPERATIONS, Constant, Expression, Node, Operation, Pool

_MOST_WORK = 600_000
"""The budget for an exact answer, in multiplications: about a tenth of a second."""
_MOST_THROWS = 150_000
_SAMPLES = range(100, 20_001)
_NEGLIGIBLE = 1e-15
"""The chance below which a chain of explosions is no longer followed."""

Spread = dict[int, float]
"""The chance of each value."""


@frozen
class Tails:
    at_most: float
    at_least: float
    samples: int | None = None
    """None when the chances are exact."""

    @property
    def margin(self) -> float:
        """Half the width of a 95% interval, at its widest."""
        return 1 / sqrt(self.samples) if self.samples else 0


def tails(expression: Expression, total: int) -> Tails:
    try:
        spread = _Exact().spread(expression.root)
    except _TooCostly:
        return _sampled(expression, total)
    at_most = sum(chance for value, chance in spread.items() if value <= total)
    at_least = sum(chance for value, chance in spread.items() if value >= total)
    return Tails(min(at_most, 1.0), min(at_least, 1.0))


class _TooCostly(Exception):
    pass


class _Exact:
    def __init__(self) -> None:
        self._left = _MOST_WORK

    def spread(self, node: Node) -> Spread:
        if isinstance(node, Constant):
            return {node.value: 1.0}
        if isinstance(node, Operation):
            return self._combined(self.spread(node.left), self.spread(node.right), node.sign)
        once = self._once(node)
        return _one_of_two(once, highest=node.twice == "better") if node.twice else once

    def _spend(self, work: int) -> None:
        self._left -= work
        if self._left < 0:
            raise _TooCostly

    def _combined(self, lefts: Spread, rights: Spread, sign: str = "+") -> Spread:
        self._spend(len(lefts) * len(rights))
        operation, spread = OPERATIONS[sign], defaultdict[int, float](float)
        for left, chance in lefts.items():
            for right, other in rights.items():
                spread[operation(left, right)] += chance * other
        return spread

    def _once(self, pool: Pool) -> Spread:
        faces = self._faces(pool)
        if pool.select:
            if pool.explode:
                raise _TooCostly
            return self._selected(pool, faces)
        total = die = self._die(pool, faces)
        for _ in range(pool.count - 1):
            total = self._combined(total, die)
        return total

    def _faces(self, pool: Pool) -> Spread:
        """The chance of each face of one die, once its rerolls are over."""
        low, high = pool.face_range()
        faces = range(low, high + 1)
        self._spend(4 * len(faces))
        staying = {face for face in faces if not (pool.reroll and pool.reroll.passes(face))}
        if pool.reroll_again:
            return dict.fromkeys(sorted(staying), 1 / len(staying))
        again = 1 - len(staying) / len(faces)
        return {face: ((face in staying) + again) / len(faces) for face in faces}

    def _die(self, pool: Pool, faces: Spread) -> Spread:
        """What one die is worth, with all that its explosions add."""
        last, exploding = defaultdict[int, float](float), defaultdict[int, float](float)
        for face, chance in faces.items():
            explodes = pool.explode and pool.explode.passes(face)
            (exploding if explodes else last)[_worth(pool, face)] += chance
        die, chain = defaultdict[int, float](float), {0: 1.0}
        while sum(chain.values()) > _NEGLIGIBLE:
            for value, chance in self._combined(chain, last).items():
                die[value] += chance
            chain = self._combined(chain, exploding)
        return die

    def _selected(self, pool: Pool, faces: Spread) -> Spread:
        """The spread of a pool that keeps some dice: assigns dice to each face, the best first."""
        assert pool.select is not None
        kept, done = pool.kept(pool.count), defaultdict[int, float](float)
        order = sorted(faces, reverse=pool.select[0] in ("kh", "dl"))
        dealt, remaining = {(0, 0): 1.0}, 1.0
        for face in order:
            self._spend(4 * len(dealt) * kept)
            share = 1.0 if face == order[-1] else min(faces[face] / remaining, 1.0)
            remaining -= faces[face]
            worth, before, dealt = _worth(pool, face), dealt, defaultdict(float)
            for (placed, total), chance in before.items():
                free, enough = pool.count - placed, 1.0
                for more in range(kept - placed):
                    exactly = comb(free, more) * share**more * (1 - share) ** (free - more)
                    dealt[placed + more, total + more * worth] += chance * exactly
                    enough -= exactly
                done[total + (kept - placed) * worth] += chance * max(enough, 0.0)
        return done


def _worth(pool: Pool, face: int) -> int:
    return int(pool.success.passes(face)) if pool.success else face


def _one_of_two(once: Spread, *, highest: bool) -> Spread:
    spread, beaten = {}, 0.0
    for value in sorted(once, reverse=not highest):
        spread[value] = (beaten + once[value]) ** 2 - beaten**2
        beaten += once[value]
    return spread


class _TrialDice:
    """Dice for sampling. They always give the same faces, so that a roll's file never changes."""

    def __init__(self) -> None:
        self.thrown = 0
        self._words = _words()

    def roll(self, sides: Sides) -> int:
        self.thrown += 1
        return next(self._words) % 3 - 1 if sides == FATE else next(self._words) % int(sides) + 1


def _words() -> Iterator[int]:
    for block in count():
        yield from unpack(">1024Q", shake_128(block.to_bytes(4)).digest(8 * 1024))


def _sampled(expression: Expression, total: int) -> Tails:
    dice, totals = _TrialDice(), list[int]()
    while len(totals) < _SAMPLES[0] or (dice.thrown < _MOST_THROWS and len(totals) < _SAMPLES[-1]):
        totals.append(expression.roll(dice).total)
    at_most, at_least = sum(each <= total for each in totals), sum(each >= total for each in totals)
    return Tails(at_most / len(totals), at_least / len(totals), len(totals))
