"""Conversion between attrs values and the plain data that msgpack carries."""

import struct
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

import attrs
import cattrs
import msgpack
from cattrs.errors import CattrsError
from cattrs.fns import identity
from cattrs.strategies import configure_union_passthrough

T = TypeVar("T")

_converter = cattrs.Converter(
    detailed_validation=False, unstruct_collection_overrides={tuple: list}
)
configure_union_passthrough(bool | int | str | bytes | None, _converter)
# cattrs would make a call for each such field, only to be given the same value back.
for _optional in (bool | None, int | None, str | None, bytes | None):
    _converter.register_unstructure_hook(_optional, identity)


@_converter.register_structure_hook
def _exact_bytes(value: Any, _: Any) -> bytes:
    # The default hook would turn a stored integer into that many zero bytes.
    if not isinstance(value, bytes):
        raise TypeError(f"expected bytes, got {type(value).__name__}")
    return value


@cache
def _unstructuring(kind: Any) -> Callable[[Any], Any]:
    return _converter.get_unstructure_hook(kind)


def to_plain(value: Any) -> Any:
    return _unstructuring(value.__class__)(value)


def to_sparse(value: Any) -> dict[str, Any]:
    """An attrs value as a map, without the None fields that reading it back will supply."""
    kind = value.__class__
    plain: dict[str, Any] = _unstructuring(kind)(value)
    for name in _none_by_default(kind):
        if plain[name] is None:
            del plain[name]
    return plain


@cache
def _none_by_default(kind: Any) -> tuple[str, ...]:
    return tuple(each.name for each in attrs.fields(kind) if each.default is None and each.init)


def from_plain(data: Any, kind: type[T]) -> T:
    return _converter.structure(data, kind)


# One shared packer, since making one is slow. Thread-safe: it never releases the GIL.
pack: Callable[[Any], bytes] = msgpack.Packer().pack
unpack: Callable[[bytes], Any] = msgpack.unpackb


MALFORMED = (
    *(ValueError, TypeError, LookupError, AttributeError),
    *(OverflowError, RecursionError, CattrsError, struct.error),
)
"""What unpacking and structuring raise on bytes of the wrong shape."""
