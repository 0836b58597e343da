"""The pieces (cards, tokens) of sealed piles: their commitments, and finding them in events."""

from typing import Any

from .hashing import tagged_hash
from .serialize import from_plain
from .table import Piece

_KEYS = {"sealing", "position", "value", "salt"}


def piece_commitment(piece: Piece) -> bytes:
    return tagged_hash(b"tablee.piece", piece.salt, piece.value.encode())


def pieces_in(data: dict[str, Any]) -> list[Piece]:
    """The pieces in an event's data: its fields that are pieces, or lists of pieces."""
    items = (
        item for value in data.values() for item in (value if isinstance(value, list) else (value,))
    )
    return [
        from_plain(item, Piece) for item in items if isinstance(item, dict) and item.keys() == _KEYS
    ]
