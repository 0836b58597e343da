"""How much each campaign has stored, counted as its quota counts it."""

from contextlib import suppress

from attrs import evolve, frozen

from tablee.server.campaign.quota import RECORD_BYTES
from tablee.server.store import Store, Unreadable, blobs

_PAGE = 2_000
_NEXT = f"""
    SELECT count(*), sum(length(body)), max(at) FROM events
    WHERE campaign = ? AND seq > ? AND seq <= ? + {_PAGE}
"""


@frozen
class Size:
    events: int = 0
    bytes: int = 0
    played: int = 0
    """The time of its last event."""


class Sizes:
    """Reads each event's length once, in pages that other tables' look-ups can come between."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._known: dict[tuple[str, int], Size] = {}

    async def of(self, campaign: str, created: int) -> Size:
        # With its date, since an import may take the id of a deleted campaign.
        key = campaign, created
        size, count = self._known.get(key, Size()), _PAGE
        with suppress(Unreadable):
            while count == _PAGE:
                given = campaign, size.events, size.events
                ((count, bodies, at),) = await self._store.select(_NEXT, *given)
                more = count * RECORD_BYTES + (bodies or 0)
                size = Size(size.events + count, size.bytes + more, at or size.played)
        self._known[key] = size
        with suppress(Unreadable):
            maps = sum((await blobs.sizes(self._store, campaign)).values())
            size = evolve(size, bytes=size.bytes + maps)
        return size
