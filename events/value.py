"""`@value`, for the small objects that each command makes by the dozen.

It is `attrs.frozen` at a quarter of the cost, since only mypy stops an assignment.
"""

from typing import TYPE_CHECKING

from attrs import define, setters

if TYPE_CHECKING:
    from attrs import frozen as value
else:
    value = define(unsafe_hash=True, on_setattr=setters.NO_OP, weakref_slot=False)

__all__ = ["value"]
