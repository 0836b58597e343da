"""Exact chances of a draw. Number cards are turned face up, so the discard tells which are left.

Court cards, the only ones that hands hide, are skipped by a draw and so do not bear on it.
"""

from fractions import Fraction
from functools import lru_cache

from tablee import games as t

from .cards import HIGHEST, LOWEST, SUITS, VALUES, is_court, swing, value_of

Left = tuple[int, ...] | None
"""How many cards of each value the deck holds. None for a d10."""

_FULL = (len(SUITS),) * len(VALUES)


@lru_cache(maxsize=256)
def left_after(discard: tuple[str, ...]) -> Left:
    gone = [value_of(card) for card in discard if not is_court(card)]
    return tuple(len(SUITS) - gone.count(value) for value in VALUES)


@lru_cache(maxsize=1024)
def chances(left: Left, needed: int) -> t.Chances:
    """The chance of each outcome. `needed` is the difficulty less the bonus."""
    counts = _counts(left)
    total, highest, lowest = sum(counts.values()), counts.pop(HIGHEST), counts.pop(LOWEST)
    reaching = sum(count for value, count in counts.items() if value >= needed)
    rises, of_rises = _swings_by(left, HIGHEST, needed - HIGHEST)
    sinks, of_sinks = _swings_by(left, LOWEST, LOWEST - needed + 1)
    short = total - highest - lowest - reaching
    return {
        "critical_failure": Fraction(sinks, of_sinks),
        "failure": Fraction((short + highest) * of_rises - rises * total, of_rises * total),
        "success": Fraction((reaching + lowest) * of_sinks - sinks * total, of_sinks * total),
        "critical_success": Fraction(rises, of_rises),
    }


def _swings_by(left: Left, first: int, distance: int) -> tuple[int, int]:
    """The chance of drawing `first`, then extra cards that move the total at least this far.

    It is a numerator and a denominator, since fractions would take most of a command's time.
    """
    counts = _counts(left)
    count, total = counts[first], sum(counts.values())
    if distance <= 0 or not count:
        return count, total
    rest = None if left is None else tuple((counts | {first: count - 1}).values())
    after = _counts(rest)
    others = (
        n for value, n in after.items() if value != first and abs(swing(first, value)) >= distance
    )
    again, of_again = _swings_by(rest, first, distance - abs(swing(first, first)))
    remaining = sum(after.values())
    return count * (sum(others) * of_again + again * remaining), total * remaining * of_again


def _counts(left: Left) -> dict[int, int]:
    """The number of cards of each value. An empty deck, or a d10, counts as a full deck."""
    return dict(zip(VALUES, left if left and any(left) else _FULL, strict=True))
