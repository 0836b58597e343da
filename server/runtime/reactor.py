"""The part of Twisted's reactor that the server is handed: a clock, and a way between threads."""

from collections.abc import Awaitable, Callable, Coroutine
from threading import current_thread, main_thread
from typing import Any, Protocol, TypeVar, cast

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IDelayedCall
from twisted.logger import Logger
from twisted.python.failure import Failure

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
    _resume(None, work)


def _resume(result: object, work: Coroutine[Deferred[Any], Any, Any]) -> None:
    # Half the cost of `Deferred.fromCoroutine`, which also makes a result that can be cancelled.
    try:
        if isinstance(result, Failure):
            awaited = result.throwExceptionIntoGenerator(cast(Any, work))
        else:
            awaited = work.send(None)
    except StopIteration:
        return
    except BaseException:
        _log.failure("A task failed")
        return
    awaited.addBoth(_resume, work)


def run(work: Callable[[Any], Awaitable[T]], reactor: Any = None) -> T:
    """For a command: do this, by default on a reactor of its own, and end as it does."""
    from twisted.internet.selectreactor import SelectReactor

    reactor = reactor or SelectReactor()
    outcomes: list[Any] = []

    async def to_the_end() -> None:
        try:
            outcomes.append(await work(reactor))
        except BaseException:
            outcomes.append(Failure())
        reactor.stop()

    reactor.callWhenRunning(lambda: spawn(to_the_end()))
    reactor.run(installSignalHandlers=current_thread() is main_thread())
    if not outcomes:
        raise KeyboardInterrupt
    if isinstance(outcomes[0], Failure):
        outcomes[0].raiseException()
    return cast(T, outcomes[0])
