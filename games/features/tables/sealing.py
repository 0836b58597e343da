"""A commitment to a table's rows that can be opened one row at a time: a Merkle tree.

It has a salted leaf for each total of the die, so it tells nothing of the other rows, not even how
many there are, and no total can have two.
"""

from collections.abc import Sequence
from functools import lru_cache

from tablee.events.hashing import tagged_hash
from tablee.events.serialize import pack

from .events import Call, DrawnRow

Content = tuple[tuple[str, ...], tuple[Call, ...]]
"""A row's texts and calls."""


def _digest(texts: Sequence[str], calls: Sequence[Call]) -> bytes:
    return tagged_hash(b"tablee.table.row", pack([texts, [[x.die, x.root] for x in calls]]))


def _leaf(salt: bytes, digest: bytes) -> bytes:
    return tagged_hash(b"tablee.table.leaf", salt, digest)


def _node(left: bytes, right: bytes) -> bytes:
    return tagged_hash(b"tablee.table.node", left, right)


class Tree:
    def __init__(self, secret: bytes, rows: Sequence[tuple[int, Content]]) -> None:
        """`rows` has each row's number of totals, from the die's lowest, and its content."""
        self._secret = secret
        self._contents = [content for count, content in rows for _ in range(count)]
        digests = [each for count, content in rows for each in [_digest(*content)] * count]
        level = [_leaf(self._salt(at), digest) for at, digest in enumerate(digests)]
        self._levels: list[list[bytes]] = []
        while len(level) > 1:
            level += [b""] * (len(level) % 2)
            self._levels.append(level)
            level = list(map(_node, level[::2], level[1::2]))
        (self.root,) = level

    def _salt(self, at: int) -> bytes:
        return tagged_hash(b"tablee.table.salt", self._secret, at.to_bytes(4))[:16]

    def open(self, at: int) -> DrawnRow:
        path = tuple(level[(at >> depth) ^ 1] for depth, level in enumerate(self._levels))
        return DrawnRow(*self._contents[at], self._salt(at), path)


tree_of = lru_cache(maxsize=64)(Tree)


def root_of(row: DrawnRow, at: int) -> bytes:
    """The root of the tree that has this row at this place."""
    found = _leaf(row.salt, _digest(row.texts, row.calls))
    for depth, other in enumerate(row.path):
        found = _node(other, found) if (at >> depth) & 1 else _node(found, other)
    return found
