"""What a case is: who is measured, which figures are shown, and the ratios that are aimed at."""

from collections.abc import Callable, Iterable
from pathlib import Path

from attrs import frozen

TABLEE = "Tablée"
PAGE = "Tablée, clients like its page"
FIRST = "The first release"


class Unable(Exception):
    """A case cannot be measured, or what it measured cannot be believed."""


@frozen
class Run:
    """One round of one case."""

    round: int
    quick: bool
    scratch: Path
    """The case's own folder, kept from round to round."""
    only: tuple[str, ...] = ()

    def size(self, full, quick):
        return quick if self.quick else full

    def each(self, subjects):
        """The items that were asked for, backwards every other round so that drift is shared."""
        wanted = [
            (name, subject)
            for name, subject in subjects.items()
            if not self.only or any(word.lower() in name.lower() for word in self.only)
        ]
        return wanted[::-1] if self.round % 2 else wanted


@frozen
class Target:
    """A subject's figure or, with `against`, its ratio to another's in the same round.

    Of several in `against`, the smallest counts. With no bound, it is only shown.
    """

    label: str
    figure: str
    subject: str
    against: tuple[str, ...] = ()
    least: float | None = None
    most: float | None = None

    def value(self, subjects):
        """None unless all that it needs was measured."""
        own, *others = (
            subjects.get(name, {}).get(self.figure) for name in (self.subject, *self.against)
        )
        if own is None or None in others:
            return None
        return own / min(others) if others else own

    def is_met(self, value):
        return (self.least is None or value >= self.least) and (
            self.most is None or value <= self.most
        )


@frozen
class Case:
    title: str
    measure: Callable[[Run], Iterable[tuple[str, dict]]]
    """Yields each subject's name with its figures."""
    columns: dict[str, str]
    """The heading of each figure that is shown. The others are in the raw results alone."""
    targets: tuple[Target, ...] = ()
    rounds: int = 3
    """More where a round is short enough for a moment's drift to decide it."""
    transposed: bool = False
    """Shows a row for each figure, and a column for each subject."""
