"""Servers that share a store send each other reports of what is not in the log, such as presence.

The log does not depend on them: the store alone orders events. Each report is sent again at every
pulse, so a lost one only causes a delay.
"""

from contextlib import suppress
from typing import Protocol

from attrs import frozen
from twisted.internet.interfaces import IDelayedCall
from twisted.logger import Logger

from tablee.clients.shared.lock import Lock
from tablee.events.serialize import MALFORMED, from_plain, pack, to_plain, unpack
from tablee.server.campaign.witnesses import WitnessReport
from tablee.server.runtime.reactor import Reactor, cancel, spawn
from tablee.server.store import SharedStore, StoreError

PULSE = 1.0
"""Seconds between two checks of the store, each followed by every campaign's report."""
SILENCE = 3.0
"""Seconds without an answer after which a server, or the store, is taken to be down."""
_PIECE_BYTES = 4900
_SLICE = 20

_log = Logger()


@frozen
class Report:
    """One server's state in one campaign. Its fields' names go over the wire."""

    seq: int
    seats: tuple[str, ...]
    witnesses: WitnessReport
    waiting_since: int | None
    """The seq at which a command of its own began to wait for a turn."""
    is_alone: bool
    """True if it has heard no other server's report. The others then send theirs at once."""
    looking: tuple[str, ...] = ()
    pointers: tuple[tuple[str, bytes], ...] = ()
    """The pings, drags and rulers since its last report, each with its seat. They go once."""


class Member(Protocol):
    """A campaign that is loaded on this server."""

    id: str

    def report(self) -> Report: ...

    def hear(self, node: str, report: Report | None) -> None:
        """Take another server's report, or None if that server has unloaded the campaign."""

    def check_head(self, head: bytes | None) -> None:
        """Catch up if the store's last head, None for a deleted campaign, is not this copy's."""

    def pulse(self) -> None:
        """The store has answered its periodic check."""

    def store_failed(self, error: StoreError) -> None: ...


class Cluster:
    def __init__(self, reactor: Reactor, store: SharedStore, node: str) -> None:
        self.store = store
        self.node = node
        self._reactor = reactor
        self._members: dict[str, Member] = {}
        self._unsent: dict[str, None] = {}
        self._pieces: dict[str, list[bytes]] = {}
        self._sending = Lock()
        self._next_send: IDelayedCall | None = None
        self._next_pulse: IDelayedCall | None = None
        self._slices: list[IDelayedCall] = []
        self._answered_at: float | None = None
        self._stopped = False

    @property
    def healthy(self) -> bool:
        at = self._answered_at
        return at is not None and self._reactor.seconds() - at < SILENCE

    async def start(self) -> None:
        await self.store.listen(self._hear)
        self._answered_at = self._reactor.seconds()
        await self._pulse()

    async def stop(self) -> None:
        self._stopped = True
        for timer in (self._next_pulse, self._next_send, *self._slices):
            cancel(timer)
        await self._send()

    def enter(self, member: Member) -> None:
        self._members[member.id] = member
        self.tell(member.id)

    def leave(self, member: Member) -> None:
        if self._members.get(member.id) is member:
            del self._members[member.id]
            self.tell(member.id)

    def tell(self, campaign: str) -> None:
        """Queue a campaign's report. Those of one turn of the reactor are sent together."""
        if not self._unsent and not self._stopped:
            self._next_send = self._reactor.callLater(0, lambda: spawn(self._send()))
        self._unsent[campaign] = None

    async def _pulse(self) -> None:
        members = list(self._members.values())
        try:
            heads = await self.store.heads([each.id for each in members])
        except StoreError as error:
            if self._answered_at is not None and not self._stopped:
                _log.warn("The store cannot be reached: {error}", error=str(error))
            self._answered_at = None
            for member in members:
                member.store_failed(error)
        else:
            if self._answered_at is None:
                _log.warn("The store can be reached again")
            self._answered_at = self._reactor.seconds()
            for member in members:
                member.check_head(heads.get(member.id))
            self._spread_pulse(members)
        finally:
            if not self._stopped:
                self._next_pulse = self._reactor.callLater(PULSE, lambda: spawn(self._pulse()))

    def _spread_pulse(self, members: list[Member]) -> None:
        """Pulse a few campaigns at a time, over half a period, so that commands are not held up."""
        self._slices = [each for each in self._slices if each.active()]
        for at in () if self._stopped else range(_SLICE, len(members), _SLICE):
            delay, part = PULSE / 2 * at / len(members), members[at : at + _SLICE]
            self._slices.append(self._reactor.callLater(delay, self._pulse_tables, part))
        self._pulse_tables(members[:_SLICE])

    def _pulse_tables(self, members: list[Member]) -> None:
        for member in members:
            if self._members.get(member.id) is member:
                member.pulse()
                self.tell(member.id)

    async def _send(self) -> None:
        async with self._sending:
            unsent, self._unsent = self._unsent, {}
            if not unsent:
                return
            members = {id_: self._members.get(id_) for id_ in unsent}
            data = pack({id_: each and to_plain(each.report()) for id_, each in members.items()})
            pieces = [data[at : at + _PIECE_BYTES] for at in range(0, len(data), _PIECE_BYTES)]
            notifications = [
                pack((self.node, at, len(pieces), each)) for at, each in enumerate(pieces)
            ]
            with suppress(StoreError):
                await self.store.broadcast(notifications)

    def _hear(self, notification: bytes) -> None:
        try:
            node, reports = self._read(notification)
        except MALFORMED:
            # It may come from another release. Events are still found at each pulse.
            return
        for id_, report in reports.items():
            if member := self._members.get(id_):
                member.hear(node, report)

    def _read(self, notification: bytes) -> tuple[str, dict[str, Report | None]]:
        """The sender and, once their last piece is in, its reports on our campaigns."""
        node, at, count, piece = unpack(notification)
        if node == self.node:
            return node, {}
        earlier = self._pieces.pop(node, [])
        pieces = [*earlier, piece] if at else [piece]
        if len(pieces) < count:
            self._pieces[node] = pieces
            return node, {}
        reports = unpack(b"".join(pieces))
        wanted = (id_ for id_ in reports if id_ in self._members)
        return node, {id_: reports[id_] and from_plain(reports[id_], Report) for id_ in wanted}
