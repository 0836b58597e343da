"""Receipts: heads of the log, signed by the server. Two that disagree prove a rewritten log."""

from attrs import frozen
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from .hashing import tagged_hash


@frozen
class Receipt:
    seq: int
    head: bytes
    signature: bytes

    def is_signed(self, key: bytes, campaign: str) -> bool:
        return is_signed(key, _statement(campaign, self.seq, self.head), self.signature)


class Signer:
    def __init__(self, seed: bytes) -> None:
        self._private = Ed25519PrivateKey.from_private_bytes(seed)
        self.key = self._private.public_key().public_bytes_raw()

    def sign(self, message: bytes) -> bytes:
        return self._private.sign(message)

    def receipt(self, campaign: str, seq: int, head: bytes) -> Receipt:
        return Receipt(seq, head, self.sign(_statement(campaign, seq, head)))


def is_signed(key: bytes, message: bytes, signature: bytes) -> bool:
    try:
        Ed25519PublicKey.from_public_bytes(key).verify(signature, message)
    except (InvalidSignature, ValueError):
        return False
    return True


def _statement(campaign: str, seq: int, head: bytes) -> bytes:
    return tagged_hash(b"tablee.receipt", campaign.encode(), seq.to_bytes(8), head)
