"""A campaign's last few records, which spare the store a read for a client that was just away."""

from collections.abc import Sequence

from tablee.events.record import Record

_MOST_RECORDS = 8
_LARGEST_COMMIT = 4096


class RecentRecords:
    """They always end where the campaign's state does, and have no gap."""

    def __init__(self) -> None:
        self._records: Sequence[Record] = ()

    def add(self, records: Sequence[Record], size: int) -> None:
        kept = (*self._records, *records) if size <= _LARGEST_COMMIT else ()
        self._records = kept[-_MOST_RECORDS:]

    def after(self, seq: int) -> Sequence[Record]:
        """All the records after this seq, or none if some of them are not kept."""
        records = self._records
        start = seq + 1 - records[0].seq if records else -1
        return records[start:] if start >= 0 else ()
