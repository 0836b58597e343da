"""What every part of a server is handed, and the error for a command whose fate is unknown."""

import time
from collections.abc import Callable, Coroutine
from concurrent.futures import Executor
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from attrs import define, evolve

from tablee.games.contract.vault import Entropy
from tablee.games.library import Library

from .keys import Keys
from .limits.admission import Admission
from .runtime.reactor import Reactor
from .runtime.threads import POOL, OnReactor, Runner
from .store import Store

T = TypeVar("T")
P = ParamSpec("P")


class Unavailable(Exception):
    """It is not known whether the command took effect: the client must come back and retry it."""


@define(eq=False)
class Services:
    reactor: Reactor
    store: Store
    keys: Keys
    entropy: Entropy
    library: Library
    public_url: str | None
    """A tunnel sets it once it is up, and again whenever its address changes."""
    admission: Admission
    wall_clock: Callable[[], float] = time.time
    """For the times of events and for deadlines. Waits and rates use the reactor's clock."""
    executor: Executor = POOL

    def now(self) -> int:
        return int(self.wall_clock() * 1000)

    def runner(self) -> Runner:
        return Runner(self.reactor, self.executor)

    def for_threads(self) -> "Services":
        """The same, for a coroutine that a `Runner` runs."""
        return evolve(self, store=cast(Store, OnReactor(self.store)))


Task = Callable[Concatenate[Services, P], Coroutine[Any, Any, T]]


def in_threads(work: Task[P, T]) -> Task[P, T]:
    """Have a function that awaits nothing but the store run off the reactor."""

    @wraps(work)
    async def run(services: Services, /, *args: P.args, **options: P.kwargs) -> T:
        return await services.runner().run(work(services.for_threads(), *args, **options))

    return run
