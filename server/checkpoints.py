"""The state at any point of a log, for the price of a thousand events at most.

A checkpoint is a named snapshot. It is saved the first time that a seek goes past it.
"""

from contextlib import suppress

from ..clients.library import Library
from ..events.codec import UnreadableEvent
from ..events.plain import MALFORMED
from ..games import Refusal
from ..games.rulebook import Rulebook
from ..projections import snapshot
from ..projections.state import State
from ..projections.table import Seat
from ..projections.visibility import as_seen_by
from .store import Store, StoreError

EVERY = 1_000
_AT_A_TIME = 100
"""Live tables are served between two reads."""


async def state_at(
    store: Store, library: Library, campaign: str, seq: int, seat: Seat | None = None
) -> tuple[Rulebook, State]:
    """The rules and state after event `seq` of the log: whole, or of what a seat may see of it."""
    rulebook, state = await _nearest(store, library, campaign, seq, seat)
    while state.seq < seq and (
        page := await store.read(campaign, state.seq, min(_AT_A_TIME, seq - state.seq))
    ):
        for record in page:
            seen = as_seen_by(seat, record) if seat else record
            try:
                state = rulebook.projector.replay(state, (seen,))
            except (UnreadableEvent, *MALFORMED) as error:
                raise Refusal("campaign_damaged", cause=f"event {record.seq}: {error}") from error
            rulebook, state = library.follow(rulebook, state)
            if state.seq % EVERY == 0:
                kept = snapshot.dump(rulebook.projector, state, rulebook.versions)
                with suppress(StoreError):
                    await store.save_snapshot(campaign, kept, _name(state.seq, seat))
    return rulebook, state


async def _nearest(
    store: Store, library: Library, campaign: str, seq: int, seat: Seat | None
) -> tuple[Rulebook, State]:
    first = library.rulebook_of((await store.read(campaign, 0, 1))[0])
    for at in range(seq - seq % EVERY, 0, -EVERY):
        if stored := await store.snapshot(campaign, _name(at, seat)):
            addons = [name for name in snapshot.addons_in(stored) if name in library.addons]
            rulebook = library.rulebook(first.game.name, addons)
            state = snapshot.load(rulebook.projector, stored, rulebook.versions)
            heads = [record.head for record in await store.read(campaign, at - 1, 1)]
            if state and heads == [state.head]:
                return rulebook, state
    return first, first.projector.initial


def _name(seq: int, seat: Seat | None) -> str:
    return f"checkpoint:{seq}" + (f":{seat.id}:{seat.role}" if seat else "")
