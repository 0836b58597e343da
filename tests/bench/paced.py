"""The wait from a command to its result at the last of six clients, well below saturation."""

from . import servers
from .case import PAGE, TABLEE, Case, Target

COLYSEUS = "Colyseus"

# Colyseus's p99 is several times worse until its compiler has settled.
SUBJECTS = {
    TABLEE: (servers.tablee, {"warm": 1, "settle": 2}),
    COLYSEUS: (servers.colyseus, {"warm": 5, "settle": 5}),
    PAGE: (servers.tablee, {"warm": 1, "settle": 2, "likeThePage": True}),
}


def measure(run):
    for name, (start, settings) in run.each(SUBJECTS):
        settings = settings | run.size({"seconds": 6}, {"seconds": 2, "warm": 1, "settle": 1})
        with start() as server:
            figures = servers.load("rolls", server, tables=200, rate=500, **settings)
        yield name, figures


CASE = Case(
    "200 tables of 6, paced at 500 commands/s",
    measure,
    {
        "per_second": "Commands/s",
        "p50_ms": "Median, ms",
        "p99_ms": "p99, ms",
        "cpu_us": "CPU per command, µs",
        "other_load": "Other load, %",
    },
    (
        Target("p99 to the last client, to Colyseus", "p99_ms", TABLEE, (COLYSEUS,), most=2),
        Target("The same p99, with clients like the page", "p99_ms", PAGE, (COLYSEUS,)),
        Target("Median wait, to Colyseus", "p50_ms", TABLEE, (COLYSEUS,)),
    ),
    rounds=7,
)
