"""Commands a second, flat out."""

from functools import partial

from . import servers
from .case import FIRST, PAGE, TABLEE, Case, Target

MEMORY, FILES = "boardgame.io in memory", "boardgame.io on files"
COLYSEUS, SYNCED = "Colyseus", "Colyseus, synced to SQLite"
EVERYTHING = "Tablée, everything on"
"""Clients like the page, which also sign; and rates that are counted, though too high to be met."""


def _subjects(run):
    counting = partial(servers.tablee, flags=("--rate-limit", 1000))
    # Node's compiler needs seconds to warm; on files, each move makes the next one slower.
    return {
        FIRST: (lambda: servers.tablee(program=servers.first_release(run)), {"warm": 2}),
        TABLEE: (servers.tablee, {"warm": 2}),
        MEMORY: (servers.boardgame, {"warm": 5}),
        SYNCED: (partial(servers.colyseus, "synced"), {"warm": 4}),
        EVERYTHING: (counting, {"warm": 1, "likeThePage": True, "signs": True}),
        PAGE: (servers.tablee, {"warm": 1, "likeThePage": True}),
        COLYSEUS: (servers.colyseus, {"warm": 4}),
        FILES: (partial(servers.boardgame, "files"), {"warm": 3}),
    }


def measure(run):
    for name, (start, settings) in run.each(_subjects(run)):
        settings = settings | run.size({"seconds": 3}, {"seconds": 1.5, "warm": 1})
        with start() as server:
            figures = servers.load("rolls", server, tables=50, **settings)
        yield name, figures


def _ratios(peer, least):
    return (
        Target(f"Commands/s, to {peer}", "per_second", TABLEE, (peer,), least=least),
        Target(f"With everything on, to {peer}", "per_second", EVERYTHING, (peer,), least=least),
    )


CASE = Case(
    "50 tables of 6, flat out",
    measure,
    {
        "per_second": "Commands/s",
        "cpu_us": "CPU per command, µs",
        "server_load": "Server load, %",
        "generator_load": "Generator load, %",
        "other_load": "Other load, %",
    },
    (
        *_ratios(MEMORY, 1.5),
        *_ratios(SYNCED, 0.5),
        Target(f"Commands/s, to {COLYSEUS}", "per_second", TABLEE, (COLYSEUS,)),
        Target(f"Commands/s, to {FILES}", "per_second", TABLEE, (FILES,), least=7),
        Target("Commands/s, to the first release", "per_second", TABLEE, (FIRST,)),
    ),
    rounds=7,
)
