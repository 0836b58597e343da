"""The fast decoder of event bodies and snapshots: msgspec builds values straight from the bytes.

It takes only an event's current version, and exactly the types that a class declares. Whatever it
refuses falls back on cattrs.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from enum import Enum
from functools import cache
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

import attrs
import msgspec

from .base import Event
from .serialize import from_plain, unpack

_SCALARS = (bool, int, float, str, bytes, type(None), Any)
_ORIGINS = (tuple, list, Literal, Union, UnionType)

_Fields = tuple[tuple[str, Any, Any], ...]
"""The name, type and default of each field."""


class Decoder:
    """`decode` returns a struct of `v`, `event` and the other fields, or raises ValueError.

    Each event class is prepared by `learn` when first met, since preparing them all takes longer
    than loading most campaigns.
    """

    def __init__(self, others: _Fields) -> None:
        self.decode: Callable[[bytes], Any] = _refuse
        self._others = others
        self._kinds: dict[type[Event], type | None] = {}

    def learn(self, kind: Any) -> None:
        if kind not in self._kinds:
            self._kinds[kind] = _stored_as(kind, self._others)
            if stored := tuple(filter(None, self._kinds.values())):
                self.decode = msgspec.msgpack.Decoder(Union[stored]).decode  # noqa: UP007


def _refuse(_: bytes) -> Any:
    raise ValueError("not for msgspec")


def from_packed(data: bytes, kind: Any) -> Any:
    """As `from_plain(unpack(data), kind)`."""
    try:
        return _decoding(kind)(data)
    except ValueError:
        return from_plain(unpack(data), kind)


@cache
def _decoding(kind: Any) -> Callable[[bytes], Any]:
    with suppress(TypeError, NameError):
        if all(map(_decodes_like_cattrs, _types_in(kind, set()))):
            return msgspec.msgpack.Decoder(kind).decode
    return _refuse


@cache
def _stored_as(kind: Any, others: _Fields) -> type | None:
    fields: list[Any] = [("v", Literal[kind.VERSION]), ("event", kind), *others]
    try:
        if not all(map(_decodes_like_cattrs, _types_in(kind, set()))):
            return None
        stored = msgspec.defstruct(
            kind.__name__,
            fields,
            tag=kind.TYPE,
            tag_field="type",
            rename={"event": "data"},
            gc=False,
        )
        msgspec.msgpack.Decoder(stored)
    except (TypeError, NameError):
        return None
    return stored


def _types_in(kind: Any, seen: set[type]) -> Iterator[Any]:
    if not (isinstance(kind, type) and attrs.has(kind)):
        yield kind
        for argument in () if get_origin(kind) is Literal else get_args(kind):
            yield from _types_in(argument, seen)
    elif kind not in seen:
        seen.add(kind)
        yield kind
        hints = get_type_hints(kind)
        for field in attrs.fields(kind):
            yield from _types_in(hints.get(field.name, Any), seen)


def _decodes_like_cattrs(kind: Any) -> bool:
    """Whether msgspec, which calls no `__init__`, is sure to build the same value as cattrs."""
    if (origin := get_origin(kind)) is dict:
        # Verifiers read with msgpack, which refuses any other kind of key.
        return get_args(kind)[:1] == (str,)
    if origin or not isinstance(kind, type):
        return origin in _ORIGINS or kind is Ellipsis
    if kind in _SCALARS or issubclass(kind, Enum):
        return True
    if not attrs.has(kind) or hasattr(kind, "_attrs_cached_hash"):
        return False
    return all(
        each.init and each.converter is None and each.alias == each.name
        for each in attrs.fields(kind)
    )
