"""Commands a second, flat out."""

from functools import partial

from . import servers
from .case import PAGE, TABLEE, Case, Target

MEMORY, FILES, COLYSEUS = "boardgame.io in memory", "boardgame.io on files", "Colyseus"

# Node's compiler needs seconds to warm; on files, each move makes the next one slower.
SUBJECTS = {
    TABLEE: (servers.tablee, {"warm": 2}),
    COLYSEUS: (servers.colyseus, {"warm": 4}),
    MEMORY: (servers.boardgame, {"warm": 5}),
    FILES: (partial(servers.boardgame, "files"), {"warm": 3}),
    PAGE: (servers.tablee, {"warm": 1, "likeThePage": True}),
}


def measure(run):
    for name, (start, settings) in run.each(SUBJECTS):
        settings = settings | run.size({"seconds": 3}, {"seconds": 1.5, "warm": 1})
        with start() as server:
            figures = servers.load("rolls", server, tables=50, **settings)
        yield name, figures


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
        Target(f"Commands/s, to {MEMORY}", "per_second", TABLEE, (MEMORY,), least=1.5),
        Target(f"Commands/s, to {FILES}", "per_second", TABLEE, (FILES,), least=7),
        Target(f"Commands/s, to {COLYSEUS}", "per_second", TABLEE, (COLYSEUS,), least=0.5),
        Target("The same, with clients like the page", "per_second", PAGE, (COLYSEUS,)),
    ),
    rounds=7,
)
