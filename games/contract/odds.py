"""Exact chances for an offer, worked out for each way of filling in its form."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from itertools import product
from typing import Any

from msgspec import Raw

from tablee.events.value import Caching, value

from .packing import pack_plain

Chances = Mapping[str, Fraction]
"""By outcome, from worst to best. Each is shown as the text `term.<outcome>`."""


@value
class Chance:
    """One line of the odds that are worked out on request."""

    outcome: str
    label: str
    chance: Fraction
    beside: bool = False
    """It can come with any outcome, so it is no part of their sum."""


@value
class Odds(Caching):
    """The chances of each outcome of a form. They must rest only on what its seat can see."""

    by: Mapping[str, Sequence[str | int | bool]]
    """The fields that matter, and their values. For `Choices` a value is how many are ticked,
    and the last stands for any more."""
    chances: Callable[..., Chances]
    """Takes one value of each field, by name."""

    def describe(self) -> dict[str, Any]:
        names, chances = tuple(self.by), self.chances
        ways = product(*self.by.values())
        # The lengths agree, and `strict` would slow every row.
        table = [chances(**dict(zip(names, way))) for way in ways]  # noqa: B905
        # Convert each distinct object once: a game that caches its chances repeats a few of them.
        rows: dict[int, dict[str, list[int]]] = {}
        return {
            "by": {name: list(values) for name, values in self.by.items()},
            "table": [
                rows.get(id(each)) or rows.setdefault(id(each), _row(each)) for each in table
            ],
        }

    def packed(self) -> Raw:
        """The result of `describe`, packed. It is cached, so that a game can reuse large odds."""
        return getattr(self, "_kept", None) or self._keep(Raw(pack_plain(self.describe())))


def _row(chances: Chances) -> dict[str, list[int]]:
    return {outcome: list(chance.as_integer_ratio()) for outcome, chance in chances.items()}
