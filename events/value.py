"""`@value`, for the small objects that each command makes by the dozen.

`attrs.frozen` takes four times as long to build one, so it is used only by mypy and where
`FREEZE_VALUES` is set, as it is for the tests and the servers that they start.
"""

from os import environ
from typing import TYPE_CHECKING

from attrs import define, setters

if TYPE_CHECKING or environ.get("FREEZE_VALUES"):
    from attrs import frozen as value
else:
    value = define(unsafe_hash=True, on_setattr=setters.NO_OP, weakref_slot=False)

__all__ = ["value"]
