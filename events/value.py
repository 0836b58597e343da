"""`@value`, for the small objects that each command makes by the dozen.

`attrs.frozen` takes four times as long to build one, so it is used only by mypy and where
`FREEZE_VALUES` is set, as it is for the tests and the servers that they start.
"""

from os import environ
from typing import TYPE_CHECKING, TypeVar

from attrs import define, setters

if TYPE_CHECKING or environ.get("FREEZE_VALUES"):
    from attrs import frozen as value
else:
    value = define(unsafe_hash=True, on_setattr=setters.NO_OP)

__all__ = ["Caching", "value"]

T = TypeVar("T")


class Caching:
    """A base for a value that keeps one thing worked out from its fields, in `_kept`.

    That is not a field, so `asdict`, copies and comparisons leave it out. It is unset at first.
    """

    __slots__ = ("_kept",)

    def _keep(self, made: T) -> T:
        object.__setattr__(self, "_kept", made)
        return made
