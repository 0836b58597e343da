"""A campaign's past: its evenings, their frames, a recap, and the chronicle as a file.

`through` is a seat's id, for the GM to see as that seat without learning its secrets, or "table"
for what everyone sees.
"""

import json
from collections.abc import AsyncIterator
from datetime import UTC, datetime
from typing import Any, BinaryIO, Literal

from attrs import frozen

from tablee.clients.shared.wire import Event, event_of
from tablee.events.record import Record
from tablee.events.serialize import from_plain, unpack

from .api import receive, route
from .campaigns import Seat, api_of


@frozen
class Evening:
    number: int
    first: int
    last: int
    started: datetime
    ended: datetime
    title: str = ""
    summary: str = ""


@frozen
class Bookmark:
    id: int
    """What `remove_bookmark` takes as its `seq`."""
    seq: int
    name: str
    by: str


@frozen
class Frame:
    """One command's events, and the whole view as they left it."""

    events: tuple[Event, ...]
    view: dict[str, Any]


async def list_evenings(seat: Seat) -> list[Evening]:
    evenings = json.loads(await _get(seat, "evenings"))["evenings"]
    return [
        Evening(
            *(e["number"], e["first"], e["last"], time_of(e["started"]), time_of(e["ended"])),
            *(e.get("title", ""), e.get("summary", "")),
        )
        for e in evenings
    ]


async def list_bookmarks(seat: Seat) -> list[Bookmark]:
    return from_plain(json.loads(await _get(seat, "evenings"))["bookmarks"], list[Bookmark])


async def replay_frames(
    seat: Seat, evening: Evening | None = None, *, through: str | None = None
) -> AsyncIterator[Frame]:
    """The frames of one evening, or of the whole campaign as it stands now."""
    after, until = (evening.first - 1, evening.last) if evening else (0, None)
    view: dict[str, Any] = {}
    while until is None or after < until:
        page = unpack(await _get(seat, "replay", through, after=after, until=until))
        until = min(until or page["head"], page["head"])
        for frame in page["frames"]:
            view = view | frame["sections"]
            after = frame["events"][-1]["seq"]
            records = map(Record.from_wire, frame["events"])
            yield Frame(tuple(event_of(record, None) for record in records), view)


async def view_at(seat: Seat, seq: int, *, through: str | None = None) -> dict[str, Any]:
    """The view, without offers, once the command that holds this event was done."""
    sections: dict[str, Any] = unpack(await _get(seat, "view", through, at=seq))
    return sections


async def recap(seat: Seat, after: int | None = None, *, language: str = "en") -> dict[str, Any]:
    """What the seat missed since event `after`, or since the last thing that it did."""
    return await api_of(seat).json("GET", route("recap", after=after, lang=language))


async def export_chronicle(
    seat: Seat,
    file: BinaryIO,
    format: Literal["md", "html"] = "md",
    *,
    evening: Evening | None = None,
    through: str | None = None,
    language: str = "en",
) -> None:
    number = evening.number if evening else None
    path = route("chronicle", format=format, evening=number, lang=language, **{"as": through})
    await receive(await api_of(seat).send("GET", path), file.write)


def time_of(milliseconds: int) -> datetime:
    return datetime.fromtimestamp(milliseconds / 1000, UTC)


async def _get(seat: Seat, path: str, through: str | None = None, **query: Any) -> bytes:
    return await api_of(seat).get(route(path, **query, **{"as": through}))
