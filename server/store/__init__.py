"""What the host asks of a store. Every store passes the same tests."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from attrs import Factory, frozen
from twisted.internet.defer import Deferred

from ...events.record import Record

STATE = "state"
"""The name of the snapshot that a campaign loads from."""


class StoreError(Exception):
    pass


class Conflict(StoreError):
    """The log does not end where the append starts. Nothing was written."""


class Duplicate(StoreError):
    """The command's id has been answered before. Nothing was written."""

    def __init__(self, seq: int) -> None:
        super().__init__(seq)
        self.seq = seq


class StoreFull(StoreError):
    """Nothing was written, and a later append may succeed."""


class StoreFailed(StoreError):
    """The append may or may not be on disk. The store takes no more until it is opened again."""


@frozen
class Listing:
    campaign: str
    name: str
    game: str
    created: int


@frozen
class Append:
    """Written whole or not at all."""

    campaign: str
    records: Sequence[Record]
    private: Mapping[str, bytes | None] = Factory(dict)
    credentials: Mapping[str, bytes | None] = Factory(dict)
    """By holder, the hash that replaces her last one; None revokes it."""
    command: tuple[str, str] | None = None
    """The seat and id of the command that these records answer."""
    listing: Listing | None = None
    """Makes the campaign exist. Until then its records are a copy in progress."""


@frozen
class Holder:
    campaign: str
    name: str


class Store(Protocol):
    def append(self, append: Append) -> Deferred[None]:
        """Fires once the append is durable."""

    def read(self, campaign: str, after: int, limit: int) -> Deferred[list[Record]]:
        """The next records, in order: at most `limit`, and fewer where they are large."""

    def answer(self, campaign: str, seat: str, command_id: str) -> Deferred[int | None]:
        """The last seq of the command that had this id."""

    def campaigns(self) -> Deferred[list[Listing]]:
        """The newest first."""

    def listing(self, campaign: str) -> Deferred[Listing | None]: ...

    def delete(self, campaign: str) -> Deferred[None]:
        """Removes all that is kept of it, listed or not."""

    def holder(self, credential_hash: bytes) -> Deferred[Holder | None]: ...

    def private(self, campaign: str) -> Deferred[dict[str, bytes]]: ...

    def snapshot(self, campaign: str, name: str = STATE) -> Deferred[bytes | None]:
        """Anything worked out from the log, which can be worked out again."""

    def save_snapshot(
        self, campaign: str, snapshot: bytes, name: str = STATE
    ) -> Deferred[None]: ...

    def setting(self, name: str, fresh: bytes) -> Deferred[bytes]:
        """The value kept under the name, which is `fresh` the first time."""

    def close(self) -> Deferred[None]:
        """Fires once every append that was given has been dealt with."""
