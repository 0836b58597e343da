"""A client's own part in fair dice: its nonces, and its watch over what the server sends."""

import os
from typing import Any

from ..events.audit import Auditor, BadEvent, Proof
from ..events.dice import Mark, hash_nonce
from ..events.plain import unpack
from ..events.record import Record
from ..events.signing import Receipt
from ..events.table import LaneOpened

_NONCE_BYTES = 32
_REMEMBERED_HEADS = 4096


class Trust:
    """Whatever does not add up goes to `alarms`; play goes on."""

    def __init__(self) -> None:
        self.alarms: list[str] = []
        self.receipt: Receipt | None = None
        self._auditor = Auditor(whole=False)
        self._heads: dict[int, bytes] = {}
        self._key: bytes | None = None
        self._campaign = self._lane = ""
        self._commitment: bytes | None = None
        self._commitment_seq = 0
        self._welcomed_at = 0
        self._nonce: bytes | None = None
        self._stakes_seen: dict[str, bytes] = {}
        self._share = os.urandom(_NONCE_BYTES)
        self._revealed: bytes | None = None

    def welcomed(self, welcome: dict[str, Any]) -> None:
        self._welcomed_at = welcome["head"]
        if self._key is None:
            self._key, self._campaign = welcome["key"], welcome["campaign"]
            self._lane = welcome["lane"]
            self._commitment, self._commitment_seq = welcome["commitment"], welcome["head"]
        elif welcome["key"] != self._key:
            self.alarms.append("the server has come back with another key")

    def roll_fields(self, command: str, stakes: bytes | None) -> dict[str, Any]:
        """The same nonce until dice have used it, so that a refusal buys the server no new dice."""
        self._nonce = self._nonce or os.urandom(_NONCE_BYTES)
        if stakes and self._stakes_seen.setdefault(command, stakes) != stakes:
            self.alarms.append(f"the stakes of {command} changed after its nonce had left")
        return {"nonce": self._nonce, "commitment": self._commitment, "stakes": stakes}

    def witness_message(self) -> dict[str, Any]:
        return {"t": "witness", "commitment": hash_nonce(self._share), "nonce": self._revealed}

    def take(self, record: Record) -> tuple[Proof | None, bool]:
        """What the record proves, and whether it calls on this client as a witness."""
        self._heads[record.seq] = record.head
        self._heads.pop(record.seq - _REMEMBERED_HEADS, None)
        try:
            proof = self._auditor.check(record)
        except BadEvent as error:
            self.alarms.append(str(error))
            proof = None
        if not record.mark:
            self._follow_lane_opening(record)
            return proof, False
        mark = Mark.from_bytes(record.mark)
        if mark.next and record.seq > self._commitment_seq:
            self._follow_roll(record.seq, mark, mark.next)
        return proof, self._witness(record.seq, mark)

    def take_receipt(self, receipt: Receipt) -> None:
        if not receipt.is_signed(self._key or b"", self._campaign):
            self.alarms.append(f"the receipt for event {receipt.seq} is not signed by the server")
        elif self._heads.get(receipt.seq, receipt.head) != receipt.head:
            self.alarms.append(f"the server signed another history at event {receipt.seq}")
        else:
            self.receipt = receipt

    def _follow_roll(self, seq: int, mark: Mark, next_commitment: bytes) -> None:
        has_my_nonce = self._nonce is not None and mark.nonce_hash == hash_nonce(self._nonce)
        if has_my_nonce and (mark.lane, mark.spent) != (self._lane, self._commitment):
            self.alarms.append(f"event {seq}: this nonce was used with another commitment")
            self._nonce = None
        if mark.lane == self._lane:
            if self._nonce and not has_my_nonce:
                self.alarms.append(f"event {seq}: this lane was spent without its nonce")
            self._move_to(next_commitment)

    def _move_to(self, commitment: bytes) -> None:
        self._commitment, self._nonce, self._stakes_seen = commitment, None, {}

    def _follow_lane_opening(self, record: Record) -> None:
        """A lane that made room for newer devices is opened again when its own comes back."""
        if record.body and record.seq > self._commitment_seq:
            body = unpack(record.body)
            if body["type"] == LaneOpened.TYPE and body["data"]["lane"] == self._lane:
                if self._nonce:
                    self.alarms.append(f"event {record.seq}: this lane was replaced unspent")
                self._move_to(body["data"]["commitment"])

    def _witness(self, seq: int, mark: Mark) -> bool:
        # An intent that was not the last event at the welcome was rolled while this one was away.
        is_waiting = mark.next is None and seq >= self._welcomed_at
        for witness in mark.witnesses or ():
            if is_waiting and witness.commitment == hash_nonce(self._share):
                self._revealed, self._share = self._share, os.urandom(_NONCE_BYTES)
                return True
            was_revealed = self._revealed and witness.commitment == hash_nonce(self._revealed)
            if mark.next and was_revealed and witness.nonce is None:
                self.alarms.append(f"event {seq}: this witness answered but is listed as missing")
        return False
