"""Fairness between servers that race to write one campaign.

A busy server never has to catch up, so it would win every race. A server that loses one therefore
reports that it is waiting, and the others hold back their commands for a moment.
"""

from collections.abc import Callable, Mapping

from twisted.internet.defer import Deferred

from tablee.server.runtime.reactor import Reactor, cancel

from .reports import Report

LONGEST_YIELD = 0.25
"""The most seconds that a command holds back for another server's, which has waited longer."""


class Turns:
    def __init__(self, reactor: Reactor, node: str, announce: Callable[[], None]) -> None:
        self.waiting_since: int | None = None
        """The seq at which this server's command began to wait."""
        self._reactor = reactor
        self._node = node
        self._announce = announce
        self._others: dict[tuple[int, str], float] = {}
        """When each other server was first heard to wait, by its `waiting_since` and its id."""
        self._yielding: Deferred[None] | None = None

    def ask(self, seq: int) -> None:
        if self.waiting_since is None:
            self.waiting_since = seq
            self._announce()

    def end(self) -> None:
        if self.waiting_since is not None:
            self.waiting_since = None
            self._announce()

    def hear(self, reports: Mapping[str, Report]) -> None:
        now, before, self._others = self._reactor.seconds(), self._others, {}
        for node, report in reports.items():
            if (since := report.waiting_since) is not None:
                self._others[since, node] = before.get((since, node), now)

    async def wait(self, seq: int) -> None:
        """Hold back while another server has waited longer."""
        if (seconds := self.seconds_left()) > 0:
            self.ask(seq)
            timer = self._reactor.callLater(seconds, self.stop_waiting)
            self._yielding = Deferred()
            await self._yielding
            cancel(timer)

    def stop_waiting(self) -> None:
        yielding, self._yielding = self._yielding, None
        if yielding is not None:
            yielding.callback(None)

    def seconds_left(self) -> float:
        own = self.waiting_since
        ahead = [at for key, at in self._others.items() if own is None or key < (own, self._node)]
        return max(ahead) + LONGEST_YIELD - self._reactor.seconds() if ahead else 0
