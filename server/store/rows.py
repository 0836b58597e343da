"""What the two schemas have in common: the same tables, with the same columns."""

from collections.abc import Iterable, Sequence
from typing import Any, Protocol

from attrs import frozen

from tablee.events.record import Record


@frozen
class Table:
    """What backups, moves, checks and deletions need to know of a table of the schemas."""

    key: tuple[str, ...]
    """One that starts with `campaign` belongs to that campaign, and is deleted with it."""
    types: tuple[Any, ...]
    contents: str
    """What it holds, in the words of a report of damage."""
    size: str = "0"
    """SQL for about how many bytes a row holds, if that can be many."""
    as_bytes: int | None = None
    """The column that people fill. It may hold NUL, so PostgreSQL keeps it as bytes."""
    since: int = 1
    """The format that added it. A store in an older one reads as if the table were empty."""
    is_backed_up: bool = True
    """If not, a restore starts with it empty. A move keeps it all the same."""

    @property
    def is_by_campaign(self) -> bool:
        return self.key[0] == "campaign"


TABLES = {
    "campaigns": Table(("campaign",), (str, str, str, int), "the list of campaigns", as_bytes=1),
    "events": Table(
        ("campaign", "seq"),
        (str, int, int, bytes, bytes, bytes, bytes, str | None),
        "its events",
        "length(body)",
    ),
    "commands": Table(
        ("campaign", "seat", "id"), (str, str, str, int), "the ids of its commands", as_bytes=2
    ),
    "credentials": Table(("campaign", "holder"), (str, str, bytes), "the list of links"),
    "private": Table(
        ("campaign", "name"), (str, str, bytes), "the secrets of its dice", "length(value)"
    ),
    "snapshots": Table(("campaign", "name"), (str, str, bytes), "its caches", "length(snapshot)"),
    "settings": Table(("name",), (str, bytes), "the server's keys"),
    "subscriptions": Table(
        ("campaign", "id"),
        (str, str, bytes, bytes, int | None),
        "the list of its subscriptions",
        since=2,
        is_backed_up=False,
    ),
    "due": Table(("campaign",), (str, int | None, str | None), "the list of due times", since=2),
    "search_pages": Table(
        ("campaign", "page"),
        (str, int, bytes, int, bytes, bytes),
        "its search index",
        "length(documents)",
        since=2,
        is_backed_up=False,
    ),
    "search_terms": Table(
        ("campaign", "segment", "term", "scope"),
        (str, int, bytes, str, int),
        "its search index",
        since=2,
        is_backed_up=False,
    ),
    "codes": Table(
        ("campaign", "seat"),
        (str, str, bytes, str, int, bytes | None),
        "its one-time codes",
        since=2,
        is_backed_up=False,
    ),
    "blobs": Table(
        ("campaign", "name", "part"),
        (str, str, int, bytes),
        "the pictures of its maps",
        "length(data)",
        since=2,
    ),
    "gms": Table(("gm",), (str, bytes, int, int, int, bytes | None), "the GM links", since=2),
    "owners": Table(("campaign",), (str, str, int, int, int), "the list of owners", since=2),
}
OF_THE_SERVER = [name for name, table in TABLES.items() if not table.is_by_campaign]
"""The tables that a store with no campaign may have filled. A copy into it replaces them."""

# The last seq of each unlisted log. It steps from log to log along the index, and scans none.
# One that still has links has lost its place in the list to damage, and must not be swept away.
UNLISTED = """
    WITH RECURSIVE logs (id) AS (
        SELECT min(campaign) FROM events UNION ALL
        SELECT (SELECT min(campaign) FROM events WHERE campaign > id) FROM logs WHERE id IS NOT NULL
    ) SELECT id, (SELECT max(seq) FROM events WHERE campaign = id) FROM logs
    WHERE id IS NOT NULL AND NOT EXISTS (SELECT 1 FROM campaigns WHERE campaign = id)
    AND NOT EXISTS (SELECT 1 FROM credentials WHERE campaign = id)
"""

Row = Sequence[Any]


class Source(Protocol):
    """A whole store as it was at one instant. Its calls block."""

    version: int
    """The store's format."""
    row_id: str
    """The column that says where a row lies, and finds it with no index."""
    faults: Sequence[str]
    """What was seen to be wrong with the store's files on opening them."""

    def rows(
        self, table: str, clauses: str = "", *given: object, columns: str = "*", scan: bool = False
    ) -> Iterable[Row]:
        """A query, whose parameters are written `?`. With `scan`, it uses no index.

        Raises `Unreadable` on meeting damage, after which other queries still work.
        """

    def own_check(self) -> list[str]:
        """What the database finds wrong with its pages and indexes."""


class Target(Protocol):
    """An empty store to copy into. It keeps all of the rows or none. Its calls block."""

    def insert(self, table: str, rows: Iterable[Row]) -> None: ...


def is_well_formed(table: str, row: Row) -> bool:
    """Whether either store would take the row. Damage can give a column any type."""
    if not all(map(isinstance, row, TABLES[table].types)):
        return False
    free = TABLES[table].as_bytes
    return not [
        at for at, each in enumerate(row) if type(each) is str and "\0" in each and at != free
    ]


def as_text(kept: str | bytes) -> str:
    """The value of a table's `as_bytes` column, from either store."""
    return kept.decode(errors="replace") if isinstance(kept, bytes) else kept


def names_of(record: Record) -> str | None:
    return None if record.audience is None else " ".join(record.audience)


def row_of(campaign: str, one: Record) -> Row:
    return campaign, one.seq, one.at, one.mark, one.head, one.salt, one.body, names_of(one)
