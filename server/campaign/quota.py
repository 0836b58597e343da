"""How much a campaign may store, and how large its state may grow.

The counts are private values, written with the events that they count, so they hold across
restarts and nodes. A new epoch drops every private value: a copy starts from zero.
"""

from collections.abc import Mapping

from attrs import evolve

from tablee.events.play import CharacterAdded
from tablee.events.serialize import pack
from tablee.events.table import SeatJoined
from tablee.games import CHARACTERS, Refusal
from tablee.games.engine.referee import Change, Request
from tablee.projections.table import Seat
from tablee.server.limits.rates import KIB, MIB, Limits

TABLE_ALONE = ""
"""In place of a seat, for what counts against the campaign only."""
RECORD_BYTES = 200
"""What a store keeps for an event besides its body: hashes, its time, its command's id."""
_BLOCK = 16 * KIB
"""Room is counted ahead in blocks, so that most commands write no count."""
_COUNT = "stored:"
"""With a seat after it, the name of a count."""
_GM_MARGIN = 1 + 1 / 16
_SMALL_COMMAND = 2 * KIB
_KEPT_FOR_GOOD = {CharacterAdded, SeatJoined}


def size_of(change: Change) -> int:
    size = 0
    for record in change.records:
        size += len(record.body or b"") + RECORD_BYTES
    return size


class Quota:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._campaign = limits.scaled(limits.stored_per_campaign)
        self._player = limits.scaled(limits.stored_per_player)
        self.largest_state = limits.scaled(limits.state)
        self.room: dict[str, int] = {}
        """By seat, what is left of the room that it has been counted for."""

    def refusal(self, private: Mapping[str, bytes], seat: Seat | None) -> Refusal | None:
        """Why this seat, or a newcomer, may store no more. A GM has a little more than others."""
        is_gm = seat is not None and seat.role == "gm"
        if _stored(private, TABLE_ALONE) >= self._campaign * (_GM_MARGIN if is_gm else 1):
            return Refusal("campaign_quota", most=round(self._campaign / MIB))
        if seat and not is_gm and _stored(private, seat.id) >= self._player:
            return Refusal("seat_quota", most=round(self._player / MIB))
        return None

    def check_cast(self, change: Change) -> None:
        if CharacterAdded in map(type, change.events):
            most = self._limits.scaled(self._limits.characters)
            if sum(not each.retired for each in change.state[CHARACTERS].values()) > most:
                raise Refusal("too_many_characters", most=int(most))

    def growth_refusal(self, change: Change, request: Request | None, size: int) -> Refusal | None:
        """Why a state of this size may not take the change. It depends on no die, which a refusal
        would leak."""
        if size <= self.largest_state:
            return None
        swells = _is_large(request) or not _KEPT_FOR_GOOD.isdisjoint(map(type, change.events))
        return Refusal("table_too_large", most=round(self.largest_state / MIB)) if swells else None

    def counted(
        self, private: Mapping[str, bytes], change: Change, seat: str, size: int
    ) -> tuple[Change, int]:
        """The change, with the counts that it raises; and the seat's `room` once it is durable."""
        if (left := self.room.get(seat, 0) - size) >= 0:
            return change, left
        holders, more = (TABLE_ALONE, seat), _BLOCK - left
        counts = {_COUNT + each: (_stored(private, each) + more).to_bytes(8) for each in holders}
        return evolve(change, private={**change.private, **counts}), _BLOCK


def _is_large(request: Request | None) -> bool:
    # A picture is kept in the log alone, and so is what a command writes by a read model.
    if request is None or request.model is not None:
        return False
    return len(pack(request.args | {"picture": None})) > _SMALL_COMMAND


def _stored(private: Mapping[str, bytes], seat: str) -> int:
    return int.from_bytes(private.get(_COUNT + seat, b""))
