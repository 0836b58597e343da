"""One node and two on PostgreSQL, beside the first release: flat out, and with quiet tables."""

import os
from contextlib import ExitStack, contextmanager

from support.postgres import Postgres, programs, sql

from . import servers
from .case import Case, Target, Unable
from .machine import CORES, GENERATOR_CORE, SERVER_CORE

FLAT_OUT = {"tables": 50, "warm": 3, "seconds": 3}
"""It warms for as long as a node keeps a campaign that it loaded only for someone to join."""
PLAYERS, SECONDS_BETWEEN_COMMANDS = 100_000, 10
"""All connected at once, at tables of six that each give a command this often."""
PACED = {
    "tables": 200,
    "warm": 0,
    "settle": 2,
    "seconds": 8,
    "rate": 200 / SECONDS_BETWEEN_COMMANDS,
}
ONE, BALANCED, SCATTERED = "one node", "two nodes behind Caddy", "two nodes, each table on both"
THEN, ON_SQLITE = ", first release", "one server on SQLite"
SUBJECTS = {
    f"Flat out, {ONE}": (ONE, FLAT_OUT),
    f"Flat out, {BALANCED}": (BALANCED, FLAT_OUT),
    f"Flat out, {SCATTERED}": (SCATTERED, FLAT_OUT | {"warm": 1}),
    f"Paced, {ONE}": (ONE, PACED | {"rest": 10}),
    f"Paced, {ONE}{THEN}": (ONE, PACED | {"rest": 2}),
    f"Paced, {ON_SQLITE}": (ON_SQLITE, PACED),
    f"Paced, {BALANCED}": (BALANCED, PACED),
    f"Paced, {SCATTERED}": (SCATTERED, PACED),
    f"Paced, {SCATTERED}{THEN}": (SCATTERED, PACED),
}
"""The first release's clients name no table, so any balancer scatters them."""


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


def _play(postgres, program, layout, settings):
    store = None if layout == ON_SQLITE else postgres.new_database()
    with ExitStack() as stack:
        # With two cores, the second node has to share the generator's.
        cores = (SERVER_CORE, *CORES[1:], SERVER_CORE)[: 1 if layout in (ONE, ON_SQLITE) else 2]
        nodes = [stack.enter_context(servers.tablee(store, core, program)) for core in cores]
        settings = settings | {"scattered": layout == SCATTERED, "likeThePage": True}
        if layout == BALANCED:
            front = stack.enter_context(servers.balancer(nodes))
            settings |= {"ports": [front.port], "balancer": front.pid, "namesTable": True}
        return servers.load("rolls", *nodes, database=postgres.process.pid, **settings)


def measure(run):
    with _database() as postgres:
        release = sql(postgres.url, "SHOW server_version")[0][0].split()[0]
        for name, (layout, settings) in run.each(SUBJECTS):
            program = servers.first_release(run) if THEN in name else servers.TABLEE
            settings = settings | run.size({}, {"tables": 30, "seconds": 1.5})
            figures = _play(postgres, program, layout, settings)
            yield name, figures | _cores_for_everyone(figures) | {"postgresql": release}


def _to_first_release(now, then):
    label = f"CPU for a command on PostgreSQL, paced, {now}, to the first release"
    return Target(label, "cpu_us", f"Paced, {now}", (f"Paced, {then}{THEN}",), most=0.3)


CASE = Case(
    "PostgreSQL, with clients like the page",
    measure,
    {
        "per_second": "Commands/s",
        "cpu_us": "Nodes' CPU per command, µs",
        "database_us": "Database's, µs",
        "balancer_us": "Caddy's, µs",
        "idle_ms": "Idle, ms of CPU a second",
        "p99_ms": "p99, ms",
        "node_cores": f"Nodes' cores for {PLAYERS:,} players",
        "database_cores": "Database's",
        "postgresql": "PostgreSQL",
    },
    (
        _to_first_release(ONE, ONE),
        _to_first_release(BALANCED, SCATTERED),
        _to_first_release(SCATTERED, SCATTERED),
        Target(
            f"CPU for a command on PostgreSQL, flat out, {BALANCED}, to one node",
            "cpu_us",
            f"Flat out, {BALANCED}",
            (f"Flat out, {ONE}",),
            most=1.3,
        ),
    ),
)
