"""Exact chances of a draw. Number cards are turned face up, so the discard tells which are left.

Court cards, the only ones that hands hide, are skipped by a draw and so do not bear on it.
"""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from .. import Chances
from .cards import HIGHEST, LOWEST, OUTCOMES, SUITS, VALUES, is_court, swing, value_of

Left = tuple[int, ...] | None
"""How many cards of each value the deck holds. None for a d10."""

_FULL = (len(SUITS),) * len(VALUES)


def left_after(discard: Iterable[str]) -> Left:
    gone = [value_of(card) for card in discard if not is_court(card)]
    return tuple(len(SUITS) - gone.count(value) for value in VALUES)


@lru_cache(maxsize=1024)
def chances(left: Left, needed: int) -> Chances:
    """`needed` is the difficulty less the bonus."""
    found = dict.fromkeys(OUTCOMES, Fraction(0))
    for value, chance, rest in _draws(left):
        if value == HIGHEST:
            rises = _swings_by(rest, HIGHEST, needed - HIGHEST)
            found["critical_success"] += chance * rises
            found["failure"] += chance * (1 - rises)
        elif value == LOWEST:
            sinks = _swings_by(rest, LOWEST, LOWEST - needed + 1)
            found["critical_failure"] += chance * sinks
            found["success"] += chance * (1 - sinks)
        else:
            found["success" if value >= needed else "failure"] += chance
    return {outcome: found[outcome] for outcome in OUTCOMES}


def _swings_by(left: Left, first: int, distance: int) -> Fraction:
    """The chance that the extra cards move the total at least this far."""
    if distance <= 0:
        return Fraction(1)
    total = Fraction(0)
    for value, chance, rest in _draws(left):
        still = distance - abs(swing(first, value))
        total += chance * (_swings_by(rest, first, still) if value == first else still <= 0)
    return total


def _draws(left: Left) -> list[tuple[int, Fraction, Left]]:
    """Each value that can come, with its chance and what it leaves."""
    if left is None:
        return [(value, Fraction(1, len(VALUES)), None) for value in VALUES]
    counts = left if any(left) else _FULL
    return [
        (value, Fraction(count, sum(counts)), (*counts[:at], count - 1, *counts[at + 1 :]))
        for at, (value, count) in enumerate(zip(VALUES, counts, strict=True))
        if count
    ]
