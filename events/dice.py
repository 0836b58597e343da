"""Dice that can be checked: faces follow from a committed secret and the rollers' nonces alone."""

from collections.abc import Iterator
from itertools import count
from struct import unpack as unpack_words
from typing import Protocol

from attrs import frozen

from .hashing import tagged_hash
from .plain import from_plain, pack, to_sparse, unpack

SECRET_BYTES = 32
FATE = "F"
Sides = int | str
"""A number of sides, or `FATE` for a die that shows -1, 0 or 1."""


class Dice(Protocol):
    def roll(self, sides: Sides) -> int: ...


def faces_of(sides: Sides) -> range:
    return range(-1, 2) if sides == FATE else range(1, int(sides) + 1)


def commit(secret: bytes) -> bytes:
    return tagged_hash(b"tablee.commitment", secret)


def hash_nonce(nonce: bytes) -> bytes:
    return tagged_hash(b"tablee.nonce", nonce) if nonce else b""


def lane_name(seat: str, device: str | None) -> str:
    return f"{seat}/{device}" if device else seat


def seat_of_lane(lane: str) -> str:
    return lane.partition("/")[0]


@frozen
class Witness:
    """A player's share in a GM's roll: promised as a hash, then given, or missing."""

    seat: str
    commitment: bytes
    nonce: bytes | None = None


@frozen
class Mark:
    """The public trace of a roll, hidden or not. Without `next`, that of an intent to roll."""

    lane: str
    spent: bytes
    nonce_hash: bytes
    named: bool
    """Whether the roller named the commitment that she was spending."""
    next: bytes | None = None
    witnesses: tuple[Witness, ...] | None = None
    """None on a player's roll, which needs none."""

    def to_bytes(self) -> bytes:
        return pack(to_sparse(self))

    @classmethod
    def from_bytes(cls, data: bytes) -> "Mark":
        return from_plain(unpack(data), cls)


@frozen
class Opening:
    """What lets the audience of a roll compute its faces again."""

    secret: bytes
    nonce: bytes
    stakes: bytes | None = None


class DiceStream:
    """All the dice of one command, in the order that they are rolled."""

    def __init__(self, opening: Opening, witnesses: tuple[Witness, ...] | None = None) -> None:
        shares = [witness.nonce or b"" for witness in witnesses or ()]
        self._words = _words(opening.secret, opening.nonce, *shares)

    def roll(self, sides: Sides) -> int:
        if sides == FATE:
            return self.roll(3) - 2
        if not isinstance(sides, int) or not 1 <= sides <= 2**32:
            raise ValueError(f"no die has {sides!r} sides")
        # Words past the last whole multiple would favour the low faces.
        limit = 2**32 - 2**32 % sides
        return next(word for word in self._words if word < limit) % sides + 1


def _words(*sources: bytes) -> Iterator[int]:
    seed = tagged_hash(b"tablee.seed", *sources)
    for block in count():
        yield from unpack_words(">8I", tagged_hash(b"tablee.stream", seed, block.to_bytes(4)))
