"""Checks who asked for each roll, and for what. It follows the `Auditor`, record by record."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import Any, Protocol

from attrs import Factory, define, evolve, frozen

from tablee.events import table as e
from tablee.events.dice import Mark, Opening, Signed, seat_of_lane
from tablee.events.record import Record
from tablee.events.requests import (
    Plan,
    hash_asked,
    hash_request,
    hash_staked,
    request_statement,
    share_statement,
)
from tablee.events.serialize import MALFORMED, from_plain, unpack
from tablee.events.signing import is_signed

from .claims import audience_asked, is_caused_by
from .roster import Roster
from .verdicts import BadEvent, Fault, Proof

_Body = dict[str, Any]

REMEMBERED = 4096
"""How many events back a request can be tied to the log."""
_TALK = (e.Said, e.MessageEdited, e.MessageRetracted, e.Rolled)
_HARMLESS = {each.TYPE for each in (*_TALK, e.LaneOpened, e.Enrolled, e.SeatJoined)}
"""The events that cannot change what a roll is worth."""
_FREE = ("roll", "say")


class FreeRolls(Protocol):
    """The dice notation, which this layer cannot import. `games/free_rolls.py` has it."""

    def adds_up(self, body: _Body) -> bool:
        """False for a notation that is too new to tell. Raises `Fault` if it does not add up."""

    def asked(self, request: _Body, values: dict[str, int], first: _Body) -> Iterator[_Body]:
        """The fields that each roll of a request must have, in the notation of its first."""


@frozen
class Verdict:
    proof: Proof
    signed: bool = False
    """Whether a key of the roller's seat signed the request."""
    witnesses: tuple[tuple[str, bytes], ...] = ()
    """The seat and key of each witness who signed her share."""


@define
class _Command:
    """What is known of the command in progress."""

    step: int = 0
    first: _Body | None = None
    """The body of its first event, unless that is hidden."""
    before: list[_Body] = Factory(list)
    """Its visible events before the one that bears its mark."""
    moves: list[int] = Factory(list)
    """Its visible events that were counted as moves."""
    has_hidden: bool = False
    """Whether a hidden record has come since it began."""
    roles: dict[str, str] = Factory(dict)
    """The roles that it has given, by seat."""
    is_vouched: bool = False
    """Whether its roll is signed by a key that speaks for the roller's seat."""
    seat: str = ""
    verdict: Verdict | None = None
    request: _Body | None = None
    plan: Plan | None = None
    planned: list[Any] = Factory(list)
    formulas: Iterator[_Body] | None = None


class Signatures:
    def __init__(self, roster: Roster, free_rolls: FreeRolls) -> None:
        self.roster = roster
        self._free_rolls = free_rolls
        self._heads: dict[int, bytes] = {}
        self._moves: list[int] = []
        """The recent events that may have changed what a roll is worth."""
        self._last_rolls: dict[str, int] = {}
        self._continuing: set[int] = set()
        """The recent events that are not the first of their command."""
        self._discarded: set[str] = set()
        """The seats whose last intent ended in no roll."""
        self._intent: tuple[Record, Mark] | None = None
        self._hidden: dict[int, Verdict] = {}
        self._command = _Command()
        self._unchained_sealing: str | None = None
        """One in the first record of a read from mid-log, which nothing ties to its head."""

    def head_at(self, seq: int) -> bytes | None:
        return self._heads.get(seq)

    def check(self, record: Record, body: _Body | None, proof: Proof | None) -> Verdict | None:
        """Take a record that the auditor has graded `proof`. Raises `BadEvent`."""
        self._heads[record.seq] = record.head
        self._heads.pop(record.seq - REMEMBERED, None)
        self._continuing.discard(record.seq - REMEMBERED)
        try:
            return self._check(record, body, proof)
        except Fault as fault:
            self._command.verdict = None
            raise BadEvent(record.seq, str(fault), fault.code) from None
        except MALFORMED as error:
            self._command.verdict = None
            raise BadEvent(record.seq, f"it is malformed ({error!r})") from error

    def _check(self, record: Record, body: _Body | None, proof: Proof | None) -> Verdict | None:
        seq, kind = record.seq, body and body["type"]
        if body and (step := body.get("step", seq)) != self._command.step:
            self._command = _Command(step, body if step == seq else None)
        if body and not record.mark:
            self._command.before.append(body)
        self._count_move(seq, body)
        if kind == e.EpochStarted.TYPE:
            self._discard_intent()
        self._follow_roster(seq, body)
        if body and kind == e.PileSealed.TYPE and seq - 1 not in self._heads:
            self._unchained_sealing = body["data"]["sealing"]
        if body and kind == e.Revealed.TYPE and proof:
            if record.mark:
                raise Fault("reveal", "it bears a mark of its own")
            return self._check_reveal(from_plain(body["data"], e.Revealed), proof)
        if record.mark:
            mark = Mark.from_bytes(record.mark)
            if mark.next is None:
                self._discard_intent()
                self._intent = record, mark
                return None
            verdict = self._check_mark(record, mark, body)
            if body is None or "to" in body:
                self._hidden[seq] = verdict
            if body is None or kind == e.IntentDropped.TYPE:
                return Verdict(proof, verdict.signed) if proof else None
            if not body.get("sides"):
                raise Fault("faces", "it bears the mark of a roll, and has no dice")
            self._open(self._command, mark, body, verdict)
            self._command.is_vouched = verdict.signed and verdict.proof != Proof.NEW_KEY
            if self._command.is_vouched:
                # A seat's own roll is no move of the host's, or no two could roll at once.
                for each in self._command.moves[-REMEMBERED:]:
                    self._moves.pop(bisect_right(self._moves, each) - 1)
                self._command.moves.clear()
        if body is None or "sides" not in body:
            return Verdict(proof) if proof else None
        doubt, verdict_of_all = self._check_dice(self._command, body), self._command.verdict
        if verdict_of_all is None or body.get("entered"):
            return Verdict(proof) if proof else None
        if record.mark or proof or doubt:
            self._command.verdict = _worse(proof, _doubted(verdict_of_all, doubt))
            return self._command.verdict
        return None

    def _follow_roster(self, seq: int, body: _Body | None) -> None:
        entry, command = None, self._command
        if body and body["type"] == e.RoleChanged.TYPE:
            command.roles[body["data"]["seat"]] = body["data"]["role"]
        elif body and body["type"] == e.Enrolled.TYPE and "to" not in body:
            entry = from_plain(body["data"], e.Enrolled)
        self.roster.take(seq, entry)
        if entry and command.step in self._heads:
            role = command.roles.get(entry.seat) or self.roster.role_of(entry.seat, seq)
            if role not in (None, entry.role):
                raise Fault("roster", "it gives a seat a role that the table was not told of")

    def _discard_intent(self) -> None:
        intent, self._intent = self._intent, None
        if intent:
            self._discarded.add(seat_of_lane(intent[1].lane))

    def _count_move(self, seq: int, body: _Body | None) -> None:
        command = self._command
        if body is None:
            command.has_hidden = True
        elif "step" in body:
            self._continuing.add(seq)
        # A host that shuffles once it knows her dice chooses her draw, in whoever's command.
        is_firm = body is None or body["type"] == e.PileSealed.TYPE
        if is_firm or (body and not (body["type"] in _HARMLESS or command.is_vouched)):
            self._moves.append(seq)
            del self._moves[:-REMEMBERED]
            if not is_firm:
                command.moves.append(seq)

    def _check_mark(self, record: Record, mark: Mark, body: _Body | None) -> Verdict:
        """What the public part of a roll shows: who asked for it, and whether it is a first try."""
        seq, seat, signed = record.seq, seat_of_lane(mark.lane), mark.signed
        intent, self._intent = self._intent, None
        # A GM may roll on one lane while a request waits on another.
        roller = seat if mark.witnesses is None else f"lane {mark.lane}"
        last_roll, self._last_rolls[roller] = self._last_rolls.get(roller, 0), seq
        if intent and intent[1].signed != signed:
            raise Fault("intent", "it is signed for another request than its intent")
        role = self.roster.role_of(seat, seq)
        if role is not None and (role == "gm") != (mark.witnesses is not None):
            raise Fault("witness", "a roll of the GM's passes for a player's, or the reverse")
        witnesses, doubt = self._check_shares(mark, intent and intent[0], seq)
        of_intent = mark.witnesses and self._doubt_of_intent(seat, intent and intent[0], body)
        keys = self.roster.keys_of(seat, seq)
        if not keys:
            return Verdict(doubt or Proof.PROVEN, False, witnesses)
        if not (signed and signed.key in keys and _is_genuine(mark, signed)):
            return Verdict(Proof.UNSIGNED, False, witnesses)
        doubt, head = of_intent or doubt, self._heads.get(signed.seen)
        # An intent that follows `seen` is chained to it, even if the reading began there.
        start = intent[0].seq if intent else self._command.step if body else seq
        if signed.seen >= start or head not in (None, signed.head):
            raise Fault("split", "its roller was shown another history")
        if signed.roster != self.roster.digest_at(signed.seen):
            raise Fault("split", "its roller was shown other keys")
        if not self.roster.speaks_for(seat, signed.key):
            doubt = Proof.NEW_KEY
        elif head is None:
            doubt = Proof.UNSEEN_REQUEST
        elif last_roll > signed.seen or role != self.roster.role_of(seat, signed.seen + 1):
            doubt = Proof.SECOND_TRY
        elif mark.witnesses is None:
            # With witnesses, the host learns nothing from the nonce, however long it has had it.
            if signed.again:
                doubt = Proof.SECOND_TRY
            elif self._has_moved(signed.seen, seq, body):
                doubt = Proof.STAKES_MOVED
        elif intent and (self._command.has_hidden if body else seq > intent[0].seq + 1):
            # The host had the shares by then, and so knew the dice.
            doubt = doubt or Proof.STAKES_MOVED
        return Verdict(doubt or Proof.PROVEN, True, witnesses)

    def _has_moved(self, seen: int, seq: int, body: _Body | None) -> bool:
        step, since = self._command.step if body else seq, bisect_right(self._moves, seen)
        if since < len(self._moves) and self._moves[since] < step:
            return True
        # The host can also add to a command that she saw as over, or hide an event in her own.
        is_lengthened = seen + 1 < step and seen + 1 in self._continuing
        return is_lengthened or (body is not None and self._command.has_hidden)

    def _check_shares(
        self, mark: Mark, intent: Record | None, seq: int
    ) -> tuple[tuple[tuple[str, bytes], ...], Proof | None]:
        found, doubt = [], None
        for each in mark.witnesses or ():
            if each.nonce and (keys := self.roster.keys_of(each.seat, seq)):
                if intent is None:
                    return (), Proof.UNSEEN_REQUEST
                statement = share_statement(intent.head, each.nonce)
                if each.key in keys and is_signed(each.key, statement, each.signature or b""):
                    found.append((each.seat, each.key))
                else:
                    doubt = Proof.UNSIGNED
        return tuple(found), doubt

    def _doubt_of_intent(
        self, seat: str, intent: Record | None, body: _Body | None
    ) -> Proof | None:
        """Whether the host, having had the shares, may have chosen which roll to show."""
        follows_a_discard = seat in self._discarded
        self._discarded.discard(seat)
        if body and body["type"] == e.IntentDropped.TYPE:
            self._discarded.add(seat)
        if follows_a_discard:
            return Proof.SECOND_TRY
        # A hidden intent lets the host pass the roll off as a secret one if it dislikes the faces.
        return Proof.SECRET_REQUEST if body and intent and intent.body is None else None

    def _open(self, command: _Command, mark: Mark, body: _Body, verdict: Verdict) -> None:
        """Hold the roll's opening, and its command's first event, against what was signed."""
        if body["type"] == e.Rolled.TYPE and verdict.proof == Proof.STAKES_MOVED:
            # Nothing is at stake in a free roll.
            verdict = evolve(verdict, proof=Proof.PROVEN)
        command.verdict, command.seat = verdict, seat_of_lane(mark.lane)
        if not (verdict.signed and mark.signed):
            return
        opening, first = from_plain(body["opening"], Opening), command.first or {}
        if hash_asked(opening.nonce, opening.request or b"", opening.plan) != mark.signed.asked:
            raise Fault("request", "it does not answer the request that was signed")
        command.plan = Plan.from_bytes(opening.plan)
        command.planned = list(command.plan.dice)
        if "request" not in first:
            is_unread = command.first is None and command.step not in self._heads
            if not (is_unread or (command.plan.secret and command.first is None)):
                raise Fault("request", "the request that was signed is left out")
            doubt = Proof.UNSEEN_REQUEST if is_unread else Proof.SECRET_REQUEST
            command.verdict = _doubted(verdict, doubt)
            return
        request = command.request = unpack(first["request"])
        if hash_request(first["request"]) != opening.request:
            raise Fault("request", "it shows another request than the one that was signed")
        if request["stakes"] != opening.stakes or not is_caused_by(request, first):
            raise Fault("request", "its command is not the one that was signed")
        if body["type"] != e.Rolled.TYPE:
            staked = hash_staked(opening.secret, command.step, [*command.before, body])
            if staked != command.plan.staked:
                command.verdict = _doubted(verdict, Proof.STAKES_MOVED)

    def _check_dice(self, command: _Command, body: _Body) -> Proof | None:
        """The doubt, if any, that this event's dice are those that were asked for."""
        kind, plan, request = body["type"], command.plan, command.request
        if kind == e.Rolled.TYPE and not self._free_rolls.adds_up(body):
            return Proof.UNKNOWN_NOTATION
        if plan is None:
            return None
        if body.get("by") != command.seat:
            raise Fault("request", "it is put in another name than the roller's")
        is_free = request is not None and request["command"] in _FREE
        if request and is_free and kind == e.Rolled.TYPE:
            command.formulas = command.formulas or self._free_rolls.asked(
                request, plan.values, body
            )
            fields = next(command.formulas, None)
            if fields is None or any(body["data"].get(k) != v for k, v in fields.items()):
                raise Fault("request", "it is not the formula that was signed")
            if body.get("to") != audience_asked(request, command.seat):
                raise Fault("request", "it is shown to other seats than she asked")
            return None
        if is_free or kind == e.Rolled.TYPE:
            is_planned = False
        elif command.planned:
            is_planned = command.planned.pop(0) == (kind, tuple(body["sides"]))
        else:
            is_planned = kind in plan.further and "opening" not in body
            # Otherwise the host could waste draws until the die that matters suits it.
            left = tuple(each for each in plan.further if each in (kind, e.PileDrawn.TYPE))
            command.plan = evolve(plan, further=left)
        if not is_planned:
            # Every die after this one is shifted in the stream.
            command.plan, command.planned = Plan(), []
            return Proof.UNPLANNED
        if kind == e.PileDrawn.TYPE and body["data"]["sealing"] == self._unchained_sealing:
            return Proof.UNSEEN_SEAL
        return None

    def _check_reveal(self, reveal: e.Revealed, proof: Proof) -> Verdict:
        mark, body = Mark.from_bytes(reveal.mark), unpack(reveal.body)
        if "to" not in body:
            raise Fault("reveal", "the roll that it shows was for all to see")
        verdict = self._hidden.get(reveal.seq)
        if verdict is None:
            is_keyed = self.roster.keys_of(seat_of_lane(mark.lane), reveal.seq)
            verdict = Verdict(Proof.UNSEEN_REQUEST if is_keyed else Proof.PROVEN)
        # Only this event is shown, so its request is known only if it began its command.
        command = _Command(0, None) if "step" in body else _Command(reveal.seq, body)
        self._open(command, mark, body, verdict)
        doubt = self._check_dice(command, body)
        return _worse(proof, _doubted(command.verdict or verdict, doubt))


def _is_genuine(mark: Mark, signed: Signed) -> bool:
    return is_signed(signed.key, request_statement(mark, signed), signed.signature)


def _doubted(verdict: Verdict, doubt: Proof | None) -> Verdict:
    if doubt is None or verdict.proof != Proof.PROVEN:
        return verdict
    return Verdict(doubt, verdict.signed, verdict.witnesses)


def _worse(proof: Proof | None, verdict: Verdict) -> Verdict:
    """The verdict, with the auditor's grade if that is not `proven`. `unsigned` says the most."""
    if proof in (None, Proof.PROVEN) or verdict.proof == Proof.UNSIGNED:
        return verdict
    assert proof is not None
    return Verdict(proof, verdict.signed, verdict.witnesses)
