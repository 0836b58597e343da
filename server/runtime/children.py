"""Another program, run beside the server, that never outlives it."""

import os
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from threading import Thread

from twisted.internet.defer import Deferred, succeed

from . import tether
from .reactor import Reactor


class Child:
    """`hear` is called on the reactor with each line that the program prints, on either stream."""

    def __init__(
        self,
        reactor: Reactor,
        command: Sequence[str],
        hear: Callable[[str], None],
        variables: Mapping[str, str],
    ) -> None:
        self._reactor = reactor
        self._waiting: list[Deferred[None]] | None = []
        # In a session of its own, so that Ctrl-C reaches the server alone, which stops it in turn.
        self._process = subprocess.Popen(
            [sys.executable, "-I", tether.__file__, *command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env={**os.environ, **variables},
            start_new_session=True,
            encoding="utf-8",
            errors="replace",
        )
        Thread(target=self._read, args=(hear,), name="tablee-child", daemon=True).start()

    def ended(self) -> Deferred[None]:
        if self._waiting is None:
            return succeed(None)
        self._waiting.append(Deferred())
        return self._waiting[-1]

    def stop(self) -> Deferred[None]:
        assert self._process.stdin
        self._process.stdin.close()
        return self.ended()

    def _read(self, hear: Callable[[str], None]) -> None:
        with self._process as process:
            for line in process.stdout or ():
                self._reactor.callFromThread(hear, line.strip())
        self._reactor.callFromThread(self._end)

    def _end(self) -> None:
        waiting, self._waiting = self._waiting, None
        for each in waiting or ():
            each.callback(None)
