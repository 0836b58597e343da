"""A projection is a name, a starting value and one fold for each event that changes it."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar, overload

from tablee.events.base import Event

S = TypeVar("S")
E = TypeVar("E", bound=Event)
F = TypeVar("F", bound=Event)
Fold = Callable[[S, E], S]


class Projection(Generic[S]):
    """One piece of state. A fold returns a new value. Undo rewinds it unless it is `lasting`."""

    def __init__(self, name: str, kind: type[S], *, lasting: bool = False) -> None:
        self.name = name
        self.kind = kind
        self.initial = kind()
        self.lasting = lasting
        self.folds: dict[type[Event], Fold[S, Any]] = {}

    @overload
    def on(self, event: type[E], /) -> Callable[[Fold[S, E]], Fold[S, E]]: ...

    @overload
    def on(
        self, event: type[E], other: type[F], /
    ) -> Callable[[Fold[S, E | F]], Fold[S, E | F]]: ...

    def on(self, *events: type[Event]) -> Callable[[Fold[S, Any]], Fold[S, Any]]:
        for event in events:
            if self.lasting != event.LASTING:
                raise ValueError(f"undo would rewind only one of {self.name} and {event.TYPE}")

        def register(fold: Fold[S, Any]) -> Fold[S, Any]:
            self.folds.update(dict.fromkeys(events, fold))
            return fold

        return register


def without(mapping: dict[str, S], key: str | None) -> dict[str, S]:
    rest = dict(mapping)
    if key in rest:
        del rest[key]
    return rest
