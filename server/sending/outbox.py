"""Sending all of one campaign's subscriptions, for as long as this server holds its lease."""

from collections.abc import Callable
from typing import Any

from attrs import define
from twisted.internet.defer import (
    CancelledError,
    Deferred,
    DeferredList,
    DeferredSemaphore,
    ensureDeferred,
)
from twisted.internet.task import deferLater
from twisted.logger import Logger

from tablee.games import Refusal
from tablee.games.features.waiting.deadlines import CLOCKS
from tablee.server.campaign.campaign import Campaign
from tablee.server.host.deadlines import end_overdue, time_left
from tablee.server.services import Unavailable
from tablee.server.store import StoreError

from . import subscriptions
from .channel import MINUTE, SECOND, Channel
from .courier import Answer, Courier, Post
from .discord import Discord
from .push import Push
from .webhook import Webhook

LOOK_SECONDS = 0.5
"""Between two looks at a campaign. What happens meanwhile is sent together."""
LINGER_SECONDS = 10.0
"""How long a campaign with nothing to send is held, in case play goes on."""
_CHANNELS: dict[str, type[Channel]] = {"webhook": Webhook, "discord": Discord, "push": Push}
_AT_ONCE_FOR_A_TABLE = 12

_log = Logger()


class Sockets:
    """Bounds the requests under way. Retries have their own share, so that destinations that hang
    take no room from the others."""

    def __init__(self, courier: Courier) -> None:
        self.courier = courier
        self.first_tries, self.retries = DeferredSemaphore(64), DeferredSemaphore(32)


@define
class _Worker:
    channel: Channel
    seen: object = None
    """The campaign's `_mark` when the channel last had nothing to send."""
    task: Deferred[None] | None = None
    saved: str = ""

    @property
    def is_busy(self) -> bool:
        return self.task is not None and not self.task.called


class Outbox:
    def __init__(
        self, campaign: Campaign, sockets: Sockets, node: str, has_lease: Callable[[], bool]
    ) -> None:
        self._campaign, self._sockets, self._node = campaign, sockets, node
        self._services = campaign.services
        self._has_lease, self._is_stopped = has_lease, False
        self._workers: dict[str, _Worker] = {}
        self._share = DeferredSemaphore(_AT_ONCE_FOR_A_TABLE)
        self._waits: set[Deferred[Any]] = set()

    async def run(self) -> tuple[int, int | None]:
        """Returns the seq up to which all is done, and the time at which more will be due."""
        reactor, campaign = self._services.reactor, self._campaign
        seen = None
        active = saved = reactor.seconds()
        try:
            await end_overdue(campaign)
            # Let other servers say who is looking.
            await self._sleep(LOOK_SECONDS if campaign.journal.is_shared else 0)
            while self._is_held():
                mark, is_idle = self._mark, reactor.seconds() - active >= LINGER_SECONDS
                if mark != seen or is_idle or any(map(self._is_ready, self._workers.values())):
                    await self._refresh()
                for worker in filter(self._is_ready, self._workers.values()):
                    worker.task = Deferred.fromCoroutine(self._work(worker))
                if mark != seen or any(each.is_busy for each in self._workers.values()):
                    seen, active = mark, reactor.seconds()
                elif is_idle:
                    return mark[0], await self._next_time()
                if reactor.seconds() - saved >= LINGER_SECONDS:
                    saved = reactor.seconds()
                    await self._save_all()
                await self._sleep(LOOK_SECONDS)
            return 0, 0
        finally:
            self.stop()
            await DeferredList([each.task for each in self._workers.values() if each.task])
            await self._save_all()

    def stop(self) -> None:
        """Give up the requests under way. They will be made again."""
        self._is_stopped = True
        for each in list(self._waits):
            each.cancel()

    def _is_held(self) -> bool:
        return self._has_lease() and not (self._is_stopped or self._campaign.is_closed)

    @property
    def _mark(self) -> tuple[int, frozenset[str]]:
        return self._campaign.state.seq, self._campaign.presence.looking

    def _is_ready(self, worker: _Worker) -> bool:
        channel, now = worker.channel, self._services.now()
        if worker.is_busy or now < channel.progress.not_before:
            return False
        return worker.seen != self._mark or (channel.wake_at is not None and channel.wake_at <= now)

    async def _refresh(self) -> None:
        """Take what routes have changed. The progress in memory is the latest, so it is kept."""
        stored = await subscriptions.of(self._services.store, self._campaign.id)
        given = (each.destination for each in stored)
        mentions = {each.seat: each.address for each in given if each.kind == "mention"}
        ids = {each.id for each in stored}
        self._workers = {
            id_: one for id_, one in self._workers.items() if id_ in ids or one.is_busy
        }
        for each in stored:
            if kind := _CHANNELS.get(each.destination.kind):
                worker = self._workers.setdefault(
                    each.id, _Worker(kind(self._campaign, each), saved=repr(each.progress))
                )
                channel = worker.channel
                if (channel.subscription.destination, channel.mentions) != (
                    each.destination,
                    mentions,
                ):
                    channel.subscription.destination, channel.mentions = each.destination, mentions
                    worker.seen = None

    async def _work(self, worker: _Worker) -> None:
        channel = worker.channel
        try:
            await self._send_all(worker)
        except CancelledError:
            pass
        except Exception as error:
            if not isinstance(error, Refusal | StoreError | Unavailable):
                _log.failure("Sending {id} failed", id=self._campaign.id)
            worker.seen, progress = None, channel.progress
            progress.not_before = max(progress.not_before, self._services.now() + 5 * SECOND)

    async def _send_all(self, worker: _Worker) -> None:
        channel, progress = worker.channel, worker.channel.progress
        while self._is_held() and self._services.now() >= progress.not_before:
            mark, worker.seen, channel.wake_at = self._mark, None, None
            if not (make := await channel.next()):
                worker.seen = mark
                channel.recovered()
                return
            answer = await self._cancellable(self._post(make, is_retry=progress.tries > 0))
            if not (self._is_held() or answer.is_success):
                return
            if not channel.take(answer):
                await channel.drop()
                services = self._services
                await subscriptions.note_dropped(
                    services.store, channel.subscription, services.now()
                )
            await self._save(worker)

    async def _save(self, worker: _Worker) -> None:
        subscription = worker.channel.subscription
        if (progress := repr(subscription.progress)) != worker.saved:
            await subscriptions.save(self._services.store, subscription, self._node)
            worker.saved = progress

    async def _save_all(self) -> None:
        """Keep the cursors that have moved past events with nothing to send."""
        for worker in list(self._workers.values()):
            await self._save(worker)

    async def _post(self, make: Callable[[], Post], *, is_retry: bool) -> Answer:
        sockets = self._sockets
        async with self._share, sockets.retries if is_retry else sockets.first_tries:
            return await sockets.courier.post(make()) if self._is_held() else Answer()

    async def _next_time(self) -> int | None:
        campaign, now = self._campaign, self._services.now()
        times = []
        for worker in self._workers.values():
            channel = worker.channel
            if (at := now if worker.seen != self._mark else channel.wake_at) is not None:
                times.append(max(at, channel.progress.not_before))
        for clock in campaign.state[CLOCKS].running:
            # One that has run out could not be expired, as on a full disk.
            times.append(now + (int(await time_left(campaign, clock) * SECOND) or MINUTE))
        return min(times, default=None)

    async def _sleep(self, seconds: float) -> None:
        reactor: Any = self._services.reactor
        if self._is_held():
            await self._cancellable(deferLater(reactor, seconds).addErrback(lambda _: None))

    async def _cancellable(self, work: Any) -> Any:
        waiting: Deferred[Any] = ensureDeferred(work)
        self._waits.add(waiting)
        try:
            return await waiting
        finally:
            self._waits.discard(waiting)
