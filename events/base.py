"""The base classes of events: frozen values with a stable name, whose fields are stored."""

from types import ModuleType
from typing import Any, ClassVar


class Event:
    __slots__ = ()

    TYPE: ClassVar[str]
    VERSION: ClassVar[int] = 1
    LASTING: ClassVar[bool] = False
    """True for an event that undo never strikes."""

    @classmethod
    def upgrade(cls, version: int, data: dict[str, Any]) -> dict[str, Any]:
        """Turn the data stored under `version` into that of `version + 1`."""
        raise ValueError(f"{cls.TYPE} has no upgrade from version {version}")


class LastingEvent(Event):
    __slots__ = ()

    LASTING = True


def events_in(module: ModuleType) -> tuple[type[Event], ...]:
    """Every event class that a module defines."""
    return tuple(
        value
        for value in vars(module).values()
        if isinstance(value, type)
        and issubclass(value, Event)
        and value.__module__ == module.__name__
    )
