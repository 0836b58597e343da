"""A quiet table's wait for its rolls, beside each kind of heavy neighbour in `heavy_tables.py`."""

import multiprocessing
import time
from pathlib import Path
from statistics import median

from . import seats, servers
from .case import Case
from .heavy_tables import KINDS
from .machine import memory_bytes

ALONE = "Alone"
_PAUSE = 0.01


def _roll_until(server, token, begun, stop, results):
    """In a process of its own, so that making the load does not delay it."""
    seat, waits = seats.Seat(server, token), []
    begun.set()
    while not stop.wait(_PAUSE):
        started = time.perf_counter()
        seat.do("roll", expr="2d6")
        waits.append(1000 * (time.perf_counter() - started))
    results.put(waits)


def beside(kind, times, **settings):
    with servers.tablee(**settings) as server:
        (quiet,) = seats.found(server, "free", seats=1)
        steps = kind(server, times)
        next(steps)
        servers.await_rest(server)
        forking = multiprocessing.get_context("fork")
        begun, stop, results = forking.Event(), forking.Event(), forking.Queue()
        roller = forking.Process(target=_roll_until, args=(server, quiet, begun, stop, results))
        roller.start()
        try:
            begun.wait(30)
            # This resets the peak that the system has seen.
            Path(f"/proc/{server.pid}/clear_refs").write_text("5")
            before, started = memory_bytes(server.pid), time.perf_counter()
            next(steps, None)
            seconds = time.perf_counter() - started
            time.sleep(0.2)
        finally:
            stop.set()
        waits = results.get(timeout=60)
        roller.join()
        grown = (memory_bytes(server.pid, peak=True) - before) / 1e6
    return {"median": median(waits), "longest": max(waits), "mb": grown, "seconds": seconds}


def _idle(server, times):
    yield
    time.sleep(2)


SUBJECTS = {ALONE: (_idle, 1)} | {
    name + ("" if times == 1 else ", ten times"): (kind, times)
    for name, kind in KINDS.items()
    for times in (1, 10)
}


def measure(run):
    for name, (kind, times) in run.each(SUBJECTS):
        if not (run.quick and times > 1):
            yield name, beside(kind, times)


CASE = Case(
    "Beside a heavy table",
    measure,
    {
        "median": "Median wait, ms",
        "longest": "Longest wait, ms",
        "mb": "The server’s growth, MB",
        "seconds": "The neighbour’s work, s",
    },
)
