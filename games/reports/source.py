"""`LogSource`: where reports read a log. A server's store is one, and an archive is another."""

from collections.abc import Coroutine
from typing import Any, Protocol, TypeVar, cast

from tablee.events.record import Record
from tablee.games.contract.read_model import ReadModel
from tablee.games.library import Position
from tablee.projections.table import Seat

T = TypeVar("T")


class LogSource(Protocol):
    end: Position

    async def read(self, after: int, limit: int) -> list[Record]:
        """Some of the `limit` records that follow `after`, unfiltered."""

    async def position_at(self, seq: int, seat: Seat | None = None) -> Position:
        """The position after an event: of the whole log, or of what a seat may see of it."""

    async def value_of(self, model: ReadModel[T]) -> T:
        """The value of a read model at the end of the log."""


def at_once(report: Coroutine[Any, Any, T]) -> T:
    """Make a report with no event loop, from a source that never has to wait."""
    try:
        report.send(None)
    except StopIteration as finished:
        return cast(T, finished.value)
    raise RuntimeError("the source had to wait")
