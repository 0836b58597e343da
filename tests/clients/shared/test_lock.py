from twisted.internet.defer import CancelledError, Deferred

from tablee.clients.shared.lock import Lock


def held(lock):
    """Takes the lock until the result is fired."""
    release = Deferred()

    async def hold():
        async with lock:
            await release

    Deferred.fromCoroutine(hold())
    return release


def queued(lock, served, name):
    async def take():
        async with lock:
            served.append(name)

    return Deferred.fromCoroutine(take())


def test_a_long_queue_is_served_in_order():
    lock, served = Lock(), []
    release = held(lock)
    for number in range(5000):
        queued(lock, served, number)
    assert served == []
    release.callback(None)
    assert served == list(range(5000)) and not lock.locked


def test_a_cancelled_waiter_leaves_the_queue():
    lock, served = Lock(), []
    release = held(lock)
    first, _ = queued(lock, served, "first"), queued(lock, served, "second")
    first.addErrback(lambda failure: failure.trap(CancelledError)).cancel()
    assert lock.locked
    release.callback(None)
    assert served == ["second"] and not lock.locked
