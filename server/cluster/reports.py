"""What one server tells others of a campaign, and how that is cut into notifications."""

from collections.abc import Mapping

from attrs import frozen

from tablee.events.serialize import from_plain, pack, to_plain, unpack
from tablee.server.campaign.witnesses import WitnessReport

_PIECE_BYTES = 4900


@frozen
class Report:
    """One server's state in one campaign. Its fields' names go over the wire."""

    seq: int
    seats: tuple[str, ...]
    witnesses: WitnessReport
    waiting_since: int | None
    """The seq at which a command of its own began to wait for a turn."""
    looking: tuple[str, ...] = ()
    pointers: tuple[tuple[str, bytes], ...] = ()
    """The pings, drags and rulers since its last report, each with its seat. They go once."""


Reports = Mapping[str, Report | None]
"""By campaign. None says that the sender does not hold it."""


class Notifications:
    def __init__(self, node: str) -> None:
        self._node = node
        self._pieces: dict[str, list[bytes]] = {}

    def write(self, reports: Reports, *, wants_replies: bool) -> list[bytes]:
        data = pack((wants_replies, {id_: one and to_plain(one) for id_, one in reports.items()}))
        pieces = [data[at : at + _PIECE_BYTES] for at in range(0, len(data), _PIECE_BYTES)]
        return [pack((self._node, at, len(pieces), each)) for at, each in enumerate(pieces)]

    def read(self, notification: bytes) -> tuple[str, bool, Reports]:
        """The sender and, once the last piece is in, whether it wants replies, and its reports."""
        node, at, count, piece = unpack(notification)
        if node == self._node:
            return node, False, {}
        earlier = self._pieces.pop(node, [])
        pieces = [*earlier, piece] if at else [piece]
        if len(pieces) < count:
            self._pieces[node] = pieces
            return node, False, {}
        wants_replies, plain = unpack(b"".join(pieces))
        return node, wants_replies, {id_: r and from_plain(r, Report) for id_, r in plain.items()}
