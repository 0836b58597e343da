"""Pearson's chi-squared test of fit, and Holm's correction for making several at once."""

from collections.abc import Sequence
from math import erfc, exp, lgamma, log, sqrt


def chi_squared(observed: Sequence[int], expected: Sequence[float]) -> float:
    return sum((seen - due) ** 2 / due for seen, due in zip(observed, expected, strict=True))


def p_value(statistic: float, degrees: int) -> float:
    """The upper tail of the chi-squared law, which for whole degrees is a finite sum."""
    if statistic <= 0:
        return 1.0
    half, odd = statistic / 2, degrees % 2
    powers = (step + odd / 2 for step in range(degrees // 2))
    terms = (exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
    return min(1.0, odd * erfc(sqrt(half)) + sum(terms))


def holm(p_values: Sequence[float]) -> list[float]:
    """The p-values, adjusted so that with honest dice any falls below x with chance x at most."""
    adjusted, floor = list(p_values), 0.0
    for rank, at in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        floor = adjusted[at] = max(floor, min(1.0, (len(p_values) - rank) * p_values[at]))
    return adjusted
