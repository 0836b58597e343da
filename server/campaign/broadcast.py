"""Messages that a whole table is sent, packed once for all its connections."""

from collections.abc import Sequence

from tablee.events.record import Record
from tablee.events.serialize import pack, to_plain
from tablee.events.signing import Receipt
from tablee.games.features.pictures import without_attachment
from tablee.projections.table import Seat
from tablee.projections.visibility import ONLOOKER, as_seen_by, sees


def events_message(seat: Seat, records: Sequence[Record], kind: str = "events") -> bytes:
    events = [without_attachment(as_seen_by(seat, record)).to_wire() for record in records]
    return pack({"t": kind, "events": events})


def receipt_message(receipt: Receipt) -> bytes:
    return pack({"t": "receipt", **to_plain(receipt)})


class Commit:
    """The records of one commit. Seats that may see the same records share one packed message."""

    __slots__ = ("_audiences", "_messages", "_records", "after", "for_all", "is_quiet", "last")

    def __init__(self, records: Sequence[Record], *, is_quiet: bool) -> None:
        self.after, self.last = records[0].seq - 1, records[-1].seq
        self.is_quiet = is_quiet
        """True if it changes no player's view, as with talk and free rolls."""
        self._records = records
        self._audiences = [each.audience for each in records if each.audience is not None]
        self._messages: dict[tuple[bool, ...], bytes] = {}
        self.for_all = None if self._audiences else events_message(ONLOOKER, records)

    def message_for(self, seat: Seat) -> bytes:
        seen = tuple([sees(seat, each) for each in self._audiences])
        if (message := self._messages.get(seen)) is None:
            message = self._messages[seen] = events_message(seat, self._records)
        return message
