"""What a formula reads off the dice: a sum, the highest, how many pass a test, and so on."""

from collections import Counter
from collections.abc import Callable, Iterable
from fractions import Fraction
from operator import add
from typing import Any

from attrs import frozen

Number = int | Fraction
Run = Callable[[Any], Number]
"""A formula or a part of one, given the values of its names."""
_Item = tuple[int, int]
"""A die's value and minus its size: of two equal dice, the smaller sorts as the higher."""
_ASIDE = -(10**12)
"""The value of a die that is only there for `spare`."""
DICE = ":dice"
"""The key under which a formula's values hold the dice."""


@frozen
class Die:
    group: str
    sides: int
    value: int
    """For a die that explodes into its own value, the sum of its throws."""
    symbols: tuple[str, ...] = ()
    kept: bool = True
    aside: bool = False
    """Whether a move has set it aside."""


@frozen(eq=False)
class Reading:
    how: str
    groups: frozenset[str] | None
    """None is all of them."""
    test: Callable[[Any, Any], bool] | None = None
    than: Run | None = None
    number: Run | None = None
    """How many of the highest or the lowest."""
    late: bool = False
    """Whether `than` or `number` depends on the dice."""
    symbol: str = ""

    def __call__(self, values: Any) -> int:
        # When odds are worked out, `values` holds what `summary` kept in place of the dice.
        kept: int | Iterable[_Item] | None = values.get(self)
        if isinstance(kept, int):
            return kept
        if kept is None:
            kept = [item for die in values[DICE] for item in self._items(die)]
        return self._of(self._passing(kept, values), self._count(values))

    def summary(self, values: Any) -> tuple[Callable[[Die], Any], Callable[[Any, Any], Any], Any]:
        """The least to remember of some dice: that of one, how to join two, and that of none."""
        if self.late:
            return self._items, lambda one, other: tuple(sorted(one + other)), ()

        def passing(die: Die) -> tuple[_Item, ...]:
            return tuple(self._passing(self._items(die), values))

        if self.how in ("sum", "count"):
            return lambda die: self._of(passing(die), 0), add, 0
        count = self._count(values)
        return passing, lambda one, other: self._needed(sorted(one + other), count), ()

    def _items(self, die: Die) -> tuple[_Item, ...]:
        if self.groups is not None and die.group not in self.groups:
            return ()
        if not die.kept:
            return ((_ASIDE, -die.sides),) if self.how == "spare" else ()
        if self.symbol:
            return ((die.symbols.count(self.symbol), 0),)
        return ((die.value, -die.sides if self.how == "spare" else 0),)

    def _passing(self, items: Iterable[_Item], values: Any) -> Iterable[_Item]:
        if self.test is None or self.than is None:
            return items
        than = self.than(values)
        return [each for each in items if each[0] == _ASIDE or self.test(each[0], than)]

    def _count(self, values: Any) -> int:
        return max(0, int(self.number(values))) if self.number else int(self.how != "spare")

    def _needed(self, rising: list[_Item], count: int) -> tuple[_Item, ...]:
        cut = max(0, len(rising) - count)
        match self.how:
            case "lowest":
                return tuple(rising[:count])
            case "highest" | "nth":
                return tuple(rising[cut:])
            case "spare" if cut:
                return ((_ASIDE, min(size for _, size in rising[:cut])), *rising[cut:])
        return tuple(rising)

    def _of(self, items: Iterable[_Item], count: int) -> int:
        falling = sorted(items, reverse=True)
        values = [value for value, _ in falling]
        match self.how:
            case "count":
                return len(values)
            case "highest":
                return sum(values[:count])
            case "lowest":
                return sum(values[::-1][:count])
            case "nth":
                return values[count - 1] if 0 < count <= len(values) else 0
            case "matches":
                return max(Counter(values).values(), default=0)
            case "matched":
                return max(Counter(values).most_common(1), default=(0,))[0]
            case "spare":
                left = (e for at, e in enumerate(falling) if at >= count or e[0] == _ASIDE)
                return max((-size for _, size in left), default=0)
        return sum(values)
