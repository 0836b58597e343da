"""The `Store` protocol, its values and its errors. Every store passes the same tests."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol, runtime_checkable

from attrs import Factory, frozen
from twisted.internet.defer import Deferred

from tablee.events.record import Record
from tablee.events.value import value
from tablee.games import Refusal

STATE = "state"
"""The name of the snapshot that a campaign loads from."""
PAGE_BYTES = 256 * 1024
"""The size of bodies at which a page of records ends. The record that passes it is included."""


class StoreError(Exception):
    pass


class StoreInUse(StoreError):
    """Another server has locked the store."""


class Conflict(StoreError):
    """The log does not end where the append starts. Nothing was written."""


class Duplicate(StoreError):
    """The command's id has been answered before. Nothing was written."""

    def __init__(self, seq: int) -> None:
        super().__init__(seq)
        self.seq = seq


class StoreFull(StoreError):
    """The disk is full. Nothing was written, and a later append may succeed."""


class StoreFailed(StoreError):
    """The append may or may not be on disk. The store takes no more until it is opened again."""


class Unreadable(StoreError):
    """The database met a damaged page. Nothing was written, and its other pages may be sound."""


class Damaged(Refusal):
    """What is stored of a campaign is not what was written."""

    def __init__(self, cause: str) -> None:
        super().__init__("campaign_damaged", cause=cause)


@frozen
class Listing:
    campaign: str
    name: str
    game: str
    created: int


@value
class Append:
    """All that one change adds to a store. It is written whole or not at all."""

    campaign: str
    records: Sequence[Record]
    private: Mapping[str, bytes | None] = Factory(dict)
    credentials: Mapping[str, bytes | None] = Factory(dict)
    """By holder, the hash of a new credential, or None to revoke the current one."""
    command: tuple[str, str] | None = None
    """The seat and id of the command that these records answer."""
    listing: Listing | None = None
    """The campaign's entry in the list. Without one, its records are a copy in progress."""
    after: bytes | None = None
    """For a shared store, the head that the log must end on: a failover may have replaced it."""


@frozen
class Holder:
    """Whose credential it is: `name` is a seat's id, or `INVITE_HOLDER`."""

    campaign: str
    name: str


class Store(Protocol):
    """A call that meets damage logs it, and fails with `Damaged`."""

    damaged: dict[str | None, str]
    """By campaign, the first damage that this process met. None is for what all of them share."""

    @property
    def is_stalled(self) -> bool:
        """Whether a write has been under way for far longer than any should take."""

    def append(self, append: Append) -> Deferred[None]:
        """Fires once the append is durable."""

    def read(self, campaign: str, after: int, limit: int) -> Deferred[list[Record]]:
        """The next records, checked against their hashes: at most `limit`, and fewer where they
        are large or the one after them is damaged."""

    def report_damage(self, campaign: str, cause: str) -> Deferred[Refusal]:
        """Log damage that the caller found. Gives the refusal to raise: `Damaged`, or
        `unknown_campaign` if the campaign has been deleted meanwhile."""

    def answer(self, campaign: str, seat: str, command_id: str) -> Deferred[int | None]:
        """The last seq of the command that had this id."""

    def campaigns(self) -> Deferred[list[Listing]]:
        """Every listed campaign, the newest first."""

    def listing(self, campaign: str) -> Deferred[Listing | None]: ...

    def unlist(self, campaign: str) -> Deferred[None]:
        """Put a campaign out of reach for good, in one small write. `discard` removes its data."""

    def unlisted(self) -> Deferred[dict[str, int]]:
        """The last seq of each copy or deletion in progress, or that died with its process."""

    def discard(self, campaign: str) -> Deferred[None]:
        """Remove a campaign's data in short steps, unless it is listed."""

    def holder(self, credential_hash: bytes) -> Deferred[Holder | None]: ...

    def private(self, campaign: str) -> Deferred[dict[str, bytes]]: ...

    def snapshot(self, campaign: str, name: str = STATE) -> Deferred[bytes | None]:
        """A named cache of something computed from the log. None if it cannot be read."""

    def save_snapshot(self, campaign: str, snapshot: bytes, name: str = STATE) -> Deferred[None]:
        """Save a cache, unless the log is gone: a deleted campaign's secrets must not return."""

    def setting(self, name: str, fresh: bytes) -> Deferred[bytes]:
        """The value kept under the name, which is `fresh` the first time."""

    def select(self, query: str, *given: object) -> Deferred[list[Any]]:
        """The rows of a query that both databases understand. Its parameters are written `?`."""

    def write(self, statement: str, *given: object, between_appends_to: str = "") -> Deferred[None]:
        """Run one such statement, durably, and twice if PostgreSQL's reply is lost. If a campaign
        is named, no append to it is under way meanwhile."""

    def close(self) -> Deferred[None]:
        """Fires once every append that was given has been dealt with."""


@frozen
class Tail:
    """The end of a log and its private values, as they were at one instant."""

    seq: int
    head: bytes
    records: list[Record]
    private: dict[str, bytes]


@runtime_checkable
class SharedStore(Store, Protocol):
    """A store that other servers write to as well."""

    def tail(self, campaign: str, after: int, limit: int) -> Deferred[Tail | None]:
        """The end of a log, with at most `limit` records, or fewer if they are large. None if the
        campaign is not listed."""

    def heads(self, campaigns: Sequence[str]) -> Deferred[dict[str, bytes]]:
        """The last head of each of these campaigns, for those that are listed."""

    def broadcast(self, notifications: Sequence[tuple[str, bytes]]) -> Deferred[None]:
        """Send each payload, of 5 kB at most and in order, to the subscribers of its channel."""

    def listen(
        self, hear: Callable[[bytes], None], listening: Callable[[list[str]], None]
    ) -> Deferred[None]:
        """Pass each payload to `hear`. Fires once connected. `listening` is given channels once
        nothing sent on them can be missed: after `subscribe`, and again after an outage."""

    def subscribe(self, channel: str, *, on: bool) -> None: ...
