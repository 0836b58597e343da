"""Read models in the store: each is saved with the seq that it reached, and goes on from there."""

from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from typing import Any, Generic, TypeVar

from attrs import Factory, define
from msgspec import DecodeError, Raw
from msgspec.msgpack import decode, encode

from tablee import __version__
from tablee.events.record import NO_HEAD, Record
from tablee.events.serialize import MALFORMED
from tablee.games import ReadModel
from tablee.games.contract.read_model import add_all
from tablee.games.engine.rulebook import Rulebook
from tablee.games.library import Position
from tablee.games.reports.disputes.dice_counts import DICE_COUNTS
from tablee.games.reports.disputes.roll_index import ROLL_INDEX
from tablee.games.reports.replay.outline import OUTLINE
from tablee.projections.table import Seat
from tablee.server.store import Store, StoreError

from .checkpoints import position_at
from .loading import logged, pages

T = TypeVar("T")

MARGIN = 50
"""A read model is saved this many events short of the log's end. A request may hold a state that
is a moment old, and cannot use a value that has gone past it."""
_WORTH_SAVING = 200
"""Fewer new events than this are quicker to fold again than to save."""
_WORTH_KEEPING = 2_000
"""A value in memory that is further behind than this is quicker to load again."""


def read_models_of(rulebook: Rulebook) -> list[ReadModel[Any]]:
    """Those of the reports, and those that the table's features, game and add-ons register."""
    return [OUTLINE, ROLL_INDEX, DICE_COUNTS, *rulebook.read_models.values()]


@define
class StoredLog:
    """A campaign's log in the store, up to `end`: the `LogSource` of a server's reports."""

    store: Store
    campaign: str
    end: Position
    kept: dict[str, "ReadModelCursor[Any]"] = Factory(dict)
    """The read models that `latest` holds in memory, by name."""

    async def read(self, after: int, limit: int) -> list[Record]:
        limit = min(limit, self.end.state.seq - after)
        return await logged(self.store, self.campaign, after, limit) if limit > 0 else []

    async def position_at(self, seq: int, seat: Seat | None = None) -> Position:
        return await position_at(self.store, self.end.library, self.campaign, seq, seat)

    async def value_of(self, model: ReadModel[T]) -> T:
        store, campaign, head = self.store, self.campaign, self.end.state.seq
        cursor = await saved_cursor(model, store, campaign, head)
        if head - MARGIN - cursor.seq >= _WORTH_SAVING:
            async for page in pages(store, campaign, cursor.seq, head - MARGIN):
                await cursor.take(store, campaign, page)
            await cursor.save(store, campaign)
        async for page in pages(store, campaign, cursor.seq, head):
            await cursor.take(store, campaign, page)
        return cursor.value

    async def latest(self, model: ReadModel[T]) -> T:
        """As `value_of`, at a cost that does not grow with the value, which stays in memory.

        The campaign's requests share it, so it can go past `end` whenever the caller awaits.
        """
        state = self.end.state
        cursor: ReadModelCursor[T] | None = self.kept.get(model.name)
        if cursor is None or state.seq - cursor.seq > _WORTH_KEEPING:
            cursor = ReadModelCursor(model, await self.value_of(model), state.seq, state.head)
            self.kept[model.name] = cursor
        async for page in pages(self.store, self.campaign, cursor.seq, state.seq):
            if new := [each for each in page if each.seq > cursor.seq]:
                await cursor.take(self.store, self.campaign, new)
        return cursor.value


@define
class ReadModelCursor(Generic[T]):
    """The value of a read model for the first `seq` events of a log."""

    model: ReadModel[T]
    value: T
    seq: int = 0
    head: bytes = NO_HEAD
    saved: int = 0

    async def take(self, store: Store, campaign: str, records: Sequence[Record]) -> None:
        add_all(self.model, self.value, records)
        self.seq, self.head = records[-1].seq, records[-1].head

    async def save(self, store: Store, campaign: str) -> None:
        if self.seq - self.saved >= _WORTH_SAVING:
            self.saved, data = self.seq, encode((self.seq, self.head, self.value))
            with suppress(StoreError):
                await store.save_snapshot(
                    campaign, _checksum(self.model, data) + data, name_of(self.model)
                )


async def saved_cursor(
    model: ReadModel[T], store: Store, campaign: str, at_most: int
) -> ReadModelCursor[T]:
    """Where the saved value stands, if it is sound and not past `at_most`; else at the start."""
    stored = await store.snapshot(campaign, name_of(model)) or b""
    if is_sound(model, stored):
        with suppress(DecodeError, *MALFORMED):
            seq, head, packed = decode(stored[32:], type=tuple[int, bytes, Raw])
            if seq <= at_most and (await store.read(campaign, seq - 1, 1))[0].head == head:
                return ReadModelCursor(model, decode(packed, type=model.kind), seq, head, seq)
    return ReadModelCursor(model, model.kind())


def is_sound(model: ReadModel[Any], stored: bytes) -> bool:
    """Whether a saved value is whole, and was made by this release and this version."""
    return stored[:32] == _checksum(model, stored[32:])


def name_of(model: ReadModel[Any]) -> str:
    return f"model:{model.name}"


def _checksum(model: ReadModel[Any], data: bytes) -> bytes:
    return sha256(f"{__version__} {model.version} ".encode() + data).digest()
