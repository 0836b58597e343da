"""Read models: what is gathered from a whole log, and kept in the store rather than in the state.

A projection is in memory and costs every command, so it must stay small. A read model may grow
with the log, and costs only the requests that use it.
"""

import builtins
from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar

from attrs import frozen

from tablee.events.base import Event
from tablee.events.codec import upgraded
from tablee.events.record import Audience, Record
from tablee.events.serialize import unpack
from tablee.events.value import value

T = TypeVar("T")
E = TypeVar("E", bound=Event)


@value
class LogEntry:
    """A record with its body unpacked. Games are promised `seq`, `at`, `by`, `to` and `event`."""

    record: Record
    body: dict[str, Any]
    """Empty for a hidden event."""

    @classmethod
    def of(cls, record: Record) -> "LogEntry":
        return cls(record, {} if record.body is None else unpack(record.body))

    @property
    def seq(self) -> int:
        return self.record.seq

    @property
    def at(self) -> int:
        return self.record.at

    @property
    def by(self) -> str | None:
        return self.body.get("by")

    @property
    def to(self) -> Audience:
        return tuple(self.body["to"]) if "to" in self.body else None

    @property
    def type(self) -> str:
        return str(self.body.get("type", ""))

    @property
    def data(self) -> dict[str, Any]:
        return dict(self.body.get("data", {}))

    @property
    def step(self) -> int:
        return int(self.body.get("step", self.seq))

    @property
    def has_dice(self) -> bool:
        return "sides" in self.body

    def event(self, kind: builtins.type[E]) -> E | None:
        """The event, if it is of this class."""
        return upgraded(kind, self.body["v"], self.data) if self.type == kind.TYPE else None


@frozen
class ReadModel(Generic[T]):
    """`kind()` is its value for an empty log, and `add` changes a value in place for each event."""

    name: str
    kind: type[T]
    add: Callable[[T, LogEntry], None]
    version: int = 1
    """Raised when `kind` or `add` changes, so that stored values are made again."""


def add_all(model: ReadModel[T], value: T, records: Iterable[Record]) -> T:
    """Add these records to a read model's value, and return it."""
    for record in records:
        model.add(value, LogEntry.of(record))
    return value
