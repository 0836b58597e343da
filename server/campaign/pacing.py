"""The order of a campaign's commands, and their waits when it goes past its rate."""

from collections import defaultdict

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IDelayedCall

from tablee.clients.shared.lock import Lock
from tablee.server.services import Services, Unavailable

CROWDED = 256
"""The commands waiting at one table from which each of its sockets may add only one."""


class Pacing:
    def __init__(self, services: Services, campaign: str) -> None:
        self.seats = defaultdict[str, Lock](Lock)
        """A seat's commands queue here first, so that the seats of a table take turns."""
        self.waiting = 0
        self._campaign = campaign
        self._reactor = services.reactor
        self._admission = services.admission
        self._sleepers: dict[Deferred[None], IDelayedCall] = {}

    @property
    def is_crowded(self) -> bool:
        return self.waiting >= CROWDED

    def is_over_rate(self, seat: str) -> bool:
        return self._admission.campaigns.delay(self._campaign, seat, True) > 0

    async def wait(self, seat: str, *, for_table: bool = True) -> None:
        """Wait until the seat is within its rate and, with `for_table`, the campaign too."""
        if delay := self._admission.campaigns.delay(self._campaign, seat, for_table):
            self._admission.record_limit("campaign_rate", f"Campaign {self._campaign}")
            woken: Deferred[None] = Deferred()
            self._sleepers[woken] = self._reactor.callLater(delay, woken.callback, None)
            try:
                await woken
            finally:
                if (timer := self._sleepers.pop(woken)).active():
                    timer.cancel()

    def close(self) -> None:
        # A seat's next command starts to wait as soon as the one before it is woken.
        while self._sleepers:
            next(iter(self._sleepers)).errback(Unavailable())
