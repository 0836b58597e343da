"""One loaded campaign. Its commands run one at a time, and its state is always the durable one."""

from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any, Protocol

from twisted.internet.interfaces import IDelayedCall
from twisted.logger import Logger

from tablee.clients.shared.lock import Lock
from tablee.events.dice import lane_name
from tablee.events.table import LinkReissued, RoleChanged, SeatRemoved
from tablee.games import Refusal
from tablee.games.engine.referee import Change, Referee, Request, keep, seated
from tablee.projections.table import LANES, TABLE, Seat
from tablee.server.readmodels.loading import Loaded
from tablee.server.runtime.reactor import cancel, shielded, spawn
from tablee.server.services import Services, Unavailable
from tablee.server.store import Append, Duplicate, StoreError, StoreFull

from .appends import append_of
from .broadcast import Commit, presence_message, receipt_message
from .recall import recall
from .view_cache import ViewCache
from .witnesses import Witnesses

SNAPSHOT_EVERY = 1000
SIGNING_DELAY = 0.8
_UNSEATING = (SeatRemoved, LinkReissued, RoleChanged)

_log = Logger()


class Listener(Protocol):
    seat: Seat
    lane: str

    def committed(self, commit: Commit) -> None: ...

    def wake(self) -> None:
        """The presence or the receipt has changed."""

    def pulse(self) -> None:
        """This server still reaches the store that it shares."""

    def dismiss(self, refusal: Refusal | None) -> None:
        """Without a refusal, the client is to connect again."""


class Campaign:
    """For a store that this server has to itself. `SharedCampaign` is for the other kind."""

    is_shared = False
    pulse_seconds: float | None = None

    def __init__(
        self,
        id_: str,
        loaded: Loaded,
        services: Services,
        on_store_error: Callable[["Campaign", StoreError], None],
    ) -> None:
        self.id = id_
        self.services = services
        self.position = loaded.position
        self.rulebook, self.state = self.position.rulebook, self.position.state
        self.witnesses = Witnesses(services.reactor, self.state.seq, self._company_changed)
        self.watchers: list[Callable[[], None]] = []
        """Called whenever the state has moved, but for talk and free rolls."""
        self.presence: list[str] = []
        self.presence_message = presence_message([])
        self.receipt_message = b""
        self._private = loaded.private
        self._snapshot_seq = loaded.snapshot_seq
        self._on_store_error = on_store_error
        self._listeners: list[Listener] = []
        self.view_cache = ViewCache(services.reactor, self.rulebook, self.state, self.invite)
        self._lock = Lock()
        self._signing: IDelayedCall | None = None
        self._closed = False
        self._sign()
        if intent := self.state[LANES].intent:
            self.witnesses.call(self.state.seq, intent.witnesses or ())
            self._resume_intent()

    @property
    def referee(self) -> Referee:
        return Referee(self.rulebook, self.services.now, self.services.entropy)

    @property
    def plays_bots(self) -> bool:
        return bool(self._listeners)

    async def refresh(self) -> None:
        """Catch up with whatever other servers had committed before this call."""

    def attach(self, listener: Listener) -> None:
        if self._closed:
            raise Unavailable
        self._listeners.append(listener)
        self._company_changed()
        self._update_presence()

    def detach(self, listener: Listener) -> None:
        if listener in self._listeners:
            self._listeners.remove(listener)
            self.witnesses.leave(listener)
            self._update_presence()

    def view(self, seat: Seat, language: str) -> dict[str, Any]:
        return self.view_cache.view(seat, language)

    def invite(self) -> str:
        return self.services.keys.invite(self.id, self.state[TABLE].invite_generation)

    async def change(self, make: Callable[[], Change]) -> Mapping[str, str]:
        """Commit a change that is no command. Returns, by seat, the tokens that it issued.

        `make` is called again if another server commits first.
        """

        async def in_turn() -> Mapping[str, str]:
            async with self._lock:
                return await self._change(make)

        # A request is cancelled when its client hangs up, but an append that has left still lands.
        return await shielded(in_turn())

    async def ensure_lane(self, seat: str, device: str) -> None:
        def is_open() -> bool:
            return lane_name(seat, device) in self.state[LANES].commitments

        def opening() -> Change | None:
            in_use = {listener.lane for listener in self._listeners}
            return None if is_open() else self.referee.open_lane(self.state, seat, device, in_use)

        if not is_open():
            async with self._lock:
                await self._change(opening)

    async def perform(self, request: Request, is_awaited: Callable[[], bool] = lambda: True) -> int:
        """The seq of the command's last event, from its first run if this is a retry.

        Once nobody awaits it, it is not decided: its sender may have had a refusal elsewhere.
        """
        async with self._lock:
            return await self._perform(request, is_awaited)

    async def close(self) -> None:
        """Finish what is being written, and send everyone away."""
        self.abandon()
        async with self._lock:
            await self._save_snapshot()

    def abandon(self, refusal: Refusal | None = None) -> None:
        self._closed = True
        cancel(self._signing)
        self.view_cache.close()
        self.witnesses.give_up()
        for listener in list(self._listeners):
            listener.dismiss(refusal)

    async def _change(self, make: Callable[[], Change | None]) -> Mapping[str, str]:
        change = make()
        return await self._commit(change) if change else {}

    async def _perform(self, request: Request, is_awaited: Callable[[], bool]) -> int:
        if request.command in self.rulebook.recalling:
            request = await recall(self.services.store, self.position, request)
        if not is_awaited():
            raise Unavailable
        # Ids are checked by the append itself, so that a first run costs no look-up.
        try:
            change = self._decide(request)
            if change.state[LANES].intent is None:
                await self._commit(change, request)
                return change.state.seq
        except Duplicate as duplicate:
            return duplicate.seq
        except Refusal:
            # A retry must not be refused, even by a full disk, for what its first run has done.
            if seq := await self._earlier_answer(request):
                return seq
            raise
        if seq := await self._earlier_answer(request):
            return seq
        await self._commit(change)
        return await self._resolve_intent(resumed=False)

    def _decide(self, request: Request) -> Change:
        try:
            is_gm = seated(self.state, request.seat).role == "gm"
            promised = self.witnesses.promised() if is_gm else ()
            return self.referee.perform(self.state, self._private, request, promised)
        except Refusal:
            raise
        except Exception as error:
            _log.failure("The rules failed on {command}", command=request.command)
            raise Refusal("internal_error") from error

    async def _earlier_answer(self, request: Request) -> int | None:
        return await self.services.store.answer(self.id, request.seat, request.id)

    def _resume_intent(self) -> None:
        async def in_turn() -> None:
            async with self._lock:
                with suppress(Unavailable, Refusal):
                    await self._finish_intent()

        spawn(in_turn())

    async def _finish_intent(self) -> None:
        await self._resolve_intent(resumed=True)

    async def _collect_nonces(self, *, resumed: bool) -> Mapping[bytes, bytes]:
        return await self.witnesses.collect(await_absent=resumed)

    async def _resolve_intent(self, *, resumed: bool) -> int:
        if self._closed:
            raise Unavailable
        nonces = await self._collect_nonces(resumed=resumed)
        request = self.referee.intended(self._private)
        try:
            change = self.referee.resolve(self.state, self._private, nonces)
        except Exception:
            # Left pending, the intent would block the campaign for good.
            _log.failure("The rules failed on {command}", command=request.command)
            change = self.referee.drop(self.state, nonces)
        await self._commit(change, request)
        return change.state.seq

    def _append(self, append: Append) -> Awaitable[None]:
        return self.services.store.append(append)

    async def _commit(self, change: Change, request: Request | None = None) -> Mapping[str, str]:
        if self._closed:
            raise Unavailable
        append, tokens = append_of(change, request, self.services.keys, self.services.entropy)
        # Another server may resolve the intent during the append.
        resolves_intent = self.state[LANES].intent is not None
        try:
            await self._append(append)
        except Duplicate:
            raise
        except StoreError as error:
            # Nothing else may be logged while an intent waits, so that one needs a fresh load.
            if isinstance(error, StoreFull) and not resolves_intent:
                raise Refusal("storage_full") from error
            self._on_store_error(self, error)
            raise Unavailable from error
        self._adopt(change)
        return tokens

    def _adopt(self, change: Change) -> None:
        self.position = self.position.at(change.state)
        self.rulebook, self.state = self.position.rulebook, self.position.state
        generation = self.view_cache.generation
        self.view_cache.follow(self.rulebook, self.state)
        keep(self._private, change)
        if intent := self.state[LANES].intent:
            self.witnesses.call(self.state.seq, intent.witnesses or ())
        for event in change.events:
            if isinstance(event, _UNSEATING):
                self._unseat(event)
        commit = Commit(change.records, is_quiet=self.view_cache.generation is generation)
        for listener in self._listeners.copy():
            listener.committed(commit)
        if self._closed:
            return
        for watcher in () if commit.is_quiet else self.watchers:
            watcher()
        if self._signing is None:
            self._signing = self.services.reactor.callLater(SIGNING_DELAY, self._sign)
        if self.state.seq - self._snapshot_seq >= SNAPSHOT_EVERY:
            spawn(self._save_snapshot())

    def _unseat(self, event: SeatRemoved | LinkReissued | RoleChanged) -> None:
        """A feed holds its seat's role, so one whose role has changed must connect again."""
        for listener in [each for each in self._listeners if each.seat.id == event.seat]:
            listener.dismiss(None if isinstance(event, RoleChanged) else Refusal(event.TYPE))

    def _sign(self) -> None:
        self._signing = None
        receipt = self.services.keys.signer.receipt(self.id, self.state.seq, self.state.head)
        self.receipt_message = receipt_message(receipt)
        self._wake_listeners()

    def _present(self) -> set[str]:
        return {listener.seat.id for listener in self._listeners}

    def _company_changed(self) -> None:
        """Someone has come or gone, or a witness has spoken."""

    def _update_presence(self) -> None:
        presence = sorted(self._present())
        if presence != self.presence:
            self.presence, self.presence_message = presence, presence_message(presence)
            self._wake_listeners()

    def _wake_listeners(self) -> None:
        for listener in list(self._listeners):
            listener.wake()

    async def _save_snapshot(self) -> None:
        if self._snapshot_seq < self.state.seq:
            self._snapshot_seq = self.state.seq
            try:
                await self.services.store.save_snapshot(self.id, self.position.snapshot())
            except StoreError as error:
                _log.warn("No snapshot of {id} was saved: {error}", id=self.id, error=str(error))
            except Exception:
                # A game whose state cannot be packed must not stop the server from closing.
                _log.failure("No snapshot of {id} could be made", id=self.id)
