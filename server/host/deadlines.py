"""Expiring a loaded campaign's deadlines when their time is up, in its GM's name."""

from contextlib import suppress
from math import inf
from weakref import WeakKeyDictionary

from twisted.internet.interfaces import IDelayedCall

from tablee.games import Refusal
from tablee.games.engine.referee import Request, first_gm
from tablee.games.features.waiting.deadlines import CLOCKS, Clock
from tablee.games.features.waiting.texts import TIME_IS_UP
from tablee.server.campaign.campaign import Campaign
from tablee.server.runtime.reactor import cancel, spawn
from tablee.server.services import Unavailable
from tablee.server.store import StoreError

_LONGEST_SLEEP = 60.0
"""Seconds between two checks at most: an expiry may have failed, or the machine slept."""
_ENDS: WeakKeyDictionary[Campaign, dict[Clock, float]] = WeakKeyDictionary()
"""When each running clock of a loaded campaign ends, on the reactor's clock."""


async def time_left(campaign: Campaign, clock: Clock) -> float:
    """The seconds left on a clock, which started with one of the log's events."""
    (start,) = await campaign.log.read(clock.since - 1, 1)
    left = clock.seconds + min(0, start.at - campaign.services.now()) / 1000
    # A wall clock that is set back must not add to it. One that jumps ahead may have been asleep.
    now, known = campaign.services.reactor.seconds(), _ENDS.get(campaign, {})
    end = min(now + left, known.get(clock, inf))
    running = campaign.state[CLOCKS].running
    _ENDS[campaign] = {each: known[each] for each in running if each in known} | {clock: end}
    return max(0.0, end - now)


async def end_overdue(campaign: Campaign) -> float:
    """Expire the clocks that have run out. Returns the seconds until the next check."""
    soonest = _LONGEST_SLEEP
    for clock in campaign.state[CLOCKS].running:
        left = 0.0
        # Ignore failures: someone may have moved first, or the disk may be full.
        with suppress(Refusal, Unavailable, StoreError):
            left = await time_left(campaign, clock)
            if not left:
                await campaign.perform(_expiry(campaign, clock))
            # The clock may have come with an import, a fork or an upgrade.
            await campaign.follow()
        soonest = min(soonest, left or _LONGEST_SLEEP)
    return soonest


def _expiry(campaign: Campaign, clock: Clock) -> Request:
    """The GM's `expire` command. It has the clock's id, so it runs once across all servers."""
    gm = first_gm(campaign.state).id
    return Request(gm, "expire", {"clock": clock.id, "reason": TIME_IS_UP}, f"deadline {clock.id}")


class Deadlines:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._clocks: tuple[Clock, ...] = ()
        self._timer: IDelayedCall | None = None
        campaign.watchers.append(self._watch)
        self._watch()

    def stop(self) -> None:
        self._campaign.watchers.remove(self._watch)
        self._clocks = ()
        cancel(self._timer)

    def _watch(self) -> None:
        running = self._campaign.state[CLOCKS].running
        if running != self._clocks:
            self._clocks = running
            self._wait(running, 0)

    def _wait(self, clocks: tuple[Clock, ...], seconds: float) -> None:
        if clocks is self._clocks:
            cancel(self._timer)
            if clocks:
                reactor = self._campaign.services.reactor
                self._timer = reactor.callLater(seconds, lambda: spawn(self._step(clocks)))

    async def _step(self, clocks: tuple[Clock, ...]) -> None:
        self._wait(clocks, await end_overdue(self._campaign))
