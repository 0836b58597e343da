"""Checks a log as it goes by, chain and dice, knowing no game and trusting no server."""

from enum import StrEnum
from typing import Any

from .dice import DiceStream, Mark, Opening, Witness, commit, hash_nonce, seat_of_lane
from .plain import MALFORMED, from_plain, unpack
from .record import NO_HEAD, Record
from .table import IntentDropped, LaneOpened, RoleChanged, SeatJoined


class Proof(StrEnum):
    """What the log shows about a roll."""

    PROVEN = "proven"
    SEALED = "sealed"
    NO_NONCE = "no_nonce"
    UNNAMED = "unnamed"
    UNWITNESSED = "unwitnessed"
    DROPPED = "dropped"


class BadEvent(Exception):
    def __init__(self, seq: int, reason: str) -> None:
        super().__init__(f"event {seq}: {reason}")
        self.seq = seq


class _Fault(Exception):
    pass


class Auditor:
    """With `whole` false it may start mid-log, and takes on trust what came before."""

    def __init__(self, *, whole: bool) -> None:
        self._whole = whole
        self.seq = 0
        self.head = NO_HEAD
        self._lanes: dict[str, bytes] = {}
        self._roles: dict[str, str] = {}
        self._intent: Mark | None = None
        self._intent_seq = 0
        self._seen_a_mark = False
        self._stream: DiceStream | None = None
        self._stream_step = 0
        self._first = 0
        self._began_mid_step = not whole

    def check(self, record: Record) -> Proof | None:
        """Take the next record. Returns what is proven if it is a roll; raises `BadEvent`."""
        self._first = self._first or (1 if self._whole else record.seq)
        expected = self.seq + 1 if self.seq else self._first
        previous, self.seq, self.head = self.head, record.seq, record.head
        try:
            if record.seq != expected:
                raise _Fault(f"event {record.seq} stands in its place")
            starts_mid_log = record.seq == self._first > 1
            if not starts_mid_log and not record.follows(previous):
                raise _Fault("it does not match its hash in the chain")
            return self._check_content(record)
        except _Fault as fault:
            raise BadEvent(expected, str(fault)) from None
        except MALFORMED as error:
            raise BadEvent(expected, f"it is malformed ({error!r})") from error

    def _check_content(self, record: Record) -> Proof | None:
        body = None if record.body is None else unpack(record.body)
        if body is not None:
            self._check_step(body.get("step", record.seq))
        proof = self._check_mark(record, body) if record.mark else None
        if body is not None:
            self._learn(body["type"], body["data"])
            if "sides" in body or body["data"].get("dice"):
                self._check_faces(body)
        return proof

    def _check_step(self, step: int) -> None:
        self._began_mid_step &= 0 < step < self._first
        if step != self._stream_step:
            # Its secret is out: a later command must not draw from it.
            self._stream = None
        if self._intent and step != self._intent_seq + 1:
            self._intent = None
            raise _Fault("the command that follows an intent does not hold its roll")

    def _learn(self, name: str, data: dict[str, Any]) -> None:
        if name in (SeatJoined.TYPE, RoleChanged.TYPE):
            self._roles[data["seat"]] = data["role"]
        elif name == LaneOpened.TYPE:
            if data["lane"] in self._lanes:
                raise _Fault("it replaces a commitment that no roll has spent")
            self._lanes.pop(data.get("replaces", ""), None)
            self._lanes[data["lane"]] = data["commitment"]

    def _check_mark(self, record: Record, body: dict[str, Any] | None) -> Proof | None:
        mark = Mark.from_bytes(record.mark)
        if self._lanes.get(mark.lane, None if self._first == 1 else mark.spent) != mark.spent:
            raise _Fault("its roll spends a commitment that the log did not hold")
        if self._roles.get(seat_of_lane(mark.lane)) == "gm" and mark.witnesses is None:
            raise _Fault("a roll of the GM's passes for a player's")
        self._check_intent(record.seq, mark, body)
        self._check_witnesses(mark)
        if mark.next is None:
            return None
        self._lanes[mark.lane] = mark.next
        if body is None:
            return Proof.SEALED
        if body["type"] == IntentDropped.TYPE:
            return Proof.DROPPED
        opening = from_plain(body["opening"], Opening)
        if commit(opening.secret) != mark.spent:
            raise _Fault("its secret is not the one committed to")
        if hash_nonce(opening.nonce) != mark.nonce_hash:
            raise _Fault("its nonce is not the one in its mark")
        self._stream = DiceStream(opening, mark.witnesses)
        self._stream_step = body.get("step", record.seq)
        return _grade(mark)

    def _check_intent(self, seq: int, mark: Mark, body: dict[str, Any] | None) -> None:
        intent, self._intent = self._intent, mark if mark.next is None else None
        is_first_mark, self._seen_a_mark, self._intent_seq = not self._seen_a_mark, True, seq
        if intent is None:
            may_have_begun_unseen = body is None or body.get("step", seq) <= self._first
            intent_may_be_earlier = self._first > 1 and is_first_mark and may_have_begun_unseen
            if mark.witnesses and mark.next is not None and not intent_may_be_earlier:
                raise _Fault("its witnesses were named in no intent")
        elif mark.next is None or _promise(mark) != _promise(intent):
            raise _Fault("it is not the roll that was intended")

    def _check_witnesses(self, mark: Mark) -> None:
        unknown = None if self._first == 1 else "player"
        for witness in mark.witnesses or ():
            if self._roles.get(witness.seat, unknown) != "player":
                raise _Fault("one of its witnesses is not a player")
            if witness.nonce is not None and hash_nonce(witness.nonce) != witness.commitment:
                raise _Fault("a witness's nonce is not the one promised")

    def _check_faces(self, body: dict[str, Any]) -> None:
        if self._stream is None:
            if self._began_mid_step:
                return
            raise _Fault("its dice come with no proof")
        if [self._stream.roll(sides) for sides in body["sides"]] != body["data"]["dice"]:
            raise _Fault("its dice do not follow from the secret and the nonce")


def _promise(mark: Mark) -> tuple[Any, ...]:
    witnesses = [Witness(each.seat, each.commitment) for each in mark.witnesses or ()]
    return mark.lane, mark.spent, mark.nonce_hash, witnesses


def _grade(mark: Mark) -> Proof:
    if mark.witnesses is not None:
        complete = mark.witnesses and all(witness.nonce for witness in mark.witnesses)
        return Proof.PROVEN if complete else Proof.UNWITNESSED
    if not mark.nonce_hash:
        return Proof.NO_NONCE
    return Proof.PROVEN if mark.named else Proof.UNNAMED
