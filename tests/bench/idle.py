"""Memory for each connection that sits at a table and does nothing."""

from . import servers
from .case import TABLEE, Case, Target

PEERS = {"boardgame.io": servers.boardgame, "Colyseus": servers.colyseus}


def measure(run):
    for name, start in run.each({TABLEE: servers.tablee} | PEERS):
        with start() as server:
            figures = servers.load(
                "idle", server, tables=run.size(334, 100), seconds=run.size(2, 1)
            )
        yield name, figures


CASE = Case(
    "2,004 idle connections, at tables of 6",
    measure,
    {"kib": "KiB per connection", "before_mb": "MB before", "after_mb": "MB after"},
    (Target("Memory per connection, to the smaller peer", "kib", TABLEE, (*PEERS,), most=0.75),),
)
