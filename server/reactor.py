"""The part of Twisted's reactor that the server is handed: a clock, and a way between threads."""

from collections.abc import Callable, Coroutine
from typing import Any, Protocol, TypeVar

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IDelayedCall
from twisted.logger import Logger

T = TypeVar("T")

_log = Logger()


class Reactor(Protocol):
    def seconds(self) -> float: ...

    def callLater(self, delay: float, call: Callable[..., Any], /, *args: Any) -> IDelayedCall: ...  # noqa: N802

    def callFromThread(self, call: Callable[..., Any], /, *args: Any) -> None: ...  # noqa: N802


def cancel(timer: IDelayedCall | None) -> None:
    if timer is not None and timer.active():
        timer.cancel()


def shielded(work: Coroutine[Deferred[Any], Any, T]) -> Deferred[T]:
    """Cancelling the result leaves the work to finish."""
    result: Deferred[T] = Deferred()
    Deferred.fromCoroutine(work).addCallbacks(result.callback, result.errback)
    return result


def spawn(work: Coroutine[Deferred[Any], Any, Any]) -> None:
    """Run work that nobody waits for. A failure is logged at once, not when it is collected."""
    Deferred.fromCoroutine(work).addErrback(lambda failure: _log.failure("A task failed", failure))
