"""The journal of a campaign that other servers may be playing too.

No server owns the campaign. Each decides against its own copy, and the store takes the first append
that continues the log. A server that is overtaken reads what it missed and decides again.
"""

from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from typing import TypeVar

from attrs import evolve

from tablee.clients.shared.lock import Lock
from tablee.events.codec import UnreadableEvent
from tablee.events.dice import Mark
from tablee.games import Refusal
from tablee.games.engine.referee import Change, wrong_secret
from tablee.projections.table import LANES
from tablee.server.campaign.campaign import Campaign
from tablee.server.campaign.journal import Overtaken
from tablee.server.campaign.presence import Listener
from tablee.server.readmodels.loading import checked
from tablee.server.runtime.reactor import spawn
from tablee.server.services import Unavailable
from tablee.server.store import Append, Conflict, Duplicate, StoreError, Tail

from .node import Node
from .reports import Report
from .turns import Turns

T = TypeVar("T")

MOST_BEHIND = 1000
"""A copy that has missed more events than this is loaded afresh."""


class SharedJournal:
    """A `Journal` to its campaign, and a `Member` to its node."""

    is_shared = True

    def __init__(self, node: Node, campaign: Campaign, is_wanted: Callable[[], bool]) -> None:
        """`is_wanted` is asked before following another server's commit, and may unload it."""
        self.id = campaign.id
        self._node = node
        self._campaign = campaign
        self._is_wanted = is_wanted
        self._reports: dict[str, Report] = {}
        self._turns = Turns(campaign.services.reactor, node.name, self.announce)
        self._reading = Lock()
        self._reads_begun = self._last_read = self._resumed_seq = self._told_seq = 0
        node.enter(self)

    @property
    def nodes(self) -> Collection[str]:
        return self._reports

    async def run(self, attempt: Callable[[], Awaitable[T]]) -> T:
        campaign, is_fresh = self._campaign, False
        try:
            while True:
                if not campaign.is_closed:
                    await self._turns.wait(campaign.state.seq)
                if any(each.seq > campaign.state.seq for each in self._reports.values()):
                    await self.refresh()
                await self.recover(campaign.rolls.finish)
                seq = campaign.state.seq
                try:
                    return await attempt()
                # A duplicate here is a witnessed roll that another server finished first.
                except (Overtaken, Duplicate):
                    self._turns.ask(seq)
                    await self._move_past(seq)
                except Refusal:
                    # A refusal stands only if it was decided on a log as recent as the request.
                    if is_fresh:
                        raise
                    await self.refresh()
                    if campaign.state.seq == seq:
                        raise
                is_fresh = True
        finally:
            self._turns.end()

    async def recover(self, finish: Callable[[], Awaitable[object]]) -> None:
        """Every server tries, since the one that logged the intent may have died."""
        # Not before the first refresh: a load reads the log and the private values separately.
        while self._reads_begun and self._campaign.state[LANES].intent:
            seq = self._campaign.state.seq
            try:
                await finish()
            except (Overtaken, Duplicate):
                await self._move_past(seq)

    async def append(self, append: Append) -> None:
        state = self._campaign.state
        if append.records[0].seq != state.seq + 1:
            raise Overtaken
        try:
            await self._node.store.append(evolve(append, after=state.head))
        except Conflict as conflict:
            raise Overtaken from conflict
        self._node.put_off_pulse(self.id)

    async def refresh(self) -> None:
        # Callers share a read, but not one that began before their call: it may be too old.
        begun_before = self._reads_begun
        async with self._reading:
            if self._campaign.is_closed:
                raise Unavailable
            if self._last_read > begun_before or not (after := self._campaign.state.seq):
                return
            self._reads_begun += 1
            try:
                self._take(await self._node.store.tail(self.id, after, MOST_BEHIND), after)
            except StoreError as error:
                self.store_failed(error)
                raise Unavailable from error
            self._last_read = self._reads_begun

    def announce(self) -> None:
        if self._reports and not self._campaign.is_closed:
            self._node.peers.tell(self.id)

    def keep_pulsing(self, listener: Listener) -> None:
        self._node.waiting[listener] = None

    def close(self) -> None:
        self._node.leave(self)
        self._turns.stop_waiting()

    def report(self) -> Report:
        campaign, seq = self._campaign, self._campaign.state.seq
        seats, witnesses = sorted(campaign.presence.local_seats()), campaign.witnesses.report(seq)
        since, looking = self._turns.waiting_since, tuple(campaign.presence.local_looking())
        pointers, self._told_seq = campaign.pointers.unsent(), seq
        return Report(seq, tuple(seats), witnesses, since, looking, pointers)

    def hear(self, node: str, report: Report | None) -> None:
        self._reports.pop(node, None)
        if report:
            self._reports[node] = report
            # Who may see a pointer depends on the fog, so both copies must be at the same event.
            for seat, pointer in report.pointers if report.seq == self._campaign.state.seq else ():
                self._campaign.pointers.hear(seat, pointer)
        self._apply_reports()
        self._confirm_promises()
        if report and report.seq > self._campaign.state.seq and self._is_wanted():
            spawn(self._follow())

    def check_head(self, head: bytes | None) -> None:
        if head != self._campaign.state.head:
            spawn(self._follow())

    def pulse(self) -> None:
        for listener in self._campaign.presence.listeners:
            listener.pulse()

    def store_failed(self, error: StoreError) -> None:
        if not self._campaign.is_closed:
            self._campaign.on_store_error(self._campaign, error)

    def _apply_reports(self) -> None:
        campaign, reports = self._campaign, self._reports
        self._turns.hear(reports)
        seats = [seat for each in reports.values() for seat in each.seats]
        is_leader = all(self._node.name < node for node, each in reports.items() if each.seats)
        looking = [seat for each in reports.values() for seat in each.looking]
        campaign.presence.set_remote(seats, looking, is_leader=is_leader)
        campaign.witnesses.hear({node: each.witnesses for node, each in reports.items()})
        campaign.witnesses.hear_calls(self._node.name)
        if self._turns.seconds_left() <= 0:
            self._turns.stop_waiting()

    def _confirm_promises(self) -> None:
        """Report on reaching an intent, or another server's load: it ignores older promises."""
        calls = (each.witnesses.last_call for each in self._reports.values())
        seq, own = self._campaign.state.seq, self._campaign.witnesses.last_call
        if any(self._told_seq < call <= seq for call in (own, *calls)):
            self.announce()

    async def _follow(self) -> None:
        with suppress(Unavailable, Refusal):
            await self.refresh()

    async def _move_past(self, seq: int) -> None:
        """Catch up with whatever overtook an attempt that was decided at `seq`."""
        await self.refresh()
        if self._campaign.state.seq == seq:
            self.store_failed(StoreError("the store refuses to continue the log"))
            raise Unavailable

    def _take(self, tail: Tail | None, after: int) -> None:
        """Adopt the end of the log, which was read when the campaign was at the seq `after`."""
        campaign = self._campaign
        if campaign.is_closed:
            raise Unavailable
        if tail is None:
            campaign.abandon(refusal := Refusal("unknown_campaign"))
            campaign.on_store_error(campaign, StoreError("it has been deleted"))
            raise refusal
        if after <= tail.seq < campaign.state.seq:
            return
        change = self._missed(tail)
        if tail.private != campaign.private:
            if wrong := wrong_secret(change.state, tail.private):
                raise StoreError(f"{wrong} has changed in the store")
            if not change.records:
                raise StoreError("its secrets have changed in the store")
        campaign.private = tail.private
        campaign.adopt(change)
        if change.records:
            self._node.put_off_pulse(self.id)
            self._confirm_promises()
        if not campaign.state[LANES].intent:
            if change.records:
                campaign.witnesses.give_up()
        elif self._resumed_seq != campaign.state.seq:
            self._resumed_seq = campaign.state.seq
            spawn(campaign.resume_roll())

    def _missed(self, tail: Tail) -> Change:
        """The records of the tail that the campaign lacks, as one change."""
        campaign, seq = self._campaign, self._campaign.state.seq
        records = tuple(record for record in tail.records if record.seq > seq)
        try:
            position = checked(campaign.position, records)
            decode = position.rulebook.codec.decode
            events = tuple(decode(record.body or b"").event for record in records)
        except (UnreadableEvent, Refusal) as error:
            raise StoreError(f"the log cannot be followed from event {seq}") from error
        if position.state.head != tail.head:
            raise StoreError(f"the log ends at event {tail.seq}, too far from this server's copy")
        for record in records:
            mark = Mark.from_bytes(record.mark) if record.mark else None
            if mark and mark.next is None and record.seq < tail.seq:
                # An intent that is already rolled still spends the promises that it named.
                campaign.witnesses.call(record.seq, mark.witnesses or ())
        return Change(position.state, records, events)
