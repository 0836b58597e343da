"""What the two schemas have in common: the same tables, with the same columns."""

from collections.abc import Iterable, Sequence
from math import inf
from typing import Any, Protocol

from tablee.events.record import Record, body_digest

CAMPAIGN_TABLES = ("campaigns", "events", "commands", "credentials", "private", "snapshots")
"""The listing comes first: it is what guards the events against deletion."""
TABLES = (*CAMPAIGN_TABLES, "settings")

# It steps from log to log along the index, and so reads no log through.
UNLISTED = """
    WITH RECURSIVE logs (id) AS (
        SELECT min(campaign) FROM events UNION ALL
        SELECT (SELECT min(campaign) FROM events WHERE campaign > id) FROM logs WHERE id IS NOT NULL
    ) SELECT id, (SELECT max(seq) FROM events WHERE campaign = id) FROM logs
    WHERE id IS NOT NULL AND NOT EXISTS (SELECT 1 FROM campaigns WHERE campaign = id)
"""

Row = Sequence[Any]


class Source(Protocol):
    """A whole store as it was at one instant. Its calls block."""

    def rows(self, table: str) -> Iterable[Row]:
        """Each campaign's events come in order."""


class Target(Protocol):
    """A store with no campaign, which gets all of the rows or none. Its calls block."""

    def insert(self, table: str, rows: Iterable[Row]) -> None: ...


def select_all(table: str) -> str:
    return f"SELECT * FROM {table}" + (" ORDER BY campaign, seq" if table == "events" else "")


def names_of(record: Record) -> str | None:
    return None if record.audience is None else " ".join(record.audience)


def records_of(rows: Iterable[Row], most_bytes: float = inf) -> list[Record]:
    """From `seq` to `audience`, as in the table. It stops after the body that passes the size."""
    records = []
    for seq, at, mark, head, salt, body, names in rows:
        audience = None if names is None else tuple(names.split())
        records.append(Record(seq, at, mark, body_digest(salt, body), head, salt, body, audience))
        if (most_bytes := most_bytes - len(body)) < 0:
            break
    return records
