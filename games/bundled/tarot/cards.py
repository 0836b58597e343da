"""The 56 minor cards, named `<suit>.<rank>`, and the arithmetic of a result."""

from typing import Literal

from attrs import frozen

SUITS = ("cups", "coins", "wands", "swords")
COURTS = ("page", "knight", "queen", "king")
LOWEST, MIDDLE, HIGHEST = 1, 5, 10
VALUES = range(LOWEST, HIGHEST + 1)
CARDS = tuple(f"{suit}.{rank}" for suit in SUITS for rank in (*VALUES, *COURTS))

DIE, FATE = "die", "fate"
"""Pseudo-suits: for a d10's face, and for a 10 or a 1 that an effect imposes."""

Outcome = Literal["critical_failure", "failure", "success", "critical_success"]
OUTCOMES: tuple[Outcome, ...] = ("critical_failure", "failure", "success", "critical_success")
Shift = Literal["bare_success", "bare_failure"]


def is_court(card: str) -> bool:
    return card.partition(".")[2] in COURTS


def value_of(card: str) -> int:
    return int(card.partition(".")[2])


def swing(first: int, extra: int) -> int:
    """What an extra card adds after a 10, or takes off after a 1."""
    return max(extra - MIDDLE, 0) if first == HIGHEST else min(extra - MIDDLE, 0)


@frozen
class Result:
    card: str
    extras: tuple[str, ...] = ()
    """The cards drawn after a 10 or a 1. Without any, that card is not critical."""
    set_aside: tuple[str, ...] = ()
    """Cards that were turned over for this check and no longer count."""
    shifts: tuple[Shift, ...] = ()
    imposed: Outcome | None = None

    @property
    def value(self) -> int:
        return value_of(self.card)

    @property
    def points(self) -> int:
        return self.value + sum(swing(self.value, value_of(extra)) for extra in self.extras)

    def margin(self, needed: int) -> int:
        """The points over or under `needed`, which is the difficulty less the bonus."""
        margin = self.points - needed
        for shift in self.shifts:
            margin = max(margin, 0) if shift == "bare_success" else min(margin, -1)
        if self.imposed:
            return max(margin, 0) if self.imposed.endswith("success") else min(margin, -1)
        return margin

    def outcome(self, needed: int) -> Outcome:
        if self.imposed:
            return self.imposed
        margin = self.margin(needed)
        is_critical = bool(self.extras) and margin == self.points - needed
        if margin >= 0:
            return "critical_success" if is_critical and self.value == HIGHEST else "success"
        return "critical_failure" if is_critical and self.value == LOWEST else "failure"
