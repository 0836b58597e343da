"""The servers that share a store tell each other, campaign by campaign, what is not in the log.

Nothing that is said here is needed for the log to be right: the store alone orders events. A note
that is lost is made up for within a pulse, and no server ever waits long for another.
"""

from contextlib import suppress
from typing import Protocol

from attrs import frozen
from twisted.internet.interfaces import IDelayedCall
from twisted.logger import Logger

from tablee.clients.shared.lock import Lock
from tablee.events.serialize import MALFORMED, from_plain, pack, to_plain, unpack
from tablee.server.campaign.witnesses import Testimony
from tablee.server.runtime.reactor import Reactor, cancel, spawn
from tablee.server.store import SharedStore, StoreError

PULSE = 1.0
SILENCE = 3.0
"""A server, or the store, that has said nothing for this long is taken for gone."""
_NOTE_BYTES = 4900
_SLICE = 20

_log = Logger()


@frozen
class Report:
    """One server's part in one campaign."""

    seq: int
    seats: tuple[str, ...]
    witnesses: Testimony
    waiting_since: int | None
    """The seq at which a command of its own began to wait for a turn."""
    is_alone: bool
    """It has heard from nobody, so the others answer at once."""


class Member(Protocol):
    id: str

    def report(self) -> Report: ...

    def hear(self, node: str, report: Report | None) -> None:
        """None when that server has unloaded the campaign."""

    def end_on(self, head: bytes | None) -> None:
        """The campaign's last head in the store, if it has one."""

    def pulse(self) -> None:
        """The store has answered."""

    def lose(self, error: StoreError) -> None: ...


class Cluster:
    def __init__(self, reactor: Reactor, store: SharedStore, node: str) -> None:
        self.store = store
        self.node = node
        self._reactor = reactor
        self._members: dict[str, Member] = {}
        self._untold: dict[str, None] = {}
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
        """Its report will leave with the others of this turn of the reactor."""
        if not self._untold and not self._stopped:
            self._next_send = self._reactor.callLater(0, lambda: spawn(self._send()))
        self._untold[campaign] = None

    async def _pulse(self) -> None:
        members = list(self._members.values())
        try:
            heads = await self.store.heads([each.id for each in members])
        except StoreError as error:
            if self._answered_at is not None and not self._stopped:
                _log.warn("The store cannot be reached: {error}", error=str(error))
            self._answered_at = None
            for member in members:
                member.lose(error)
        else:
            if self._answered_at is None:
                _log.warn("The store can be reached again")
            self._answered_at = self._reactor.seconds()
            for member in members:
                member.end_on(heads.get(member.id))
            self._spread_pulse(members)
        finally:
            if not self._stopped:
                self._next_pulse = self._reactor.callLater(PULSE, lambda: spawn(self._pulse()))

    def _spread_pulse(self, members: list[Member]) -> None:
        """A few tables at a time, over half a pulse, or each command would wait for them all."""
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
            untold, self._untold = self._untold, {}
            if not untold:
                return
            members = {id_: self._members.get(id_) for id_ in untold}
            data = pack({id_: each and to_plain(each.report()) for id_, each in members.items()})
            pieces = [data[at : at + _NOTE_BYTES] for at in range(0, len(data), _NOTE_BYTES)]
            notes = [pack((self.node, at, len(pieces), each)) for at, each in enumerate(pieces)]
            with suppress(StoreError):
                await self.store.broadcast(notes)

    def _hear(self, note: bytes) -> None:
        try:
            node, reports = self._read(note)
        except MALFORMED:
            # From another release, perhaps. Events still arrive, with each pulse.
            return
        for id_, report in reports.items():
            if member := self._members.get(id_):
                member.hear(node, report)

    def _read(self, note: bytes) -> tuple[str, dict[str, Report | None]]:
        node, at, count, piece = unpack(note)
        if node == self.node:
            return node, {}
        earlier = self._pieces.pop(node, [])
        pieces = [*earlier, piece] if at else [piece]
        if len(pieces) < count:
            self._pieces[node] = pieces
            return node, {}
        told = unpack(b"".join(pieces))
        wanted = (id_ for id_ in told if id_ in self._members)
        return node, {id_: told[id_] and from_plain(told[id_], Report) for id_ in wanted}
