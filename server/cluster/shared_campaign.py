"""A campaign that other servers may be playing too.

None of them owns it. Each decides against its own copy, and the store takes the first append that
continues the log; a server that is overtaken reads what it missed and decides again.
"""

from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import TypeVar

from attrs import evolve, frozen
from twisted.internet.defer import Deferred

from tablee.clients.shared.lock import Lock
from tablee.events.codec import UnreadableEvent
from tablee.events.dice import Mark
from tablee.games import Refusal
from tablee.games.engine.referee import Change, Request
from tablee.projections.table import LANES
from tablee.server.campaign.campaign import Campaign
from tablee.server.readmodels.loading import Loaded, checked
from tablee.server.runtime.reactor import cancel, spawn
from tablee.server.services import Services, Unavailable
from tablee.server.store import Append, Conflict, Duplicate, StoreError, Tail

from .peers import PULSE, SILENCE, Cluster, Report

T = TypeVar("T")

MOST_BEHIND = 1000
"""A copy that has missed more events than this is loaded afresh."""
COURTESY = 0.25
"""The longest that a command gives way to another server's, which has waited longer."""


class _Overtaken(Exception):
    """The log has moved since the decision. Nothing was written."""


@frozen
class _Peer:
    report: Report
    heard_at: float
    waiting_at: float


class SharedCampaign(Campaign):
    is_shared = True

    def __init__(
        self,
        id_: str,
        loaded: Loaded,
        services: Services,
        on_store_error: Callable[[Campaign, StoreError], None],
        cluster: Cluster,
    ) -> None:
        self._cluster = cluster
        self._peers: dict[str, _Peer] = {}
        self._reading = Lock()
        self._reads_begun = self._last_read = 0
        self._resumed_seq = 0
        self._waiting_since: int | None = None
        self._giving_way: Deferred[None] | None = None
        super().__init__(id_, loaded, services, on_store_error)
        self.pulse_seconds = PULSE
        cluster.enter(self)

    @property
    def plays_bots(self) -> bool:
        attended = [node for node, peer in self._peers.items() if peer.report.seats]
        return bool(self._listeners) and all(self._cluster.node < node for node in attended)

    async def refresh(self) -> None:
        # A read that began before this call may have missed what the caller already knows.
        begun_before = self._reads_begun
        async with self._reading:
            if self._closed:
                raise Unavailable
            if self._last_read > begun_before or not (after := self.state.seq):
                return
            self._reads_begun += 1
            try:
                self._take(await self._cluster.store.tail(self.id, after, MOST_BEHIND), after)
            except StoreError as error:
                self.lose(error)
                raise Unavailable from error
            self._last_read = self._reads_begun

    def abandon(self, refusal: Refusal | None = None) -> None:
        self._cluster.leave(self)
        super().abandon(refusal)
        self._stop_giving_way()

    def report(self) -> Report:
        seq, seats = self.state.seq, tuple(sorted(super()._present()))
        testimony = self.witnesses.testimony(seq)
        return Report(seq, seats, testimony, self._waiting_since, not self._peers)

    def hear(self, node: str, report: Report | None) -> None:
        known = self._peers.pop(node, None)
        if report:
            now = self.services.reactor.seconds()
            still = known if known and known.report.waiting_since == report.waiting_since else None
            self._peers[node] = _Peer(report, now, still.waiting_at if still else now)
            if report.is_alone or not known:
                self._tell_peers()
            if report.seq > self.state.seq:
                spawn(self._follow())
        self._peers_changed()

    def end_on(self, head: bytes | None) -> None:
        if head != self.state.head:
            spawn(self._follow())

    def pulse(self) -> None:
        oldest = self.services.reactor.seconds() - SILENCE
        self._peers = {node: peer for node, peer in self._peers.items() if peer.heard_at > oldest}
        self._peers_changed()
        for listener in list(self._listeners):
            listener.pulse()

    def lose(self, error: StoreError) -> None:
        if not self._closed:
            self._on_store_error(self, error)

    async def _perform(self, request: Request, is_awaited: Callable[[], bool]) -> int:
        once = super()._perform
        seq = await self._contend(lambda: once(request, is_awaited))
        if seq > self.state.seq:
            await self.refresh()
        return seq

    async def _change(self, make: Callable[[], Change | None]) -> Mapping[str, str]:
        once = super()._change
        return await self._contend(lambda: once(make))

    async def _contend(self, attempt: Callable[[], Awaitable[T]]) -> T:
        is_fresh = False
        try:
            while True:
                await self._give_way()
                await self._finish_intent()
                seq = self.state.seq
                try:
                    return await attempt()
                except _Overtaken:
                    self._ask_for_turn(seq)
                    await self._move_past(seq)
                except Refusal:
                    # It stands only if it was made on a log as recent as the request.
                    if is_fresh:
                        raise
                    await self.refresh()
                    if self.state.seq == seq:
                        raise
                is_fresh = True
        finally:
            if self._waiting_since is not None:
                self._waiting_since = None
                self._tell_peers()

    async def _move_past(self, seq: int) -> None:
        await self.refresh()
        if self.state.seq == seq:
            self.lose(StoreError("the store refuses to continue the log"))
            raise Unavailable

    def _ask_for_turn(self, seq: int) -> None:
        """Or a busy server, which never has to catch up, would win every race."""
        if self._waiting_since is None:
            self._waiting_since = seq
            self._tell_peers()

    def _courtesy_left(self) -> float:
        own = self._waiting_since, self._cluster.node
        earlier = [
            peer.waiting_at
            for node, peer in self._peers.items()
            if (since := peer.report.waiting_since) is not None
            and (own[0] is None or (since, node) < own)
        ]
        return max(earlier) + COURTESY - self.services.reactor.seconds() if earlier else 0

    async def _give_way(self) -> None:
        if (seconds := self._courtesy_left()) > 0 and not self._closed:
            self._ask_for_turn(self.state.seq)
            timer = self.services.reactor.callLater(seconds, self._stop_giving_way)
            self._giving_way = Deferred()
            await self._giving_way
            cancel(timer)
        if any(peer.report.seq > self.state.seq for peer in self._peers.values()):
            await self.refresh()

    def _stop_giving_way(self) -> None:
        waiting, self._giving_way = self._giving_way, None
        if waiting is not None:
            waiting.callback(None)

    def _resume_intent(self) -> None:
        """Not before the first refresh: a load reads the log and the private values apart."""
        if self._reads_begun and self._resumed_seq != self.state.seq:
            self._resumed_seq = self.state.seq
            super()._resume_intent()

    async def _finish_intent(self) -> None:
        """Every server tries, since the one that logged it may have died. One succeeds."""
        while self.state[LANES].intent:
            seq = self.state.seq
            try:
                await self._resolve_intent(resumed=True)
            except _Overtaken:
                await self._move_past(seq)

    async def _resolve_intent(self, *, resumed: bool) -> int:
        try:
            return await super()._resolve_intent(resumed=resumed)
        except Duplicate as duplicate:
            raise _Overtaken from duplicate

    async def _collect_nonces(self, *, resumed: bool) -> Mapping[bytes, bytes]:
        intent = self.state[LANES].intent
        nonces = await super()._collect_nonces(resumed=resumed)
        if self.state[LANES].intent is not intent:
            raise _Overtaken
        return nonces

    async def _commit(self, change: Change, request: Request | None = None) -> Mapping[str, str]:
        if change.records[0].seq != self.state.seq + 1:
            raise _Overtaken
        tokens = await super()._commit(change, request)
        if change.state[LANES].intent and self.state.seq != change.state.seq:
            raise _Overtaken
        return tokens

    async def _append(self, append: Append) -> None:
        try:
            await self._cluster.store.append(evolve(append, after=self.state.head))
        except Conflict as conflict:
            raise _Overtaken from conflict

    def _adopt(self, change: Change) -> None:
        # A refresh may have read this server's own commit before its reply came.
        if change.state.seq > self.state.seq:
            super()._adopt(change)
            self._tell_peers()

    async def _follow(self) -> None:
        with suppress(Unavailable, Refusal):
            await self.refresh()

    def _take(self, tail: Tail | None, after: int) -> None:
        if self._closed:
            raise Unavailable
        if tail is None:
            self.abandon(refusal := Refusal("unknown_campaign"))
            self._on_store_error(self, StoreError("it has been deleted"))
            raise refusal
        if after <= tail.seq < self.state.seq:
            return
        change = self._missed(tail)
        self._private = tail.private
        self._adopt(change)
        if self.state[LANES].intent:
            self._resume_intent()
        elif change.records:
            self.witnesses.give_up()

    def _missed(self, tail: Tail) -> Change:
        records = tuple(record for record in tail.records if record.seq > self.state.seq)
        try:
            position = checked(self.position, records)
            decode = position.rulebook.codec.decode
            events = tuple(decode(record.body or b"").event for record in records)
        except (UnreadableEvent, Refusal) as error:
            raise StoreError(f"the log cannot be followed from event {self.state.seq}") from error
        if position.state.head != tail.head:
            raise StoreError(f"the log ends at event {tail.seq}, too far from this server's copy")
        for record in records:
            mark = Mark.from_bytes(record.mark) if record.mark else None
            if mark and mark.next is None and record.seq < tail.seq:
                # Rolled already, but the promises that it named are spent all the same.
                self.witnesses.call(record.seq, mark.witnesses or ())
        return Change(position.state, records, events)

    def _present(self) -> set[str]:
        return super()._present().union(*(peer.report.seats for peer in self._peers.values()))

    def _company_changed(self) -> None:
        self._tell_peers()

    def _tell_peers(self) -> None:
        if self._peers and not self._closed:
            self._cluster.tell(self.id)

    def _peers_changed(self) -> None:
        self._update_presence()
        self.witnesses.hear({node: peer.report.witnesses for node, peer in self._peers.items()})
        if self._giving_way and self._courtesy_left() <= 0:
            self._stop_giving_way()
