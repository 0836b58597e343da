"""What is counted over a whole log, kept as a snapshot and brought up to date from there."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from hashlib import sha256
from typing import Generic, TypeVar

from attrs import define, frozen
from msgspec import DecodeError, Raw
from msgspec.msgpack import decode, encode

from tablee import __version__
from tablee.events.record import NO_HEAD, Record
from tablee.events.serialize import MALFORMED
from tablee.projections.state import State
from tablee.projections.table import TABLE
from tablee.server.store import Store, StoreError

from .loading import pages

T = TypeVar("T")

MARGIN = 50
"""A count is kept this far short of the log's end. One that has gone past the state of a request
is of no use to it, and that state may be a moment old."""
_WORTH_KEEPING = 200
"""Fewer new events than this are quicker to count again than to save."""


@frozen
class Tally(Generic[T]):
    """`kind()` is the count of an empty log, and `add` changes one in place."""

    name: str
    kind: type[T]
    add: Callable[[T, Record], None]

    async def of(self, store: Store, state: State) -> T:
        campaign = state[TABLE].campaign
        count = await self.kept(store, campaign, state.seq)
        if state.seq - MARGIN - count.seq >= _WORTH_KEEPING:
            async for page in pages(store, campaign, count.seq, state.seq - MARGIN):
                await count.take(store, campaign, page)
            await count.save(store, campaign)
        async for page in pages(store, campaign, count.seq, state.seq):
            await count.take(store, campaign, page)
        return count.value

    def blank(self) -> "Count[T]":
        return Count(self, self.kind())

    async def kept(self, store: Store, campaign: str, at_most: int) -> "Count[T]":
        stored = await store.snapshot(campaign, self.name) or b""
        if stored[:32] == _checksum(stored[32:]):
            with suppress(DecodeError, *MALFORMED):
                seq, head, packed = decode(stored[32:], type=tuple[int, bytes, Raw])
                if seq <= at_most and (await store.read(campaign, seq - 1, 1))[0].head == head:
                    return Count(self, decode(packed, type=self.kind), seq, head, seq)
        return self.blank()


@define
class Count(Generic[T]):
    """A tally of the first `seq` events of a log."""

    tally: Tally[T]
    value: T
    seq: int = 0
    head: bytes = NO_HEAD
    saved: int = 0

    async def take(self, store: Store, campaign: str, records: Sequence[Record]) -> None:
        for record in records:
            self.tally.add(self.value, record)
        self.seq, self.head = records[-1].seq, records[-1].head

    async def save(self, store: Store, campaign: str) -> None:
        if self.seq - self.saved >= _WORTH_KEEPING:
            self.saved = self.seq
            data = encode((self.seq, self.head, self.value))
            with suppress(StoreError):
                await store.save_snapshot(campaign, _checksum(data) + data, self.tally.name)


def _checksum(data: bytes) -> bytes:
    return sha256(__version__.encode() + data).digest()
