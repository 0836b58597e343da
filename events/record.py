"""The stored form of an event, and the hash chain that fixes its place.

Hashes cover the stored bytes, which are never encoded again: msgpack has no canonical form.
"""

from typing import Any

from attrs import frozen

from .hashing import tagged_hash

Audience = tuple[str, ...] | None
"""Seat ids, with `GM` for whoever is game master; None is the whole table."""

GM = "gm"
NO_HEAD = bytes(32)
SALT_BYTES = 16
_END_OF_TIME = 2**47


@frozen
class Record:
    """One place in a log. A placeholder has the same place and hashes, but no salt or body."""

    seq: int
    at: int
    mark: bytes
    digest: bytes
    head: bytes
    salt: bytes | None
    body: bytes | None
    audience: Audience = None

    def follows(self, previous_head: bytes) -> bool:
        return self.head == _head(previous_head, self.seq, self.at, self.mark, self.digest)

    def placeholder(self) -> "Record":
        return Record(self.seq, self.at, self.mark, self.digest, self.head, None, None)

    def to_wire(self) -> dict[str, Any]:
        wire: dict[str, Any] = {"seq": self.seq, "at": self.at, "head": self.head}
        if self.mark:
            wire["mark"] = self.mark
        if self.body is None:
            wire["digest"] = self.digest
        else:
            wire["salt"] = self.salt
            wire["body"] = self.body
        return wire

    @classmethod
    def from_wire(cls, wire: dict[str, Any]) -> "Record":
        salt, body = (wire["salt"], wire["body"]) if "body" in wire else (None, None)
        digest = wire["digest"] if body is None else body_digest(wire["salt"], body)
        seq, at, mark, head = wire["seq"], wire["at"], wire.get("mark", b""), wire["head"]
        if not all(type(number) is int and number >= 0 for number in (seq, at)):
            raise ValueError("seq and at must be whole numbers")
        if at >= _END_OF_TIME:
            raise ValueError("at is past the end of any calendar")
        if not all(type(part) is bytes for part in (mark, digest, head)):
            raise ValueError("mark, digest and head must be bytes")
        return cls(seq, at, mark, digest, head, salt, body)


def body_digest(salt: bytes, body: bytes) -> bytes:
    return tagged_hash(b"tablee.body", salt, body)


def chain(
    previous_head: bytes,
    seq: int,
    at: int,
    mark: bytes,
    salt: bytes,
    body: bytes,
    audience: Audience,
) -> Record:
    digest = body_digest(salt, body)
    head = _head(previous_head, seq, at, mark, digest)
    return Record(seq, at, mark, digest, head, salt, body, audience)


def _head(previous: bytes, seq: int, at: int, mark: bytes, digest: bytes) -> bytes:
    return tagged_hash(b"tablee.head", previous, seq.to_bytes(8), at.to_bytes(8), mark, digest)
