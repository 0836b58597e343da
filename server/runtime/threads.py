"""Running long work in threads, so that the reactor goes on serving the other tables.

Threads share the interpreter, so this is no faster. It lets the reactor in every 0.2 ms.
"""

from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Generator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from inspect import CORO_CLOSED, getcoroutinestate
from time import thread_time
from types import coroutine
from typing import Any, TypeVar

from twisted.internet.defer import CancelledError, Deferred

from tablee.clients.shared.lock import Lock

from .reactor import Reactor

T = TypeVar("T")

POOL = ThreadPoolExecutor(32, "tablee-work")
_CHUNK_BYTES = 64 * 1024


class OnReactor:
    """Stands for an object of the reactor's, in a coroutine that a `Runner` runs. Each method is
    called on the reactor, and its Deferred awaited there."""

    def __init__(self, target: object) -> None:
        self._target = target

    def __getattr__(self, name: str) -> Callable[..., Awaitable[Any]]:
        return partial(_ask, getattr(self._target, name))


@coroutine
def _ask(method: Callable[..., Any], *args: Any) -> Generator[Any, Any, Any]:
    return (yield partial(method, *args))


class Runner:
    """Does one piece of work at a time, in order, so that its owner holds one thread at most."""

    def __init__(self, reactor: Reactor, executor: Executor) -> None:
        self.seconds = 0.0
        """The processor time that the last piece took."""
        self.lock = Lock()
        self._reactor = reactor
        self._executor = executor

    async def call(self, work: Callable[[], T], spent: Callable[[float], None] | None = None) -> T:
        """Call a function in a thread. `spent` is then told its processor time."""

        def timed() -> T:
            started = thread_time()
            try:
                return work()
            finally:
                self.seconds = thread_time() - started

        async with self.lock:
            future = self._executor.submit(timed)
            try:
                await self._end_of(future)
            except CancelledError:
                # A thread cannot be stopped, and the next piece must not start beside it.
                await self._end_of(future)
                raise
            if spent:
                spent(self.seconds)
            return future.result()

    async def run(
        self, work: Coroutine[Any, Any, T], rest: Callable[[], Awaitable[None]] | None = None
    ) -> T:
        """Run a coroutine in threads. It may await nothing but the methods of an `OnReactor`.

        It holds no thread while it waits. `rest` is awaited between its steps.
        """
        asked: list[Callable[[], Awaitable[Any]]] = []
        result: list[T] = []

        def step(resume: Callable[[Any], Any], given: Any) -> None:
            try:
                asked.append(resume(given))
            except StopIteration as stop:
                result.append(stop.value)

        resume: Callable[[Any], Any] = work.send
        answer: Any = None
        while not result:
            try:
                try:
                    await self.call(partial(step, resume, answer))
                except CancelledError:
                    # What it asks may be its own clean-up. Should that fail, it is still cancelled.
                    if asked:
                        with suppress(Exception):
                            await asked.pop()()
                    raise
                if asked:
                    resume, answer = work.send, await asked.pop()()
                if rest and not result:
                    await rest()
            except Exception as error:
                if getcoroutinestate(work) == CORO_CLOSED:
                    raise
                resume, answer = work.throw, error
        return result.pop()

    async def stream(self, pieces: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
        """The same for a file, which is made in chunks as they are asked for."""

        async def next_chunk() -> bytes:
            chunk = bytearray()
            while len(chunk) < _CHUNK_BYTES and (piece := await anext(pieces, None)) is not None:
                chunk += piece
            return bytes(chunk)

        while chunk := await self.run(next_chunk()):
            yield chunk

    def _end_of(self, future: Future[Any]) -> Deferred[None]:
        ended: Deferred[None] = Deferred()
        future.add_done_callback(lambda _: self._reactor.callFromThread(ended.callback, None))
        return ended
