"""The state at any point of a log, for the price of a thousand events at most.

A checkpoint is a named snapshot. Whoever folds a log past its place saves it.
"""

import zlib
from collections.abc import Sequence
from contextlib import suppress

from attrs import define

from tablee.events.codec import UnreadableEvent
from tablee.events.record import Record
from tablee.events.serialize import MALFORMED
from tablee.games import Refusal
from tablee.games.engine.rulebook import Rulebook
from tablee.games.library import Library
from tablee.projections import snapshot
from tablee.projections.state import State
from tablee.projections.table import TABLE, Seat
from tablee.projections.visibility import ONLOOKER, as_seen_by
from tablee.server.store import Store, StoreError

from .loading import check_chain

EVERY = 1_000
EVERY_FOR_A_SEAT = 5_000
"""Only the file of a roll needs these, and a table has as many sets of them as it has seats."""
_AT_A_TIME = 200
"""Live tables are served between two reads."""


@define
class CheckpointedFold:
    """A fold of a log that leaves checkpoints: of all of it, or of what a seat may see."""

    library: Library
    seat: Seat | None
    rulebook: Rulebook
    state: State

    @classmethod
    def starting(
        cls, library: Library, first: Record, seat: Seat | None = None
    ) -> "CheckpointedFold":
        try:
            rulebook = library.rulebook_of(first)
        except MALFORMED as error:
            raise Refusal("campaign_damaged", cause="event 1 names no rules") from error
        return cls(library, seat, rulebook, rulebook.projector.initial)

    @property
    def seq(self) -> int:
        return self.state.seq

    @property
    def every(self) -> int:
        return EVERY_FOR_A_SEAT if self.seat else EVERY

    def for_newcomer(self, seat: Seat) -> "CheckpointedFold | None":
        """From the onlooker's. Until she sat down, a player had seen no more than anyone."""
        if self.seq and (seat.role == "gm" or seat.id in self.state[TABLE].seats):
            return None
        return CheckpointedFold(self.library, seat, self.rulebook, self.state)

    async def take(self, store: Store, campaign: str, records: Sequence[Record]) -> None:
        while records:
            room = self.every - self.seq % self.every
            self._fold(records[:room])
            records = records[room:]
            if self.seq % self.every == 0:
                kept = zlib.compress(self.dump(), 1)
                with suppress(StoreError):
                    await store.save_snapshot(campaign, kept, _name(self.seq, self.seat))

    def dump(self) -> bytes:
        return snapshot.dump(self.rulebook.projector, self.state, self.rulebook.versions)

    def _fold(self, records: Sequence[Record]) -> None:
        if self.seat:
            records = [as_seen_by(self.seat, record) for record in records]
        else:
            check_chain([*records], self.seq, self.state.head)
        try:
            self.rulebook, self.state = self.library.replay(self.rulebook, self.state, records)
        except UnreadableEvent as error:
            raise Refusal("campaign_damaged", cause=str(error)) from error


async def state_at(
    store: Store, library: Library, campaign: str, seq: int, seat: Seat | None = None
) -> tuple[Rulebook, State]:
    """The rules and state after event `seq` of the log: whole, or of what a seat may see of it."""
    track = await nearest(store, library, campaign, seq, seat)
    while track.seq < seq and (
        page := await store.read(campaign, track.seq, min(_AT_A_TIME, seq - track.seq))
    ):
        await track.take(store, campaign, page)
    return track.rulebook, track.state


async def nearest(
    store: Store, library: Library, campaign: str, seq: int, seat: Seat | None = None
) -> CheckpointedFold:
    """At the last sound checkpoint up to `seq`, or else at the start."""
    first = await store.read(campaign, 0, 1)
    if not first:
        raise Refusal("unknown_campaign")
    start = CheckpointedFold.starting(library, first[0], seat)

    async def kept(at: int, eyes: Seat | None) -> CheckpointedFold | None:
        try:
            stored = zlib.decompress(await store.snapshot(campaign, _name(at, eyes)) or b"")
        except zlib.error:
            return None
        addons = [name for name in snapshot.addons_in(stored) if name in library.addons]
        rulebook = library.rulebook(start.rulebook.game.name, addons)
        state = snapshot.load(rulebook.projector, stored, rulebook.versions)
        if state and [state.head] == [each.head for each in await store.read(campaign, at - 1, 1)]:
            return CheckpointedFold(library, eyes, rulebook, state)
        return None

    for at in range(seq - seq % start.every, 0, -start.every):
        if own := await kept(at, seat):
            return own
        public = await kept(at, ONLOOKER) if seat and seat.id and seat.role != "gm" else None
        if seat and public and (shared := public.for_newcomer(seat)):
            return shared
    return start


def viewer_key(seat: Seat) -> str:
    """All that decides what a seat may see."""
    return f"{seat.id}:gm" if seat.role == "gm" else seat.id


def _name(seq: int, seat: Seat | None) -> str:
    return f"checkpoint:{seq}" + (f":{viewer_key(seat)}" if seat else "")
