"""The one hash construction behind the chain, the dice and the seals."""

from collections.abc import Callable
from hashlib import sha256
from struct import Struct

length = Struct(">I").pack


def tagged_hash(tag: bytes, *parts: bytes) -> bytes:
    """SHA-256 of the tag and the parts, each behind its length, so no two inputs run together."""
    framed = [length(len(tag)), tag]
    for part in parts:
        framed += length(len(part)), part
    return sha256(b"".join(framed)).digest()


def hasher(tag: bytes) -> Callable[[bytes], bytes]:
    """`tagged_hash` of one part, for the tags that every roll uses."""
    start = length(len(tag)) + tag
    return lambda part: sha256(start + length(len(part)) + part).digest()
