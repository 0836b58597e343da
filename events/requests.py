"""What seats sign: their requests to roll, their shares as witnesses, and each other's keys."""

import re
from collections.abc import Sequence
from hashlib import sha256
from operator import methodcaller
from typing import Any

from attrs import Factory, frozen

from .dice import Mark, Sides, Signed
from .hashing import hasher, tagged_hash
from .serialize import from_plain, pack, to_plain, unpack
from .table import Commanded, Enrolled

NO_ROSTER = b""
_STAKED_FIELDS = ("character", "bonus", "difficulty")
_ID = re.compile(r"([^0-9]+)([0-9]+)(-[0-9]+)?")
_IN_UTF16 = methodcaller("encode", "utf-16-be")
"""The order in which JavaScript sorts texts."""

hash_request = hasher(b"tablee.request")


@frozen
class Plan:
    """The server's word on a command's dice, given before it can know them.

    A host that could add a die, or drop one, once it had the nonce could choose among results.
    """

    dice: tuple[tuple[str, tuple[Sides, ...]], ...] = ()
    """The type and the dice of each event that rolls, in order. Free rolls have a formula."""
    further: tuple[str, ...] = ()
    """The types of event that may go on rolling after those, as the faces require."""
    values: dict[str, int] = Factory(dict)
    """The values of a sheet that free rolls name."""
    secret: bool = False
    """Whether the request is kept from some of those who see the dice."""
    staked: bytes = b""
    """`hash_staked` of the command, for a game's roll."""

    def to_bytes(self) -> bytes:
        return pack({name: value for name, value in to_plain(self).items() if value})

    @staticmethod
    def from_bytes(data: bytes | None) -> "Plan":
        return from_plain(unpack(data), Plan) if data else _NO_PLAN


_NO_PLAN = Plan()


def request_bytes(command: str, args: dict[str, Any], stakes: bytes | None, salt: bytes) -> bytes:
    """The salt keeps a secret request from being guessed from its hash."""
    return pack({"command": command, "args": args, "stakes": stakes, "salt": salt})


def hash_asked(nonce: bytes, request_hash: bytes, plan: bytes | None) -> bytes:
    """The nonce serves as a salt, since the mark of a hidden roll must not give its plan away."""
    return tagged_hash(b"tablee.asked", nonce, request_hash, plan or b"")


def hash_staked(secret: bytes, step: int, bodies: Sequence[dict[str, Any]]) -> bytes:
    """What a command does before its dice, given its stored bodies up to the first that rolls.

    The lane's secret salts it, or a rehearsal would tell a player what her command is to reveal.
    """
    *before, roll = bodies
    shown = (each for each in before if each.get("to") in (None, roll.get("to")))
    events = [[each["type"], each["data"]] for each in shown if each["type"] != Commanded.TYPE]
    events.append([roll["type"], [roll["data"].get(name) for name in _STAKED_FIELDS]])
    return tagged_hash(b"tablee.staked", secret, pack(_canonical(events, str(step))))


def _canonical(value: Any, step: str) -> Any:
    """Maps as sorted pairs, and the command's own ids without its seq, which chat may shift."""
    if isinstance(value, str):
        found = step in value and _ID.fullmatch(value)
        return [found[1], found[3] or ""] if found and found[2] == step else value
    if isinstance(value, dict):
        return [[name, _canonical(value[name], step)] for name in sorted(value, key=_IN_UTF16)]
    if isinstance(value, list | tuple):
        return [_canonical(each, step) for each in value]
    return value


def request_statement(mark: Mark, signed: Signed) -> bytes:
    roll = mark.lane.encode(), mark.spent, mark.nonce_hash
    seen = signed.seen.to_bytes(8), signed.head, signed.roster
    return tagged_hash(b"tablee.signed", *roll, *seen, signed.asked, bytes([signed.again]))


def share_statement(intent_head: bytes, share: bytes) -> bytes:
    return tagged_hash(b"tablee.share", intent_head, share)


def vouch_statement(seat: str, key: bytes) -> bytes:
    return tagged_hash(b"tablee.vouch", seat.encode(), key)


def fingerprint_of(key: bytes) -> str:
    return sha256(key).hexdigest()[:24]


def roster_digest(before: bytes, entry: Enrolled) -> bytes:
    named = entry.seq.to_bytes(8), entry.seat.encode(), entry.role.encode()
    keys = entry.key or b"", entry.voucher or b"", entry.signature or b""
    return tagged_hash(b"tablee.roster", before, *named, *keys)
