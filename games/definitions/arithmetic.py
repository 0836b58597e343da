"""The operators and functions of formulas. Each also bounds its result, which is how a division
by zero is found before any value is known."""

import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from math import ceil, floor, inf
from typing import Any, NamedTuple

from .readings import Number, Run


class Node(NamedTuple):
    run: Run
    low: Any = -inf
    high: Any = inf


COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    **{"=": operator.eq, "!=": operator.ne, "<": operator.lt},
    **{"<=": operator.le, ">": operator.gt, ">=": operator.ge},
}
_HALF = Fraction(1, 2)
_RISING: dict[str, Callable[[Any], Number]] = {
    "floor": floor,
    "ceil": ceil,
    "round": lambda number: floor(number + _HALF),
}
_DIGITS: dict[str, Callable[[Any], Number]] = {
    "tens": lambda number: abs(number) // 10 % 10,
    "units": lambda number: floor(abs(number)) % 10,
}
OF_ONE = (*_RISING, *_DIGITS, "abs")
_FAR = 10**30


def constant(number: Number) -> Node:
    return Node(lambda _: number, number, number)


def _within(run: Run, *ends: Any) -> Node:
    low, high = min(ends), max(ends)
    # Keep bounds small enough to meet an infinite one, which is a float.
    return Node(
        run, -inf if low < -_FAR else min(low, _FAR), inf if high > _FAR else max(high, -_FAR)
    )


def _divided(one: Number, other: Number) -> Number:
    # Bounds leave out 0, but a form is also tried before its questions are answered.
    if not other:
        return 0
    return one // other if one % other == 0 else Fraction(one, other)


def operation(sign: str, left: Node, right: Node) -> Node:
    """For `/` and `mod`, the bounds of `right` must leave out 0."""
    a, b = left.run, right.run
    match sign:
        case "+":
            return _within(lambda v: a(v) + b(v), left.low + right.low, left.high + right.high)
        case "-":
            return _within(lambda v: a(v) - b(v), left.low - right.high, left.high - right.low)
        case "mod":
            return _within(lambda v: a(v) % (b(v) or 1), 0, right.low, right.high)
        case "/":
            ends = [0 if abs(end) == inf else 1 / Fraction(end) for end in right[1:]]
            return _within(lambda v: _divided(a(v), b(v)), *_products(left[1:], ends))
    return _within(lambda v: a(v) * b(v), *_products(left[1:], right[1:]))


def _products(ones: Sequence[Any], others: Sequence[Any]) -> list[Any]:
    def product(x: Any, y: Any) -> Any:
        is_infinite = inf in (abs(x), abs(y))
        return x and y and ((inf if (x > 0) == (y > 0) else -inf) if is_infinite else x * y)

    return [product(x, y) for x in ones for y in others]


def compared(signs: Sequence[str], nodes: Sequence[Node]) -> Node:
    """One comparison, or a chain such as `7 <= total <= 9`."""
    tests, runs = [COMPARISONS[each] for each in signs], [each.run for each in nodes]
    if len(tests) == 1:
        (test,), (a, b) = tests, runs
        return Node(lambda v: test(a(v), b(v)), 0, 1)

    def chain(values: Any) -> bool:
        numbers = [run(values) for run in runs]
        return all(map(operator.call, tests, numbers, numbers[1:]))

    return Node(chain, 0, 1)


def joined(word: str, left: Node, right: Node) -> Node:
    a, b = left.run, right.run
    return Node(
        (lambda v: bool(a(v) and b(v))) if word == "and" else lambda v: bool(a(v) or b(v)), 0, 1
    )


def negated(node: Node) -> Node:
    run = node.run
    return Node(lambda v: not run(v), 0, 1)


def either(test: Node, yes: Node, no: Node) -> Node:
    holds, a, b = test.run, yes.run, no.run
    return _within(lambda v: a(v) if holds(v) else b(v), *yes[1:], *no[1:])


def extreme(pick: Callable[..., Any], nodes: Sequence[Node]) -> Node:
    runs, lows, highs = zip(*nodes, strict=True)
    return Node(lambda v: pick([run(v) for run in runs]), pick(lows), pick(highs))


def applied(name: str, node: Node) -> Node:
    """One of the functions in `OF_ONE`."""
    run, low, high = node
    if name == "abs":
        return Node(lambda v: max(number := run(v), -number), max(0, low, -high), max(-low, high))
    function = _RISING.get(name) or _DIGITS[name]
    ends = [end if abs(end) == inf else function(end) for end in (low, high)]
    return _within(lambda v: function(run(v)), *(ends if name in _RISING else (0, 9)))
