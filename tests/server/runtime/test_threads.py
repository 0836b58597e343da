"""Coroutines that run in threads, and what becomes of them when their caller leaves."""

import threading

import pytest
from pytest_twisted import ensureDeferred
from twisted.internet import reactor
from twisted.internet.defer import CancelledError, Deferred, fail, succeed

from support.waiting import eventually, soon
from tablee.server.runtime.threads import POOL, OnReactor, Runner


class Store:
    def __init__(self):
        self.calls = []

    def note(self, what):
        self.calls.append((what, threading.current_thread()))
        return succeed(what)

    def refuse(self):
        return fail(KeyError("refused"))


@ensureDeferred
async def test_steps_run_in_threads_and_what_they_await_on_the_reactor():
    store, here = Store(), threading.current_thread()

    async def work(store):
        with pytest.raises(KeyError):
            await store.refuse()
        return await store.note("read"), threading.current_thread()

    read, thread = await soon(Runner(reactor, POOL).run(work(OnReactor(store))))
    assert (read, store.calls) == ("read", [("read", here)]) and thread is not here


@ensureDeferred
async def test_cancelled_work_keeps_its_turn_until_its_thread_ends_then_cleans_up():
    store, runner = Store(), Runner(reactor, POOL)
    begun, gate = threading.Event(), threading.Event()

    async def work(store):
        try:
            begun.set()
            gate.wait(20)
            await store.note("first")
            await store.note("second")
        finally:
            await store.note("clean-up")

    running = Deferred.fromCoroutine(runner.run(work(OnReactor(store))))
    await eventually(begun.is_set)
    running.cancel()
    following = soon(runner.call(gate.is_set))
    reactor.callLater(0.02, gate.set)
    assert await following
    with pytest.raises(CancelledError):
        await running
    assert [what for what, _ in store.calls] == ["first", "clean-up"]


@ensureDeferred
async def test_cancelled_work_ends_as_cancelled_though_its_last_call_fails():
    begun, gate = threading.Event(), threading.Event()

    async def work(store):
        begun.set()
        gate.wait(20)
        await store.refuse()

    running = Deferred.fromCoroutine(Runner(reactor, POOL).run(work(OnReactor(Store()))))
    await eventually(begun.is_set)
    running.cancel()
    gate.set()
    with pytest.raises(CancelledError):
        await running
