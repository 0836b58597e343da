"""What the three kinds of subscription share: reading the log, pacing, and judging an answer."""

from collections.abc import Callable
from contextlib import suppress
from email.utils import parsedate_to_datetime
from random import uniform

from tablee.events.table import MessageEdited, MessageRetracted, Said
from tablee.games.contract.read_model import LogEntry
from tablee.games.features.hooks import HOOKS, HookRemoved
from tablee.games.features.pictures import without_attachment
from tablee.projections.table import TABLE, Seat
from tablee.projections.visibility import ONLOOKER, as_seen_by
from tablee.server.campaign.campaign import Campaign
from tablee.server.readmodels.loading import logged

from . import subscriptions
from .courier import Answer, Post
from .subscriptions import Subscription

SECOND, MINUTE, HOUR, DAY = 1000, 60_000, 3_600_000, 86_400_000
GIVE_UP = 3 * DAY
_LEAST_TRIES = 10
"""Before giving up, since the server itself may have been off for days."""
_PAGE = 100
_BURST = 3

Next = Callable[[], Post]
"""Makes a request at the moment of sending it, since it may be signed with the time."""


class Channel:
    """One subscription, while this server holds its campaign's lease."""

    GONE: tuple[int, ...]
    """The statuses that say that the destination will never take anything again."""

    def __init__(self, campaign: Campaign, subscription: Subscription) -> None:
        self.campaign, self.subscription, self.progress = (
            campaign,
            subscription,
            subscription.progress,
        )
        self.now = campaign.services.now
        self.mentions: dict[str, str] = {}
        """The Discord id of each seat that has given one."""
        self.wake_at: int | None = None
        """When it will have something to send, if no event comes first."""

    async def next(self) -> Next | None:
        """The request that is due now. It stays the next one until `sent` is called."""
        raise NotImplementedError

    def sent(self, answer: Answer) -> None:
        """Move `progress` past the request that has just been taken."""
        raise NotImplementedError

    async def drop(self) -> None:
        """End a subscription whose destination is dead, and tell its owner."""
        raise NotImplementedError

    def take(self, answer: Answer) -> bool:
        """Act on an answer. Returns False if the destination is dead."""
        progress, now = self.progress, self.now()
        if answer.is_success:
            self.recovered()
            self.sent(answer)
            return True
        since = self.subscription.failing_since = self.subscription.failing_since or now
        progress.tries, progress.cause = progress.tries + 1, answer.failure or str(answer.status)
        backoff = min(max(SECOND, (now - since) / 2), HOUR) * uniform(0.8, 1.2)
        progress.not_before = now + max(int(backoff), self.delay_asked(answer))
        has_lasted = now - since >= GIVE_UP and progress.tries >= _LEAST_TRIES
        return not (has_lasted or answer.status in self.GONE)

    def recovered(self) -> None:
        self.subscription.failing_since, self.progress.tries, self.progress.cause = None, 0, ""

    def delay_asked(self, answer: Answer) -> int:
        given = answer.headers.get("retry-after", "")
        with suppress(ValueError, OverflowError):
            return delay_of(parsedate_to_datetime(given).timestamp() - self.now() / SECOND)
        return delay_of(given)

    def wake(self, at: int) -> None:
        self.wake_at = min(at, self.wake_at or at)

    def may_send(self, kind: str, every: int) -> bool:
        """Allow a few notices of a kind at once, then one `every` so often, and wake for that."""
        at = self.progress.paced.get(kind, 0) - (_BURST - 1) * every
        if at > self.now():
            self.wake(at)
        return at <= self.now()

    def count(self, kind: str, every: int) -> None:
        self.progress.paced[kind] = max(self.progress.paced.get(kind, 0), self.now()) + every

    @property
    def cursor(self) -> int:
        return max(self.progress.cursor, self.subscription.destination.since)

    async def read(self, seat: Seat, after: int, limit: int = _PAGE) -> list[LogEntry]:
        """Some of the next events, as that seat may see them. All that is sent comes from here."""
        campaign = self.campaign
        if (limit := min(limit, campaign.state.seq - after)) <= 0:
            return []
        records = await logged(campaign.services.store, campaign.id, after, limit)
        return [LogEntry.of(without_attachment(as_seen_by(seat, each))) for each in records]


class HookChannel(Channel):
    """A channel for the table's public events, which the log announces."""

    def __init__(self, campaign: Campaign, subscription: Subscription) -> None:
        super().__init__(campaign, subscription)
        self._retracted: set[int] = set()
        self._searched = 0
        """The seq up to which retractions have been looked for."""

    async def next_page(self) -> list[LogEntry]:
        """Some of the events after the cursor. `is_retracted` then knows the whole log."""
        if not (entries := await self.read(ONLOOKER, self.cursor)):
            return []
        self._note_retractions(entries)
        await self.finds_retractions()
        if entries[-1].seq == self.campaign.state.seq:
            return entries
        # End with a whole command, since a message's line needs its inline rolls.
        return [each for each in entries if each.seq < entries[-1].step] or entries

    async def finds_retractions(self) -> bool:
        """Whether there are new ones, after which what waits to be sent must be made again."""
        known = len(self._retracted)
        while entries := await self.read(ONLOOKER, max(self._searched, self.cursor)):
            self._note_retractions(entries)
        return len(self._retracted) > known

    def is_retracted(self, entry: LogEntry) -> bool:
        """Whether the event holds words of a message that has been retracted since."""
        if entry.type == MessageEdited.TYPE:
            return entry.data["seq"] in self._retracted
        return entry.type == Said.TYPE and entry.seq in self._retracted

    def _note_retractions(self, entries: list[LogEntry]) -> None:
        retractions = (each for each in entries if each.type == MessageRetracted.TYPE)
        self._retracted.update(each.data["seq"] for each in retractions)
        self._searched = max(self._searched, entries[-1].seq)

    async def is_on(self) -> bool:
        campaign, one = self.campaign, self.subscription
        if one.id not in campaign.state[HOOKS]:
            # Its row is written just before its event, and a crash may have come between them.
            if self.now() - one.destination.created > MINUTE:
                await subscriptions.remove(campaign.services.store, one)
            return False
        if campaign.state[TABLE].seats[one.destination.seat].removed:
            await remove_hook(campaign, one, None, "owner_gone")
            return False
        return True

    async def drop(self) -> None:
        await remove_hook(self.campaign, self.subscription, None, "address_dead")


async def remove_hook(
    campaign: Campaign, one: Subscription, by: str | None, reason: str | None = None
) -> None:
    event = HookRemoved(one.id, one.destination.kind, one.destination.seat, reason)
    await campaign.change(
        lambda: (
            campaign.referee.note(campaign.state, by, event)
            if one.id in campaign.state[HOOKS]
            else None
        )
    )
    await subscriptions.remove(campaign.services.store, one)


def delay_of(seconds: object) -> int:
    """A delay that a destination asks for, in milliseconds. It is a day at most."""
    with suppress(ValueError, OverflowError):
        return min(max(0, int(float(str(seconds)) * SECOND)), DAY)
    return 0
