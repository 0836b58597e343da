"""What is counted over a whole log, kept as a snapshot and brought up to date when asked for."""

from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from typing import Generic, TypeVar

from attrs import frozen

from .. import __version__
from ..events.plain import MALFORMED, from_plain, pack, to_plain, unpack
from ..events.record import Record
from ..projections.state import State
from ..projections.table import TABLE
from .loading import pages
from .store import Store, StoreError

T = TypeVar("T")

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
        kept_seq, value = await self._kept(store, campaign, state.seq)
        async for page in pages(store, campaign, kept_seq, state.seq):
            for record in page:
                self.add(value, record)
        if state.seq - kept_seq >= _WORTH_KEEPING:
            data = pack((state.seq, state.head, to_plain(value)))
            with suppress(StoreError):
                await store.save_snapshot(campaign, _checksum(data) + data, self.name)
        return value

    async def _kept(self, store: Store, campaign: str, at_most: int) -> tuple[int, T]:
        stored = await store.snapshot(campaign, self.name) or b""
        if stored[:32] == _checksum(stored[32:]):
            with suppress(*MALFORMED):
                seq, head, plain = unpack(stored[32:])
                if seq <= at_most and (await store.read(campaign, seq - 1, 1))[0].head == head:
                    return seq, from_plain(plain, self.kind)
        return 0, self.kind()


def _checksum(data: bytes) -> bytes:
    return sha256(__version__.encode() + data).digest()
