"""The pieces of sealed piles: their commitments, and where events show them."""

from typing import Any

from .hashing import tagged_hash
from .serialize import from_plain
from .table import Piece

_KEYS = {"sealing", "position", "value", "salt"}


def piece_commitment(piece: Piece) -> bytes:
    return tagged_hash(b"tablee.piece", piece.salt, piece.value.encode())


def pieces_in(data: dict[str, Any]) -> list[Piece]:
    """Those that an event's data holds as a field, or in a list that is one."""
    items = (
        item for value in data.values() for item in (value if isinstance(value, list) else (value,))
    )
    return [
        from_plain(item, Piece) for item in items if isinstance(item, dict) and item.keys() == _KEYS
    ]
