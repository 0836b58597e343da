"""Memory for each connection that sits at a table and does nothing."""

from . import servers
from .case import PAGE, TABLEE, Case, Target

PEERS = {"boardgame.io": servers.boardgame, "Colyseus": servers.colyseus}


def measure(run):
    settings = run.size({"tables": 334, "seconds": 2}, {"tables": 100, "seconds": 1})
    for name, start in run.each({TABLEE: servers.tablee, **PEERS, PAGE: servers.tablee}):
        with start() as server:
            figures = servers.load("idle", server, likeThePage=name == PAGE, **settings)
        yield name, figures


CASE = Case(
    "2,004 idle connections, at tables of 6",
    measure,
    {"kib": "KiB per connection", "before_mb": "MB before", "after_mb": "MB after"},
    (
        Target("Memory per connection, to the smaller peer", "kib", TABLEE, (*PEERS,), most=0.75),
        Target("The same memory, with clients like the page", "kib", PAGE, (*PEERS,)),
    ),
)
