"""Ends the waits of a loaded campaign when their time is up, as its GM would."""

from contextlib import suppress

from twisted.internet.interfaces import IDelayedCall

from ..games import Refusal
from ..games.furniture.comfort.clocks import CLOCKS, Clock
from ..games.referee import Request
from ..projections.table import TABLE
from .campaign import Campaign, Unavailable
from .reactor import cancel, spawn
from .store import StoreError

REASON = "délai écoulé / time is up"
RETRY_SECONDS = 30.0


async def time_left(campaign: Campaign, clock: Clock) -> float:
    """In seconds, by the time of the event that the clock runs from."""
    (start,) = await campaign.services.store.read(campaign.id, clock.since - 1, 1)
    return max(0.0, clock.seconds + (start.at - campaign.services.now()) / 1000)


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
        wait = RETRY_SECONDS
        # Someone may have moved first, the disk be full or the campaign be closing.
        with suppress(Refusal, Unavailable, StoreError):
            left = {clock: await time_left(self._campaign, clock) for clock in clocks}
            first = min(clocks, key=left.__getitem__)
            if left[first]:
                wait = left[first]
            elif clocks is self._clocks:
                await self._campaign.perform(self._request(first))
        self._wait(clocks, wait)

    def _request(self, clock: Clock) -> Request:
        """Its id is the clock's, so it counts once across restarts and nodes."""
        gm = next(seat.id for seat in self._campaign.state[TABLE].seated() if seat.role == "gm")
        return Request(gm, "expire", {"clock": clock.id, "reason": REASON}, f"deadline {clock.id}")
