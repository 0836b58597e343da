"""Waiting for something to happen, and failing rather than hanging if it never does."""

from twisted.internet import reactor
from twisted.internet.defer import Deferred
from twisted.internet.task import deferLater

PATIENCE = 20


def soon(awaitable):
    async def wait():
        return await awaitable

    return Deferred.fromCoroutine(wait()).addTimeout(PATIENCE, reactor)


def pause(seconds):
    return deferLater(reactor, seconds)


async def eventually(condition):
    """For a condition that no message announces."""
    deadline = reactor.seconds() + PATIENCE
    while not (found := condition()):
        assert reactor.seconds() < deadline, "the condition never held"
        await pause(0.002)
    return found
