"""The table `subscriptions`: where a campaign is sent, for whom, and how far each has got."""

from contextlib import suppress
from typing import Any

from attrs import Factory, define, field, frozen

from tablee.events.serialize import MALFORMED, from_plain, pack, to_plain, unpack
from tablee.server.store import Store, due

from .quiet_hours import QuietHours

_PUT = """
    INSERT INTO subscriptions SELECT campaign, ?, ?, ?, NULL FROM campaigns WHERE campaign = ?
    ON CONFLICT (campaign, id) DO UPDATE SET destination = excluded.destination
"""
_NOTE = """
    INSERT INTO subscriptions SELECT campaign, ?, ?, ?, ? FROM campaigns WHERE campaign = ?
    ON CONFLICT (campaign, id) DO UPDATE
    SET progress = excluded.progress, failing_since = excluded.failing_since
"""
_SAVE = """
    UPDATE subscriptions SET progress = ?, failing_since = ? WHERE campaign = ? AND id = ?
    AND EXISTS (SELECT 1 FROM due WHERE campaign = ? AND node = ?)
"""
_COLUMNS = "SELECT campaign, id, destination, progress, failing_since FROM subscriptions"
_DROPPED = "dropped."
_WEEK = 7 * 86_400_000


@frozen
class Destination:
    """What its owner chose. Only routes write it."""

    kind: str
    """`webhook`, `discord`, `push`, `mention` for a seat's Discord id, or `dropped.` and a kind."""
    seat: str
    address: str = field(repr=False)
    since: int
    """The end of the log when it was given. Nothing older is sent."""
    created: int
    language: str = ""
    secret: bytes = field(default=b"", repr=False)
    """A webhook's signing key, or a browser's `auth`."""
    public_key: bytes = b""
    origin: str = ""
    """The address of the page that subscribed, which push services want as a contact."""
    quiet: QuietHours | None = None


@define
class Progress:
    """What has been sent. Only the server that holds the campaign's lease writes it."""

    cursor: int = 0
    pieces: int = 0
    """Of the next event's line, if it takes several of Discord's messages."""
    not_before: int = 0
    tries: int = 0
    cause: str = ""
    """Why the last try failed: a word, or an HTTP status."""
    is_dead: bool = False
    told: dict[str, list[str]] = Factory(dict)
    """By seat, the waits under way that she knows of."""
    paced: dict[str, int] = Factory(dict)
    """By kind of notice, the time until which those already sent count against the next."""
    unread: dict[str, int] = Factory(dict)
    """By the seq of a message that is yet to be told, that of its latest words."""
    thread: str = ""
    """The Discord thread that was opened for it, in a forum."""


@define
class Subscription:
    campaign: str
    id: str
    destination: Destination
    progress: Progress = Factory(Progress)
    failing_since: int | None = None


async def of(store: Store, campaign: str) -> list[Subscription]:
    """A campaign's subscriptions, the oldest first."""
    found = _read(await store.select(f"{_COLUMNS} WHERE campaign = ?", campaign))
    return sorted(found, key=lambda each: each.destination.created)


async def failing(store: Store) -> list[dict[str, Any]]:
    """For the host: every destination whose last try failed, the oldest first, with no address."""
    return await _problems(store, "NOT LIKE", 0)


async def dropped(store: Store, now: int) -> list[dict[str, Any]]:
    """The same for those that died in the last week: the latest of each kind in each campaign."""
    return await _problems(store, "LIKE", now - _WEEK)


async def _problems(store: Store, like: str, after: int) -> list[dict[str, Any]]:
    query = f"{_COLUMNS} WHERE failing_since > ? AND id {like} ? ORDER BY failing_since"
    return [
        {
            "what": f"sending.{each.destination.kind}",
            "campaign": each.campaign,
            "since": each.failing_since,
            "detail": each.progress.cause,
        }
        for each in _read(await store.select(query, after, f"{_DROPPED}%"))
    ]


async def note_dropped(store: Store, one: Subscription, now: int) -> None:
    """Leave a row for `dropped` to find. It has no address, and nothing is sent to it."""
    kind = _DROPPED + one.destination.kind
    left = Destination(kind, one.destination.seat, "", 0, now), Progress(cause=one.progress.cause)
    await store.write(_NOTE, kind, *map(_packed, left), now, one.campaign)


async def put(store: Store, campaign: str, id_: str, destination: Destination) -> None:
    """Add a subscription, or change the destination of one and keep its progress."""
    await store.write(_PUT, id_, _packed(destination), _packed(Progress()), campaign)
    await due.follow(store, campaign)


async def save(store: Store, one: Subscription, node: str) -> None:
    """Keep its progress, unless another server has taken the campaign."""
    given = _packed(one.progress), one.failing_since, one.campaign, one.id, one.campaign, node
    await store.write(_SAVE, *given)


async def remove(store: Store, one: Subscription) -> None:
    """Delete it, unless its owner has given it again since it was read."""
    statement = "DELETE FROM subscriptions WHERE campaign = ? AND id = ? AND destination = ?"
    await store.write(statement, one.campaign, one.id, _packed(one.destination))


def _packed(value: object) -> bytes:
    return pack(to_plain(value))


def _read(rows: list[Any]) -> list[Subscription]:
    found = []
    for campaign, id_, destination, progress, failing_since in rows:
        # A damaged row must not stop the others.
        with suppress(*MALFORMED):
            parts = (
                from_plain(unpack(destination), Destination),
                from_plain(unpack(progress), Progress),
            )
            found.append(Subscription(campaign, id_, *parts, failing_since))
    return found
