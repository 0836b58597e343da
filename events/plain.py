"""Conversion between attrs values and the plain data that msgpack carries."""

from functools import cache
from typing import Any, TypeVar

import attrs
import cattrs
import msgpack
from cattrs.errors import CattrsError
from cattrs.strategies import configure_union_passthrough

T = TypeVar("T")

_converter = cattrs.Converter(
    detailed_validation=False, unstruct_collection_overrides={tuple: list}
)
configure_union_passthrough(bool | int | str | bytes | None, _converter)


@_converter.register_structure_hook
def _exact_bytes(value: Any, _: Any) -> bytes:
    # The default hook would turn a stored integer into that many zero bytes.
    if not isinstance(value, bytes):
        raise TypeError(f"expected bytes, got {type(value).__name__}")
    return value


def to_plain(value: Any) -> Any:
    return _converter.unstructure(value)


def to_sparse(value: Any) -> dict[str, Any]:
    """An attrs value as a map, without the None fields that reading it back will supply."""
    kind: type = type(value)
    optional, plain = _none_by_default(kind), to_plain(value)
    return {key: item for key, item in plain.items() if item is not None or key not in optional}


@cache
def _none_by_default(kind: Any) -> frozenset[str]:
    return frozenset(field.name for field in attrs.fields(kind) if field.default is None)


def from_plain(data: Any, kind: type[T]) -> T:
    return _converter.structure(data, kind)


def pack(data: Any) -> bytes:
    return msgpack.packb(data) or b""


def unpack(data: bytes) -> Any:
    return msgpack.unpackb(data)


MALFORMED = (
    *(ValueError, TypeError, LookupError, AttributeError),
    *(OverflowError, RecursionError, CattrsError),
)
"""What unpacking and structuring raise on bytes of the wrong shape."""
