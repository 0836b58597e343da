"""The one hash construction behind the chain, the dice and the seals."""

from hashlib import sha256


def tagged_hash(tag: bytes, *parts: bytes) -> bytes:
    """SHA-256 of the tag and the parts, each behind its length, so no two inputs run together."""
    return sha256(b"".join([len(part).to_bytes(4) + part for part in (tag, *parts)])).digest()
