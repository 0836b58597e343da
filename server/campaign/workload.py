"""Where a campaign's work runs: on the reactor while it is quick, and else in a thread.

A thread costs more than most commands do, so only a campaign that has shown itself heavy pays.
"""

from collections.abc import Callable
from typing import TypeVar

from tablee.projections.characters import CHARACTERS
from tablee.projections.state import State
from tablee.server.services import Services

T = TypeVar("T")

LARGE_STATE = 256 * 1024
"""The size of snapshot from which a campaign is always heavy."""
LARGE_CAST = 50
"""The same for its characters in play. Some decisions are quadratic in them, and none can be
interrupted."""
LONGEST_STEP = 0.015
"""The seconds of one decision or one view that make a campaign heavy."""
HEAVY_SECONDS = 60.0
"""How long it then stays so."""
_SENT_PER_SECOND = 100e6
"""The bytes that count as a second of the reactor, which copies and writes them later."""


class OutOfTime(Exception):
    """The campaign has had its share of the reactor: the work must be done in a thread."""


class Workload:
    """Its work is done one piece at a time, wherever it runs. Each piece is charged to it."""

    def __init__(self, services: Services, campaign: str, state: Callable[[], State]) -> None:
        self.state_size = 0
        self._state = state
        self._campaign = campaign
        self._now = services.reactor.seconds
        self._rates = services.admission.campaigns
        self._runner = services.runner()
        self._heavy_until = self._paid_at = self._deadline = 0.0

    @property
    def is_busy(self) -> bool:
        return self._runner.lock.locked

    def is_light(self) -> bool:
        """Whether its next piece may run on the reactor."""
        if self.is_busy or self.state_size > LARGE_STATE:
            return False
        cast = self._state()[CHARACTERS].values()
        if len(cast) > LARGE_CAST and sum(not each.retired for each in cast) > LARGE_CAST:
            return False
        now = self._now()
        return now >= self._heavy_until and now + LONGEST_STEP >= self._paid_at

    def on_reactor(self, work: Callable[[Callable[[], None]], T]) -> T:
        """Do work now, or raise `OutOfTime`. It is handed a check to call as it goes."""
        if not self.is_light():
            raise OutOfTime
        started = self._now()
        self._deadline = started + LONGEST_STEP
        try:
            return work(self._check)
        finally:
            seconds = self._now() - started
            # Count it twice, so that many short pieces in a row leave half the time to others.
            self._paid_at = max(self._paid_at, started) + 2 * seconds
            self._rates.spend_time(self._campaign, seconds)

    def sending(self, size: int) -> None:
        """Count a large view against its share of the reactor."""
        self._paid_at = max(self._paid_at, self._now()) + size / _SENT_PER_SECOND

    async def in_thread(self, work: Callable[[], T]) -> T:
        return await self._runner.call(work, self._spent)

    async def run(self, work: Callable[[], T], seat: str = "", *, is_long: bool = False) -> T:
        """Do work that cannot be interrupted, for a seat."""
        if is_long or not self.is_light():
            return await self._runner.call(work, lambda seconds: self._spent(seconds, seat))
        started = self._now()
        try:
            return work()
        finally:
            self._spent(self._now() - started, seat)

    def _check(self) -> None:
        if self._now() > self._deadline:
            raise OutOfTime

    def _spent(self, seconds: float, seat: str = "") -> None:
        self._rates.spend_time(self._campaign, seconds, seat)
        if seconds > LONGEST_STEP:
            self._heavy_until = self._now() + HEAVY_SECONDS
