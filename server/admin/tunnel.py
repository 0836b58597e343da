"""Keeping the host's own tunnel program running, and following its address."""

from collections.abc import Callable

from twisted.internet.interfaces import IDelayedCall
from twisted.logger import Logger

from tablee.server.runtime.children import Child
from tablee.server.runtime.reactor import Reactor, cancel, spawn

from .tunnel_programs import ADVICE, Program

PATIENCE = 90.0
"""Seconds for which a program may run with no connection. A new run may mean a new address."""
FIRST_RETRY, _SLOWEST_RETRY = 1.0, 30.0
_LONGEST_LINE = 300

_log = Logger()


class Tunnel:
    def __init__(
        self, reactor: Reactor, program: type[Program], port: int, on_up: Callable[[str], None]
    ) -> None:
        """`on_up` is called with the address, each time that the tunnel starts to work."""
        self.problem: tuple[str, str] | None = None
        self._reactor, self._kind, self._port, self._on_up = reactor, program, port, on_up
        self._retry = FIRST_RETRY
        self._is_stopped = False
        self._timer: IDelayedCall | None = None
        self._child: Child | None = None
        spawn(self._run())

    async def stop(self) -> None:
        self._is_stopped = True
        cancel(self._timer)
        if self._child:
            await self._child.stop()

    async def _run(self) -> None:
        self._program = program = self._kind()
        self._last_line, started = "", self._reactor.seconds()
        command = [program.find() or program.NAME, *program.arguments(self._port)]
        try:
            self._child = Child(self._reactor, command, self._hear, program.VARIABLES)
        except OSError as error:
            self._last_line = str(error)
        else:
            self._after(PATIENCE, self._child.stop)
            await self._child.ended()
        if self._is_stopped:
            return
        self._report(program.problem or ("down", self._last_line))
        if self._reactor.seconds() - started > _SLOWEST_RETRY:
            self._retry = FIRST_RETRY
        self._after(self._retry, lambda: spawn(self._run()))
        # Soon while a person is at work on the cause, since Tailscale may exit instead of waiting.
        self._retry = min(2 * self._retry, 4 * FIRST_RETRY if program.problem else _SLOWEST_RETRY)

    def _hear(self, line: str) -> None:
        if self._is_stopped or not line or not self._child:
            return
        program, was_up = self._program, self._program.is_up
        self._last_line = line[:_LONGEST_LINE]
        program.read(line)
        if program.url and program.is_up and not was_up:
            cancel(self._timer)
            self.problem = None
            self._on_up(program.url)
        elif was_up and not program.is_up:
            self._after(PATIENCE, self._child.stop)
            self._report(("down", self._last_line))
        if program.problem:
            self._report(program.problem)

    def _report(self, problem: tuple[str, str]) -> None:
        """Log a problem once, however many runs meet it."""
        known, self.problem = self.problem, problem
        if not known or known[0] != problem[0]:
            _log.warn(
                "{advice}\n\n  {detail}\n\nTablée keeps trying: leave it running.",
                advice=ADVICE[problem[0]],
                detail=problem[1],
            )

    def _after(self, seconds: float, call: Callable[[], object]) -> None:
        cancel(self._timer)
        self._timer = self._reactor.callLater(seconds, call)
