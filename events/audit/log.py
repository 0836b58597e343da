"""Checks a log as it goes by, chain and dice, running no rules and trusting no server."""

from array import array
from bisect import bisect_left
from typing import Any

from tablee.events.dice import (
    DiceStream,
    Mark,
    Opening,
    Witness,
    commit,
    faces_of,
    hash_nonce,
    seat_of_lane,
)
from tablee.events.hashing import tagged_hash
from tablee.events.record import NO_HEAD, Record, body_digest
from tablee.events.serialize import MALFORMED, from_plain, unpack
from tablee.events.signing import Receipt
from tablee.events.table import (
    CampaignCreated,
    EpochStarted,
    Intended,
    IntentDropped,
    LaneOpened,
    PileDrawn,
    Revealed,
    RoleChanged,
    SeatJoined,
)

from .claims import DieSizes, answers, has_right_dice
from .piles import PileAuditor
from .verdicts import BadEvent, Fault, Proof

__all__ = ["Auditor", "BadEvent", "Proof"]

_Body = dict[str, Any]


class _HiddenRolls:
    """The hidden rolls seen so far, at 40 bytes each, to check their reveals against."""

    def __init__(self) -> None:
        self._seqs = array("Q")
        self._prints = bytearray()

    def add(self, record: Record) -> None:
        self._seqs.append(record.seq)
        self._prints += tagged_hash(record.digest, record.mark)

    def holds(self, reveal: Revealed) -> bool:
        at = bisect_left(self._seqs, reveal.seq)
        shown = tagged_hash(body_digest(reveal.salt, reveal.body), reveal.mark)
        return (
            reveal.seq in self._seqs[at : at + 1] and self._prints[32 * at : 32 * at + 32] == shown
        )


class Auditor:
    """Checks records in order. Unless `whole`, it may start mid-log and trusts what came before."""

    def __init__(self, die_sizes: DieSizes, *, whole: bool) -> None:
        self._die_sizes = die_sizes
        self._whole = whole
        self.seq = 0
        self.head = NO_HEAD
        self.signer: tuple[str, bytes] | None = None
        """The campaign and the key that the log names for itself."""
        self.body: _Body | None = None
        """The body of the last record, unpacked."""
        self.cause: Any = None
        """The cause of the command in progress, where it is visible."""
        self.piles = PileAuditor()
        self.roles: dict[str, str] = {}
        self._lanes: dict[str, bytes] = {}
        self._hidden = _HiddenRolls()
        self._intent: Mark | None = None
        self._intent_body: _Body | None = None
        self._intent_seq = 0
        self._seen_a_mark = False
        self._stream: DiceStream | None = None
        self._step = 0
        self._first = 0
        self._began_mid_step = not whole

    def check(self, record: Record) -> Proof | None:
        """Take the next record. Returns its grade if it has one; raises `BadEvent`."""
        self._first = self._first or (1 if self._whole else record.seq)
        expected = self.seq + 1 if self.seq else self._first
        previous, self.seq, self.head, self.body = self.head, record.seq, record.head, None
        try:
            if record.seq != expected:
                raise Fault("gap", f"event {record.seq} stands in its place")
            starts_mid_log = record.seq == self._first > 1
            if not starts_mid_log and not record.follows(previous):
                raise Fault("chain", "it does not match its hash in the chain")
            if record.body is None:
                self.piles.pass_hidden()
                return self._check_mark(record, None) if record.mark else None
            self.body = body = unpack(record.body)
            if body["type"] == EpochStarted.TYPE:
                self._start_epoch(from_plain(body["data"], EpochStarted), record)
            return self._check_body(record, body)
        except Fault as fault:
            raise BadEvent(expected, str(fault), fault.code) from None
        except MALFORMED as error:
            raise BadEvent(expected, f"it is malformed ({error!r})") from error

    def _check_body(self, record: Record, body: _Body) -> Proof | None:
        name, data, step = body["type"], body["data"], body.get("step", record.seq)
        self._check_step(step, record.seq)
        self.cause = body.get("cause", self.cause)
        proof = self._check_mark(record, body) if record.mark else None
        self._learn(name, data)
        if name == Revealed.TYPE:
            return self._check_reveal(from_plain(data, Revealed))
        if body.get("entered"):
            return _check_entered(record, body)
        if "sides" in body or data.get("dice"):
            if self._stream is not None:
                _check_faces(self._stream, body, self._die_sizes)
            elif not self._began_mid_step:
                raise Fault("no_proof", "its dice come with no proof")
        doubt = self.piles.check(name, body, step, knows_all=self._first == 1)
        return doubt if doubt and proof in (None, Proof.PROVEN) else proof

    def _check_step(self, step: int, seq: int) -> None:
        self._began_mid_step &= 0 < step < self._first
        if step != self._step:
            is_in_order, self._step = self._step < step <= seq, step
            # Drop the stream: its secret is public, so a later command must not draw from it.
            self._stream = self.cause = None
            self.piles.end_step()
            if not is_in_order:
                raise Fault("step", "it belongs to a command that is over, or has not begun")
        if self._intent and step != self._intent_seq + 1:
            self._intent = None
            raise Fault("intent", "the command that follows an intent does not hold its roll")

    def _learn(self, name: str, data: dict[str, Any]) -> None:
        if name in (SeatJoined.TYPE, RoleChanged.TYPE):
            self.roles[data["seat"]] = data["role"]
        elif name == CampaignCreated.TYPE and self.seq == 1:
            self.signer = from_plain(data["campaign"], str), from_plain(data["key"], bytes)
        elif name == LaneOpened.TYPE:
            if data["lane"] in self._lanes:
                raise Fault("replaced", "it replaces a commitment that no roll has spent")
            self._lanes.pop(data.get("replaces", ""), None)
            self._lanes[data["lane"]] = data["commitment"]

    def _start_epoch(self, epoch: EpochStarted, record: Record) -> None:
        before, self.signer = self.signer, (epoch.campaign, epoch.key)
        self._lanes, self._intent = {}, None
        self.piles.void()
        named = epoch.previous_campaign, epoch.previous_key
        if before not in (None, named) or not record.follows(epoch.previous_head):
            raise Fault("epoch", "it names another past than the log's")
        if epoch.signature is not None or epoch.reason != "fork":
            receipt = Receipt(record.seq - 1, epoch.previous_head, epoch.signature or b"")
            if not receipt.is_signed(epoch.previous_key, epoch.previous_campaign):
                raise Fault("epoch", "the past that it names is not signed by the previous key")

    def _check_mark(self, record: Record, body: _Body | None) -> Proof | None:
        mark = Mark.from_bytes(record.mark)
        held = self._lanes.get(mark.lane, None if self._first == 1 else mark.spent)
        if mark.next is not None:
            self._lanes[mark.lane] = mark.next
            if body is None or "to" in body:
                self._hidden.add(record)
        if held != mark.spent:
            raise Fault("commitment", "its roll spends a commitment that the log did not hold")
        role = self.roles.get(seat_of_lane(mark.lane))
        if role == "gm" and mark.witnesses is None:
            raise Fault("witness", "a roll of the GM's passes for a player's")
        if role not in ("gm", None) and mark.next is None:
            raise Fault("witness", "a player's roll has witnesses, chosen once her nonce was known")
        self._check_intent(record.seq, mark, body)
        self._check_witnesses(mark)
        if mark.next is None:
            return None
        if body is None:
            return Proof.SEALED
        if body["type"] == IntentDropped.TYPE:
            return Proof.DROPPED
        if body.get("by") != seat_of_lane(mark.lane):
            raise Fault("commitment", "its roll spends another seat's commitment")
        self._stream = _open(mark, body)
        return _grade(mark)

    def _check_intent(self, seq: int, mark: Mark, body: _Body | None) -> None:
        intent, self._intent = self._intent, mark if mark.next is None else None
        asked, self._intent_body = self._intent_body, body
        is_first_mark, self._seen_a_mark, self._intent_seq = not self._seen_a_mark, True, seq
        if mark.next is None and body is not None and body["type"] != Intended.TYPE:
            raise Fault("intent", "it bears the mark of an intent, and is none")
        if intent is None:
            may_have_begun_unseen = body is None or body.get("step", seq) <= self._first
            intent_may_be_earlier = self._first > 1 and is_first_mark and may_have_begun_unseen
            if mark.witnesses and mark.next is not None and not intent_may_be_earlier:
                raise Fault("intent", "its witnesses were named in no intent")
        elif _promise(mark) != _promise(intent) or not self._fulfils(asked, mark, body):
            raise Fault("intent", "it is not the roll that was intended")

    def _fulfils(self, asked: _Body | None, mark: Mark, body: _Body | None) -> bool:
        if mark.next is None or asked is None:
            return mark.next is not None
        if body is None:
            return "to" in asked
        command, args = asked["data"]["command"], asked["data"]["args"]
        return body["type"] == IntentDropped.TYPE or answers(command, args, self.cause, body)

    def _check_witnesses(self, mark: Mark) -> None:
        unknown = None if self._first == 1 else "player"
        for witness in mark.witnesses or ():
            if self.roles.get(witness.seat, unknown) != "player":
                raise Fault("witness", "one of its witnesses is not a player")
            if witness.nonce is not None and hash_nonce(witness.nonce) != witness.commitment:
                raise Fault("witness", "a witness's nonce is not the one promised")

    def _check_reveal(self, reveal: Revealed) -> Proof:
        if (self._first == 1 or reveal.seq >= self._first) and not self._hidden.holds(reveal):
            raise Fault("reveal", f"it is not the roll that event {reveal.seq} hid")
        mark, body = Mark.from_bytes(reveal.mark), unpack(reveal.body)
        _check_faces(_open(mark, body), body, self._die_sizes)
        return _grade(mark)


def _open(mark: Mark, body: _Body) -> DiceStream:
    opening = from_plain(body["opening"], Opening)
    if commit(opening.secret) != mark.spent:
        raise Fault("secret", "its secret is not the one committed to")
    if hash_nonce(opening.nonce) != mark.nonce_hash:
        raise Fault("nonce", "its nonce is not the one in its mark")
    return DiceStream(opening, mark.witnesses)


def _check_faces(stream: DiceStream, body: _Body, sizes: DieSizes) -> None:
    if [stream.roll(sides) for sides in body["sides"]] != body["data"]["dice"]:
        raise Fault("faces", "its dice do not follow from the secret and the nonce")
    if not has_right_dice(body, sizes):
        raise Fault("sides", "its dice are not of the size that it calls for")


def _check_entered(record: Record, body: _Body) -> Proof:
    pairs = zip(body["data"]["dice"], body["sides"], strict=True)
    if record.mark or body["type"] == PileDrawn.TYPE:
        raise Fault("entered", "it cannot have been rolled by hand")
    if not all(face in faces_of(sides) for face, sides in pairs):
        raise Fault("entered", "no such die has such a face")
    return Proof.PHYSICAL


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
