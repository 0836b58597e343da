"""One loaded campaign. A command is decided, appended to the journal, adopted, then broadcast.

Commands run one at a time, and the state only ever moves to one that is durable, so there is never
anything to roll back.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property, partial
from typing import Any, TypeVar

from twisted.internet.interfaces import IDelayedCall
from twisted.logger import Logger

from tablee.clients.shared.lock import Lock
from tablee.events.dice import Signed, Witness, lane_name
from tablee.events.requests import Plan
from tablee.events.table import LinkReissued, RoleChanged, SeatJoined, SeatRemoved
from tablee.games import Refusal
from tablee.games.engine.referee import Change, Referee, Request, first_gm, keep, seated
from tablee.games.features.waiting.deadlines import CLOCKS
from tablee.projections.table import LANES, TABLE, Seat
from tablee.server.readmodels.loading import Loaded
from tablee.server.readmodels.stored import StoredLog
from tablee.server.runtime.reactor import cancel, shielded, spawn
from tablee.server.services import Services, Unavailable
from tablee.server.store import Damaged, Duplicate, StoreError, StoreFull, due

from .appends import append_of
from .broadcast import Commit, receipt_message
from .journal import Journal
from .left_rolls import LeftRolls, left
from .pacing import Pacing
from .pointers import Pointers
from .presence import Listener, Presence
from .quota import TABLE_ALONE, Quota, size_of
from .reading import Reading
from .recall import recall
from .recent import RecentRecords
from .snapshots import Snapshots
from .versions import with_versions
from .view_cache import SentView, ViewCache
from .witnessed_rolls import WitnessedRolls
from .witnesses import Witnesses
from .workload import Workload

T = TypeVar("T")

SIGNING_DELAY = 0.8
"""Seconds from a commit to the signing of a receipt, which then covers later commits too."""
_UNSEATING = (SeatRemoved, LinkReissued, RoleChanged)
_REMOVE_SEAT = "remove_seat"
"""The command that meets no quota and no rate: it is how a GM ends a flood."""

_log = Logger()


class Campaign:
    def __init__(
        self,
        id_: str,
        loaded: Loaded,
        services: Services,
        open_journal: Callable[["Campaign"], Journal],
        on_store_error: Callable[["Campaign", StoreError], None],
    ) -> None:
        self.id = id_
        self.services = services
        self.on_store_error = on_store_error
        self.position = loaded.position
        self.rulebook, self.state = self.position.rulebook, self.position.state
        self.private = loaded.private
        """The values kept outside the log, such as the secrets of dice not yet rolled."""
        self.is_closed = False
        self.journal = open_journal(self)
        self.presence = Presence(services.reactor)
        self.witnesses = Witnesses(services.reactor, self.state.seq, self.journal.announce)
        self.rolls = WitnessedRolls(self)
        self.left_rolls = LeftRolls(self)
        self.pacing = Pacing(services, id_)
        self.workload = Workload(services, id_, lambda: self.state)
        self.view_cache = ViewCache(
            services.reactor, self.workload, self.rulebook, self.state, self.invite
        )
        self.sent_views: dict[str, SentView] = {}
        """By seat, the view of its latest connection, which the next one may go on from."""
        self.watchers: list[Callable[[], None]] = []
        """Called after each commit that may change a view."""
        self._quota = Quota(services.admission.limits)
        self._snapshots = Snapshots(services, id_, loaded, self.workload)
        self.recent = RecentRecords()
        self.unseated_at = services.reactor.seconds()
        """When a token may last have been revoked. One that was checked later still holds."""
        self._lock = Lock()
        self._is_followed = False
        self._signing: IDelayedCall | None = None
        self._sign()
        if intent := self.state[LANES].intent:
            self.witnesses.call(self.state.seq, intent.witnesses or ())
            spawn(self.resume_roll())

    @property
    def referee(self) -> Referee:
        return Referee(self.rulebook, self.services.now, self.services.entropy)

    @property
    def log(self) -> StoredLog:
        """The log as it stands now, to read a page of it. Longer work goes through `reading`."""
        return StoredLog(self.services.store, self.id, self.position)

    @cached_property
    def reading(self) -> Reading:
        return Reading(self.services, self.id)

    @cached_property
    def pointers(self) -> Pointers:
        return Pointers(self)

    def attach(self, listener: Listener) -> None:
        if self.is_closed:
            raise Unavailable
        self.journal.announce()
        self.presence.add(listener)

    def detach(self, listener: Listener) -> None:
        if listener in self.presence.listeners:
            self.witnesses.leave(listener)
            self.presence.remove(listener)

    def invite(self) -> str:
        return self.services.keys.invite(self.id, self.state[TABLE].invite_generation)

    async def perform(self, request: Request, is_awaited: Callable[[], bool] = lambda: True) -> int:
        """Run a command. Returns the seq of its last event, from its first run if it is a retry.

        It is not decided once `is_awaited` is false: another server may have refused it since.
        """
        pacing, seat = self.pacing, request.seat
        pacing.waiting += 1
        try:
            async with pacing.seats[seat]:
                if pacing.is_over_rate(seat) and request.command != _REMOVE_SEAT and is_awaited():
                    await self._wait_for_rate(seat)
                if request.nonce and self.state[TABLE].seats[seat].role == "gm":
                    await self.witnesses.roll_call()
                async with self._lock:
                    seq = await self.journal.run(partial(self._perform, request, is_awaited))
                    if seq > self.state.seq:
                        await self.journal.refresh()
                    return seq
        finally:
            pacing.waiting -= 1

    async def rehearse(self, request: Request) -> tuple[dict[str, Any], Plan | None]:
        """A command's checked arguments and the plan of its dice, or its refusal."""
        if request.command in self.rulebook.recalling:
            return request.args, None
        async with self.pacing.seats[request.seat]:
            await self._wait_for_rate(request.seat)
            await self.journal.refresh()
            self._check_quota(seated(self.state, request.seat))
            # Wait out a witnessed roll, whose result may change what this command does.
            async with self._lock:
                if self.rulebook.recalls_for(request.command, request.args):
                    request = await self._with_past(request)
                rehearsing = partial(self.referee.rehearse, self.state, self.private, request)
                return await self._by_the_rules(rehearsing, request)

    async def change(
        self, make: Callable[[], Change | None], seat: str = TABLE_ALONE
    ) -> Mapping[str, str]:
        """Commit a change that is not a command, such as a join. Returns its new tokens, by seat.

        It is charged to the seat. `make` is called again if another server commits first.
        """

        async def attempt() -> Mapping[str, str]:
            change = make()
            if change and any(isinstance(each, SeatJoined) for each in change.events):
                self._check_quota(None)
                await self._check_growth(change, None)
            return await self.commit(change, payer=seat) if change else {}

        async def locked() -> Mapping[str, str]:
            async with self._lock:
                return await self.journal.run(attempt)

        return await shielded(locked())

    async def ensure_lane(self, seat: str, device: str) -> None:
        """Open the device's dice lane, unless it has one. A seat past its quota gets none."""

        def is_needed() -> bool:
            if lane_name(seat, device) in self.state[LANES].commitments:
                return False
            return not self._quota.refusal(self.private, self.state[TABLE].seats[seat])

        def opening() -> Change | None:
            in_use = {listener.lane for listener in self.presence.listeners}
            return self.referee.open_lane(self.state, seat, device, in_use) if is_needed() else None

        if is_needed():
            await self.change(opening, seat)

    async def follow(self) -> None:
        """Have the store wake this campaign for its deadlines, even once it is unloaded."""
        if not self._is_followed:
            await due.follow(self.services.store, self.id)
            self._is_followed = True

    async def resume_roll(self) -> None:
        """Finish a witnessed roll that a crash or another server left pending."""
        async with self._lock:
            with suppress(Unavailable, Refusal):
                await self.journal.recover(self.rolls.finish)

    async def commit(
        self, change: Change, request: Request | None = None, payer: str = TABLE_ALONE
    ) -> Mapping[str, str]:
        """Append a change, then adopt it. Call it under the lock. Returns new tokens, by seat."""
        if self.is_closed:
            raise Unavailable
        if (request and not change.anonymous) or change.state[LANES].intent:
            change = with_versions(change, self.private, self.rulebook)
        # An anonymous command is not counted for its seat, since the count would name her.
        size, payer = size_of(change), request.seat if request and not change.anonymous else payer
        change, room = self._quota.counted(self.private, change, payer, size)
        append, tokens = append_of(change, request, self.services.keys, self.services.entropy)
        # Read now, since another server may resolve the intent during the append.
        resolves_intent = self.state[LANES].intent is not None
        try:
            if not self._is_followed and change.state[CLOCKS].running:
                await self.follow()
            await self.journal.append(append)
        except Duplicate:
            raise
        except Damaged as refusal:
            self.abandon(refusal)
            self.on_store_error(self, StoreError(refusal.details["cause"]))
            raise
        except StoreError as error:
            # A pending intent blocks the log, so failing to resolve one needs a fresh load.
            if isinstance(error, StoreFull) and not resolves_intent:
                raise Refusal("storage_full") from error
            self.on_store_error(self, error)
            raise Unavailable from error
        self._quota.room[payer] = room
        self.services.admission.campaigns.spend_bytes(self.id, size, payer)
        self.adopt(change)
        self.journal.announce()
        return tokens

    def adopt(self, change: Change) -> None:
        """Move to the state after a durable change, and send that change to every listener."""
        # A shared journal may have read this server's own commit before the append's reply came.
        if change.state.seq <= self.state.seq:
            return
        self.position = self.position.at(change.state)
        self.rulebook, self.state = self.position.rulebook, self.position.state
        self.recent.add(change.records, size := size_of(change))
        generation = self.view_cache.generation
        self.view_cache.follow(self.rulebook, self.state)
        keep(self.private, change)
        if intent := self.state[LANES].intent:
            self.witnesses.call(self.state.seq, intent.witnesses or ())
        for event in change.events:
            if isinstance(event, _UNSEATING):
                # A feed keeps its seat's role, so a new role needs a new connection.
                refusal = None if isinstance(event, RoleChanged) else Refusal(event.TYPE)
                self.unseated_at = self.services.reactor.seconds()
                self.presence.dismiss(refusal, event.seat)
                self.sent_views.pop(event.seat, None)
        commit = Commit(change.records, is_quiet=self.view_cache.generation is generation)
        for listener in self.presence.listeners:
            listener.committed(commit)
        if self.is_closed:
            return
        if not commit.is_quiet:
            for watcher in self.watchers:
                watcher()
            self.left_rolls.watch()
        if self._signing is None:
            self._signing = self.services.reactor.callLater(SIGNING_DELAY, self._sign)
        if self._snapshots.is_due(self.state.seq, size):
            spawn(self._snapshots.save(self.position))

    async def close(self) -> None:
        """Disconnect everyone, let the commit under way finish, and save a snapshot."""
        self.abandon()
        async with self._lock:
            await self._snapshots.save(self.position)

    def abandon(self, refusal: Refusal | None = None) -> None:
        """Stop at once: disconnect everyone, and commit nothing more."""
        self.is_closed = True
        cancel(self._signing)
        self.view_cache.close()
        self.left_rolls.stop()
        self.witnesses.close()
        self.presence.dismiss(refusal)
        self.journal.close()
        self.pacing.close()

    async def _with_past(self, request: Request) -> Request:
        return await self.reading.runner.run(recall(self.reading.log(self.position), request))

    async def _perform(self, request: Request, is_awaited: Callable[[], bool]) -> int:
        if self.rulebook.recalls_for(request.command, request.args):
            request = await self._with_past(request)
        if not is_awaited():
            raise Unavailable
        # The append itself finds a repeated id, so a first run costs no look-up.
        try:
            change = await self._decide(request)
            if not is_awaited():
                raise Unavailable
            if change.state[LANES].intent is None:
                await self.commit(change, request)
                return change.state.seq
        except Duplicate as duplicate:
            return duplicate.seq
        except Refusal:
            # A retry whose first run succeeded gets that answer, even if it would be refused now.
            if seq := await self.earlier_answer(request):
                return seq
            raise
        # An intent is logged without its command's id, so that id is looked up first.
        return await self.earlier_answer(request) or await self.rolls.roll(change)

    async def _wait_for_rate(self, seat: str) -> None:
        # The first GM does not wait for the others' flood, so that she can stop it.
        await self.pacing.wait(seat, for_table=seat != first_gm(self.state).id)

    async def _by_the_rules(self, work: Callable[[], T], request: Request) -> T:
        try:
            return await self.workload.run(work, request.seat, is_long=request.model is not None)
        except Refusal:
            raise
        except Exception as error:
            _log.failure("The rules failed on {command}", command=request.command)
            raise Refusal("internal_error") from error

    async def _check_seen(self, signed: Signed) -> None:
        """Refuse a request made in another history: in the log, it would accuse this server."""
        seen = self.recent.after(signed.seen - 1) or await self.log.read(signed.seen - 1, 1)
        if not seen or seen[0].head != signed.head:
            raise Refusal("unknown_history")

    async def _decide(self, request: Request) -> Change:
        if request.signed:
            await self._check_seen(request.signed)
        seat = seated(self.state, request.seat)
        if request.command != _REMOVE_SEAT:
            self._check_quota(seat)
        promised = self.witnesses.promised() if seat.role == "gm" else ()
        if request.witness:
            promised = [Witness(request.witness, b"")]
        deciding = partial(self.referee.perform, self.state, self.private, request, promised)
        change = await self._by_the_rules(deciding, request)
        if request.witness:
            return left(self.referee, self.state, request, change)
        self._quota.check_cast(change)
        if self.workload.state_size > self._quota.largest_state:
            await self._check_growth(change, request)
        return change

    async def _check_growth(self, change: Change, request: Request | None) -> None:
        if self._quota.growth_refusal(change, request, self.workload.state_size):
            # Measure it again, since room may have been made.
            await self._snapshots.save(self.position)
            if refusal := self._quota.growth_refusal(change, request, self.workload.state_size):
                raise refusal

    def _check_quota(self, seat: Seat | None) -> None:
        if refusal := self._quota.refusal(self.private, seat):
            self.services.admission.record_limit("quota", f"Campaign {self.id}")
            raise refusal

    async def earlier_answer(self, request: Request) -> int | None:
        return await self.services.store.answer(self.id, request.seat, request.id)

    def _sign(self) -> None:
        self._signing = None
        receipt = self.services.keys.signer.receipt(self.id, self.state.seq, self.state.head)
        self.receipt_message = receipt_message(receipt)
        self.presence.wake()
