"""10,000 connections on one server, at tables of every game, that all drop and come back."""

import resource

from . import servers
from .case import FIRST, TABLEE, Case, Target, Unable

GAMES = ("free", "guild", "gold", "sagas", "tarot")
ANEW = "Tablée, every view sent anew"
_OTHER_FILES = 256


def measure(run):
    connections, tables = run.size((10_000, 1600), (500, 80))
    # Node and the server each raise their own limit as far as this.
    ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    if 0 <= ceiling < connections + _OTHER_FILES:
        raise Unable(f"{connections} connections need more than the {ceiling} of `ulimit -Hn`")
    size = {"connections": connections, "tables": tables, "games": GAMES, "patience": 120}
    programs = {TABLEE: servers.TABLEE, FIRST: servers.first_release(run), ANEW: servers.TABLEE}
    for name, program in run.each(programs):
        with servers.tablee(program=program) as server:
            figures = servers.load("crowd", server, keepsViews=name == TABLEE, **size)
        yield name, figures
        # No median may hide this.
        if figures["lost"] or figures["doubled"]:
            raise Unable(f"{figures['lost']} events were lost, and {figures['doubled']} doubled")


CASE = Case(
    "10,000 connections over 1,600 tables, all dropped at once",
    measure,
    {
        "seated_mb": "MB seated",
        "peak_mb": "MB at the peak",
        "half_back_s": "Half are back, s",
        "all_back_s": "All are back, s",
        "cpu_s": "CPU meanwhile, s",
        "retries": "Failed attempts",
        "commands": "Commands",
        "lost": "Lost",
        "doubled": "Doubled",
    },
    (
        Target("MB for 10,000 connections, at the peak", "peak_mb", TABLEE, most=500),
        Target(
            "Until all are back, to the first release", "all_back_s", TABLEE, (FIRST,), most=0.4
        ),
        Target("The same, with every view sent anew", "all_back_s", ANEW, (FIRST,)),
        Target("Failed attempts to come back", "retries", TABLEE, most=0),
    ),
    rounds=1,
)
