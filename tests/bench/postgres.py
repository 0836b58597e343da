"""One node and two on PostgreSQL: what they carry flat out, and what a quiet table costs them."""

import os
from contextlib import ExitStack, contextmanager

from support.postgres import Postgres, programs, sql

from . import servers
from .case import Case, Unable
from .machine import CORES, GENERATOR_CORE, SERVER_CORE

FLAT_OUT = {"tables": 50, "warm": 1, "seconds": 3}
PLAYERS, SECONDS_BETWEEN_COMMANDS = 100_000, 10
"""All connected at once, at tables of six that each give a command this often."""
PACED = {
    "tables": 200,
    "warm": 0,
    "settle": 2,
    "seconds": 6,
    "rate": 200 / SECONDS_BETWEEN_COMMANDS,
}
SUBJECTS = {
    "One node, flat out": (1, FLAT_OUT),
    "Two nodes, flat out, each table on one": (2, FLAT_OUT),
    "Two nodes, flat out, each table on both": (2, FLAT_OUT | {"scattered": True}),
    "One node, paced": (1, PACED),
    "Two nodes, paced, each table on both": (2, PACED | {"scattered": True}),
}


@contextmanager
def _database():
    """The tests' own, on any core, and without the library that makes their disks fail."""
    if not programs():
        raise Unable("PostgreSQL is not installed: there is no initdb")
    postgres = Postgres()
    postgres.disk.variables = {}
    os.sched_setaffinity(0, CORES)
    try:
        with postgres:
            yield postgres
    finally:
        os.sched_setaffinity(0, {GENERATOR_CORE})


def _cores_for_everyone(figures):
    commands = PLAYERS / 6 / SECONDS_BETWEEN_COMMANDS
    return {
        "node_cores": commands * figures["cpu_us"] / 1e6,
        "database_cores": commands * figures["database_us"] / 1e6,
    }


def measure(run):
    with _database() as postgres:
        release = sql(postgres.url, "SHOW server_version")[0][0].split()[0]
        for name, (nodes, settings) in run.each(SUBJECTS):
            settings = settings | run.size({}, {"tables": 30, "seconds": 1.5})
            store = postgres.new_database()
            with ExitStack() as stack:
                # With two cores, the second node has to share the generator's.
                cores = (SERVER_CORE, *CORES[1:], SERVER_CORE)[:nodes]
                started = [stack.enter_context(servers.tablee(store, core)) for core in cores]
                figures = servers.load(
                    "rolls", *started, database=postgres.process.pid, likeThePage=True, **settings
                )
            yield name, figures | _cores_for_everyone(figures) | {"postgresql": release}


CASE = Case(
    "PostgreSQL, with clients like the page",
    measure,
    {
        "per_second": "Commands/s",
        "cpu_us": "Nodes' CPU per command, µs",
        "database_us": "Database's, µs",
        "p99_ms": "p99, ms",
        "node_cores": f"Nodes' cores for {PLAYERS:,} players",
        "database_cores": "Database's",
        "postgresql": "PostgreSQL",
    },
)
