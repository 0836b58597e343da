"""Reading a campaign from its store: its snapshot if that is sound, then the rest of its log."""

from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import contextmanager

from attrs import frozen

from tablee.events.codec import UnreadableEvent
from tablee.events.record import NO_HEAD, Record, first_break
from tablee.games import Refusal
from tablee.games.library import Library, Position
from tablee.server.store import Store

PAGE = 500
END = 2**62
"""A seq past the end of any log."""


@frozen
class Loaded:
    position: Position
    private: dict[str, bytes]
    snapshot_seq: int


async def pages(store: Store, campaign: str, after: int, until: int) -> AsyncIterator[list[Record]]:
    """The records after one seq and up to another, or up to the end of the log."""
    while after < until and (page := await store.read(campaign, after, min(PAGE, until - after))):
        yield page
        after = page[-1].seq


async def load(store: Store, library: Library, campaign: str) -> Loaded:
    if not await store.listing(campaign):
        raise Refusal("unknown_campaign")
    start = await start_of(store, library, campaign)
    position = await restored(store, campaign, start, await store.snapshot(campaign)) or start
    snapshot_seq = position.state.seq
    async for page in pages(store, campaign, snapshot_seq, END):
        position = checked(position, page)
    return Loaded(position, await store.private(campaign), snapshot_seq)


async def start_of(store: Store, library: Library, campaign: str) -> Position:
    first = await store.read(campaign, 0, 1)
    if not first:
        raise Refusal("unknown_campaign")
    _check_chain(first, 0, NO_HEAD)
    with reporting_damage():
        return library.start(first[0])


async def restored(
    store: Store, campaign: str, start: Position, snapshot: bytes | None
) -> Position | None:
    """The position in a snapshot, if it can be read and is of this very log."""
    found = start.library.restore(start.rulebook.game.name, snapshot or b"")
    last = await store.read(campaign, found.state.seq - 1, 1) if found else []
    return found if found and last and last[0].head == found.state.head else None


def checked(position: Position, records: Sequence[Record]) -> Position:
    """The position after these records, which must continue its hash chain."""
    _check_chain(records, position.state.seq, position.state.head)
    with reporting_damage():
        return position.after(records)


@contextmanager
def reporting_damage() -> Iterator[None]:
    try:
        yield
    except UnreadableEvent as error:
        raise Refusal("campaign_damaged", cause=str(error)) from error


def _check_chain(records: Sequence[Record], seq: int, head: bytes) -> None:
    if broken := first_break(records, seq, head):
        raise Refusal("campaign_damaged", cause=f"event {broken} does not match its hash")
