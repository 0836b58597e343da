"""Removing a campaign's rows in steps, each short enough for other tables to wait for."""

from collections.abc import Awaitable, Callable
from itertools import accumulate
from typing import Any

from . import StoreFull, Unreadable
from .rows import TABLES

MOST_ROWS = 256
_MOST_BYTES = 512 * 1024
_MOST_SKIPPED = 2_000

_BESIDE_THE_LOG = [
    name
    for name, table in TABLES.items()
    if table.is_by_campaign and name not in ("campaigns", "events")
]
ORDER = (*_BESIDE_THE_LOG, "events", "snapshots", "blobs")
"""In the order of deletion. The log goes late, since a deletion that was cut short is found by it,
and a cache or a blob can be saved again for as long as the log is there."""
_IS_UNLISTED = "NOT EXISTS (SELECT 1 FROM campaigns WHERE campaign = ?)"


def next_deletion(
    rows: Callable[..., list[Any]], table: str, campaign: str, most: int, skipped: int
) -> tuple[str, tuple[object, ...]] | None:
    """A statement and its parameters that delete an unlisted campaign's last rows in a table,
    but for the very last `skipped`. None once there is none to delete."""
    key, size = TABLES[table].key[1:] or ("campaign",), TABLES[table].size
    columns, places = ", ".join(key), ", ".join("?" * len(key))
    order = ", ".join(f"{column} DESC" for column in key)
    where = f"FROM {table} WHERE campaign = ? AND {_IS_UNLISTED}"
    query = f"SELECT {size}, {columns} {where} ORDER BY {order} LIMIT ? OFFSET ?"
    if not (found := rows(query, campaign, campaign, most, skipped)):
        return None
    totals = accumulate(row[0] or 0 for row in found)
    last = found[max(0, sum(total <= _MOST_BYTES for total in totals) - 1)]
    statement = f"DELETE {where} AND ({columns}) >= ({places}) AND ({columns}) <= ({places})"
    return statement, (campaign, campaign, *last[1:], *found[0][1:])


async def in_steps(step: Callable[[int, int], Awaitable[bool]]) -> bool:
    """Call `step(most rows, rows to skip)` while it finds work. Returns whether none was skipped.

    Steps get smaller where the disk is full or the store damaged. A row on a damaged page is left.
    """
    most, skipped = MOST_ROWS, 0
    while skipped < _MOST_SKIPPED:
        try:
            if not await step(most, skipped):
                break
            most = min(2 * most, MOST_ROWS)
        except (StoreFull, Unreadable) as error:
            if most == 1 and isinstance(error, StoreFull):
                raise
            skipped += most == 1
            most = max(1, most // 4)
    return not skipped
