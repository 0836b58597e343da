"""The tagged SHA-256 that the chain, the dice and the sealed piles all use."""

from collections.abc import Callable
from hashlib import sha256
from struct import Struct

length = Struct(">I").pack


def tagged_hash(tag: bytes, *parts: bytes) -> bytes:
    """SHA-256 of the tag and the parts, each prefixed with its length to keep them apart."""
    framed = [length(len(tag)), tag]
    for part in parts:
        framed += length(len(part)), part
    return sha256(b"".join(framed)).digest()


def hasher(tag: bytes) -> Callable[[bytes], bytes]:
    """A faster `tagged_hash` for a fixed tag and one part."""
    start = length(len(tag)) + tag
    return lambda part: sha256(start + length(len(part)) + part).digest()
