"""Bringing a campaign back from its store: the snapshot if it holds, then the log, checked."""

from collections.abc import AsyncIterator

from attrs import frozen

from tablee.events.codec import UnreadableEvent
from tablee.events.record import NO_HEAD, Record, first_break
from tablee.games import Refusal
from tablee.games.engine.rulebook import Rulebook
from tablee.games.library import Library
from tablee.projections import snapshot
from tablee.projections.state import State
from tablee.server.store import Store

PAGE = 500


@frozen
class Loaded:
    rulebook: Rulebook
    state: State
    private: dict[str, bytes]
    snapshot_seq: int


async def pages(store: Store, campaign: str, after: int, until: int) -> AsyncIterator[list[Record]]:
    """Stops short of `until` only where the log does."""
    while after < until and (page := await store.read(campaign, after, min(PAGE, until - after))):
        yield page
        after = page[-1].seq


async def load(store: Store, library: Library, campaign: str) -> Loaded:
    first = await store.listing(campaign) and await store.read(campaign, 0, 1)
    if not first:
        raise Refusal("unknown_campaign")
    check_chain(first, 0, NO_HEAD)
    rulebook = library.rulebook_of(first[0])
    cached = await _from_snapshot(store, library, rulebook.game.name, campaign)
    rulebook, state = cached or (rulebook, rulebook.projector.initial)
    snapshot_seq = state.seq
    async for page in pages(store, campaign, state.seq, 2**62):
        check_chain(page, state.seq, state.head)
        try:
            rulebook, state = library.replay(rulebook, state, page)
        except UnreadableEvent as error:
            raise Refusal("campaign_damaged", cause=str(error)) from error
    return Loaded(rulebook, state, await store.private(campaign), snapshot_seq)


def check_chain(records: list[Record], seq: int, head: bytes) -> None:
    if broken := first_break(records, seq, head):
        raise Refusal("campaign_damaged", cause=f"event {broken} does not match its hash")


async def _from_snapshot(
    store: Store, library: Library, game: str, campaign: str
) -> tuple[Rulebook, State] | None:
    stored = await store.snapshot(campaign) or b""
    addons = [name for name in snapshot.addons_in(stored) if name in library.addons]
    rulebook = library.rulebook(game, addons)
    state = snapshot.load(rulebook.projector, stored, rulebook.versions)
    if state is None:
        return None
    last = await store.read(campaign, state.seq - 1, 1)
    return (rulebook, state) if last and last[0].head == state.head else None
