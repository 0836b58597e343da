"""What sending costs: play beside receivers that hang, and a store of campaigns that sleep."""

import json
import sqlite3
import time
from contextlib import closing
from statistics import median, quantiles

from support.stand_ins import HANG, PushService, Receiver

from . import seats, servers
from .case import Case, Unable
from .machine import cpu_seconds, memory_bytes

_FLAGS = ("--allow-hook-host", servers.HOST)
_TABLES = 20


def _subscribe(server, token, path, body):
    if (status := seats.fetch(server, "POST", path, token, json.dumps(body))) != 200:
        raise Unable(f"{path}: {status}")


def _measured(server, seconds, step):
    before, started = cpu_seconds(server.pid), time.monotonic()
    while (elapsed := time.monotonic() - started) < seconds:
        step()
    return {
        "cpu": 100 * (cpu_seconds(server.pid) - before) / elapsed,
        "mb": memory_bytes(server.pid) / 1e6,
    }


def _playing(run, hooks, outage=None):
    """Each table rolls about five times a second."""
    with Receiver() as receiver, servers.tablee(flags=_FLAGS) as server:
        receiver.outage, tables, waits = outage, [], []
        for _ in range(_TABLES):
            (gm,) = seats.found(server, "free", seats=1)
            for _ in range(hooks):
                _subscribe(server, gm, "hooks", {"kind": "webhook", "url": receiver.url})
            tables.append(seats.Seat(server, gm))

        def roll():
            time.sleep(0.01)
            started = time.perf_counter()
            tables[len(waits) % _TABLES].do("roll", expr="2d6")
            waits.append(1000 * (time.perf_counter() - started))

        figures = _measured(server, run.size(20, 3), roll)
    return figures | {"median": median(waits), "p99": quantiles(waits, n=100)[-1]}


def _fill(store, count):
    with (
        Receiver() as receiver,
        PushService() as pushes,
        servers.tablee(store, flags=_FLAGS) as server,
    ):
        for _ in range(count):
            gm, player = seats.found(server, "free", seats=2)
            _subscribe(server, gm, "hooks", {"kind": "webhook", "url": receiver.url})
            _subscribe(server, player, "push", pushes.subscription())
        with closing(sqlite3.connect(f"{store.as_uri()}?mode=ro", uri=True)) as db:
            for _ in range(600):
                if not db.execute("SELECT 1 FROM due WHERE at IS NOT NULL").fetchall():
                    return
                time.sleep(1)
    raise Unable("the campaigns never went to sleep")


def _copy(store, times):
    """Repeat each campaign's rows under other ids, which is far quicker than playing them.
    A copy's log would not verify, but a server that loaded one would show in the figures."""
    with closing(sqlite3.connect(store)) as db, db:
        for table in ("campaigns", "events", "subscriptions", "due"):
            rows = db.execute(f"SELECT * FROM {table} ORDER BY 1, 2").fetchall()
            db.executemany(
                f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows[0]))})",
                ((f"{id_}{copy}", *rest) for copy in range(1, times) for id_, *rest in rows),
            )


def _sleeping(run, count):
    store = run.scratch / f"{count}.db"
    if count and not store.exists():
        _fill(store, _TABLES)
        _copy(store, run.size(count, 100) // _TABLES)
    with servers.tablee(store, flags=_FLAGS) as server:
        servers.await_rest(server)
        return _measured(server, run.size(20, 3), lambda: time.sleep(1))


SUBJECTS = {
    "Playing, with no hook": lambda run: _playing(run, 0),
    "Playing, with a webhook each": lambda run: _playing(run, 1),
    "Playing, with five each that hang": lambda run: _playing(run, 5, HANG),
    "Asleep, an empty store": lambda run: _sleeping(run, 0),
    "Asleep, 10,000 campaigns with a webhook and a push each": lambda run: _sleeping(run, 10_000),
}

CASE = Case(
    f"Sending: {_TABLES} tables that play, and a store that sleeps",
    lambda run: ((name, subject(run)) for name, subject in run.each(SUBJECTS)),
    {
        "median": "Median wait, ms",
        "p99": "99th percentile, ms",
        "cpu": "CPU, %",
        "mb": "Memory, MB",
    },
)
