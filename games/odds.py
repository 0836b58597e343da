"""Exact chances for an offer, worked out for each way of filling in its form."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from itertools import product
from typing import Any

from attrs import frozen

Chances = Mapping[str, Fraction]
"""By outcome, from worst to best. Each is shown as the text `term.<outcome>`."""


@frozen
class Odds:
    """They must rest only on what the offer's seat can see."""

    by: Mapping[str, Sequence[str | int | bool]]
    """The fields that matter, and their values. For `Choices` a value is how many are ticked,
    and the last stands for any more."""
    chances: Callable[..., Chances]
    """Takes one value of each field, by name."""

    def describe(self) -> dict[str, Any]:
        table = [
            {
                outcome: [chance.numerator, chance.denominator]
                for outcome, chance in self.chances(
                    **dict(zip(self.by, values, strict=True))
                ).items()
            }
            for values in product(*self.by.values())
        ]
        return {"by": {name: list(values) for name, values in self.by.items()}, "table": table}
